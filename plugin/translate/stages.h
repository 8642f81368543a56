/* A pipeline's modules, to core code whose stages are linked. */
#ifndef REFRACT_TRANSLATE_STAGES_H
#define REFRACT_TRANSLATE_STAGES_H

#include "lower/lower.h"
#include "passes/manager.h"

/* It goes from the last stage to the first, so that each writes only what the next one reads, and
 * refuses what the driver cannot run. `context` has what all stages share, and `shaders` is by
 * stage. Returns whether anything is approximated. */
bool stages_compile(const PassManager *passes, StageContext context, Shader *shaders);

#endif

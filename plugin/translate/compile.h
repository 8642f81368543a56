/* One stage, from its module to the core code that an emitter takes. */
#ifndef REFRACT_TRANSLATE_COMPILE_H
#define REFRACT_TRANSLATE_COMPILE_H

#include "lower/lower.h"

/* It refuses what the driver cannot run. Sets `is_degraded` if it approximates something. */
Shader compile(Job *job, const StageContext *context, bool *is_degraded);

#endif

/* What a host is told of a pipeline's inputs and outputs. */
#ifndef REFRACT_TRANSLATE_REFLECTION_H
#define REFRACT_TRANSLATE_REFLECTION_H

#include "core/shader.h"

#include <refract/translation.h>

/* Adds one stage. `interface` is its module's. */
void reflect_interface(refract_reflection *reflection, const Shader *shader,
                       const Interface *interface);

#endif

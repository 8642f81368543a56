/* The GLSL emitter. */
#ifndef REFRACT_GLSL_GLSL_H
#define REFRACT_GLSL_GLSL_H

#include "core/shader.h"

void glsl_emit(const Shader *shader, const Target *target, Text *text);

#endif

/* The GLSL emitter. */
#ifndef REFRACT_BACKENDS_GLSL_GLSL_H
#define REFRACT_BACKENDS_GLSL_GLSL_H

#include "core/shader.h"

void glsl_emit(const Shader *shader, const EmitOptions *options, Text *text);

#endif

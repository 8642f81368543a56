/* The routines' GLSL. */
#ifndef REFRACT_CORE_ROUTINE_SOURCE_H
#define REFRACT_CORE_ROUTINE_SOURCE_H

#include "core/shader.h"

extern const char *const routine_sources[ROUTINE_COUNT];

#endif

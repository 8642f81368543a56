/* The GLSL back end: version 4.50. */
#ifndef REFRACT_BACKENDS_GLSL_GLSL_H
#define REFRACT_BACKENDS_GLSL_GLSL_H

#include "backends/backend.h"

extern const Backend glsl_backend;

#endif

/* The SPIR-V back end: version 1.0, as ARB_gl_spirv takes it. */
#ifndef REFRACT_BACKENDS_SPIRV_SPIRV_H
#define REFRACT_BACKENDS_SPIRV_SPIRV_H

#include "backends/backend.h"

extern const Backend spirv_backend;

#endif

/* The one shape of vector that the vectoriser must not build. */
#ifndef REFRACT_PASSES_UNTANGLE_H
#define REFRACT_PASSES_UNTANGLE_H

#include "core/code.h"

/* As code_gather. Given t = vec3(a, b, b) * k, NVIDIA takes vec3(b, t.xx) for a multiple of b: it
 * overlooks the swizzle. So a component that would move in that way is computed again, alone. */
Value gather_untangled(CodeBuilder *code, Component *components, uint32_t count);

#endif

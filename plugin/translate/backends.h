/* The table of back ends. */
#ifndef REFRACT_TRANSLATE_BACKENDS_H
#define REFRACT_TRANSLATE_BACKENDS_H

#include "backends/backend.h"

/* For REFRACT_BACKEND_AUTO, or a number that names none, it is GLSL. */
const Backend *backend_for(uint32_t id);
/* One that `auto` should try before GLSL, or null. */
const Backend *backend_preferred(const Profile *profile, Module *const *modules);

#endif

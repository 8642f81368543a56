/* The host may round upwards, flush denormals or trap. None of that may shape a shader. */
#ifndef REFRACT_BASE_FLOAT_MODE_H
#define REFRACT_BASE_FLOAT_MODE_H

#include <fenv.h>

/* Returns the host's mode, for float_mode_restore. */
static inline fenv_t float_mode_reset(void) {
    fenv_t host_mode;
    fegetenv(&host_mode);
    fesetenv(FE_DFL_ENV);
    return host_mode;
}

static inline void float_mode_restore(const fenv_t *host_mode) {
    fesetenv(host_mode);
}

#endif

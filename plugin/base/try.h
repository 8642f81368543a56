/* Outside a job, errors travel as statuses. Whoever finds one has logged it. */
#ifndef REFRACT_BASE_TRY_H
#define REFRACT_BASE_TRY_H

#include "base/host.h"

#define TRY(call)                            \
    do {                                     \
        const refract_status tried = (call); \
        if (tried != REFRACT_OK) {           \
            return tried;                    \
        }                                    \
    } while (0)

#endif

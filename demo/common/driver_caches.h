/* Drivers keep compiled shaders on disk, which would falsify compile times. */
#ifndef REFRACT_COMMON_DRIVER_CACHES_H
#define REFRACT_COMMON_DRIVER_CACHES_H

#include "common/problem.h"

/* Call either before the first context. The caller removes and frees `*folder`, if it is set. */

/* The caches are on, as users have them, but in a new folder. */
bool driver_caches_empty(char **folder, Problem *problem);
/* The caches are off. Mesa then gives no program binaries, so for those it gets an empty one. */
bool driver_caches_cool(bool needs_binaries, char **folder, Problem *problem);

#endif

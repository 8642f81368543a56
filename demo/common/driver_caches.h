/* Drivers keep compiled shaders on disk, which would falsify compile times. */
#ifndef REFRACT_COMMON_DRIVER_CACHES_H
#define REFRACT_COMMON_DRIVER_CACHES_H

#include "common/problem.h"

/* Call it before the first context. Mesa gives no program binaries with its cache off, so for those
 * it gets an empty one: `*folder`, which the caller removes and frees. */
bool driver_caches_cool(bool needs_binaries, char **folder, Problem *problem);

#endif

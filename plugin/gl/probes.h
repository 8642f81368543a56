/* Asks the driver which faults it has, by running the plain form of each beside its remedy. */
#ifndef REFRACT_GL_PROBES_H
#define REFRACT_GL_PROBES_H

#include "gl/driver.h"

/* Settles the faults that `profile` has as unknown, and its subgroup size if that is 0. `native` is
 * what the driver really offers. */
refract_status probes_run(const Gl *gl, const Host *host, const Profile *native, Profile *profile);

#endif

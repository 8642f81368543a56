/* Asks the driver which bugs it has, by running the plain form of each beside its workaround. */
#ifndef REFRACT_PROBES_PROBES_H
#define REFRACT_PROBES_PROBES_H

#include "gl/driver.h"

/* Settles the bugs that `profile` has as unknown, and its subgroup size if that is 0. `native` is
 * what the driver really offers. */
refract_status probes_run(const Gl *gl, const Host *host, const Profile *native, Profile *profile);

#endif

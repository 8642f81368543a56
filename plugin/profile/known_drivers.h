/* What cannot be probed: driver bugs that hang or crash, or that no small shader shows. */
#ifndef REFRACT_PROFILE_KNOWN_DRIVERS_H
#define REFRACT_PROFILE_KNOWN_DRIVERS_H

#include "profile/profile.h"

/* Forces the workarounds, and sets the limits, that the profile's identity calls for. */
void known_drivers_apply(Profile *profile);

#endif

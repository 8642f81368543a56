/* A finished stage against the driver's limits. */
#ifndef REFRACT_TRANSLATE_LIMITS_H
#define REFRACT_TRANSLATE_LIMITS_H

#include "core/shader.h"
#include "profile/profile.h"

/* Refuses it by the name of the first that it exceeds. */
void limits_check(Job *job, const Profile *profile, const Shader *shader);

#endif

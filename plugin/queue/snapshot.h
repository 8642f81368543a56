/* A device's profile as it was when a pipeline was submitted. Immutable, and reference counted. */
#ifndef REFRACT_QUEUE_SNAPSHOT_H
#define REFRACT_QUEUE_SNAPSHOT_H

#include "cache/digest.h"
#include "profile/profile.h"

#include <stdatomic.h>

typedef struct ProfileSnapshot {
    atomic_uint references;
    Profile profile;
    Digest digest;
} ProfileSnapshot;

/* Null when memory runs out. */
ProfileSnapshot *snapshot_create(const Host *host, const Profile *profile);
ProfileSnapshot *snapshot_retain(ProfileSnapshot *snapshot);
/* Takes null. */
void snapshot_release(const Host *host, ProfileSnapshot *snapshot);

#endif

#include "queue/snapshot.h"

ProfileSnapshot *snapshot_create(const Host *host, const Profile *profile) {
    ProfileSnapshot *snapshot = host_allocate(host, sizeof *snapshot);
    if (snapshot) {
        *snapshot = (ProfileSnapshot){1, *profile, digest_of(profile, sizeof *profile)};
    }
    return snapshot;
}

ProfileSnapshot *snapshot_retain(ProfileSnapshot *snapshot) {
    snapshot->references++;
    return snapshot;
}

void snapshot_release(const Host *host, ProfileSnapshot *snapshot) {
    if (snapshot && --snapshot->references == 0) {
        host_release(host, snapshot, sizeof *snapshot);
    }
}

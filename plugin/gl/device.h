/* A GL context as the plugin sees it. */
#ifndef REFRACT_GL_DEVICE_H
#define REFRACT_GL_DEVICE_H

#include "cache/digest.h"
#include "gl/link.h"
#include "gl/placeholders.h"
#include "gl/rehearsal.h"
#include "gl/task.h"

#include <pthread.h>

/* A profile as it was when a pipeline was submitted. Immutable, and shared by count. */
typedef struct Settings {
    atomic_uint references;
    Profile profile;
    Digest digest;
} Settings;

Settings *settings_retain(Settings *settings);
void settings_release(const Host *host, Settings *settings);

typedef enum LaneName {
    LANE_PREPARE, /* for any thread */
    LANE_STORE,   /* for any thread */
    LANE_COMPILE, /* for any context */
    LANE_STARTED, /* for the device's own context, which has begun them */
    LANE_STALLED, /* the same, but the driver's threads have them for now */
    LANE_COUNT
} LaneName;

enum { BUILD_BUCKETS = 4096 };

typedef struct Device {
    /* These never change. */
    const Host *host;
    Gl gl;
    Profile native; /* what the driver said, whatever profile the host chooses */
    Digest driver;

    /* These belong to the context thread. */
    Placeholders placeholders;
    Rehearsal rehearsal;

    /* The lock guards the rest, and all tasks. It is never held during a step or a GL call. */
    pthread_mutex_t lock;
    pthread_cond_t changed;
    Settings *settings;
    Lane lanes[LANE_COUNT];
    uint64_t arrivals;
    uint32_t busy_tasks;
    uint32_t workers_lent, contexts_lent; /* and not stopped */
    uint32_t workers_running;
    bool lost;
    Link *pipelines, *workers, *warmups;
    Link *garbage; /* builds whose GL objects the context thread is to delete */
    Link *builds[BUILD_BUCKETS];
} Device;

/* `saved` may be null. */
refract_status device_create(const Host *host, const refract_device_info *info,
                             const Profile *saved, Device **created);
void device_destroy(Device *device, uint32_t teardown);
refract_status device_probe(Device *device);
Profile device_profile(Device *device);
refract_status device_set_profile(Device *device, const Profile *profile);

static inline void device_lock(Device *device) {
    pthread_mutex_lock(&device->lock);
}

static inline void device_unlock(Device *device) {
    pthread_mutex_unlock(&device->lock);
}

#endif

/* A GL context as the plugin sees it. */
#ifndef REFRACT_GL_DEVICE_H
#define REFRACT_GL_DEVICE_H

#include "gl/placeholders.h"

#include <pthread.h>

typedef struct Device {
    const Host *host;
    Gl gl;
    Placeholders placeholders;
    pthread_mutex_t lock;
    Profile profile;
    struct Pipeline *pipelines;
} Device;

refract_status device_create(const Host *host, const refract_device_info *info,
                             const Profile *saved, Device **created);
void device_destroy(Device *device, uint32_t teardown);
refract_status device_probe(Device *device);
Profile device_profile(Device *device);
refract_status device_set_profile(Device *device, const Profile *profile);

#endif

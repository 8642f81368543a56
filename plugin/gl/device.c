#include "gl/pipeline.h"

refract_status device_create(const Host *host, const refract_device_info *info,
                             const Profile *saved, Device **created) {
    Device *device = host_allocate(host, sizeof *device);
    if (!device) {
        return REFRACT_ERROR_MEMORY;
    }
    *device = (Device){.host = host};
    const refract_status status = driver_load(host, info, &device->gl);
    if (status != REFRACT_OK) {
        host_release(host, device, sizeof *device);
        return status;
    }
    pthread_mutex_init(&device->lock, NULL);
    device->profile = saved ? *saved : driver_profile(&device->gl);
    *created = device;
    return REFRACT_OK;
}

void device_destroy(Device *device, uint32_t teardown) {
    while (device->pipelines) {
        pipeline_destroy(device->pipelines, teardown);
    }
    if (teardown == REFRACT_CONTEXT_CURRENT) {
        placeholders_delete(&device->gl, &device->placeholders);
    }
    pthread_mutex_destroy(&device->lock);
    host_release(device->host, device, sizeof *device);
}

refract_status device_probe(Device *device) {
    (void)device; /* no probe yet: every fault stays unknown */
    return REFRACT_OK;
}

Profile device_profile(Device *device) {
    pthread_mutex_lock(&device->lock);
    const Profile profile = device->profile;
    pthread_mutex_unlock(&device->lock);
    return profile;
}

refract_status device_set_profile(Device *device, const Profile *profile) {
    pthread_mutex_lock(&device->lock);
    device->profile = *profile;
    pthread_mutex_unlock(&device->lock);
    return REFRACT_OK;
}

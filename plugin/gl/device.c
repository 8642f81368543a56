#include "gl/device.h"

#include "cache/try.h"
#include "gl/probes.h"
#include "gl/queue.h"
#include "gl/warmup.h"
#include "gl/worker.h"

Settings *settings_retain(Settings *settings) {
    settings->references++;
    return settings;
}

void settings_release(const Host *host, Settings *settings) {
    if (settings && --settings->references == 0) {
        host_release(host, settings, sizeof *settings);
    }
}

static Profile first_profile(const Profile *native, const Profile *saved, uint32_t flags) {
    if (!saved) {
        return *native;
    }
    if (memcmp(saved->identity, native->identity, sizeof saved->identity) != 0) {
        return flags & REFRACT_DEVICE_PROFILE_IF_SAME_DRIVER ? *native : *saved;
    }
    /* The release that saved it may not have known of a fault that this one forces. */
    Profile profile = *saved;
    for (Fault fault = 0; fault < FAULT_COUNT; fault++) {
        if (profile.faults[fault] == REFRACT_FAULT_UNKNOWN) {
            profile.faults[fault] = native->faults[fault];
        }
    }
    return profile;
}

static refract_status meet_driver(Device *device, const refract_device_info *info,
                                  const Profile *saved) {
    TRY(driver_load(device->host, info, &device->gl));
    device->native = driver_profile(&device->gl);
    /* The profile's copies may be cut short. */
    for (Identity identity = 0; identity < IDENTITY_COUNT; identity++) {
        const char *string = driver_string(&device->gl, identity);
        device->driver = digest_chain(device->driver, string, strlen(string));
    }
    TRY(driver_check_alive(&device->gl, device->host));
    const Profile profile = first_profile(&device->native, saved, info->flags);
    return device_set_profile(device, &profile);
}

static void free_device(Device *device) {
    settings_release(device->host, device->settings);
    pthread_cond_destroy(&device->changed);
    pthread_mutex_destroy(&device->lock);
    host_release(device->host, device, sizeof *device);
}

refract_status device_create(const Host *host, const refract_device_info *info,
                             const Profile *saved, Device **created) {
    Device *device = *created = host_allocate(host, sizeof *device);
    if (!device) {
        return REFRACT_ERROR_MEMORY;
    }
    memset(device, 0, sizeof *device);
    device->host = host;
    pthread_mutex_init(&device->lock, NULL);
    pthread_cond_init(&device->changed, NULL);
    const refract_status status = meet_driver(device, info, saved);
    if (status != REFRACT_OK) {
        free_device(device);
    }
    return status;
}

void device_destroy(Device *device, uint32_t teardown) {
    device_lock(device);
    device->lost = teardown == REFRACT_CONTEXT_LOST;
    warmups_free(device);
    queue_abandon_all(device);
    workers_free(device);
    queue_store_all(device);
    device_unlock(device);
    queue_collect_garbage(device);
    if (!device->lost) {
        placeholders_delete(&device->gl, &device->placeholders);
        rehearsal_delete(&device->gl, &device->rehearsal);
    }
    free_device(device);
}

refract_status device_probe(Device *device) {
    Profile profile = device_profile(device);
    TRY(probes_run(&device->gl, device->host, &device->native, &profile));
    TRY(driver_check_alive(&device->gl, device->host));
    return device_set_profile(device, &profile);
}

Profile device_profile(Device *device) {
    device_lock(device);
    const Profile profile = device->settings->profile;
    device_unlock(device);
    return profile;
}

refract_status device_set_profile(Device *device, const Profile *profile) {
    Settings *settings = host_allocate(device->host, sizeof *settings);
    if (!settings) {
        return REFRACT_ERROR_MEMORY;
    }
    *settings = (Settings){1, *profile, digest_of(profile, sizeof *profile)};
    device_lock(device);
    settings_release(device->host, device->settings);
    device->settings = settings;
    device_unlock(device);
    return REFRACT_OK;
}

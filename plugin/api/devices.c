#include "api/instance.h"

#include "probes/probes.h"
#include "queue/interpreter.h"

static Profile first_profile(const Profile *native, const PartialProfile *saved, uint32_t flags) {
    if (!saved) {
        return *native;
    }
    Profile profile = profile_complete(saved, native);
    if (!profile_is_same_driver(&profile, native)) {
        return flags & REFRACT_DEVICE_PROFILE_IF_SAME_DRIVER ? *native : profile;
    }
    /* The release that saved it may not have known that this driver has the bug. */
    for (Workaround workaround = 0; workaround < WORKAROUND_COUNT; workaround++) {
        if (profile.bugs[workaround] == REFRACT_FAULT_UNKNOWN) {
            profile.bugs[workaround] = native->bugs[workaround];
        }
    }
    return profile;
}

/* The interpreter outlasts the host's changes of profile, so it has all that the driver offers. */
static refract_status start_interpreter(Queue *queue, const Profile *native, const Profile *profile,
                                        Cache *cache) {
    Profile offered = *native;
    memcpy(offered.bugs, profile->bugs, sizeof offered.bugs);
    TRY(queue_set_profile(queue, &offered));
    TRY(interpreter_start(queue, cache));
    return queue_set_profile(queue, profile);
}

static refract_status start_device(const Host *host, const refract_device_info *info,
                                   const PartialProfile *saved, Cache *cache, Device *device) {
    TRY(context_load(host, info, &device->context));
    const Profile *native = &device->context.native;
    const Profile profile = first_profile(native, saved, info->flags);
    TRY(queue_create(host, &device->context, &profile, &device->queue));
    const refract_status status = info->flags & REFRACT_DEVICE_DRAW_AT_ONCE
                                      ? start_interpreter(device->queue, native, &profile, cache)
                                      : REFRACT_OK;
    if (status != REFRACT_OK) {
        queue_destroy(device->queue, true); /* it has no GL object yet */
    }
    return status;
}

refract_status api_device_create(refract_instance *instance, const refract_device_info *theirs,
                                 refract_device *handle) {
    OUTPUT_HANDLE(handle);
    READ_STRUCT(refract_device_info, info, theirs);
    REQUIRE_FLAGS(info.flags, REFRACT_DEVICE_PROFILE_IF_SAME_DRIVER | REFRACT_DEVICE_DRAW_AT_ONCE);
    REQUIRE_POINTER(info.get_proc_address);
    const PartialProfile *saved = NULL;
    if (info.profile.id) {
        RESOLVE(const DescribedProfile, described, HANDLE_PROFILE, info.profile);
        saved = &described->partial;
    }
    Cache *cache = NULL;
    if (info.cache.id) {
        RESOLVE(Cache, found, HANDLE_CACHE, info.cache);
        cache = found;
    }
    Device *device = host_allocate(&instance->host, sizeof *device);
    const refract_status status =
        device ? start_device(&instance->host, &info, saved, cache, device) : REFRACT_ERROR_MEMORY;
    if (status != REFRACT_OK) {
        host_release(&instance->host, device, sizeof *device);
        return status;
    }
    return instance_adopt(instance, HANDLE_DEVICE, device, &handle->id);
}

refract_status api_device_probe(refract_instance *instance, refract_device handle) {
    RESOLVE(Device, device, HANDLE_DEVICE, handle);
    const GlContext *context = &device->context;
    Profile profile = queue_profile(device->queue);
    TRY(probes_run(&context->gl, &instance->host, &context->native, &profile));
    TRY(driver_check_alive(&context->gl, &instance->host));
    return queue_set_profile(device->queue, &profile);
}

refract_status api_device_get_profile(refract_instance *instance, refract_device handle,
                                      refract_profile *copy) {
    OUTPUT_HANDLE(copy);
    RESOLVE(Device, device, HANDLE_DEVICE, handle);
    const PartialProfile whole = {.profile = queue_profile(device->queue)};
    return profile_publish(instance, &whole, copy);
}

refract_status api_device_set_profile(refract_instance *instance, refract_device handle,
                                      refract_profile profile) {
    RESOLVE(Device, device, HANDLE_DEVICE, handle);
    RESOLVE(const DescribedProfile, described, HANDLE_PROFILE, profile);
    const Profile whole = profile_complete(&described->partial, &device->context.native);
    return queue_set_profile(device->queue, &whole);
}

refract_status api_device_destroy(refract_instance *instance, refract_device handle,
                                  uint32_t teardown) {
    REQUIRE(teardown <= REFRACT_CONTEXT_LOST, "there is no teardown %u", teardown);
    if (!handle.id) {
        return REFRACT_OK;
    }
    RESOLVE(Device, device, HANDLE_DEVICE, handle);
    handles_remove(&instance->handles, HANDLE_DEVICE, handle.id);
    instance_destroy_device(instance, device, teardown);
    return REFRACT_OK;
}

refract_status api_interpreter_poll(refract_instance *instance, refract_device handle) {
    RESOLVE(Device, device, HANDLE_DEVICE, handle);
    return interpreter_poll(device->queue);
}

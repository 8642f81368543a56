#include "api/instance.h"

refract_status api_device_create(refract_instance *instance, const refract_device_info *theirs,
                                 refract_device *handle) {
    OUTPUT_HANDLE(handle);
    READ_STRUCT(refract_device_info, info, theirs);
    REQUIRE_FLAGS(info.flags, REFRACT_DEVICE_PROFILE_IF_SAME_DRIVER);
    REQUIRE_POINTER(info.get_proc_address);
    const Profile *saved = NULL;
    if (info.profile.id) {
        RESOLVE(const DescribedProfile, described, HANDLE_PROFILE, info.profile);
        saved = &described->profile;
    }
    Device *device;
    TRY(device_create(&instance->host, &info, saved, &device));
    return instance_adopt(instance, HANDLE_DEVICE, device, &handle->id);
}

refract_status api_device_probe(refract_instance *instance, refract_device handle) {
    RESOLVE(Device, device, HANDLE_DEVICE, handle);
    return device_probe(device);
}

refract_status api_device_get_profile(refract_instance *instance, refract_device handle,
                                      refract_profile *copy) {
    OUTPUT_HANDLE(copy);
    RESOLVE(Device, device, HANDLE_DEVICE, handle);
    const Profile profile = device_profile(device);
    return profile_publish(instance, &profile, copy);
}

refract_status api_device_set_profile(refract_instance *instance, refract_device handle,
                                      refract_profile profile) {
    RESOLVE(Device, device, HANDLE_DEVICE, handle);
    RESOLVE(const DescribedProfile, described, HANDLE_PROFILE, profile);
    return device_set_profile(device, &described->profile);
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

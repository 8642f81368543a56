#include "api/instance.h"

#include "cache/entry.h"
#include "capture/capture.h"

/* The caller releases the recipe if this succeeds. */
static refract_status find_recipe(refract_instance *instance, const refract_capture_info *info,
                                  Recipe *recipe) {
    if (info->pipeline) {
        return recipe_from_info(instance, info->pipeline, recipe);
    }
    REQUIRE(info->cache.id, "a capture needs info.pipeline, or info.cache and info.key");
    REQUIRE_BYTES(info->key);
    RESOLVE(Cache, cache, HANDLE_CACHE, info->cache);
    *recipe = (Recipe){0};
    return entry_load(cache, &instance->host, entry_name(slice_of_bytes(info->key)), NULL, recipe,
                      &(Edition){0});
}

static void print_capture(const void *subject, Text *text) {
    capture_print(subject, text);
}

/* The reflection says what each of the host's bindings is for. */
static refract_status reflect_and_print(refract_instance *instance, Subject subject,
                                        refract_blob *scene) {
    Translation *translation;
    TRY(translate(&instance->host, subject.profile, subject.request, &translation));
    subject.reflection = &translation->reflection;
    const uint32_t declared = subject.reflection->resource_count;
    const refract_status status =
        subject.info->binding_count == declared
            ? blob_print(instance, print_capture, &subject, scene)
            : argument_error(instance, "%u bindings for a pipeline of %u resources",
                             subject.info->binding_count, declared);
    translation_destroy(&instance->host, translation);
    return status;
}

refract_status api_capture(refract_instance *instance, refract_device handle,
                           const refract_capture_info *theirs, refract_blob *scene) {
    OUTPUT_HANDLE(scene);
    RESOLVE(Device, device, HANDLE_DEVICE, handle);
    READ_STRUCT(refract_capture_info, info, theirs);
    READ_OPTIONAL_STRUCT(refract_draw_values, values, info.values);
    REQUIRE_FLAGS(info.flags, 0);
    REQUIRE_FLAGS(info.reserved, 0);
    REQUIRE(info.bindings || !info.binding_count, "info.bindings is null");
    if (!*driver_string(&device->context.gl, IDENTITY_VERSION)) {
        return driver_lost(&instance->host);
    }
    Recipe recipe;
    TRY(find_recipe(instance, &info, &recipe));
    const Profile profile = queue_profile(device->queue);
    const Subject subject = {&device->context.gl, &profile, &recipe.request, .info = &info,
                             .values = &values};
    const refract_status status = reflect_and_print(instance, subject, scene);
    recipe_release(&instance->host, &recipe);
    return status;
}

#include "api/instance.h"

static void describe(DescribedProfile *described, const PartialProfile *partial) {
    described->partial = *partial;
    for (uint32_t index = 0; index < SETTING_COUNT; index++) {
        described->settings[index] =
            profile_setting(&partial->profile, index, described->texts[index]);
    }
}

refract_status profile_publish(refract_instance *instance, const PartialProfile *partial,
                               refract_profile *handle) {
    DescribedProfile *described = host_allocate(&instance->host, sizeof *described);
    if (!described) {
        return REFRACT_ERROR_MEMORY;
    }
    describe(described, partial);
    return instance_adopt(instance, HANDLE_PROFILE, described, &handle->id);
}

refract_status api_profile_create(refract_instance *instance, refract_profile *handle) {
    OUTPUT_HANDLE(handle);
    const PartialProfile plain = {.profile = profile_plain()};
    return profile_publish(instance, &plain, handle);
}

/* A file's name and text, or a setting's name and value. */
typedef struct Edit {
    PartialProfile partial;
    const char *name;
    Slice text;
} Edit;

static void parse(Job *job, void *context) {
    Edit *edit = context;
    edit->partial = profile_parse(job, edit->name, edit->text);
}

refract_status api_profile_parse(refract_instance *instance, const char *name, const char *text,
                                 uint64_t text_bytes, refract_profile *handle) {
    OUTPUT_HANDLE(handle);
    REQUIRE(text || !text_bytes, "'text' is null");
    Edit edit = {.name = name ? name : "",
                 .text = slice_of_file(text ? text : "", (size_t)text_bytes)};
    TRY(job_do(&instance->host, parse, &edit));
    return profile_publish(instance, &edit.partial, handle);
}

static void set(Job *job, void *context) {
    Edit *edit = context;
    const Slice name = slice_trim(slice_of(edit->name));
    if (!profile_set(job, &edit->partial, name, slice_trim(edit->text))) {
        const Suggestion suggestion = profile_suggest(name);
        suggestion_fail(&suggestion, job, REFRACT_ERROR_SYNTAX, "setting");
    }
}

refract_status api_profile_set(refract_instance *instance, refract_profile handle, const char *name,
                               const char *value) {
    REQUIRE_POINTER(name);
    REQUIRE_POINTER(value);
    RESOLVE(DescribedProfile, described, HANDLE_PROFILE, handle);
    Edit edit = {described->partial, name, slice_of(value)};
    TRY(job_do(&instance->host, set, &edit));
    describe(described, &edit.partial);
    return REFRACT_OK;
}

static void print_profile(const void *profile, Text *text) {
    profile_print(profile, text);
}

refract_status api_profile_print(refract_instance *instance, refract_profile handle,
                                 refract_blob *text) {
    OUTPUT_HANDLE(text);
    RESOLVE(const DescribedProfile, described, HANDLE_PROFILE, handle);
    return blob_print(instance, print_profile, &described->partial, text);
}

refract_status api_profile_setting(refract_instance *instance, refract_profile handle,
                                   uint32_t index, refract_setting *setting) {
    RESOLVE(const DescribedProfile, described, HANDLE_PROFILE, handle);
    if (index >= SETTING_COUNT) {
        return REFRACT_ERROR_NOT_FOUND;
    }
    return WRITE_STRUCT(refract_setting, setting, described->settings[index]);
}

refract_status api_profile_destroy(refract_instance *instance, refract_profile profile) {
    return instance_dispose(instance, HANDLE_PROFILE, profile.id);
}

/* An instance, and how entry points turn handles into objects and back. */
#ifndef REFRACT_API_INSTANCE_H
#define REFRACT_API_INSTANCE_H

#include "api/arguments.h"
#include "api/entry_points.h"
#include "api/handles.h"
#include "cache/recipe.h"
#include "queue/queue.h"

struct refract_instance {
    Host host;
    HandleTable handles;
};

/* Logs why `id` names no object of `kind`. */
refract_status instance_refuse_handle(refract_instance *instance, HandleKind kind, uint64_t id);

/* Declares `Type *object` as what `handle` names in `instance`, or returns why not. */
#define RESOLVE(Type, object, kind, handle)                                                     \
    Type *const object = instance ? handles_find(&instance->handles, kind, (handle).id) : NULL; \
    if (!(object))                                                                              \
    return instance_refuse_handle(instance, kind, (handle).id)

/* Gives `object` a handle, or destroys it. */
refract_status instance_adopt(refract_instance *instance, HandleKind kind, void *object,
                              uint64_t *id);
/* Destroys a handle and its object. An id of 0 is none, and no error. */
refract_status instance_dispose(refract_instance *instance, HandleKind kind, uint64_t id);

/* What a refract_device names. */
typedef struct Device {
    GlContext context;
    Queue *queue;
} Device;

/* The handles that it owns go stale. */
void instance_destroy_device(refract_instance *instance, Device *device, uint32_t teardown);

/* A copy of `bytes` for the host. */
refract_status blob_create(refract_instance *instance, refract_bytes bytes, refract_blob *blob);
typedef void Printer(const void *subject, Text *text);
refract_status blob_print(refract_instance *instance, Printer *print, const void *subject,
                          refract_blob *blob);

/* What a refract_profile names. It keeps its settings' text for the host to read. */
typedef struct DescribedProfile {
    PartialProfile partial;
    refract_setting settings[SETTING_COUNT];
    char texts[SETTING_COUNT][SETTING_TEXT_BYTES];
} DescribedProfile;

refract_status profile_publish(refract_instance *instance, const PartialProfile *partial,
                               refract_profile *handle);

/* The caller releases the recipe if this succeeds. */
refract_status recipe_from_info(refract_instance *instance, const refract_pipeline_info *theirs,
                                Recipe *recipe);

#endif

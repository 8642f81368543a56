/* Instances and blobs. */
#include "api/instance.h"

#include "cache/cache.h"
#include "ir/builder.h"
#include "queue/tiers.h"
#include "queue/warmup.h"
#include "translate/translation.h"

typedef struct Blob {
    size_t count;
    char bytes[]; /* followed by a 0 */
} Blob;

static size_t blob_size(size_t count) {
    return sizeof(Blob) + count + 1;
}

void instance_destroy_device(refract_instance *instance, Device *device, uint32_t teardown) {
    handles_remove_owned(&instance->handles, device);
    warmups_free(device->queue);
    queue_destroy(device->queue, teardown == REFRACT_CONTEXT_LOST);
    if (teardown != REFRACT_CONTEXT_LOST) {
        context_delete_objects(&device->context);
    }
    host_release(&instance->host, device, sizeof *device);
}

static void destroy_pipeline(Pipeline *pipeline) {
    Queue *queue = pipeline->queue;
    tiers_delete_objects(pipeline);
    queue_release(pipeline);
    queue_collect_garbage(queue);
}

static void destroy_object(refract_instance *instance, HandleKind kind, void *object) {
    const Host *host = &instance->host;
    switch (kind) {
    case HANDLE_DEVICE: instance_destroy_device(instance, object, REFRACT_CONTEXT_LOST); break;
    case HANDLE_PIPELINE: destroy_pipeline(object); break;
    case HANDLE_WARMUP: warmup_destroy(object); break;
    case HANDLE_CACHE: cache_release(object); break;
    case HANDLE_BLOB: host_release(host, object, blob_size(((Blob *)object)->count)); break;
    case HANDLE_BUILDER: builder_destroy(object); break;
    case HANDLE_MODULE: module_release(host, object); break;
    case HANDLE_PROFILE: host_release(host, object, sizeof(DescribedProfile)); break;
    case HANDLE_TRANSLATION: translation_destroy(host, object); break;
    default: break; /* a running worker refuses, so api_worker_destroy does it */
    }
}

refract_status instance_refuse_handle(refract_instance *instance, HandleKind kind, uint64_t id) {
    static const char *const names[HANDLE_KIND_END] = {
        [HANDLE_DEVICE] = "device",   [HANDLE_PIPELINE] = "pipeline",
        [HANDLE_WORKER] = "worker",   [HANDLE_WARMUP] = "warm-up",
        [HANDLE_CACHE] = "cache",     [HANDLE_BLOB] = "blob",
        [HANDLE_BUILDER] = "builder", [HANDLE_MODULE] = "module",
        [HANDLE_PROFILE] = "profile", [HANDLE_TRANSLATION] = "translation",
    };
    if (!instance) {
        return REFRACT_ERROR_ARGUMENT;
    }
    const char *cause = id == 0                   ? "is 0"
                        : handle_kind(id) != kind ? "is of another kind"
                                                  : "is stale, or of another instance";
    host_error(&instance->host, REFRACT_ERROR_HANDLE, "the %s handle %s", names[kind], cause);
    return REFRACT_ERROR_HANDLE;
}

refract_status instance_adopt(refract_instance *instance, HandleKind kind, void *object,
                              uint64_t *id) {
    const refract_status status =
        handles_add(&instance->handles, &instance->host, kind, object, NULL, id);
    if (status != REFRACT_OK) {
        destroy_object(instance, kind, object);
    }
    return status;
}

refract_status instance_dispose(refract_instance *instance, HandleKind kind, uint64_t id) {
    REQUIRE_POINTER(instance);
    if (id == 0) {
        return REFRACT_OK;
    }
    void *object = handles_remove(&instance->handles, kind, id);
    if (!object) {
        return instance_refuse_handle(instance, kind, id);
    }
    destroy_object(instance, kind, object);
    return REFRACT_OK;
}

refract_status api_instance_create(const refract_instance_info *theirs,
                                   refract_instance **created) {
    const refract_instance *const instance = NULL; /* the macros log to it, and there is none yet */
    if (!created) {
        return REFRACT_ERROR_ARGUMENT;
    }
    *created = NULL;
    READ_OPTIONAL_STRUCT(refract_instance_info, info, theirs);
    const Host host = host_from_info(&info);
    if (info.flags & ~(uint32_t)REFRACT_INSTANCE_VALIDATE) {
        return host_error(&host, REFRACT_ERROR_ARGUMENT, "info.flags has unknown bits: 0x%x",
                          info.flags);
    }
    if (!info.allocate != !info.release) {
        return host_error(&host, REFRACT_ERROR_ARGUMENT,
                          "give both allocate and release, or neither");
    }
    *created = host_allocate(&host, sizeof **created);
    if (!*created) {
        return REFRACT_ERROR_MEMORY;
    }
    (*created)->host = host;
    handles_begin(&(*created)->handles);
    return REFRACT_OK;
}

void api_instance_destroy(refract_instance *instance) {
    if (!instance) {
        return;
    }
    for (HandleKind kind = HANDLE_DEVICE; kind < HANDLE_KIND_END; kind++) {
        uint32_t cursor = 0;
        for (void *object; (object = handles_remove_next(&instance->handles, kind, &cursor));) {
            destroy_object(instance, kind, object);
        }
    }
    const Host host = instance->host;
    handles_end(&instance->handles, &host);
    host_release(&host, instance, sizeof *instance);
}

refract_status blob_create(refract_instance *instance, refract_bytes bytes, refract_blob *blob) {
    const size_t count = (size_t)bytes.count;
    Blob *copy = host_allocate(&instance->host, blob_size(count));
    if (!copy) {
        return REFRACT_ERROR_MEMORY;
    }
    copy->count = count;
    if (count) {
        memcpy(copy->bytes, bytes.data, count);
    }
    copy->bytes[count] = 0;
    return instance_adopt(instance, HANDLE_BLOB, copy, &blob->id);
}

typedef struct Printing {
    refract_instance *instance;
    Printer *print;
    const void *subject;
    refract_blob *blob;
    refract_status status;
} Printing;

static void print_to_blob(Job *job, void *context) {
    Printing *printing = context;
    Text text = {.job = job};
    printing->print(printing->subject, &text);
    printing->status =
        blob_create(printing->instance, (refract_bytes){text.bytes, text.count}, printing->blob);
}

refract_status blob_print(refract_instance *instance, Printer *print, const void *subject,
                          refract_blob *blob) {
    Printing printing = {instance, print, subject, blob, REFRACT_OK};
    TRY(job_do(&instance->host, print_to_blob, &printing));
    return printing.status;
}

refract_status api_blob_bytes(refract_instance *instance, refract_blob handle,
                              refract_bytes *bytes) {
    REQUIRE_POINTER(bytes);
    RESOLVE(const Blob, blob, HANDLE_BLOB, handle);
    *bytes = (refract_bytes){blob->bytes, blob->count};
    return REFRACT_OK;
}

refract_status api_blob_destroy(refract_instance *instance, refract_blob blob) {
    return instance_dispose(instance, HANDLE_BLOB, blob.id);
}

#include "api/instance.h"

#include "cache/entry.h"
#include "cache/upkeep.h"

refract_status api_cache_open(refract_instance *instance, const refract_cache_info *theirs,
                              refract_cache *handle) {
    OUTPUT_HANDLE(handle);
    READ_STRUCT(refract_cache_info, info, theirs);
    REQUIRE_FLAGS(info.flags, 0);
    REQUIRE(info.folder && *info.folder, "info.folder is null or empty");
    Cache *cache;
    TRY(cache_open(&instance->host, info.folder, info.max_bytes, &cache));
    return instance_adopt(instance, HANDLE_CACHE, cache, &handle->id);
}

typedef struct LookUp {
    refract_instance *instance;
    const Cache *cache;
    Digest name;
    bool heals; /* a listing only looks */
    refract_cache_entry *theirs;
    refract_status status;
} LookUp;

/* A blob that the host's struct has no room for could never be destroyed. */
static refract_status give_blob(const LookUp *look_up, Slice bytes, size_t offset,
                                refract_blob *blob) {
    if (look_up->theirs->size < offset + sizeof *blob) {
        return REFRACT_OK;
    }
    return blob_create(look_up->instance, (refract_bytes){bytes.begin, slice_length(bytes)}, blob);
}

static refract_status give_entry(const LookUp *look_up, const Entry *entry) {
    refract_instance *instance = look_up->instance;
    refract_cache_entry given = {
        .stages = entry->modules.stages,
        .version = entry->label.version,
        .stored_bytes = entry->record.file_bytes,
    };
    TRY(give_blob(look_up, entry->label.key, offsetof(refract_cache_entry, key), &given.key));
    const refract_status status =
        give_blob(look_up, entry->label.user_data, offsetof(refract_cache_entry, user_data),
                  &given.user_data);
    if (status != REFRACT_OK) {
        instance_dispose(instance, HANDLE_BLOB, given.key.id);
        return status;
    }
    return WRITE_STRUCT(refract_cache_entry, look_up->theirs, given);
}

static void read_label(Job *job, void *context) {
    LookUp *look_up = context;
    const Entry entry = entry_read(job, look_up->cache, look_up->name);
    if (entry.record.condition == RECORD_SOUND) {
        look_up->status = give_entry(look_up, &entry);
    } else if (look_up->heals) {
        entry_report(look_up->cache, look_up->name, &entry, true);
    }
}

static refract_status find(refract_instance *instance, const Cache *cache, Digest name, bool heals,
                           refract_cache_entry *theirs) {
    TRY(struct_check(instance, LAYOUT_OF(refract_cache_entry), theirs));
    LookUp look_up = {instance, cache, name, heals, theirs, REFRACT_ERROR_NOT_FOUND};
    TRY(job_do(&instance->host, read_label, &look_up));
    return look_up.status;
}

refract_status api_cache_find(refract_instance *instance, refract_cache handle, refract_bytes key,
                              refract_cache_entry *entry) {
    RESOLVE(const Cache, cache, HANDLE_CACHE, handle);
    REQUIRE_BYTES(key);
    return find(instance, cache, entry_name(slice_of_bytes(key)), true, entry);
}

refract_status api_cache_list(refract_instance *instance, refract_cache handle, uint32_t *count) {
    REQUIRE_POINTER(count);
    RESOLVE(Cache, cache, HANDLE_CACHE, handle);
    return cache_list(cache, count);
}

refract_status api_cache_entry(refract_instance *instance, refract_cache handle, uint32_t index,
                               refract_cache_entry *entry) {
    RESOLVE(Cache, cache, HANDLE_CACHE, handle);
    Digest name;
    return cache_listed_name(cache, index, &name) ? find(instance, cache, name, false, entry)
                                                  : REFRACT_ERROR_NOT_FOUND;
}

/* Before any file is touched. */
static refract_status check_report(refract_instance *instance, const refract_cache_report *theirs) {
    return theirs ? struct_check(instance, LAYOUT_OF(refract_cache_report), theirs) : REFRACT_OK;
}

static refract_status give_report(refract_instance *instance, refract_cache_report *theirs,
                                  refract_cache_report report) {
    return theirs ? WRITE_STRUCT(refract_cache_report, theirs, report) : REFRACT_OK;
}

refract_status api_cache_verify(refract_instance *instance, refract_cache handle,
                                refract_cache_report *theirs) {
    RESOLVE(Cache, cache, HANDLE_CACHE, handle);
    refract_cache_report report = {0};
    TRY(cache_verify(cache, &report));
    return give_report(instance, theirs, report);
}

refract_status api_cache_merge(refract_instance *instance, refract_cache handle,
                               refract_cache source_handle, refract_cache_report *theirs) {
    RESOLVE(Cache, cache, HANDLE_CACHE, handle);
    RESOLVE(Cache, source, HANDLE_CACHE, source_handle);
    TRY(check_report(instance, theirs));
    refract_cache_report report = {0};
    TRY(cache_merge(cache, source, &report));
    return give_report(instance, theirs, report);
}

refract_status api_cache_prune(refract_instance *instance, refract_cache handle,
                               const refract_prune_info *their_info, refract_cache_report *theirs) {
    RESOLVE(Cache, cache, HANDLE_CACHE, handle);
    READ_OPTIONAL_STRUCT(refract_prune_info, info, their_info);
    REQUIRE_FLAGS(info.flags, REFRACT_PRUNE_BINARIES);
    TRY(check_report(instance, theirs));
    refract_cache_report report = {0};
    TRY(cache_prune(cache, &info, &report));
    return give_report(instance, theirs, report);
}

refract_status api_cache_destroy(refract_instance *instance, refract_cache cache) {
    return instance_dispose(instance, HANDLE_CACHE, cache.id);
}

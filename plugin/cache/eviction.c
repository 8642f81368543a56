#include "cache/eviction.h"

#include <stdlib.h>

enum { ABANDONED_AFTER_SECONDS = 600 };

typedef struct File {
    Digest name;
    Subfolder subfolder;
    FileFacts facts;
} File;

typedef struct Evictor {
    const Cache *cache;
    Eviction *eviction;
    Names names[SUBFOLDER_COUNT];
    LIST(File) files;
} Evictor;

static void remove_file(Evictor *evictor, const File *file) {
    const Path path = cache_path(evictor->cache, file->subfolder, &file->name);
    evictor->eviction->removed += file_remove(path.text) == 0;
}

static void examine_subfolder(Job *job, Evictor *evictor, Subfolder subfolder) {
    const int64_t now = wall_clock_nanoseconds() / 1000000000;
    const uint64_t limit = subfolder == SUBFOLDER_UNFINISHED ? ABANDONED_AFTER_SECONDS
                                                             : evictor->eviction->unused_seconds;
    for (uint32_t index = 0; index < evictor->names[subfolder].count; index++) {
        File file = {.name = evictor->names[subfolder].items[index], .subfolder = subfolder};
        if (file_examine(cache_path(evictor->cache, subfolder, &file.name).text, &file.facts)) {
            continue;
        }
        const int64_t age = now - file.facts.used / 1000000000;
        if (limit && age > 0 && (uint64_t)age >= limit) {
            remove_file(evictor, &file);
        } else if (subfolder != SUBFOLDER_UNFINISHED) {
            LIST_APPEND(job, evictor->files) = file;
            evictor->eviction->bytes_left += file.facts.bytes;
            evictor->eviction->files_left[subfolder]++;
        }
    }
}

static int compare_by_worth(const void *left_file, const void *right_file) {
    const File *left = left_file;
    const File *right = right_file;
    if (left->subfolder != right->subfolder) {
        return left->subfolder < right->subfolder ? -1 : 1;
    }
    return (left->facts.used > right->facts.used) - (left->facts.used < right->facts.used);
}

static void evict(Job *job, void *context) {
    Evictor *evictor = context;
    Eviction *eviction = evictor->eviction;
    for (Subfolder subfolder = 0; subfolder < SUBFOLDER_COUNT; subfolder++) {
        examine_subfolder(job, evictor, subfolder);
    }
    if (eviction->bytes_left <= eviction->trigger_bytes || !evictor->files.count) {
        return;
    }
    qsort(evictor->files.items, evictor->files.count, sizeof(File), compare_by_worth);
    for (uint32_t index = 0;
         index < evictor->files.count && eviction->bytes_left > eviction->target_bytes; index++) {
        const File *file = &evictor->files.items[index];
        remove_file(evictor, file); /* this fails if another process was first */
        eviction->bytes_left -= file->facts.bytes;
        eviction->files_left[file->subfolder]--;
    }
}

refract_status cache_evict(const Cache *cache, const Host *host, Eviction *eviction) {
    Evictor evictor = {.cache = cache, .eviction = eviction};
    refract_status status = REFRACT_OK;
    for (Subfolder subfolder = 0; subfolder < SUBFOLDER_COUNT && status == REFRACT_OK;
         subfolder++) {
        status = cache_names(cache, host, subfolder, &evictor.names[subfolder]);
    }
    if (status == REFRACT_OK) {
        status = job_do(host, evict, &evictor);
    }
    for (Subfolder subfolder = 0; subfolder < SUBFOLDER_COUNT; subfolder++) {
        names_release(host, &evictor.names[subfolder]);
    }
    return status;
}

/* Measuring takes a look at every file, so it is done at the first write and then once for each
 * eighth of the cap that is written: that is also how other processes' writes are noticed. */
refract_status cache_note_written(Cache *cache, const Host *host, uint64_t bytes) {
    if (!cache->max_bytes) {
        return REFRACT_OK;
    }
    const uint64_t slack = cache->max_bytes / 8;
    refract_status status = REFRACT_OK;
    pthread_mutex_lock(&cache->size_lock);
    cache->written_since += bytes;
    if (!cache->measured || cache->written_since > slack ||
        cache->measured_bytes + cache->written_since > cache->max_bytes) {
        Eviction eviction = {.trigger_bytes = cache->max_bytes,
                             .target_bytes = cache->max_bytes - slack};
        status = cache_evict(cache, host, &eviction);
        cache->measured = status == REFRACT_OK;
        cache->measured_bytes = eviction.bytes_left;
        cache->written_since = 0;
    }
    pthread_mutex_unlock(&cache->size_lock);
    return status;
}

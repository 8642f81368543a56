#include "cache/eviction.h"

#include <stdlib.h>

enum { ABANDONED_AFTER_SECONDS = 600 };

typedef struct File {
    Digest name;
    Shelf shelf;
    FileFacts facts;
} File;

typedef struct Evictor {
    const Cache *cache;
    Eviction *eviction;
    Names names[SHELF_COUNT];
    LIST(File) files;
} Evictor;

static void remove_file(Evictor *evictor, const File *file) {
    const Path path = cache_path(evictor->cache, file->shelf, &file->name);
    evictor->eviction->removed += file_remove(path.text) == 0;
}

static void examine_shelf(Job *job, Evictor *evictor, Shelf shelf) {
    const int64_t now = wall_clock_nanoseconds() / 1000000000;
    const uint64_t limit =
        shelf == SHELF_UNFINISHED ? ABANDONED_AFTER_SECONDS : evictor->eviction->unused_seconds;
    for (uint32_t index = 0; index < evictor->names[shelf].count; index++) {
        File file = {.name = evictor->names[shelf].items[index], .shelf = shelf};
        if (file_examine(cache_path(evictor->cache, shelf, &file.name).text, &file.facts)) {
            continue;
        }
        const int64_t age = now - file.facts.used / 1000000000;
        if (limit && age > 0 && (uint64_t)age >= limit) {
            remove_file(evictor, &file);
        } else if (shelf != SHELF_UNFINISHED) {
            LIST_APPEND(job, evictor->files) = file;
            evictor->eviction->bytes_left += file.facts.bytes;
            evictor->eviction->files_left[shelf]++;
        }
    }
}

static int compare_by_worth(const void *left_file, const void *right_file) {
    const File *left = left_file;
    const File *right = right_file;
    if (left->shelf != right->shelf) {
        return left->shelf < right->shelf ? -1 : 1;
    }
    return (left->facts.used > right->facts.used) - (left->facts.used < right->facts.used);
}

static void evict(Job *job, void *context) {
    Evictor *evictor = context;
    Eviction *eviction = evictor->eviction;
    for (Shelf shelf = 0; shelf < SHELF_COUNT; shelf++) {
        examine_shelf(job, evictor, shelf);
    }
    if (eviction->bytes_left <= eviction->trigger_bytes || !evictor->files.count) {
        return;
    }
    qsort(evictor->files.items, evictor->files.count, sizeof(File), compare_by_worth);
    for (uint32_t index = 0;
         index < evictor->files.count && eviction->bytes_left > eviction->target_bytes; index++) {
        const File *file = &evictor->files.items[index];
        remove_file(evictor, file); /* if it cannot be, another process has just done it */
        eviction->bytes_left -= file->facts.bytes;
        eviction->files_left[file->shelf]--;
    }
}

refract_status cache_evict(const Cache *cache, const Host *host, Eviction *eviction) {
    Evictor evictor = {.cache = cache, .eviction = eviction};
    refract_status status = REFRACT_OK;
    for (Shelf shelf = 0; shelf < SHELF_COUNT && status == REFRACT_OK; shelf++) {
        status = cache_names(cache, host, shelf, &evictor.names[shelf]);
    }
    if (status == REFRACT_OK) {
        status = job_do(host, evict, &evictor);
    }
    for (Shelf shelf = 0; shelf < SHELF_COUNT; shelf++) {
        names_release(host, &evictor.names[shelf]);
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

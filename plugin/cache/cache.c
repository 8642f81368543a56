#include "cache/cache.h"

#include "base/try.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

refract_status file_error(const Host *host, const char *verb, const char *path, int error) {
    return host_error(host, REFRACT_ERROR_FILE, "cannot %s '%s': %s", verb, path, strerror(error));
}

refract_status cache_open(const Host *host, const char *folder, uint64_t max_bytes,
                          Cache **opened) {
    const size_t length = strlen(folder);
    const int error = length < sizeof(*opened)->folder ? folder_make(folder) : ENAMETOOLONG;
    if (error) {
        return file_error(host, "make the cache folder", folder, error);
    }
    Cache *cache = *opened = host_allocate(host, sizeof *cache);
    if (!cache) {
        return REFRACT_ERROR_MEMORY;
    }
    *cache = (Cache){.host = host, .references = 1, .max_bytes = max_bytes};
    memcpy(cache->folder, folder, length + 1);
    pthread_mutex_init(&cache->listing_lock, NULL);
    pthread_mutex_init(&cache->size_lock, NULL);
    return REFRACT_OK;
}

Cache *cache_retain(Cache *cache) {
    if (cache) {
        cache->references++;
    }
    return cache;
}

void cache_release(Cache *cache) {
    if (cache && --cache->references == 0) {
        names_release(cache->host, &cache->listing);
        pthread_mutex_destroy(&cache->listing_lock);
        pthread_mutex_destroy(&cache->size_lock);
        host_release(cache->host, cache, sizeof *cache);
    }
}

Path cache_path(const Cache *cache, Subfolder subfolder, const Digest *name) {
    static const char subfolders[SUBFOLDER_COUNT][12] = {"unfinished", "binaries", "entries"};
    char file[DIGEST_TEXT_BYTES] = "";
    if (name) {
        digest_to_text(*name, file);
    }
    Path path;
    snprintf(path.text, sizeof path.text, "%s/%.11s%s%s", cache->folder, subfolders[subfolder],
             name ? "/" : "", file);
    return path;
}

int cache_check_subfolder(const Cache *cache, Subfolder subfolder) {
    FileFacts facts;
    const int error = file_examine(cache_path(cache, subfolder, NULL).text, &facts);
    return error || facts.is_folder ? error : ENOTDIR;
}

void names_release(const Host *host, Names *names) {
    host_release(host, names->items, names->capacity * sizeof(Digest));
    *names = (Names){0};
}

typedef struct Collector {
    const Host *host;
    Names names;
    refract_status status;
} Collector;

static bool make_room(Collector *collector) {
    Names *names = &collector->names;
    Names grown = {.count = names->count, .capacity = 2 * names->capacity + 256};
    grown.items = host_allocate(collector->host, grown.capacity * sizeof(Digest));
    if (!grown.items) {
        collector->status = REFRACT_ERROR_MEMORY;
        return false;
    }
    if (names->count) {
        memcpy(grown.items, names->items, names->count * sizeof(Digest));
    }
    names_release(collector->host, names);
    *names = grown;
    return true;
}

/* A file whose name is not a digest is not the cache's, and is left alone. */
static bool collect(void *context, const char *file) {
    Collector *collector = context;
    Names *names = &collector->names;
    if (names->count == names->capacity && !make_room(collector)) {
        return false;
    }
    names->count += digest_from_text(file, &names->items[names->count]);
    return true;
}

static int compare_names(const void *left, const void *right) {
    return memcmp(left, right, sizeof(Digest));
}

refract_status cache_names(const Cache *cache, const Host *host, Subfolder subfolder,
                           Names *names) {
    const Path path = cache_path(cache, subfolder, NULL);
    Collector collector = {.host = host};
    int error = cache_check_subfolder(cache, subfolder);
    error = error ? error : folder_visit(path.text, collect, &collector);
    if (error && error != ENOENT) {
        collector.status = file_error(host, "list", path.text, error);
    }
    if (collector.status != REFRACT_OK) {
        names_release(host, &collector.names);
    } else if (collector.names.count) {
        qsort(collector.names.items, collector.names.count, sizeof(Digest), compare_names);
    }
    *names = collector.names;
    return collector.status;
}

refract_status cache_list(Cache *cache, uint32_t *count) {
    Names names;
    TRY(cache_names(cache, cache->host, SUBFOLDER_ENTRIES, &names));
    *count = names.count;
    pthread_mutex_lock(&cache->listing_lock);
    names_release(cache->host, &cache->listing);
    cache->listing = names;
    pthread_mutex_unlock(&cache->listing_lock);
    return REFRACT_OK;
}

bool cache_listed_name(Cache *cache, uint32_t index, Digest *name) {
    pthread_mutex_lock(&cache->listing_lock);
    const bool listed = index < cache->listing.count;
    if (listed) {
        *name = cache->listing.items[index];
    }
    pthread_mutex_unlock(&cache->listing_lock);
    return listed;
}

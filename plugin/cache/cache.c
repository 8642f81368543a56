#include "cache/cache.h"

#include "base/try.h"
#include "cache/inventory.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

refract_status file_error(const Host *host, const char *verb, const char *path, int error) {
    return host_error(host, REFRACT_ERROR_FILE, "cannot %s '%s': %s", verb, path, strerror(error));
}

bool file_succeeded(FileErrors *errors, const char *verb, const Path *path, int error) {
    if (error && error != ENOENT && errors->count++ == 0) {
        *errors = (FileErrors){1, error, verb, *path};
    }
    return !error;
}

refract_status file_errors_report(const Host *host, const FileErrors *errors) {
    if (errors->count > 1) {
        return host_error(host, REFRACT_ERROR_FILE, "cannot %s '%s': %s; and %u more such errors",
                          errors->verb, errors->path.text, strerror(errors->error),
                          errors->count - 1);
    }
    return errors->count ? file_error(host, errors->verb, errors->path.text, errors->error)
                         : REFRACT_OK;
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
    *cache = (Cache){.host = host,
                     .lenient = lenient_host(host),
                     .references = 1,
                     .max_bytes = max_bytes,
                     .pool = pool_create(host)};
    if (!cache->pool) {
        host_release(host, cache, sizeof *cache);
        return REFRACT_ERROR_MEMORY;
    }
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
        inventory_destroy(cache->inventory);
        pool_destroy(cache->pool);
        pthread_mutex_destroy(&cache->listing_lock);
        pthread_mutex_destroy(&cache->size_lock);
        host_release(cache->host, cache, sizeof *cache);
    }
}

Path cache_path(const Cache *cache, Subfolder subfolder, const Digest *name) {
    static const char subfolders[SUBFOLDER_COUNT][12] = {"binaries", "modules", "unfinished",
                                                         "entries"};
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

int cache_open_subfolder(const Cache *cache, Subfolder subfolder, Folder *folder) {
    const int error = cache_check_subfolder(cache, subfolder);
    return error ? error : folder_open(cache_path(cache, subfolder, NULL).text, folder);
}

void names_release(const Host *host, Names *names) {
    host_release(host, names->items, names->capacity * sizeof(Digest));
    *names = (Names){0};
}

static refract_status append_name(const Host *host, Names *names, Digest name) {
    if (names->count == names->capacity) {
        Names grown = {.count = names->count, .capacity = 2 * names->capacity + 256};
        grown.items = host_allocate(host, grown.capacity * sizeof(Digest));
        if (!grown.items) {
            return REFRACT_ERROR_MEMORY;
        }
        if (names->count) {
            memcpy(grown.items, names->items, names->count * sizeof(Digest));
        }
        names_release(host, names);
        *names = grown;
    }
    names->items[names->count++] = name;
    return REFRACT_OK;
}

static int compare_names(const void *left, const void *right) {
    return memcmp(left, right, sizeof(Digest));
}

refract_status cache_names(const Cache *cache, const Host *host, Subfolder subfolder,
                           Names *names) {
    *names = (Names){0};
    Folder folder = {0};
    refract_status status = REFRACT_OK;
    int error = cache_open_subfolder(cache, subfolder, &folder);
    for (; !error && *folder.name && status == REFRACT_OK; error = folder_next(&folder)) {
        /* A file whose name is not a digest is not the cache's, and is left alone. */
        Digest name;
        status = digest_from_text(folder.name, &name) ? append_name(host, names, name) : REFRACT_OK;
    }
    folder_close(&folder);
    if (error && error != ENOENT) {
        status = file_error(host, "list", cache_path(cache, subfolder, NULL).text, error);
    }
    if (status != REFRACT_OK) {
        names_release(host, names);
    } else if (names->count) {
        qsort(names->items, names->count, sizeof(Digest), compare_names);
    }
    return status;
}

void cache_mark_used(const Cache *cache, Subfolder subfolder, Digest name) {
    file_mark_used(cache_path(cache, subfolder, &name).text, 0);
}

int64_t cache_last_use(const Cache *cache, Subfolder subfolder, Digest name) {
    FileFacts facts;
    return file_examine(cache_path(cache, subfolder, &name).text, &facts) ? 0 : facts.used;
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

/* A cache is a folder of subfolders, and a subfolder a folder of files named by digests. There is
 * no index to keep true: a file is written aside and renamed into place, and checks itself when
 * read. */
#ifndef REFRACT_CACHE_CACHE_H
#define REFRACT_CACHE_CACHE_H

#include "cache/digest.h"
#include "cache/files.h"

#include <pthread.h>
#include <refract/cache.h>
#include <stdatomic.h>

/* In the order of eviction. */
typedef enum Subfolder {
    SUBFOLDER_UNFINISHED,
    SUBFOLDER_BINARIES,
    SUBFOLDER_ENTRIES,
    SUBFOLDER_COUNT
} Subfolder;

/* All zeros is an empty list. */
typedef struct Names {
    Digest *items;
    uint32_t count, capacity;
} Names;

typedef struct Cache {
    const Host *host;
    atomic_uint references;
    atomic_uint writes;
    uint64_t max_bytes;

    pthread_mutex_t listing_lock;
    Names listing; /* for the host's enumeration */

    pthread_mutex_t size_lock;
    bool measured;
    uint64_t measured_bytes, written_since;

    char folder[MAX_PATH_BYTES - 64]; /* leaves room for a subfolder and a name */
} Cache;

/* Caches are shared, by count of references. These two take null. */
refract_status cache_open(const Host *host, const char *folder, uint64_t max_bytes, Cache **opened);
Cache *cache_retain(Cache *cache);
void cache_release(Cache *cache);

typedef struct Path {
    char text[MAX_PATH_BYTES];
} Path;

/* With a null name, the subfolder's own. */
Path cache_path(const Cache *cache, Subfolder subfolder, const Digest *name);
/* 0 or an errno value. Refuses a symbolic link, which could lead anywhere. */
int cache_check_subfolder(const Cache *cache, Subfolder subfolder);
/* In the order of their bytes. The caller releases `names` if this succeeds. */
refract_status cache_names(const Cache *cache, const Host *host, Subfolder subfolder, Names *names);
void names_release(const Host *host, Names *names);

refract_status cache_list(Cache *cache, uint32_t *count);
bool cache_listed_name(Cache *cache, uint32_t index, Digest *name);

/* Logs what the operating system said about `path`. */
refract_status file_error(const Host *host, const char *verb, const char *path, int error);

#endif

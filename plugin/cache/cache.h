/* A cache is a folder of subfolders, and a subfolder a folder of files named by digests. There is
 * no index to keep true: a file is written aside and renamed into place, and checks itself when
 * read. */
#ifndef REFRACT_CACHE_CACHE_H
#define REFRACT_CACHE_CACHE_H

#include "cache/digest.h"
#include "cache/files.h"
#include "cache/module_pool.h"

#include <pthread.h>
#include <refract/cache.h>
#include <stdatomic.h>

/* An inventory lists them in this order, and depends on that of the last three. */
typedef enum Subfolder {
    SUBFOLDER_BINARIES,
    SUBFOLDER_MODULES,
    SUBFOLDER_UNFINISHED,
    SUBFOLDER_ENTRIES,
    SUBFOLDER_COUNT
} Subfolder;

/* A writer that takes this long is presumed to have been killed. */
enum { ABANDONED_AFTER_SECONDS = 600 };

/* All zeros is an empty list. */
typedef struct Names {
    Digest *items;
    uint32_t count, capacity;
} Names;

/* The binaries that one driver, profile and release can use are a family, and their names start
 * with the same four bytes. 0 is none. */
typedef uint32_t BinaryFamily;

static inline BinaryFamily family_of(Digest name) {
    BinaryFamily family;
    memcpy(&family, name.bytes, sizeof family);
    return family;
}

typedef struct Inventory Inventory;

typedef struct Cache {
    const Host *host;
    Host lenient;
    atomic_uint references;
    atomic_uint writes;
    uint64_t max_bytes;
    ModulePool *pool;
    atomic_bool cannot_migrate; /* a load has tried, and could not write */

    pthread_mutex_t listing_lock;
    Names listing; /* for the host's enumeration */

    pthread_mutex_t size_lock;
    Inventory *inventory; /* null until a write under a cap needs one */
    BinaryFamily family;  /* the latest to be used */
    uint64_t written_since, reserved_bytes;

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
/* The same, and starts to list it. */
int cache_open_subfolder(const Cache *cache, Subfolder subfolder, Folder *folder);
/* In the order of their bytes. The caller releases `names` if this succeeds. */
refract_status cache_names(const Cache *cache, const Host *host, Subfolder subfolder, Names *names);
void names_release(const Host *host, Names *names);

void cache_mark_used(const Cache *cache, Subfolder subfolder, Digest name);
/* In nanoseconds since 1970; 0 if it is not known. */
int64_t cache_last_use(const Cache *cache, Subfolder subfolder, Digest name);

refract_status cache_list(Cache *cache, uint32_t *count);
bool cache_listed_name(Cache *cache, uint32_t index, Digest *name);

/* Logs what the operating system said about `path`. */
refract_status file_error(const Host *host, const char *verb, const char *path, int error);

/* For work that goes on past a file that fails. All zeros is none. */
typedef struct FileErrors {
    uint32_t count;
    /* The first. */
    int error;
    const char *verb;
    Path path;
} FileErrors;

/* Notes `error`, unless it is 0 or the file is just missing. True if it is 0. */
bool file_succeeded(FileErrors *errors, const char *verb, const Path *path, int error);
/* Logs them as one error, if there are any. */
refract_status file_errors_report(const Host *host, const FileErrors *errors);

#endif

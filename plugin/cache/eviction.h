/* The size cap. Binaries go before entries, from which they can be made again; and within a
 * subfolder, the least recently used go first. */
#ifndef REFRACT_CACHE_EVICTION_H
#define REFRACT_CACHE_EVICTION_H

#include "cache/cache.h"

typedef struct Eviction {
    uint64_t trigger_bytes;  /* nothing goes for size unless the cache is larger than this... */
    uint64_t target_bytes;   /* ...and then files go until it is no larger than this */
    uint64_t unused_seconds; /* 0 is no limit */
    /* Results. */
    uint64_t bytes_left;
    uint32_t files_left[SUBFOLDER_COUNT];
    uint32_t removed;
} Eviction;

/* Also removes what killed writers left behind. */
refract_status cache_evict(const Cache *cache, const Host *host, Eviction *eviction);
refract_status cache_note_written(Cache *cache, const Host *host, uint64_t bytes);

#endif

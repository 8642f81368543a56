/* The disk cache: portable entries that any machine can use, and one driver's program binaries. */
#ifndef REFRACT_CACHE_H
#define REFRACT_CACHE_H

#include "base.h"

typedef struct refract_cache_info {
    uint32_t size;
    uint32_t flags;     /* none yet */
    const char *folder; /* UTF-8; made if it is missing */
    uint64_t max_bytes; /* 0 is no cap */
} refract_cache_info;

typedef struct refract_cache_entry {
    uint32_t size;
    uint32_t stages;
    uint64_t version;
    uint64_t stored_bytes;
    /* The host destroys both. */
    refract_blob key;
    refract_blob user_data;
} refract_cache_entry;

#endif

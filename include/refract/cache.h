/* The disk cache: portable entries that any machine can use, and one driver's program binaries. */
#ifndef REFRACT_CACHE_H
#define REFRACT_CACHE_H

#include "base.h"

/* Of an entry's key and user data together. */
#define REFRACT_MAX_LABEL_BYTES (16U << 20)

typedef struct refract_cache_info {
    uint32_t size;
    uint32_t flags;     /* none yet */
    const char *folder; /* UTF-8; made if it is missing */
    uint64_t max_bytes; /* 0 is no cap */
} refract_cache_info;

typedef struct refract_cache_entry {
    uint32_t size;
    uint32_t stages; /* a bit for each */
    uint64_t version;
    uint64_t stored_bytes; /* without the modules that it shares */
    /* The host destroys both. */
    refract_blob key;
    refract_blob user_data;
} refract_cache_entry;

enum refract_prune_flag { REFRACT_PRUNE_BINARIES = 1 << 0 /* all of them go */ };

/* What is to go, besides damaged files, modules that no entry needs, and what killed writers left
 * behind. */
typedef struct refract_prune_info {
    uint32_t size;
    uint32_t flags;
    uint64_t least_version;  /* entries of a lower one */
    uint64_t unused_seconds; /* files not used for this long; 0 for none */
    uint64_t max_bytes;      /* the least recently used, down to this; 0 is the cache's own cap */
} refract_prune_info;

/* Counts of files. */
typedef struct refract_cache_report {
    uint32_t size;
    uint32_t entries; /* sound ones: those that merge was offered, or that prune left */
    uint32_t binaries;
    uint32_t damaged; /* each is named in a warning */
    uint32_t newer;   /* in the format of a later release: left alone */
    uint32_t changed; /* added by merge, or removed by prune; modules are not counted */
    uint64_t bytes;   /* of the sound ones, with the modules */
} refract_cache_report;

#endif

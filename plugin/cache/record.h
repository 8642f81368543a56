/* One cache file: a short head and a long body, each with a checksum, so that a look-up can trust
 * the head without reading the body. */
#ifndef REFRACT_CACHE_RECORD_H
#define REFRACT_CACHE_RECORD_H

#include "cache/cache.h"

typedef enum Condition { RECORD_SOUND, RECORD_MISSING, RECORD_DAMAGED, RECORD_NEWER } Condition;
typedef enum RecordExtent { READ_HEAD, READ_WHOLE } RecordExtent;

typedef struct Record {
    Condition condition; /* the rest means something only if it is sound */
    uint64_t file_bytes;
    Slice head, body;
} Record;

/* Into the job's arena. */
Record record_read(Job *job, const Cache *cache, Subfolder subfolder, Digest name,
                   RecordExtent extent);
/* Keeps the cache within its cap. Returns a logged error rather than failing the job. */
refract_status record_write(Job *job, Cache *cache, Subfolder subfolder, Digest name, Slice head,
                            Slice body);

#endif

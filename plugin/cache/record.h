/* One cache file: a short head and a long body, each with a checksum. */
#ifndef REFRACT_CACHE_RECORD_H
#define REFRACT_CACHE_RECORD_H

#include "cache/cache.h"

typedef enum Condition {
    RECORD_SOUND,
    RECORD_MISSING,
    RECORD_UNREADABLE, /* perhaps only for now, or for this user: so it is not removed */
    RECORD_DAMAGED,
    RECORD_NEWER,
} Condition;

typedef struct Record {
    Condition condition;
    int error; /* why it is unreadable */
    /* These mean something only if it is sound. */
    uint64_t file_bytes;
    Slice head, body;
} Record;

/* Into the job's arena. Warns of a file that is unreadable. */
Record record_read(Job *job, const Cache *cache, Subfolder subfolder, Digest name);
uint64_t record_file_bytes(Slice head, Slice body);
/* `used` is the time of its last use, or 0 for now. Returns a logged error rather than failing the
 * job. The cache may then be over its cap, until cap_keep has run. */
refract_status record_write(Job *job, Cache *cache, Subfolder subfolder, Digest name, Slice head,
                            Slice body, int64_t used);
/* 0 or an errno value. */
int record_remove(const Cache *cache, Subfolder subfolder, Digest name);

#endif

/* One cache file: a short head and a long body, each with a checksum. */
#ifndef REFRACT_CACHE_RECORD_H
#define REFRACT_CACHE_RECORD_H

#include "cache/cache.h"

typedef enum RecordFormat {
    FORMAT_FIRST = 1, /* binaries, and entries that hold their modules */
    FORMAT_SHARED_MODULES,
} RecordFormat;

typedef enum Condition {
    RECORD_SOUND,
    RECORD_MISSING,
    RECORD_UNREADABLE, /* perhaps only for now, or for this user: so it is not removed */
    RECORD_DAMAGED,
    RECORD_INCOMPLETE, /* an entry whose module is missing or damaged, and may be stored again */
    RECORD_NEWER,
} Condition;

typedef struct Record {
    Condition condition;
    int error; /* why it is unreadable */
    /* These mean something only if it is sound. */
    uint32_t format;
    Digest checksum; /* of it all */
    uint64_t file_bytes;
    Slice head, body;
} Record;

/* Into the job's arena. Warns of a file that is unreadable. */
Record record_read(Job *job, const Cache *cache, Subfolder subfolder, Digest name);

/* The start of a file, unchecked. What the file lacks is zeros. */
typedef struct Preview {
    uint32_t format;
    Digest checksum;
    char head[128];
} Preview;

/* 0 or an errno value. */
int record_preview(const Path *path, Preview *preview);

uint64_t record_file_bytes(Slice head, Slice body);
/* `used` is the time of its last use, or 0 for now. Returns a logged error rather than failing the
 * job. The cache may then be over its cap, until cap_keep has run. */
refract_status record_write(Job *job, Cache *cache, Subfolder subfolder, Digest name, Slice head,
                            Slice body, int64_t used);
/* The same, in place of `old` and with its time of last use. It does nothing if someone has
 * replaced or removed that file meanwhile. */
refract_status record_rewrite(Job *job, Cache *cache, Subfolder subfolder, Digest name, Slice head,
                              Slice body, const Record *old);
/* Whether that is what an unfinished file is for. It may then hold a newer entry for a moment. */
bool record_is_rewriting(Digest name);

/* 0 or an errno value. */
int record_remove(const Cache *cache, Subfolder subfolder, Digest name);
/* The same, or EAGAIN if its time of last use is no longer `used`. */
int record_remove_unless_used(Cache *cache, Subfolder subfolder, Digest name, int64_t used);
/* That has the file out of its place for a moment, even if it is to stay. This puts it back. */
void record_recover(const Cache *cache, Subfolder subfolder, Digest name);

#endif

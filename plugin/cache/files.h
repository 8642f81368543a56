/* All that the cache asks of the operating system. Paths are UTF-8. A function that returns an int
 * gives 0 or an errno value. */
#ifndef REFRACT_CACHE_FILES_H
#define REFRACT_CACHE_FILES_H

#include "base/text.h"

typedef struct FileFacts {
    uint64_t bytes;
    int64_t used; /* nanoseconds since 1970 */
    bool is_folder;
} FileFacts;

/* Of a link itself, not of what it leads to. */
int file_examine(const char *path, FileFacts *facts);
/* Reads the first `room` bytes of a file, or all if it is shorter. All but a regular file is empty.
 */
int file_read(const char *path, void *buffer, size_t room, uint64_t *file_bytes);
/* The file must not exist yet. */
int file_create(const char *path, const Slice *parts, size_t part_count);
/* In one step: a reader finds the old file or the new. */
int file_replace(const char *from, const char *to);
/* Swaps two files in one step. ENOSYS where the system or the file system cannot. */
int file_exchange(const char *one, const char *other);
int file_remove(const char *path);
/* At that time, or with 0, now. */
int file_mark_used(const char *path, int64_t used);

/* Makes those above it too. */
int folder_make(const char *path);

/* A listing in progress. All zeros is a closed one. */
typedef struct Folder {
    void *handle;
    char name[64]; /* of the file in hand, cut short; empty after the last */
} Folder;

/* Takes the first file in hand. */
int folder_open(const char *path, Folder *folder);
int folder_next(Folder *folder);
/* Also after a failure. */
void folder_close(Folder *folder);

int64_t wall_clock_nanoseconds(void);
uint64_t process_number(void);

enum { MAX_PATH_BYTES = 4096 };

#endif

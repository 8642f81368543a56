/* Keeps a cache within its size cap, in steps that each touch a few files. A failure is a warning.
 * With no cap, nothing here touches a file. */
#ifndef REFRACT_CACHE_CAP_H
#define REFRACT_CACHE_CAP_H

#include "cache/cache.h"

/* Storing what is larger than the cap would evict all else, and then itself. */
static inline bool cap_admits(const Cache *cache, uint64_t bytes) {
    return !cache->max_bytes || bytes <= cache->max_bytes;
}

void cap_note_written(Cache *cache, Subfolder subfolder, Digest name, uint64_t bytes);
/* One step of the upkeep that writes call for. True while there is more to do. */
bool cap_keep(Cache *cache);
/* Has the files measured again before any is evicted. Unless `family` is 0, its binaries will be
 * the last to go. */
void cap_reset(Cache *cache, BinaryFamily family);

typedef enum Room { ROOM_RESERVED, ROOM_PENDING, ROOM_LACKING } Room;

/* One step towards room for a binary, at no cost to an entry or to its own family. What is
 * reserved must be given back after the write. */
Room cap_reserve(Cache *cache, Digest name, uint64_t bytes);
void cap_unreserve(Cache *cache, uint64_t bytes);

#endif

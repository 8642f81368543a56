/* A cache's files, in the order in which they would be evicted: other families' binaries, then
 * binaries, which can be made again, and then entries; and of each, the least recently used first.
 * It is taken and used a file at a time, so that no call takes long. */
#ifndef REFRACT_CACHE_INVENTORY_H
#define REFRACT_CACHE_INVENTORY_H

#include "base/heap.h"
#include "base/map.h"
#include "cache/cache.h"

struct Inventory {
    Job job; /* if it fails, the inventory is of no more use */
    const Cache *cache;
    BinaryFamily family;
    uint64_t unused_seconds; /* older files are removed as they are found; 0 is no limit */

    Subfolder subfolder; /* the one that is being listed */
    Folder folder;
    Map added; /* the files that were written meanwhile, lest they count twice */

    Heap files;
    uint64_t bytes;
    uint32_t counts[SUBFOLDER_COUNT];
    uint32_t removed;
    FileErrors errors;
};

/* It borrows `host`. Null when memory runs out. */
Inventory *inventory_create(const Cache *cache, const Host *host, BinaryFamily family);
/* Takes null. */
void inventory_destroy(Inventory *inventory);

static inline bool inventory_is_complete(const Inventory *inventory) {
    return inventory->subfolder == SUBFOLDER_COUNT;
}

/* Takes in one more file, or removes it if a killed writer left it behind. */
refract_status inventory_extend(Inventory *inventory);
/* A file has been written, in place of one of `replaced_bytes` or of none. */
refract_status inventory_update(Inventory *inventory, Subfolder subfolder, Digest name,
                                uint64_t replaced_bytes);

/* The family of the file that would go next, if it is a binary. */
bool inventory_next_binary(const Inventory *inventory, BinaryFamily *family);
/* Removes the next file, or moves it back if it has been used since. There must be one. */
void inventory_evict(Inventory *inventory);

#endif

/* A cache's files, in the order in which they would be evicted: orphans, the modules that no entry
 * names; other families' binaries; binaries, which can be made again; and then entries. Of each,
 * the least recently used go first. It is taken and used a file at a time, so that no call takes
 * long. */
#ifndef REFRACT_CACHE_INVENTORY_H
#define REFRACT_CACHE_INVENTORY_H

#include "base/heap.h"
#include "base/map.h"
#include "cache/cache.h"

typedef struct InventoryItem InventoryItem;

struct Inventory {
    Job job; /* if it fails, the inventory is of no more use */
    Cache *cache;
    BinaryFamily family;
    uint64_t unused_seconds; /* older files are removed as they are found; 0 is no limit */

    Subfolder subfolder; /* the one that is being listed */
    Folder folder;

    LIST(InventoryItem *) items;
    Map numbers[SUBFOLDER_COUNT]; /* from a name to its item's index + 1 */
    bool has_unknown_entries;     /* then any orphan may be needed after all */

    Heap files;
    uint64_t bytes;
    uint64_t spared_bytes; /* of orphans that had to stay, and are not in `bytes` */
    uint32_t counts[SUBFOLDER_COUNT];
    uint32_t removed; /* but for modules, which are parts of entries */
    FileErrors errors;
};

/* It borrows `host`. Null when memory runs out. */
Inventory *inventory_create(Cache *cache, const Host *host, BinaryFamily family);
/* Takes null. */
void inventory_destroy(Inventory *inventory);

static inline bool inventory_is_complete(const Inventory *inventory) {
    return inventory->subfolder == SUBFOLDER_COUNT;
}

/* Takes in one more file, or removes it if a killed writer left it behind. */
refract_status inventory_extend(Inventory *inventory);
/* A file has been written. */
refract_status inventory_update(Inventory *inventory, Subfolder subfolder, Digest name);

/* The rest need a complete inventory. A `max_bytes` of 0 is no cap. */
bool inventory_must_evict(const Inventory *inventory, uint64_t max_bytes);
/* Whether a file would go next that costs no entry. Gives its family, which is 0 for an orphan. */
bool inventory_next_is_expendable(const Inventory *inventory, BinaryFamily *family);
/* Removes the next file, or moves it back if it has been used since. There must be one. */
refract_status inventory_evict(Inventory *inventory);

#endif

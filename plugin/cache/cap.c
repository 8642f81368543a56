#include "cache/cap.h"

#include "cache/inventory.h"

enum {
    EXAMINED_IN_A_STEP = 8,
    /* Other processes' writes show only when the files are measured again, which they are each
     * time that this fraction of the cap has been written. */
    MEASUREMENTS_PER_CAP = 8,
};

static void drop_inventory(Cache *cache) {
    inventory_destroy(cache->inventory);
    cache->inventory = NULL;
}

static bool is_over(const Cache *cache, uint64_t more) {
    const Inventory *inventory = cache->inventory;
    return inventory->bytes + more > cache->max_bytes;
}

static bool must_evict(const Cache *cache) {
    return inventory_must_evict(cache->inventory, cache->max_bytes);
}

/* OK once the inventory is complete, PENDING, or MEMORY. */
static refract_status measure(Cache *cache) {
    if (!cache->inventory) {
        cache->inventory = inventory_create(cache, &cache->lenient, cache->family);
        cache->written_since = 0;
    }
    refract_status status = cache->inventory ? REFRACT_OK : REFRACT_ERROR_MEMORY;
    for (int count = 0; status == REFRACT_OK && !inventory_is_complete(cache->inventory); count++) {
        if (count == EXAMINED_IN_A_STEP) {
            return REFRACT_PENDING;
        }
        status = inventory_extend(cache->inventory);
    }
    if (status != REFRACT_OK) {
        drop_inventory(cache);
    }
    return status;
}

/* False if memory has run out. */
static bool evict(Cache *cache) {
    const bool is_done = inventory_evict(cache->inventory) == REFRACT_OK;
    if (!is_done) {
        drop_inventory(cache);
    }
    return is_done;
}

/* At the end of a run of steps. True if the inventory was out of date, and has been dropped. */
static bool settle(Cache *cache) {
    file_errors_report(&cache->lenient, &cache->inventory->errors);
    cache->inventory->errors.count = 0;
    /* Modules that were spared because of this cache's own writes can go once measured again. */
    const uint64_t spared = cache->inventory->spared_bytes;
    const bool is_old = cache->written_since > cache->max_bytes / MEASUREMENTS_PER_CAP ||
                        (cache->written_since && spared && is_over(cache, spared));
    if (is_old) {
        drop_inventory(cache);
    }
    return is_old;
}

void cap_note_written(Cache *cache, Subfolder subfolder, Digest name, uint64_t bytes) {
    pthread_mutex_lock(&cache->size_lock);
    cache->written_since += bytes;
    if (subfolder == SUBFOLDER_BINARIES) {
        cache->family = family_of(name);
    }
    if (cache->inventory && inventory_update(cache->inventory, subfolder, name) != REFRACT_OK) {
        drop_inventory(cache);
    }
    pthread_mutex_unlock(&cache->size_lock);
}

static bool keep(Cache *cache) {
    const refract_status status = measure(cache);
    if (status != REFRACT_OK) {
        return status == REFRACT_PENDING;
    }
    /* Only one, as a removal may wait for the disk. */
    if (must_evict(cache) && !evict(cache)) {
        return false;
    }
    return must_evict(cache) || settle(cache);
}

bool cap_keep(Cache *cache) {
    pthread_mutex_lock(&cache->size_lock);
    const bool has_more = cache->max_bytes && keep(cache);
    pthread_mutex_unlock(&cache->size_lock);
    return has_more;
}

void cap_reset(Cache *cache, BinaryFamily family) {
    pthread_mutex_lock(&cache->size_lock);
    drop_inventory(cache);
    cache->family = family ? family : cache->family;
    pthread_mutex_unlock(&cache->size_lock);
}

/* A warm-up reads its family's binaries in turn. If each miss evicted one, that would be the next
 * to be missed, and so none would ever be found. They go only if the cap is exceeded already. */
static Room make_room(Cache *cache, BinaryFamily family, uint64_t bytes) {
    const refract_status status = measure(cache);
    if (status != REFRACT_OK) {
        return status == REFRACT_PENDING ? ROOM_PENDING : ROOM_LACKING;
    }
    const bool fits = !is_over(cache, cache->reserved_bytes + bytes);
    BinaryFamily next;
    if (!fits && inventory_next_is_expendable(cache->inventory, &next) &&
        (next != family || is_over(cache, 0))) {
        return evict(cache) ? ROOM_PENDING : ROOM_LACKING;
    }
    if (settle(cache)) {
        return ROOM_PENDING;
    }
    return fits ? ROOM_RESERVED : ROOM_LACKING;
}

Room cap_reserve(Cache *cache, Digest name, uint64_t bytes) {
    pthread_mutex_lock(&cache->size_lock);
    const Room room = cache->max_bytes ? make_room(cache, family_of(name), bytes) : ROOM_RESERVED;
    cache->reserved_bytes += room == ROOM_RESERVED ? bytes : 0;
    pthread_mutex_unlock(&cache->size_lock);
    return room;
}

void cap_unreserve(Cache *cache, uint64_t bytes) {
    pthread_mutex_lock(&cache->size_lock);
    cache->reserved_bytes -= bytes;
    pthread_mutex_unlock(&cache->size_lock);
}

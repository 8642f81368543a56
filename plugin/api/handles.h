/* Maps the ids that hosts hold to objects. Looking one up takes no lock. */
#ifndef REFRACT_API_HANDLES_H
#define REFRACT_API_HANDLES_H

#include "base/host.h"

#include <pthread.h>
#include <stdatomic.h>

/* What is left in an instance is destroyed in this order. */
typedef enum HandleKind {
    HANDLE_DEVICE = 1,
    HANDLE_PIPELINE,
    HANDLE_WORKER,
    HANDLE_WARMUP,
    HANDLE_CACHE,
    HANDLE_BLOB,
    HANDLE_BUILDER,
    HANDLE_MODULE,
    HANDLE_PROFILE,
    HANDLE_TRANSLATION,
    HANDLE_KIND_END
} HandleKind;

/* From the lowest bit, an id holds a slot's index, the kind, and a serial number that no other
 * handle of the instance has had. */
enum {
    HANDLE_INDEX_BITS = 22,
    HANDLE_KIND_BITS = 4,
    HANDLE_PAGE_SLOTS = 1024,
    HANDLE_PAGES = (1 << HANDLE_INDEX_BITS) / HANDLE_PAGE_SLOTS,
};

typedef struct HandleSlot {
    _Atomic uint64_t id; /* 0 while it is free */
    void *object;
    const void *owner; /* optional: the object that this one dies with */
    uint32_t next_free;
} HandleSlot;

typedef struct HandleTable {
    pthread_mutex_t lock;
    uint64_t serial;
    uint32_t slot_count;
    uint32_t first_free;
    HandleSlot *_Atomic pages[HANDLE_PAGES]; /* never moved, so that readers need no lock */
} HandleTable;

void handles_begin(HandleTable *table);
void handles_end(HandleTable *table, const Host *host);

refract_status handles_add(HandleTable *table, const Host *host, HandleKind kind, void *object,
                           const void *owner, uint64_t *id);
/* Makes the handle stale. Returns its object, or null if it was not a live one of that kind. */
void *handles_remove(HandleTable *table, HandleKind kind, uint64_t id);
void handles_remove_owned(HandleTable *table, const void *owner);
/* Removes the next handle of `kind` from slot `*cursor` on. Null when there is none. */
void *handles_remove_next(HandleTable *table, HandleKind kind, uint32_t *cursor);

/* While the table is locked, no handle goes stale. A device's lock may be taken inside. */
static inline void handles_lock(HandleTable *table) {
    pthread_mutex_lock(&table->lock);
}

static inline void handles_unlock(HandleTable *table) {
    pthread_mutex_unlock(&table->lock);
}

static inline uint32_t handle_index(uint64_t id) {
    return (uint32_t)id & ((1U << HANDLE_INDEX_BITS) - 1);
}

static inline HandleKind handle_kind(uint64_t id) {
    return (HandleKind)(id >> HANDLE_INDEX_BITS & ((1U << HANDLE_KIND_BITS) - 1));
}

static inline HandleSlot *handles_slot(HandleTable *table, uint32_t index) {
    HandleSlot *page =
        atomic_load_explicit(&table->pages[index / HANDLE_PAGE_SLOTS], memory_order_acquire);
    return page ? &page[index % HANDLE_PAGE_SLOTS] : NULL;
}

static inline void *handles_find(HandleTable *table, HandleKind kind, uint64_t id) {
    HandleSlot *slot = handles_slot(table, handle_index(id));
    const bool live = slot && atomic_load_explicit(&slot->id, memory_order_acquire) == id;
    return live && handle_kind(id) == kind ? slot->object : NULL;
}

#endif

#include "api/handles.h"

#include <string.h>

#define PAGE_BYTES (HANDLE_PAGE_SLOTS * sizeof(HandleSlot))

void handles_begin(HandleTable *table) {
    memset(table, 0, sizeof *table);
    pthread_mutex_init(&table->lock, NULL);
    table->first_free = REFRACT_NONE;
    /* Each instance starts its serial numbers far from the others', so that one does not accept
     * another's handles. */
    table->serial = (uintptr_t)table * UINT64_C(0x9e3779b97f4a7c15) >> 26;
}

void handles_end(HandleTable *table, const Host *host) {
    for (uint32_t page = 0; page < HANDLE_PAGES; page++) {
        host_release(host, table->pages[page], PAGE_BYTES);
    }
    pthread_mutex_destroy(&table->lock);
}

static refract_status claim_slot(HandleTable *table, const Host *host, uint32_t *index) {
    if (table->first_free != REFRACT_NONE) {
        *index = table->first_free;
        table->first_free = handles_slot(table, *index)->next_free;
        return REFRACT_OK;
    }
    if (table->slot_count == 1U << HANDLE_INDEX_BITS) {
        return host_error(host, REFRACT_ERROR_LIMIT, "more than %u handles", table->slot_count);
    }
    if (table->slot_count % HANDLE_PAGE_SLOTS == 0) {
        HandleSlot *page = host_allocate(host, PAGE_BYTES);
        if (!page) {
            return REFRACT_ERROR_MEMORY;
        }
        table->pages[table->slot_count / HANDLE_PAGE_SLOTS] = memset(page, 0, PAGE_BYTES);
    }
    *index = table->slot_count++;
    return REFRACT_OK;
}

refract_status handles_add(HandleTable *table, const Host *host, HandleKind kind, void *object,
                           const void *owner, uint64_t *id) {
    uint32_t index = 0;
    handles_lock(table);
    const refract_status status = claim_slot(table, host, &index);
    if (status == REFRACT_OK) {
        HandleSlot *slot = handles_slot(table, index);
        slot->object = object;
        slot->owner = owner;
        *id = (++table->serial << HANDLE_KIND_BITS | kind) << HANDLE_INDEX_BITS | index;
        atomic_store_explicit(&slot->id, *id, memory_order_release);
    }
    handles_unlock(table);
    return status;
}

static void free_slot(HandleTable *table, uint32_t index) {
    HandleSlot *slot = handles_slot(table, index);
    slot->id = 0;
    slot->owner = NULL;
    slot->next_free = table->first_free;
    table->first_free = index;
}

void *handles_remove(HandleTable *table, HandleKind kind, uint64_t id) {
    handles_lock(table);
    void *object = handles_find(table, kind, id);
    if (object) {
        free_slot(table, handle_index(id));
    }
    handles_unlock(table);
    return object;
}

void handles_remove_owned(HandleTable *table, const void *owner) {
    handles_lock(table);
    for (uint32_t index = 0; index < table->slot_count; index++) {
        if (handles_slot(table, index)->owner == owner) {
            free_slot(table, index);
        }
    }
    handles_unlock(table);
}

void *handles_remove_next(HandleTable *table, HandleKind kind, uint32_t *cursor) {
    for (; *cursor < table->slot_count; ++*cursor) {
        const uint64_t id = handles_slot(table, *cursor)->id;
        if (handle_kind(id) == kind) {
            return handles_remove(table, kind, id);
        }
    }
    return NULL;
}

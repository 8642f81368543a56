#include "cache/inventory.h"

#include "cache/entry.h"

#include <errno.h>

typedef enum Rank { RANK_ENTRY, RANK_BINARY, RANK_FOREIGN_BINARY, RANK_ORPHAN } Rank;

struct InventoryItem {
    /* By rank, and then by last use. It is in no heap once it is gone, or while it has users. */
    HeapNode node;
    Digest name;
    uint64_t bytes;
    union {
        uint32_t modules[REFRACT_STAGE_COUNT]; /* of an entry: their numbers, or 0 */
        struct {                               /* of a module */
            uint32_t users;
            int64_t noted; /* its time before the entries were listed; 0 if it came later */
        };
    };
};

Inventory *inventory_create(Cache *cache, const Host *host, BinaryFamily family) {
    Inventory *inventory = host_allocate(host, sizeof *inventory);
    if (inventory) {
        *inventory = (Inventory){.cache = cache, .family = family};
        job_begin(&inventory->job, host);
    }
    return inventory;
}

void inventory_destroy(Inventory *inventory) {
    if (inventory) {
        folder_close(&inventory->folder);
        job_end(&inventory->job);
        host_release(inventory->job.host, inventory, sizeof *inventory);
    }
}

static uint64_t order_of(const FileFacts *facts) {
    return facts->used > 0 ? (uint64_t)facts->used : 0;
}

static uint64_t key_of(Digest name) {
    uint64_t key;
    memcpy(&key, name.bytes + sizeof name - sizeof key, sizeof key);
    return key | 1U;
}

static InventoryItem *item_at(const Inventory *inventory, uint32_t number) {
    return inventory->items.items[number - 1];
}

/* Makes an empty item if there is none. */
static uint32_t number_of(Inventory *inventory, Subfolder subfolder, Digest name) {
    Job *job = &inventory->job;
    uint32_t *number = map_entry(job, &inventory->numbers[subfolder], key_of(name));
    if (!*number) {
        InventoryItem *item = JOB_ARRAY(job, InventoryItem, 1);
        item->name = name;
        LIST_APPEND(job, inventory->items) = item;
        *number = inventory->items.count;
    }
    return *number;
}

static void set_bytes(Inventory *inventory, InventoryItem *item, uint64_t bytes) {
    inventory->bytes = inventory->bytes - item->bytes + bytes;
    item->bytes = bytes;
}

static void enqueue(Inventory *inventory, InventoryItem *item, Rank rank, uint64_t order) {
    heap_remove(&item->node);
    item->node.priority = (int32_t)rank;
    item->node.order = order;
    heap_add(&inventory->files, &item->node);
}

static uint32_t use_module(Inventory *inventory, Digest name) {
    const uint32_t number = number_of(inventory, SUBFOLDER_MODULES, name);
    InventoryItem *module = item_at(inventory, number);
    module->users++;
    heap_remove(&module->node);
    /* It came after the listing, or was spared. */
    FileFacts facts;
    if (!module->bytes &&
        file_examine(cache_path(inventory->cache, SUBFOLDER_MODULES, &name).text, &facts) == 0) {
        set_bytes(inventory, module, facts.bytes);
    }
    return number;
}

static void release_modules(Inventory *inventory, InventoryItem *entry) {
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        InventoryItem *module =
            entry->modules[stage] ? item_at(inventory, entry->modules[stage]) : NULL;
        if (module && --module->users == 0) {
            enqueue(inventory, module, RANK_ORPHAN, 0);
        }
        entry->modules[stage] = 0;
    }
}

static void use_modules(Inventory *inventory, InventoryItem *entry) {
    ModuleFiles modules;
    inventory->has_unknown_entries |= !entry_preview(inventory->cache, entry->name, &modules);
    release_modules(inventory, entry);
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        if (has_stage(&modules, stage)) {
            entry->modules[stage] = use_module(inventory, modules.by_stage[stage].name);
        }
    }
}

static Rank rank_of(const Inventory *inventory, Subfolder subfolder, Digest name) {
    if (subfolder != SUBFOLDER_BINARIES) {
        return subfolder == SUBFOLDER_ENTRIES ? RANK_ENTRY : RANK_ORPHAN;
    }
    const bool is_foreign = inventory->family && family_of(name) != inventory->family;
    return is_foreign ? RANK_FOREIGN_BINARY : RANK_BINARY;
}

/* Makes the file's item agree with the disk. */
static InventoryItem *note(Inventory *inventory, Subfolder subfolder, Digest name,
                           const FileFacts *facts) {
    InventoryItem *item = item_at(inventory, number_of(inventory, subfolder, name));
    set_bytes(inventory, item, facts->bytes);
    if (subfolder == SUBFOLDER_MODULES && item->users) {
        return item;
    }
    inventory->counts[subfolder] += !item->node.heap;
    enqueue(inventory, item, rank_of(inventory, subfolder, name), order_of(facts));
    if (subfolder == SUBFOLDER_ENTRIES) {
        use_modules(inventory, item);
    }
    return item;
}

/* True if `error` is 0. */
static bool succeeded(Inventory *inventory, Subfolder subfolder, const char *verb, const Path *path,
                      int error) {
    inventory->has_unknown_entries |= subfolder == SUBFOLDER_ENTRIES && error && error != ENOENT;
    return file_succeeded(&inventory->errors, verb, path, error);
}

static void remove_file(Inventory *inventory, Subfolder subfolder, const Path *path) {
    inventory->removed += succeeded(inventory, subfolder, "remove", path, file_remove(path->text));
}

static void take_in(Inventory *inventory, Digest name) {
    const Subfolder subfolder = inventory->subfolder;
    const Path path = cache_path(inventory->cache, subfolder, &name);
    FileFacts facts;
    if (!succeeded(inventory, subfolder, "examine", &path, file_examine(path.text, &facts))) {
        return;
    }
    const int64_t age = wall_clock_nanoseconds() / 1000000000 - facts.used / 1000000000;
    const uint64_t limit =
        subfolder == SUBFOLDER_UNFINISHED ? ABANDONED_AFTER_SECONDS : inventory->unused_seconds;
    if (subfolder == SUBFOLDER_MODULES) {
        note(inventory, subfolder, name, &facts)->noted = facts.used;
    } else if (subfolder == SUBFOLDER_UNFINISHED && record_is_rewriting(name)) {
        inventory->has_unknown_entries = true;
    } else if (limit && age > 0 && (uint64_t)age >= limit) {
        remove_file(inventory, subfolder, &path);
    } else if (subfolder != SUBFOLDER_UNFINISHED) {
        note(inventory, subfolder, name, &facts);
    }
}

static void extend(Job *job, void *context) {
    (void)job;
    Inventory *inventory = context;
    Folder *folder = &inventory->folder;
    const int error = folder->handle
                          ? folder_next(folder)
                          : cache_open_subfolder(inventory->cache, inventory->subfolder, folder);
    Digest name;
    if (error || !*folder->name) {
        const Path path = cache_path(inventory->cache, inventory->subfolder, NULL);
        succeeded(inventory, inventory->subfolder++, "list", &path, error);
        folder_close(folder);
    } else if (digest_from_text(folder->name, &name)) {
        take_in(inventory, name);
    }
}

refract_status inventory_extend(Inventory *inventory) {
    return job_run(&inventory->job, extend, inventory);
}

typedef struct Update {
    Inventory *inventory;
    Subfolder subfolder;
    Digest name;
} Update;

static void note_written(Job *job, void *context) {
    (void)job;
    const Update *update = context;
    Inventory *inventory = update->inventory;
    const Path path = cache_path(inventory->cache, update->subfolder, &update->name);
    FileFacts facts;
    if (update->subfolder == SUBFOLDER_BINARIES) {
        inventory->family = family_of(update->name);
    }
    if (file_examine(path.text, &facts) == 0) {
        note(inventory, update->subfolder, update->name, &facts);
    }
}

refract_status inventory_update(Inventory *inventory, Subfolder subfolder, Digest name) {
    return job_run(&inventory->job, note_written, &(Update){inventory, subfolder, name});
}

bool inventory_must_evict(const Inventory *inventory, uint64_t max_bytes) {
    const HeapNode *next = inventory->files.top;
    return next && (next->priority == RANK_ORPHAN || (max_bytes && inventory->bytes > max_bytes));
}

bool inventory_next_is_expendable(const Inventory *inventory, BinaryFamily *family) {
    HeapNode *next = inventory->files.top;
    if (!next || next->priority == RANK_ENTRY) {
        return false;
    }
    const Digest name = CONTAINER_OF(next, InventoryItem, node)->name;
    *family = next->priority == RANK_ORPHAN ? 0 : family_of(name);
    return true;
}

static void remove_orphan(Inventory *inventory, const InventoryItem *module) {
    const Path path = cache_path(inventory->cache, SUBFOLDER_MODULES, &module->name);
    const int error = inventory->has_unknown_entries
                          ? EAGAIN
                          : module_file_remove(inventory->cache, module->name, module->noted);
    if (error == EAGAIN) {
        inventory->spared_bytes += module->bytes;
    } else {
        file_succeeded(&inventory->errors, "remove", &path, error);
    }
}

/* False if it has been moved back instead. */
static bool remove_unless_used(Inventory *inventory, InventoryItem *item) {
    const Subfolder subfolder =
        item->node.priority == RANK_ENTRY ? SUBFOLDER_ENTRIES : SUBFOLDER_BINARIES;
    const Path path = cache_path(inventory->cache, subfolder, &item->name);
    FileFacts facts;
    if (file_examine(path.text, &facts) == 0 && order_of(&facts) > item->node.order) {
        note(inventory, subfolder, item->name, &facts);
        return false;
    }
    remove_file(inventory, subfolder, &path);
    release_modules(inventory, item);
    inventory->counts[subfolder]--;
    return true;
}

static void evict(Job *job, void *context) {
    (void)job;
    Inventory *inventory = context;
    InventoryItem *item = CONTAINER_OF(inventory->files.top, InventoryItem, node);
    if (item->node.priority == RANK_ORPHAN) {
        remove_orphan(inventory, item);
    } else if (!remove_unless_used(inventory, item)) {
        return;
    }
    /* One that cannot be removed counts as gone, or else better files would go in its place. */
    heap_remove(&item->node);
    set_bytes(inventory, item, 0);
}

refract_status inventory_evict(Inventory *inventory) {
    return job_run(&inventory->job, evict, inventory);
}

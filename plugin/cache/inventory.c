#include "cache/inventory.h"

enum { ABANDONED_AFTER_SECONDS = 600 };

typedef enum Rank { RANK_ENTRY, RANK_BINARY, RANK_FOREIGN_BINARY } Rank;

typedef struct File {
    HeapNode node; /* by rank, and then by last use */
    Digest name;
    uint64_t bytes;
} File;

Inventory *inventory_create(const Cache *cache, const Host *host, BinaryFamily family) {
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

/* Other processes change the files too, so the sizes that were noted may not add up. */
static void subtract(Inventory *inventory, uint64_t bytes) {
    inventory->bytes -= bytes < inventory->bytes ? bytes : inventory->bytes;
}

static void add_file(Inventory *inventory, Subfolder subfolder, Digest name, bool is_foreign,
                     const FileFacts *facts) {
    const Rank binary_rank = is_foreign ? RANK_FOREIGN_BINARY : RANK_BINARY;
    File *file = JOB_ARRAY(&inventory->job, File, 1);
    file->node.priority = (int32_t)(subfolder == SUBFOLDER_ENTRIES ? RANK_ENTRY : binary_rank);
    file->node.order = order_of(facts);
    file->name = name;
    file->bytes = facts->bytes;
    heap_add(&inventory->files, &file->node);
    inventory->bytes += facts->bytes;
    inventory->counts[subfolder]++;
}

static void remove_file(Inventory *inventory, const Path *path) {
    inventory->removed +=
        file_succeeded(&inventory->errors, "remove", path, file_remove(path->text));
}

static void take_in(Inventory *inventory, Digest name) {
    const Subfolder subfolder = inventory->subfolder;
    const Path path = cache_path(inventory->cache, subfolder, &name);
    FileFacts facts;
    if (!file_succeeded(&inventory->errors, "examine", &path, file_examine(path.text, &facts))) {
        return;
    }
    const int64_t age = wall_clock_nanoseconds() / 1000000000 - facts.used / 1000000000;
    const uint64_t limit =
        subfolder == SUBFOLDER_UNFINISHED ? ABANDONED_AFTER_SECONDS : inventory->unused_seconds;
    if (limit && age > 0 && (uint64_t)age >= limit) {
        remove_file(inventory, &path);
    } else if (subfolder != SUBFOLDER_UNFINISHED && !map_find(&inventory->added, key_of(name))) {
        const bool is_foreign = inventory->family && family_of(name) != inventory->family;
        add_file(inventory, subfolder, name, is_foreign, &facts);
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
        const Path path = cache_path(inventory->cache, inventory->subfolder++, NULL);
        file_succeeded(&inventory->errors, "list", &path, error);
        folder_close(folder);
    } else if (digest_from_text(folder->name, &name)) {
        take_in(inventory, name);
    }
}

refract_status inventory_extend(Inventory *inventory) {
    return job_run(&inventory->job, extend, inventory);
}

typedef struct Addition {
    Inventory *inventory;
    Subfolder subfolder;
    Digest name;
    FileFacts facts;
} Addition;

static void add_written(Job *job, void *context) {
    const Addition *addition = context;
    Inventory *inventory = addition->inventory;
    add_file(inventory, addition->subfolder, addition->name, false, &addition->facts);
    if (!inventory_is_complete(inventory)) {
        *map_entry(job, &inventory->added, key_of(addition->name)) = true;
    }
}

refract_status inventory_update(Inventory *inventory, Subfolder subfolder, Digest name,
                                uint64_t replaced_bytes) {
    Addition addition = {.inventory = inventory, .subfolder = subfolder, .name = name};
    if (file_examine(cache_path(inventory->cache, subfolder, &name).text, &addition.facts)) {
        return REFRACT_OK;
    }
    if (!replaced_bytes) {
        return job_run(&inventory->job, add_written, &addition);
    }
    inventory->bytes += addition.facts.bytes;
    subtract(inventory, replaced_bytes);
    return REFRACT_OK;
}

bool inventory_next_binary(const Inventory *inventory, BinaryFamily *family) {
    HeapNode *next = inventory->files.top;
    const bool is_binary = next && next->priority != RANK_ENTRY;
    if (is_binary) {
        *family = family_of(CONTAINER_OF(next, File, node)->name);
    }
    return is_binary;
}

void inventory_evict(Inventory *inventory) {
    File *file = CONTAINER_OF(inventory->files.top, File, node);
    const Subfolder subfolder =
        file->node.priority == RANK_ENTRY ? SUBFOLDER_ENTRIES : SUBFOLDER_BINARIES;
    const Path path = cache_path(inventory->cache, subfolder, &file->name);
    heap_remove(&file->node);
    FileFacts facts;
    if (file_examine(path.text, &facts) == 0) {
        file->bytes = facts.bytes;
        if (order_of(&facts) > file->node.order) {
            file->node.order = order_of(&facts);
            heap_add(&inventory->files, &file->node);
            return;
        }
    }
    /* One that cannot be removed counts as gone, or else better files would go in its place. */
    remove_file(inventory, &path);
    subtract(inventory, file->bytes);
    inventory->counts[subfolder]--;
}

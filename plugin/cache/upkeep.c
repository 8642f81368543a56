#include "cache/upkeep.h"

#include "base/try.h"
#include "cache/entry.h"
#include "cache/inventory.h"

/* A walk over every file of a subfolder. Each file is a job of its own, so memory stays flat. */
typedef struct Walk Walk;
typedef refract_status Action(Job *job, Walk *walk, const Entry *file);
struct Walk {
    Cache *cache;
    Action *act; /* optional; not for modules, which go with their entries */
    Cache *destination;
    const refract_prune_info *prune;
    refract_cache_report *report;
    Subfolder subfolder;
    Digest name;
    Recipe recipe; /* of a sound entry */
    bool has_warned_of_migration;
    refract_status status;
    FileErrors errors;
};

static refract_status check_recipe(const Cache *cache, Digest name, Entry *entry) {
    Recipe recipe;
    const refract_status status = entry_decode(cache, cache->host, name, entry, &recipe);
    recipe_release(cache->host, &recipe);
    return status;
}

static bool is_damaged(const Entry *file) {
    return file->record.condition == RECORD_DAMAGED || file->record.condition == RECORD_INCOMPLETE;
}

static void count(Walk *walk, const Entry *file) {
    const Record *record = &file->record;
    const Path path = file->has_faulty_module
                          ? cache_path(walk->cache, SUBFOLDER_MODULES, &file->faulty_module)
                          : cache_path(walk->cache, walk->subfolder, &walk->name);
    refract_cache_report *report = walk->report;
    if (record->condition == RECORD_SOUND) {
        report->entries += walk->subfolder == SUBFOLDER_ENTRIES;
        report->binaries += walk->subfolder == SUBFOLDER_BINARIES;
        report->bytes += record->file_bytes;
    } else if (walk->subfolder == SUBFOLDER_ENTRIES) {
        entry_report(walk->cache, walk->name, file, false);
    } else if (is_damaged(file)) {
        host_error(&walk->cache->lenient, REFRACT_ERROR_FILE, "'%s' is damaged", path.text);
    }
    file_succeeded(&walk->errors, "read", &path, record->error);
    report->damaged += is_damaged(file);
    report->newer += record->condition == RECORD_NEWER;
}

static void visit(Job *job, void *context) {
    Walk *walk = context;
    Entry file = {0};
    if (walk->subfolder == SUBFOLDER_ENTRIES) {
        file = entry_read(job, walk->cache, walk->name);
        walk->status = entry_decode(walk->cache, job->host, walk->name, &file, &walk->recipe);
    } else {
        file.record = record_read(job, walk->cache, walk->subfolder, walk->name);
    }
    if (walk->status == REFRACT_OK) {
        count(walk, &file);
        const bool acts = walk->act && walk->subfolder != SUBFOLDER_MODULES;
        walk->status = acts ? walk->act(job, walk, &file) : REFRACT_OK;
    }
}

static refract_status walk_subfolder(Walk *walk, Subfolder subfolder) {
    const Host *host = walk->cache->host;
    Names names;
    TRY(cache_names(walk->cache, host, subfolder, &names));
    walk->subfolder = subfolder;
    for (uint32_t index = 0; index < names.count && walk->status == REFRACT_OK; index++) {
        walk->name = names.items[index];
        const refract_status status = job_do(host, visit, walk);
        recipe_release(host, &walk->recipe);
        walk->status = status == REFRACT_OK ? walk->status : status;
    }
    names_release(host, &names);
    return walk->status;
}

static refract_status walk_portable_layer(Walk *walk) {
    TRY(walk_subfolder(walk, SUBFOLDER_MODULES));
    return walk_subfolder(walk, SUBFOLDER_ENTRIES);
}

static refract_status walk_cache(Walk *walk) {
    TRY(walk_portable_layer(walk));
    return walk_subfolder(walk, SUBFOLDER_BINARIES);
}

refract_status cache_verify(Cache *cache, refract_cache_report *report) {
    Walk walk = {.cache = cache, .report = report};
    TRY(walk_cache(&walk));
    return file_errors_report(cache->host, &walk.errors);
}

static refract_status copy_if_better(Job *job, Walk *walk, const Entry *file) {
    if (file->record.condition != RECORD_SOUND) {
        return REFRACT_OK;
    }
    Entry held = entry_read(job, walk->destination, walk->name);
    TRY(check_recipe(walk->destination, walk->name, &held));
    if (held.record.condition == RECORD_NEWER ||
        (held.record.condition == RECORD_SOUND && held.label.version >= file->label.version)) {
        return REFRACT_OK;
    }
    TRY(entry_copy(walk->destination, job->host, walk->name, file, &walk->recipe));
    while (cap_keep(walk->destination)) {
    }
    walk->report->changed++;
    return REFRACT_OK;
}

/* Binaries are machine code that the driver trusts, so they are never taken from another cache. */
refract_status cache_merge(Cache *cache, Cache *source, refract_cache_report *report) {
    Walk walk = {.cache = source, .act = copy_if_better, .destination = cache, .report = report};
    TRY(walk_portable_layer(&walk));
    return file_errors_report(cache->host, &walk.errors);
}

static bool is_unwanted(const Walk *walk, const Entry *file) {
    if (file->record.condition != RECORD_SOUND) {
        return is_damaged(file);
    }
    return walk->subfolder == SUBFOLDER_ENTRIES ? file->label.version < walk->prune->least_version
                                                : walk->prune->flags & REFRACT_PRUNE_BINARIES;
}

/* An entry that cannot be rewritten still serves, and a prune must work on a full disk. */
static void migrate(Walk *walk, const Entry *entry) {
    Cache *cache = walk->cache;
    const Host quiet = filtered_host(cache->host, NULL, NULL);
    const Host *host = walk->has_warned_of_migration ? &quiet : &cache->lenient;
    walk->has_warned_of_migration |=
        entry_migrate(cache, host, walk->name, entry, &walk->recipe) != REFRACT_OK;
}

static refract_status remove_or_migrate(Job *job, Walk *walk, const Entry *file) {
    (void)job;
    if (is_unwanted(walk, file)) {
        const Path path = cache_path(walk->cache, walk->subfolder, &walk->name);
        walk->report->changed +=
            file_succeeded(&walk->errors, "remove", &path, file_remove(path.text));
    } else if (walk->subfolder == SUBFOLDER_ENTRIES && file->record.condition == RECORD_SOUND) {
        migrate(walk, file);
    }
    return REFRACT_OK;
}

static refract_status evict(Inventory *inventory, uint64_t cap, refract_cache_report *report) {
    while (!inventory_is_complete(inventory)) {
        TRY(inventory_extend(inventory));
    }
    while (inventory_must_evict(inventory, cap)) {
        TRY(inventory_evict(inventory));
    }
    report->changed += inventory->removed;
    report->entries = inventory->counts[SUBFOLDER_ENTRIES];
    report->binaries = inventory->counts[SUBFOLDER_BINARIES];
    report->bytes = inventory->bytes + inventory->spared_bytes;
    return file_errors_report(inventory->job.host, &inventory->errors);
}

static refract_status prune(Cache *cache, const refract_prune_info *info,
                            refract_cache_report *report) {
    Walk walk = {.cache = cache, .act = remove_or_migrate, .prune = info, .report = report};
    TRY(walk_cache(&walk));
    Inventory *inventory = inventory_create(cache, cache->host, 0);
    if (!inventory) {
        return REFRACT_ERROR_MEMORY;
    }
    inventory->unused_seconds = info->unused_seconds;
    inventory->errors = walk.errors;
    const refract_status status =
        evict(inventory, info->max_bytes ? info->max_bytes : cache->max_bytes, report);
    inventory_destroy(inventory);
    return status;
}

refract_status cache_prune(Cache *cache, const refract_prune_info *info,
                           refract_cache_report *report) {
    const refract_status status = prune(cache, info, report);
    cap_reset(cache, 0);
    return status;
}

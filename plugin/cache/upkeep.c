#include "cache/upkeep.h"

#include "base/try.h"
#include "cache/entry.h"
#include "cache/eviction.h"

#include <errno.h>

/* A walk over every file of a subfolder. Each file is a job of its own, so memory stays flat. */
typedef struct Walk Walk;
typedef refract_status Action(Job *job, Walk *walk, const Entry *file);
struct Walk {
    Cache *cache;
    Action *act; /* optional */
    Cache *destination;
    const refract_prune_info *prune;
    refract_cache_report *report;
    Subfolder subfolder;
    Digest name;
    refract_status status;
};

/* A checksum shows only that a file is as it was written, and anyone may have written it. */
static refract_status check_recipe(const Walk *walk, Entry *entry) {
    const Host *host = walk->cache->host;
    Recipe recipe;
    const refract_status status =
        entry_decode(walk->cache, host, walk->name, entry->record.body, &recipe);
    if (status != REFRACT_OK || recipe_stages(&recipe) != entry->stages) {
        entry->record.condition = RECORD_DAMAGED;
    }
    recipe_release(host, &recipe);
    return status == REFRACT_ERROR_NOT_FOUND ? REFRACT_OK : status;
}

static void count(const Walk *walk, const Record *record) {
    refract_cache_report *report = walk->report;
    if (record->condition == RECORD_SOUND) {
        ++*(walk->subfolder == SUBFOLDER_ENTRIES ? &report->entries : &report->binaries);
        report->bytes += record->file_bytes;
    } else if (record->condition == RECORD_DAMAGED) {
        const Host lenient = lenient_host(walk->cache->host);
        host_error(&lenient, REFRACT_ERROR_FILE, "'%s' is damaged",
                   cache_path(walk->cache, walk->subfolder, &walk->name).text);
        report->damaged++;
    }
    report->newer += record->condition == RECORD_NEWER;
}

static void visit(Job *job, void *context) {
    Walk *walk = context;
    Entry file = {0};
    if (walk->subfolder == SUBFOLDER_ENTRIES) {
        file = entry_read(job, walk->cache, walk->name, READ_WHOLE);
        if (file.record.condition == RECORD_SOUND) {
            walk->status = check_recipe(walk, &file);
        }
    } else {
        file.record = record_read(job, walk->cache, walk->subfolder, walk->name, READ_WHOLE);
    }
    if (walk->status == REFRACT_OK) {
        count(walk, &file.record);
        walk->status = walk->act ? walk->act(job, walk, &file) : REFRACT_OK;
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
        walk->status = status == REFRACT_OK ? walk->status : status;
    }
    names_release(host, &names);
    return walk->status;
}

static refract_status walk_cache(Walk *walk) {
    TRY(walk_subfolder(walk, SUBFOLDER_ENTRIES));
    return walk_subfolder(walk, SUBFOLDER_BINARIES);
}

refract_status cache_verify(Cache *cache, refract_cache_report *report) {
    return walk_cache(&(Walk){.cache = cache, .report = report});
}

static refract_status copy_if_better(Job *job, Walk *walk, const Entry *file) {
    if (file->record.condition != RECORD_SOUND) {
        return REFRACT_OK;
    }
    const Entry held = entry_read(job, walk->destination, walk->name, READ_WHOLE);
    if (held.record.condition == RECORD_NEWER ||
        (held.record.condition == RECORD_SOUND && held.label.version >= file->label.version)) {
        return REFRACT_OK;
    }
    TRY(record_write(job, walk->destination, SUBFOLDER_ENTRIES, walk->name, file->record.head,
                     file->record.body));
    walk->report->changed++;
    return REFRACT_OK;
}

/* Binaries are machine code that the driver trusts, so they are never taken from another cache. */
refract_status cache_merge(Cache *cache, Cache *source, refract_cache_report *report) {
    Walk walk = {.cache = source, .act = copy_if_better, .destination = cache, .report = report};
    return walk_subfolder(&walk, SUBFOLDER_ENTRIES);
}

static bool is_unwanted(const Walk *walk, const Entry *file) {
    if (file->record.condition != RECORD_SOUND) {
        return file->record.condition == RECORD_DAMAGED;
    }
    return walk->subfolder == SUBFOLDER_ENTRIES ? file->label.version < walk->prune->least_version
                                                : walk->prune->flags & REFRACT_PRUNE_BINARIES;
}

static refract_status remove_if_unwanted(Job *job, Walk *walk, const Entry *file) {
    if (!is_unwanted(walk, file)) {
        return REFRACT_OK;
    }
    const Path path = cache_path(walk->cache, walk->subfolder, &walk->name);
    const int error = file_remove(path.text);
    walk->report->changed += !error;
    return error && error != ENOENT ? file_error(job->host, "remove", path.text, error)
                                    : REFRACT_OK;
}

refract_status cache_prune(Cache *cache, const refract_prune_info *info,
                           refract_cache_report *report) {
    TRY(walk_cache(
        &(Walk){.cache = cache, .act = remove_if_unwanted, .prune = info, .report = report}));

    const uint64_t cap = info->max_bytes ? info->max_bytes : cache->max_bytes;
    Eviction eviction = {.trigger_bytes = cap ? cap : UINT64_MAX,
                         .target_bytes = cap,
                         .unused_seconds = info->unused_seconds};
    TRY(cache_evict(cache, cache->host, &eviction));
    report->changed += eviction.removed;
    report->entries = eviction.files_left[SUBFOLDER_ENTRIES];
    report->binaries = eviction.files_left[SUBFOLDER_BINARIES];
    report->bytes = eviction.bytes_left;
    return REFRACT_OK;
}

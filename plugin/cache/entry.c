/* An entry's head is its stages, the names of their modules, its version, key and user data. Later
 * formats must start the same way, so that this release's upkeep keeps their modules. Its body is a
 * recipe. In format 1 the head starts with the version and the stages, and names no module. */
#include "cache/entry.h"

#include "base/try.h"
#include "cache/wire.h"

#include <errno.h>

_Static_assert(sizeof(Preview){0}.head >= 4 + REFRACT_STAGE_COUNT * sizeof(Digest),
               "a preview must show the names of all modules");

Digest entry_name(Slice key) {
    return digest_of(key.begin, slice_length(key));
}

static bool holds_its_modules(const Record *record) {
    return record->format < FORMAT_SHARED_MODULES;
}

static void get_module_names(Reader *reader, ModuleFiles *modules) {
    modules->stages = wire_get_word(reader);
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        if (has_stage(modules, stage)) {
            wire_get_bytes(reader, &modules->by_stage[stage].name, sizeof(Digest));
        }
    }
}

static bool get_head(Entry *entry, Digest name) {
    Reader reader = {.left = entry->record.head};
    Label *label = &entry->label;
    if (holds_its_modules(&entry->record)) {
        label->version = wire_get(&reader, 8);
        entry->modules.stages = wire_get_word(&reader);
    } else {
        get_module_names(&reader, &entry->modules);
        label->version = wire_get(&reader, 8);
    }
    label->key = wire_get_string(&reader);
    label->user_data = wire_get_string(&reader);
    return wire_ended_well(&reader) &&
           (slice_is_empty(label->key) || digest_equal(entry_name(label->key), name));
}

static Slice put_head(Job *job, const Label *label, const ModuleFiles *modules) {
    Text head = {.job = job};
    wire_put(&head, modules->stages, 4);
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        if (has_stage(modules, stage)) {
            wire_put_digest(&head, modules->by_stage[stage].name);
        }
    }
    wire_put(&head, label->version, 8);
    wire_put_string(&head, label->key);
    wire_put_string(&head, label->user_data);
    return text_slice(&head);
}

bool entry_preview(const Cache *cache, Digest name, ModuleFiles *modules) {
    const Path path = cache_path(cache, SUBFOLDER_ENTRIES, &name);
    Preview preview;
    const int error = record_preview(&path, &preview);
    modules->stages = 0;
    if (error || preview.format < FORMAT_SHARED_MODULES) {
        return !error || error == ENOENT;
    }
    get_module_names(&(Reader){.left = {preview.head, preview.head + sizeof preview.head}},
                     modules);
    return preview.format == FORMAT_SHARED_MODULES || !(modules->stages >> REFRACT_STAGE_COUNT);
}

static void read_module(Job *job, const Cache *cache, Entry *entry, ModuleFile *module) {
    Record record = record_read(job, cache, SUBFOLDER_MODULES, module->name);
    if (record.condition == RECORD_MISSING) {
        record_recover(cache, SUBFOLDER_MODULES, module->name);
        record = record_read(job, cache, SUBFOLDER_MODULES, module->name);
    }
    module->text = record.body;
    module->is_stored = record.condition == RECORD_SOUND;
    if (!module->is_stored) {
        const bool is_lost =
            record.condition == RECORD_MISSING || record.condition == RECORD_DAMAGED;
        entry->record.condition = is_lost ? RECORD_INCOMPLETE : record.condition;
        entry->record.error = record.error;
        entry->has_faulty_module = true;
        entry->faulty_module = module->name;
    }
}

static Entry read_once(Job *job, const Cache *cache, Digest name) {
    Entry entry = {.record = record_read(job, cache, SUBFOLDER_ENTRIES, name)};
    if (entry.record.condition == RECORD_SOUND && !get_head(&entry, name)) {
        entry.record.condition = RECORD_DAMAGED;
    }
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        if (entry.record.condition == RECORD_SOUND && !holds_its_modules(&entry.record) &&
            has_stage(&entry.modules, stage)) {
            read_module(job, cache, &entry, &entry.modules.by_stage[stage]);
        }
    }
    return entry;
}

Entry entry_read(Job *job, const Cache *cache, Digest name) {
    const Entry entry = read_once(job, cache, name);
    /* Someone may have replaced or evicted it just now, and then removed its module. */
    return entry.record.condition == RECORD_INCOMPLETE ? read_once(job, cache, name) : entry;
}

typedef struct Decoding {
    const Cache *cache;
    Digest name;
    const Entry *entry;
    Recipe *recipe;
} Decoding;

static void decode(Job *job, void *context) {
    const Decoding *decoding = context;
    const Cache *cache = decoding->cache;
    const Entry *entry = decoding->entry;
    Recipe *recipe = decoding->recipe;
    const Path path = cache_path(cache, SUBFOLDER_ENTRIES, &decoding->name);
    job->place.name = path.text;
    ModuleFiles modules = entry->modules;
    recipe_decode(job, entry->record.body, recipe,
                  holds_its_modules(&entry->record) ? &modules : NULL);
    if (modules.stages != entry->modules.stages || modules.stages >> REFRACT_STAGE_COUNT) {
        job_fail(job, REFRACT_ERROR_SYNTAX, "the entry's head names other stages than it has");
    }
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        if (has_stage(&modules, stage)) {
            const ModuleFile *file = &modules.by_stage[stage];
            const Path source =
                file->is_stored ? cache_path(cache, SUBFOLDER_MODULES, &file->name) : path;
            const refract_status status = module_file_parse(
                cache, job->host, file, stage, source.text, &recipe->request.modules[stage]);
            if (status != REFRACT_OK) {
                job_fail(job, status, "the entry's module cannot be read");
            }
        }
    }
    request_check(job, &recipe->request);
    job->place = NOWHERE;
}

refract_status entry_decode(const Cache *cache, const Host *host, Digest name, Entry *entry,
                            Recipe *recipe) {
    *recipe = (Recipe){0};
    if (entry->record.condition != RECORD_SOUND) {
        return REFRACT_OK;
    }
    const refract_status status =
        job_do(&cache->lenient, decode, &(Decoding){cache, name, entry, recipe});
    if (status != REFRACT_OK) {
        recipe_release(host, recipe);
        entry->record.condition = status == REFRACT_ERROR_MEMORY ? RECORD_MISSING : RECORD_DAMAGED;
    }
    return status == REFRACT_ERROR_MEMORY ? host_error(host, status, "out of memory") : REFRACT_OK;
}

void entry_report(const Cache *cache, Digest name, const Entry *entry, bool heals) {
    if (entry->record.condition == RECORD_INCOMPLETE) {
        host_error(&cache->lenient, REFRACT_ERROR_FILE, "'%s' is missing or damaged; '%s' needs it",
                   cache_path(cache, SUBFOLDER_MODULES, &entry->faulty_module).text,
                   cache_path(cache, SUBFOLDER_ENTRIES, &name).text);
    } else if (entry->record.condition == RECORD_DAMAGED) {
        const bool is_removed = heals && record_remove(cache, SUBFOLDER_ENTRIES, name) == 0;
        host_error(&cache->lenient, REFRACT_ERROR_FILE, "'%s' is damaged%s",
                   cache_path(cache, SUBFOLDER_ENTRIES, &name).text,
                   is_removed ? ", and has been removed" : "");
    }
}

typedef struct Loading {
    Cache *cache;
    Digest name;
    const uint64_t *version;
    Recipe *recipe;
    Edition *edition;
    bool has_migrated;
    refract_status status;
} Loading;

/* A read-only folder or a full disk is no reason to complain of a load that worked. */
static bool migrate_quietly(Cache *cache, Digest name, const Entry *entry, const Recipe *recipe) {
    if (!holds_its_modules(&entry->record) || cache->cannot_migrate) {
        return false;
    }
    const Host quiet = filtered_host(cache->host, NULL, NULL);
    const refract_status status = entry_migrate(cache, &quiet, name, entry, recipe);
    if (status == REFRACT_ERROR_FILE) {
        cache->cannot_migrate = true;
    }
    return status == REFRACT_OK;
}

static void load(Job *job, void *context) {
    Loading *loading = context;
    Cache *cache = loading->cache;
    Entry entry = entry_read(job, cache, loading->name);
    if (entry.record.condition == RECORD_SOUND && loading->version &&
        *loading->version != entry.label.version) {
        entry.record.condition = RECORD_MISSING;
    }
    loading->status = entry_decode(cache, job->host, loading->name, &entry, loading->recipe);
    entry_report(cache, loading->name, &entry, true);
    if (entry.record.condition == RECORD_SOUND) {
        *loading->edition = (Edition){entry.label.version, entry.record.checksum};
        loading->has_migrated = migrate_quietly(cache, loading->name, &entry, loading->recipe);
    } else if (loading->status == REFRACT_OK) {
        loading->status = REFRACT_ERROR_NOT_FOUND;
    }
}

refract_status entry_load(Cache *cache, const Host *host, Digest name, const uint64_t *version,
                          Recipe *recipe, Edition *edition) {
    Loading loading = {cache, name, version, recipe, .edition = edition};
    TRY(job_do(host, load, &loading));
    if (loading.has_migrated) { /* and so is another edition now */
        recipe_release(host, recipe);
        TRY(job_do(host, load, &loading));
    }
    return loading.status;
}

Digest entry_checksum(const Cache *cache, Digest name) {
    const Path path = cache_path(cache, SUBFOLDER_ENTRIES, &name);
    Preview preview;
    const bool is_there =
        !cache_check_subfolder(cache, SUBFOLDER_ENTRIES) && !record_preview(&path, &preview);
    return is_there ? preview.checksum : (Digest){0};
}

typedef struct Storing {
    Cache *cache;
    const Label *label;
    const Recipe *recipe;
    const Digest *name; /* null if it has none yet */
    const Record *old;  /* the file that is being migrated, or null */
    refract_status status;
} Storing;

/* With no key it goes by its body in format 1, so that all releases agree. */
static Digest name_of(Job *job, const Storing *storing, const ModuleFiles *modules) {
    if (storing->name) {
        return *storing->name;
    }
    const Slice key = storing->label->key;
    return entry_name(slice_is_empty(key) ? recipe_encode(job, storing->recipe, modules) : key);
}

static bool same_bytes(Slice left, Slice right) {
    return slice_length(left) == slice_length(right) &&
           memcmp(left.begin, right.begin, slice_length(left)) == 0;
}

static bool is_stored(Job *job, const Cache *cache, Digest name, Slice head, Slice body) {
    const Record record = record_read(job, cache, SUBFOLDER_ENTRIES, name);
    return record.condition == RECORD_SOUND && !holds_its_modules(&record) &&
           same_bytes(record.head, head) && same_bytes(record.body, body);
}

/* The modules go first, so that an entry is whole from the moment that it can be seen. */
static refract_status write_files(Job *job, const Storing *storing, ModuleFiles *modules,
                                  Digest name, Slice head, Slice body) {
    Cache *cache = storing->cache;
    refract_status status = REFRACT_OK;
    uint32_t leased = 0;
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT && status == REFRACT_OK; stage++) {
        if (has_stage(modules, stage)) {
            status = module_file_lease(job, cache, &modules->by_stage[stage]);
            leased |= (uint32_t)(status == REFRACT_OK) << stage;
        }
    }
    if (status == REFRACT_OK) {
        status = storing->old
                     ? record_rewrite(job, cache, SUBFOLDER_ENTRIES, name, head, body, storing->old)
                     : record_write(job, cache, SUBFOLDER_ENTRIES, name, head, body, 0);
    }
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        if (leased >> stage & 1) {
            const refract_status ended =
                module_file_end_lease(job, cache, &modules->by_stage[stage]);
            status = status == REFRACT_OK ? ended : status;
        }
    }
    return status;
}

static void store(Job *job, void *context) {
    Storing *storing = context;
    Cache *cache = storing->cache;
    ModuleFiles modules = {.stages = recipe_stages(storing->recipe)};
    uint64_t module_bytes = 0;
    bool has_modules = true;
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        if (has_stage(&modules, stage)) {
            ModuleFile *file = &modules.by_stage[stage];
            *file = module_file_of(job, cache, storing->recipe->request.modules[stage]);
            module_bytes += record_file_bytes(slice_of(""), file->text);
            has_modules &= file->is_stored;
        }
    }
    const Digest name = name_of(job, storing, &modules);
    const Slice head = put_head(job, storing->label, &modules);
    const Slice body = recipe_encode(job, storing->recipe, NULL);
    if (!storing->old && has_modules && is_stored(job, cache, name, head, body)) {
        cache_mark_used(cache, SUBFOLDER_ENTRIES, name);
    } else if (cap_admits(cache, module_bytes + record_file_bytes(head, body))) {
        storing->status = write_files(job, storing, &modules, name, head, body);
    } else {
        const Path path = cache_path(cache, SUBFOLDER_ENTRIES, &name);
        storing->status = file_error(job->host, "write", path.text, EFBIG);
    }
}

static refract_status run_store(const Host *host, Storing storing) {
    TRY(job_do(host, store, &storing));
    return storing.status;
}

refract_status entry_store(Cache *cache, const Host *host, const Label *label,
                           const Recipe *recipe) {
    return run_store(host, (Storing){cache, label, .recipe = recipe});
}

refract_status entry_copy(Cache *cache, const Host *host, Digest name, const Entry *entry,
                          const Recipe *recipe) {
    return run_store(host, (Storing){cache, &entry->label, recipe, .name = &name});
}

refract_status entry_migrate(Cache *cache, const Host *host, Digest name, const Entry *entry,
                             const Recipe *recipe) {
    if (!holds_its_modules(&entry->record)) {
        return REFRACT_OK;
    }
    return run_store(host, (Storing){cache, &entry->label, recipe, &name, .old = &entry->record});
}

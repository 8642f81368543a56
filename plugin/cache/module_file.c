#include "cache/module_file.h"

#include "base/try.h"
#include "cache/module_source.h"
#include "cache/wire.h"

#include <errno.h>

#define LEASE_NANOSECONDS (ABANDONED_AFTER_SECONDS * INT64_C(1000000000))

static Slice printed(Job *job, const Module *module) {
    Text text = {.job = job};
    text_add(&text, "");
    module_print(module, &text);
    return text_slice(&text);
}

ModuleFile module_file_of(Job *job, const Cache *cache, const Module *module) {
    Digest name;
    if (pool_find_name(cache->pool, module, &name)) {
        const Record record = record_read(job, cache, SUBFOLDER_MODULES, name);
        if (record.condition == RECORD_SOUND) {
            return (ModuleFile){name, record.body, .is_stored = true};
        }
    }
    const Slice text = slice_is_empty(module->source) ? printed(job, module) : module->source;
    name = digest_of(text.begin, slice_length(text));
    pool_add_name(cache->pool, name, module);
    return (ModuleFile){name, text,
                        record_read(job, cache, SUBFOLDER_MODULES, name).condition == RECORD_SOUND};
}

refract_status module_file_parse(const Cache *cache, const Host *host, const ModuleFile *file,
                                 uint32_t stage, const char *path, Module **module) {
    *module = pool_find_module(cache->pool, file->name, stage);
    if (!*module) {
        TRY(is_module_source(file->text) ? module_from_source(host, stage, path, file->text, module)
                                         : module_parse(host, stage, path, file->text, 1, module));
        pool_add_module(cache->pool, file->name, *module);
    }
    return REFRACT_OK;
}

/* It fails for another user's file, and for one that is being removed, even as the time is set. */
static bool set_time(const Path *path, int64_t time) {
    FileFacts facts;
    return file_mark_used(path->text, time) == 0 && file_examine(path->text, &facts) == 0;
}

static refract_status store_with_time(Job *job, Cache *cache, ModuleFile *file, int64_t time) {
    const Path path = cache_path(cache, SUBFOLDER_MODULES, &file->name);
    if (!file->is_stored || !set_time(&path, time)) {
        TRY(record_write(job, cache, SUBFOLDER_MODULES, file->name, slice_of(""), file->text,
                         time));
        file->is_stored = true;
    }
    return REFRACT_OK;
}

refract_status module_file_lease(Job *job, Cache *cache, ModuleFile *file) {
    return store_with_time(job, cache, file, wall_clock_nanoseconds() + LEASE_NANOSECONDS);
}

/* The time is given, as the file system's own clock may not have ticked since it was noted. */
refract_status module_file_end_lease(Job *job, Cache *cache, ModuleFile *file) {
    return store_with_time(job, cache, file, wall_clock_nanoseconds());
}

int module_file_remove(Cache *cache, Digest name, int64_t noted) {
    /* A time that is much further off comes from a wrong clock. */
    const int64_t now = wall_clock_nanoseconds();
    const bool is_leased = noted > now && noted - now < 2 * LEASE_NANOSECONDS;
    return is_leased ? EAGAIN : record_remove_unless_used(cache, SUBFOLDER_MODULES, name, noted);
}

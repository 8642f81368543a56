/* The room that a game's worth of pipelines takes. The plugin stores only what it has compiled, so
 * they are written in format 1 and then migrated, which stores each as a submission would. */
#include "cli/bench.h"
#include "cli/old_entry.h"
#include "common/child.h"
#include "common/clock.h"
#include "common/files.h"
#include "scene/modules.h"

#include <stdlib.h>

enum { MANY_PIPELINES = 10000, KEY_BYTES = 16 };

typedef ARRAY(OldEntry) OldEntries;

/* The texts last as long as the plugin. */
static bool add_pipelines(OldEntries *entries, const SceneModules *modules, const Options *options,
                          Problem *problem) {
    bool printed = true;
    for (uint32_t index = 0; index < modules->scene->pipelines.count && printed; index++) {
        OldEntry entry = {.state = scene_pipeline_info(modules, index, &options->pipeline)};
        for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT && printed; stage++) {
            const refract_module module = entry.state.modules[stage];
            refract_blob blob;
            printed =
                !module.id ||
                (PLUGIN_CALL(modules->plugin, problem, module_print, module, &blob) &&
                 PLUGIN_CALL(modules->plugin, problem, blob_bytes, blob, &entry.texts[stage]));
        }
        ARRAY_APPEND(*entries) = entry;
    }
    return printed;
}

static void add_scene(OldEntries *entries, Bench *bench, const char *path) {
    Problem problem = {0};
    Scene *scene = scene_open(path, bench->options->pipeline.imports, &problem);
    SceneModules modules;
    if (scene && !scene->plain_glsl &&
        scene_modules_parse(&modules, &bench->session.plugin, scene, &problem)) {
        add_pipelines(entries, &modules, bench->options, &problem);
        scene_modules_free(&modules);
    }
    if (problem.message) {
        leave_scene_out(path, &problem, &bench->failures);
    }
    scene_free(scene);
    child_note_progress();
}

/* Each round gives every pipeline another's fragment stage, and another state. */
static bool write_variant(const OldEntries *originals, uint32_t number, const char *folder,
                          Problem *problem) {
    const uint32_t round = number / originals->count;
    OldEntry entry = originals->items[number % originals->count];
    const OldEntry *partner = &originals->items[(number + round) % originals->count];
    if (entry.texts[REFRACT_STAGE_FRAGMENT].count && partner->texts[REFRACT_STAGE_FRAGMENT].count) {
        entry.texts[REFRACT_STAGE_FRAGMENT] = partner->texts[REFRACT_STAGE_FRAGMENT];
    }
    entry.state.loop_limit = REFRACT_DEFAULT_LOOP_LIMIT + round;
    char key[KEY_BYTES + 1];
    snprintf(key, sizeof key, "%0*u", KEY_BYTES, number);
    entry.key = (refract_bytes){key, KEY_BYTES};
    child_note_progress();
    return old_entry_write(&entry, folder, problem);
}

static bool print_size(Bench *bench, const char *format, Problem *problem) {
    refract_cache_report report = {.size = sizeof report};
    const double start = clock_milliseconds();
    if (!PLUGIN_CALL(&bench->session.plugin, problem, cache_verify, bench->cache, &report)) {
        return false;
    }
    const double spent = clock_milliseconds() - start;
    if (report.entries != MANY_PIPELINES) {
        return problem_raise(problem, "only %u entries are sound", report.entries);
    }
    Strings files = {0};
    const bool found = files_find(bench->cache_folder, "", &files, problem);
    uint64_t disk_bytes = 0;
    for (uint32_t index = 0; index < files.count; index++) {
        disk_bytes += file_disk_bytes(files.items[index]);
    }
    if (found) {
        printf(
            "%u pipelines in %s: %.1f MB in %u files, %.1f MB of the disk; %.0f ms to load all\n",
            report.entries, format, (double)report.bytes / 1e6, files.count,
            (double)disk_bytes / 1e6, spent);
    }
    strings_free(&files);
    child_note_progress();
    return found;
}

bool bench_cache_size(Bench *bench, const void *nothing, Problem *problem) {
    (void)nothing;
    OldEntries originals = {0};
    for (uint32_t index = 0; index < bench->paths.count; index++) {
        add_scene(&originals, bench, bench->paths.items[index]);
    }
    bool written = originals.count || problem_raise(problem, "the scenes have no modules");
    for (uint32_t number = 0; number < MANY_PIPELINES && originals.count && written; number++) {
        written = write_variant(&originals, number, bench->cache_folder, problem);
    }
    free(originals.items);
    if (!written || !print_size(bench, "format 1", problem)) {
        return false;
    }
    const double start = clock_milliseconds();
    if (!PLUGIN_CALL(&bench->session.plugin, problem, cache_prune, bench->cache, NULL, NULL)) {
        return false;
    }
    printf("migrating them: %.0f ms\n", clock_milliseconds() - start);
    child_note_progress();
    return print_size(bench, "format 2", problem);
}

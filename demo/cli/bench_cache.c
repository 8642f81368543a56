/* The disk cache: warming it up, drawing from it, and opening a large one. */
#include "cli/batch.h"
#include "cli/bench.h"
#include "common/child.h"
#include "common/clock.h"
#include "common/files.h"
#include "common/worker_pool.h"

#include <stdlib.h>

enum { MANY_WORKERS = 8, MANY_ENTRIES = 20000 };

static WorkerPool *start_pool(Session *session, uint32_t workers, Problem *problem) {
    return worker_pool_start(&session->plugin, session->device, session->context, workers, problem);
}

static bool fill(Bench *bench, const void *nothing, Problem *problem) {
    (void)nothing;
    WorkerPool *pool = start_pool(&bench->session, MANY_WORKERS, problem);
    if (!pool) {
        return false;
    }
    store_scenes(&bench->session, &bench->paths, bench->cache, &bench->failures);
    worker_pool_stop(pool);
    return true;
}

/* From the entries alone, with no program binaries, as after a driver's update. */
static bool warm(Bench *bench, const void *workers, Problem *problem) {
    Session *session = &bench->session;
    const refract_prune_info prune = {sizeof prune, .flags = REFRACT_PRUNE_BINARIES};
    const refract_warmup_info info = {.size = sizeof info, .cache = bench->cache};
    refract_progress progress = {0};
    WorkerPool *pool = start_pool(session, *(const uint32_t *)workers, problem);
    bool warmed =
        pool && PLUGIN_CALL(&session->plugin, problem, cache_prune, info.cache, &prune, NULL);
    const double start = clock_milliseconds();
    warmed = warmed && warm_cache(session, &info, NULL, &progress, problem);
    bench->phase_milliseconds = clock_milliseconds() - start;
    worker_pool_stop(pool);
    return warmed && (progress.ready == progress.total ||
                      problem_raise(problem, "only %u of %u entries warmed up", progress.ready,
                                    progress.total));
}

static void compare_warm_ups(Bench *bench) {
    if (!bench_phase(bench, "the warm-up with 1 worker", warm, &(uint32_t){1}, sizeof(uint32_t))) {
        return;
    }
    const double alone = bench->phase_milliseconds;
    if (bench_phase(bench, "the warm-up with many workers", warm, &(uint32_t){MANY_WORKERS},
                    sizeof(uint32_t))) {
        const double together = bench->phase_milliseconds;
        printf("warm-up with no binaries: %.0f ms with %d workers, %.0f ms with 1: %.2f times "
               "faster\n",
               together, MANY_WORKERS, alone, alone / together);
    }
}

static bool came_from_binaries(const Batch *batch, Problem *problem) {
    refract_programs programs = {.size = sizeof programs, .from_binary = true};
    for (uint32_t index = 0; index < batch->scene->pipelines.count && programs.from_binary;
         index++) {
        if (!PLUGIN_CALL(&batch->session->plugin, problem, pipeline_programs,
                         batch->pipelines[index], &programs)) {
            return false;
        }
    }
    return programs.from_binary ||
           problem_lack(problem, "program binaries", "the driver gave or took no binary");
}

/* From the key to the end of the first draw; a baseline's is from its source. */
static bool measure_stored(Bench *bench, const Scene *scene, double *milliseconds,
                           Problem *problem) {
    Batch batch = batch_of(&bench->session, scene);
    const double start = clock_milliseconds();
    bool measured =
        scene->plain_glsl || (batch_submit(&batch, ROUTE_STORED, bench->cache, problem) &&
                              batch_wait(&batch, problem) && came_from_binaries(&batch, problem));
    const double until_ready = clock_milliseconds() - start;
    measured = measured && batch_play(&batch, milliseconds, problem);
    *milliseconds += until_ready;
    batch_free(&batch);
    return measured;
}

/* Opening reads no entry's IR, so one small pipeline under many keys stands for as many. */
static bool store_many(Session *session, refract_cache cache, Problem *problem) {
    Plugin *plugin = &session->plugin;
    refract_pipeline_info info;
    bool stored = trivial_pipeline(plugin, &info, problem);
    for (uint32_t key = 0; key < MANY_ENTRIES && stored; key++) {
        const refract_submit_info submit = {sizeof submit, .cache = cache,
                                            .key = {&key, sizeof key}};
        refract_pipeline pipeline;
        /* The first is kept, and so the rest need no compile. */
        stored = PLUGIN_CALL(plugin, problem, pipeline_create, session->device, &info, &submit,
                             &pipeline) &&
                 (key == 0 || PLUGIN_CALL(plugin, problem, pipeline_destroy, pipeline));
        child_note_progress();
    }
    return stored;
}

static bool read_labels(Plugin *plugin, refract_cache cache, uint32_t count, Problem *problem) {
    bool read = true;
    for (uint32_t index = 0; index < count && read; index++) {
        refract_cache_entry entry = {.size = sizeof entry};
        read = PLUGIN_CALL(plugin, problem, cache_entry, cache, index, &entry) &&
               PLUGIN_CALL(plugin, problem, blob_destroy, entry.key) &&
               PLUGIN_CALL(plugin, problem, blob_destroy, entry.user_data);
    }
    return read;
}

/* The first write under a cap has every file measured, and here a tenth of them evicted. */
static bool pump_upkeep(Bench *bench, const void *nothing, Problem *problem) {
    (void)nothing;
    Plugin *plugin = &bench->session.plugin;
    const refract_device device = bench->session.device;
    refract_cache_report report = {.size = sizeof report};
    refract_pipeline_info pipeline;
    refract_pipeline handle;
    if (!PLUGIN_CALL(plugin, problem, cache_verify, bench->cache, &report) ||
        !trivial_pipeline(plugin, &pipeline, problem) ||
        !PLUGIN_CALL(plugin, problem, pipeline_create, device, &pipeline, NULL, &handle)) {
        return false;
    }
    const refract_cache_info info = {sizeof info, .folder = bench->cache_folder,
                                     .max_bytes = report.bytes / 10 * 9};
    refract_submit_info submit = {.size = sizeof submit};
    if (!PLUGIN_CALL(plugin, problem, cache_open, &info, &submit.cache) ||
        !PLUGIN_CALL(plugin, problem, pipeline_submit, device, &pipeline, &submit, &handle)) {
        return false;
    }
    ARRAY(double) pumps = {0};
    for (refract_status status = REFRACT_PENDING; status == REFRACT_PENDING;) {
        const double start = clock_milliseconds();
        status = plugin->api->device_pump(plugin->instance, device, BENCH_PUMP_NANOSECONDS);
        const double spent = clock_milliseconds() - start;
        ARRAY_APPEND(pumps) = spent;
    }
    printf("its upkeep under a cap: %u pumps of %.1f ms, which took %.2f ms at the median and %.2f "
           "ms at worst\n",
           pumps.count, BENCH_PUMP_NANOSECONDS / 1e6, quantile(pumps.items, pumps.count, 0.5),
           quantile(pumps.items, pumps.count, 1));
    free(pumps.items);
    return true;
}

static bool open_many(Bench *bench, const void *nothing, Problem *problem) {
    (void)nothing;
    Plugin *plugin = &bench->session.plugin;
    if (!store_many(&bench->session, bench->cache, problem)) {
        return false;
    }
    const refract_cache_info info = {sizeof info, .folder = bench->cache_folder};
    refract_cache cache;
    const uint32_t key = MANY_ENTRIES / 2;
    refract_cache_entry entry = {.size = sizeof entry};
    uint32_t count = 0;
    const size_t bytes_before = plugin->live_bytes;
    plugin->peak_bytes = bytes_before;
    const double start = clock_milliseconds();
    bool read =
        PLUGIN_CALL(plugin, problem, cache_open, &info, &cache) &&
        PLUGIN_CALL(plugin, problem, cache_find, cache, (refract_bytes){&key, sizeof key}, &entry);
    const double found = clock_milliseconds();
    read = read && PLUGIN_CALL(plugin, problem, cache_list, cache, &count);
    const double listed = clock_milliseconds();
    if (!read || !read_labels(plugin, cache, count, problem)) {
        return false;
    }
    printf("a cache of %u: %.3f ms to open it and find one, %.1f ms more to list it, %.0f ms more "
           "to read every key; %.2f MB at most\n",
           count, found - start, listed - found, clock_milliseconds() - listed,
           (double)(plugin->peak_bytes - bytes_before) / 1e6);
    return true;
}

static void use_cache(Bench *bench, const char *folder, const char *name) {
    free(bench->cache_folder);
    bench->cache_folder = format_text("%s/%s", folder, name);
}

void bench_cache(Bench *bench, Problem *problem) {
    char *folder = folder_make_temporary(problem);
    if (!folder) {
        return;
    }
    use_cache(bench, folder, "scenes");
    if (bench_phase(bench, "filling the cache", fill, NULL, 0)) {
        bench_pair_table(bench, "from cache ms", measure_stored, problem);
        compare_warm_ups(bench);
    }
    use_cache(bench, folder, "many");
    if (bench_phase(bench, "opening a large cache", open_many, NULL, 0)) {
        bench_phase(bench, "the upkeep of a large cache", pump_upkeep, NULL, 0);
    }
    use_cache(bench, folder, "pairings");
    bench_phase(bench, "the size of a large cache", bench_cache_size, NULL, 0);
    folder_remove(folder);
    free(folder);
}

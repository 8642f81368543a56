/* The disk cache: warming it up, drawing from it, and opening a large one. */
#include "cli/batch.h"
#include "cli/bench.h"
#include "common/clock.h"
#include "common/crew.h"
#include "common/files.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { MANY_WORKERS = 8, MANY_ENTRIES = 20000 };

/* What the phases share, across processes. */
typedef struct Shared {
    char folder[4096];
    uint32_t workers;
    double warm_milliseconds;
} Shared;

static bool open_cache(Bench *bench, const Shared *shared, const char *name, refract_cache *cache,
                       Problem *problem) {
    char *folder = format_text("%s/%s", shared->folder, name);
    const refract_cache_info info = {sizeof info, .folder = folder};
    const bool opened = PLUGIN_CALL(&bench->session.plugin, problem, cache_open, &info, cache);
    free(folder);
    return opened;
}

static Crew *start_crew(Session *session, uint32_t workers, Problem *problem) {
    return crew_start(&session->plugin, session->device, session->context, workers, problem);
}

static bool fill(Bench *bench, const void *shared, Problem *problem) {
    refract_cache cache;
    Crew *crew = start_crew(&bench->session, MANY_WORKERS, problem);
    const bool open = crew && open_cache(bench, shared, "scenes", &cache, problem);
    if (open) {
        store_scenes(&bench->session, &bench->paths, cache, &bench->failures);
    }
    crew_stop(crew);
    return open;
}

/* From the portable layer alone, as after a driver's update. */
static bool warm(Bench *bench, const void *argument, Problem *problem) {
    Shared *shared = *(Shared *const *)argument;
    Session *session = &bench->session;
    const refract_prune_info prune = {sizeof prune, .flags = REFRACT_PRUNE_BINARIES};
    refract_warmup_info info = {.size = sizeof info};
    refract_progress progress = {0};
    Crew *crew = start_crew(session, shared->workers, problem);
    bool warmed = crew && open_cache(bench, shared, "scenes", &info.cache, problem) &&
                  PLUGIN_CALL(&session->plugin, problem, cache_prune, info.cache, &prune, NULL);
    const double start = clock_milliseconds();
    warmed = warmed && warm_cache(session, &info, NULL, &progress, problem);
    shared->warm_milliseconds = clock_milliseconds() - start;
    crew_stop(crew);
    return warmed && (progress.ready == progress.total ||
                      problem_raise(problem, "only %u of %u entries warmed up", progress.ready,
                                    progress.total));
}

static bool compare_warm_ups(Bench *bench, Shared *shared, Problem *problem) {
    shared->workers = 1;
    if (!bench_in_new_process(bench, warm, &shared, problem)) {
        return false;
    }
    const double alone = shared->warm_milliseconds;
    shared->workers = MANY_WORKERS;
    if (!bench_in_new_process(bench, warm, &shared, problem)) {
        return false;
    }
    printf("warm-up with no binaries: %.0f ms with %d workers, %.0f ms with 1: %.2f times faster\n",
           shared->warm_milliseconds, MANY_WORKERS, alone, alone / shared->warm_milliseconds);
    return true;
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

static bool draw_stored(Bench *bench, const void *shared, Problem *problem) {
    if (!open_cache(bench, shared, "scenes", &bench->cache, problem)) {
        return false;
    }
    printf("%-36s", "scene");
    pair_print_heading(bench, "from cache ms");
    PairMeans means = {0};
    for (uint32_t index = 0; index < bench->paths.count; index++) {
        Scene *scene = scene_load(bench->paths.items[index], problem);
        Pair pair;
        if (scene && bench_measure_pair(bench, index, scene, measure_stored, &pair, problem)) {
            printf("%-36s", path_name(scene->path));
            pair_print(bench, pair, &means);
        } else {
            bench_leave_out(bench, bench->paths.items[index], problem);
        }
        scene_free(scene);
    }
    printf("%-36s", "geometric mean");
    pair_print_means(bench, &means);
    return true;
}

/* Opening reads no entry's IR, so one small pipeline under many keys stands for as many. */
static bool store_many(Session *session, refract_cache cache, Problem *problem) {
    static const char text[] = "workgroup 1 1 1\nreturn\n";
    Plugin *plugin = &session->plugin;
    const refract_parse_info source = {sizeof source, REFRACT_STAGE_COMPUTE, .text = text,
                                       .text_bytes = sizeof text - 1};
    refract_pipeline_info info = {.size = sizeof info};
    bool stored =
        PLUGIN_CALL(plugin, problem, module_parse, &source, &info.modules[REFRACT_STAGE_COMPUTE]);
    for (uint32_t key = 0; key < MANY_ENTRIES && stored; key++) {
        const refract_submit_info submit = {sizeof submit, .cache = cache,
                                            .key = {&key, sizeof key}};
        refract_pipeline pipeline;
        /* The first is kept, and so the rest need no compile. */
        stored = PLUGIN_CALL(plugin, problem, pipeline_create, session->device, &info, &submit,
                             &pipeline) &&
                 (key == 0 || PLUGIN_CALL(plugin, problem, pipeline_destroy, pipeline));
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

static bool open_many(Bench *bench, const void *shared, Problem *problem) {
    Plugin *plugin = &bench->session.plugin;
    refract_cache cache;
    if (!open_cache(bench, shared, "many", &cache, problem) ||
        !store_many(&bench->session, cache, problem)) {
        return false;
    }
    const uint32_t key = MANY_ENTRIES / 2;
    refract_cache_entry entry = {.size = sizeof entry};
    uint32_t count = 0;
    const size_t bytes_before = plugin->live_bytes;
    plugin->peak_bytes = bytes_before;
    const double start = clock_milliseconds();
    bool read =
        open_cache(bench, shared, "many", &cache, problem) &&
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

bool bench_cache(Bench *bench, Problem *problem) {
    Shared *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) {
        return problem_raise(problem, "cannot map memory: %s", strerror(errno));
    }
    const char *temporary = getenv("TMPDIR");
    snprintf(shared->folder, sizeof shared->folder, "%s/refract-XXXXXX",
             temporary ? temporary : P_tmpdir);
    bool measured = false;
    if (mkdtemp(shared->folder)) {
        measured = bench_in_new_process(bench, fill, shared, problem) &&
                   bench_in_new_process(bench, draw_stored, shared, problem) &&
                   compare_warm_ups(bench, shared, problem) &&
                   bench_in_new_process(bench, open_many, shared, problem);
        folder_remove(shared->folder);
    } else {
        problem_raise(problem, "cannot make %s: %s", shared->folder, strerror(errno));
    }
    munmap(shared, sizeof *shared);
    return measured;
}

/* Runs the benchmarks' measurements in child processes, each with the driver set up alike. */
#include "cli/batch.h"
#include "cli/bench.h"
#include "cli/progress.h"
#include "cli/work.h"
#include "common/clock.h"
#include "common/driver_caches.h"
#include "common/files.h"
#include "common/worker_pool.h"

#include <stdlib.h>

typedef struct Measuring {
    Bench *bench;
    const SceneTable *table; /* or else a phase */
    Phase *phase;
    const void *argument;
    size_t argument_bytes;
    struct {
        double milliseconds;
        uint32_t failures;
    } phase_result;
} Measuring;

/* A driver's first compile also loads and sets up its compiler. */
static bool load_compiler(Session *session, Problem *problem) {
    static const char text[] = "scene 1\n"
                               "size 1 1\n"
                               "glsl vertex\n"
                               "#version 450\n"
                               "void main() { gl_Position = vec4(gl_VertexID * 4 - 1, "
                               "gl_VertexID % 2 * 8 - 1, 0, 1); }\n"
                               "end\n"
                               "glsl fragment\n"
                               "#version 450\n"
                               "out vec4 color;\n"
                               "void main() { color = sqrt(gl_FragCoord); }\n"
                               "end\n"
                               "draw triangles 0 3\n";
    Scene *scene = scene_parse("first compile", text, sizeof text - 1, problem);
    const PlayerInfo info = session_player_info(session, scene);
    const bool loaded = scene && player_run(&info, problem);
    scene_free(scene);
    return loaded;
}

/* As a game's boot would. Afterwards nothing compiles in the background. */
static bool await_interpreter(Bench *bench, Problem *problem) {
    Session *session = &bench->session;
    Plugin *plugin = &session->plugin;
    WorkerPool *pool =
        worker_pool_start(plugin, session->device, session->context, BENCH_WORKERS, problem);
    if (!pool) {
        return false;
    }
    refract_status status = REFRACT_PENDING;
    while (status == REFRACT_PENDING) {
        sleep_milliseconds(1);
        plugin->api->device_pump(plugin->instance, session->device, BENCH_PUMP_NANOSECONDS);
        status = plugin->api->interpreter_poll(plugin->instance, session->device);
    }
    bench->interpreter_milliseconds = clock_milliseconds() - session->device_created_at;
    worker_pool_stop(pool);
    return plugin_check(plugin, status, problem);
}

static bool open_session(void *user, Problem *problem) {
    const Measuring *measuring = user;
    Bench *bench = measuring->bench;
    const refract_cache_info cache = {sizeof cache, .folder = bench->cache_folder};
    return session_open(&bench->session, bench->options, SESSION_DRIVER, problem) &&
           (!bench->options->pipeline.at_once || await_interpreter(bench, problem)) &&
           load_compiler(&bench->session, problem) &&
           (!cache.folder ||
            PLUGIN_CALL(&bench->session.plugin, problem, cache_open, &cache, &bench->cache));
}

static void close_session(void *user) {
    session_close(&((Measuring *)user)->bench->session);
}

static void carry_measuring(Parcel *parcel, void *user) {
    const Measuring *measuring = user;
    CARRY(parcel, measuring->bench);
    const Bench *bench = measuring->bench;
    CARRY(parcel, bench->options);
    options_carry(parcel, bench->options);
    if (bench->baseline_options) {
        CARRY(parcel, bench->baseline_options);
        options_carry(parcel, bench->baseline_options);
    }
    carry_text(parcel, &bench->cache_folder);
    carry_strings(parcel, &bench->paths);
    carry_strings(parcel, &bench->baseline_paths);
    carry_bytes(parcel, &measuring->argument, measuring->argument_bytes);
    if (measuring->table) {
        CARRY(parcel, measuring->table);
        carry_bytes(parcel, &measuring->table->user, measuring->table->user_bytes);
    }
}

/* Completes the work, and runs it with the driver's disk cache cold. */
static bool run_cold(Measuring *measuring, Work work, bool needs_binaries, Problem *problem) {
    work.user = measuring;
    work.user_bytes = sizeof *measuring;
    work.carry = carry_measuring;
    work.jobs = 1;
    work.seconds = measuring->bench->options->seconds;
    work.open = open_session;
    work.close = close_session;
    char *folder = NULL;
    const bool is_cold = measuring->bench->driver_cache_on
                             ? driver_caches_empty(&folder, problem)
                             : driver_caches_cool(needs_binaries, &folder, problem);
    const bool done = is_cold && work_run(&work, problem);
    if (folder) {
        folder_remove(folder);
    }
    free(folder);
    return done;
}

static void measure_scene(void *user, uint32_t index, Problem *problem) {
    const Measuring *measuring = user;
    const SceneTable *table = measuring->table;
    Scene *scene = scene_open(measuring->bench->paths.items[index],
                              measuring->bench->options->pipeline.imports, problem);
    if (scene) {
        table->measure(measuring->bench, table->user, index, scene, problem);
    }
    scene_free(scene);
}

static void report_scene(void *user, uint32_t index, bool is_lost, Problem *problem) {
    const Measuring *measuring = user;
    Bench *bench = measuring->bench;
    /* It may have been a draw that held up the GPU, which others may share. */
    bench->stopped |= is_lost && bench->options->pipeline.interpreted_stages;
    if (problem->message) {
        leave_scene_out(bench->paths.items[index], problem, &bench->failures);
    } else {
        measuring->table->print(bench, measuring->table->user, bench->paths.items[index]);
    }
}

bool bench_each_scene(Bench *bench, const SceneTable *table, Problem *problem) {
    const Work work = {.item_count = bench->paths.count,
                       .result = table->row,
                       .result_bytes = table->row_bytes,
                       .stop = &bench->stopped,
                       .run = measure_scene,
                       .report = report_scene};
    return run_cold(&(Measuring){bench, .table = table}, work, bench->cache_folder != NULL,
                    problem);
}

static void run_phase(void *user, uint32_t item, Problem *problem) {
    (void)item;
    Measuring *measuring = user;
    Bench *bench = measuring->bench;
    bench->failures = 0;
    measuring->phase(bench, measuring->argument, problem);
    measuring->phase_result.milliseconds = bench->phase_milliseconds;
    measuring->phase_result.failures = bench->failures;
}

bool bench_phase(Bench *bench, const char *name, Phase *phase, const void *argument,
                 size_t argument_bytes) {
    Measuring measuring = {bench, .phase = phase, .argument = argument,
                           .argument_bytes = argument_bytes};
    const Work work = {.item_count = 1,
                       .result = &measuring.phase_result,
                       .result_bytes = sizeof measuring.phase_result,
                       .run = run_phase};
    Problem problem = {0};
    if (!run_cold(&measuring, work, true, &problem)) {
        progress_hide();
        problem_locate(&problem, problem.file ? problem.file : name, 0);
        exit_status(&problem);
        bench->failed_phases++;
        return false;
    }
    bench->phase_milliseconds = measuring.phase_result.milliseconds;
    /* Every phase meets the same scenes, so their failures do not add up. */
    if (measuring.phase_result.failures > bench->failures) {
        bench->failures = measuring.phase_result.failures;
    }
    return true;
}

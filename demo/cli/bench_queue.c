/* What compiling costs the host's thread, frame by frame, and what is left for the first draw. */
#include "cli/batch.h"
#include "cli/bench.h"
#include "common/child.h"
#include "common/clock.h"
#include "common/worker_pool.h"

#include <stdlib.h>

enum { SCENES_A_FRAME = 2 };

typedef struct Way {
    const char *name;
    Route route;
    uint32_t workers;
    bool with_contexts;
} Way;

static const Way ways[] = {
    {"8 workers with contexts", ROUTE_QUEUE, BENCH_WORKERS, true},
    {"pump, 1 worker without", ROUTE_QUEUE, 1, false},
    {"baseline: blocking", ROUTE_BLOCKING, 0, false},
};

typedef struct Item {
    Scene *scene;
    Batch batch;
    Problem problem;
    bool is_pending;
} Item;

typedef struct Trial {
    Bench *bench;
    const Way *way;
    Item *items;
    uint32_t submitted, finished;
    ARRAY(double) frames; /* the host's time in each */
} Trial;

static void load_scenes(Trial *trial) {
    Bench *bench = trial->bench;
    trial->items = ALLOCATE(Item, bench->paths.count);
    for (uint32_t index = 0; index < bench->paths.count; index++) {
        Item *item = &trial->items[index];
        item->scene =
            scene_open(bench->paths.items[index], bench->options->pipeline.imports, &item->problem);
        if (item->scene) {
            item->batch = batch_of(&bench->session, item->scene);
            batch_parse(&item->batch, &item->problem);
        }
    }
}

/* What an emulator does in a frame. False once nothing is left to submit or to wait for. */
static bool play_frame(Trial *trial) {
    const Session *session = &trial->bench->session;
    const uint32_t total = trial->bench->paths.count;
    for (uint32_t turn = 0; turn < SCENES_A_FRAME && trial->submitted < total; turn++) {
        Item *item = &trial->items[trial->submitted++];
        item->is_pending =
            !item->problem.message &&
            batch_submit(&item->batch, trial->way->route, (refract_cache){0}, &item->problem);
    }
    session->plugin.api->device_pump(session->plugin.instance, session->device,
                                     BENCH_PUMP_NANOSECONDS);
    bool goes_on = trial->submitted < total;
    for (Item *item = trial->items; item < trial->items + trial->submitted; item++) {
        if (item->is_pending) {
            item->is_pending = batch_is_pending(&item->batch);
            goes_on |= item->is_pending;
            if (!item->is_pending) {
                trial->finished++;
                batch_wait(&item->batch, &item->problem); /* only to hear of a failure */
            }
        }
    }
    return goes_on;
}

static double play_frames(Trial *trial) {
    const double first = clock_milliseconds();
    for (bool goes_on = true; goes_on;) {
        const uint32_t steps_before = trial->submitted + trial->finished;
        const double start = clock_milliseconds();
        goes_on = play_frame(trial);
        const double spent = clock_milliseconds() - start;
        ARRAY_APPEND(trial->frames) = spent;
        if (trial->submitted + trial->finished > steps_before) {
            child_note_progress();
        }
        sleep_milliseconds(BENCH_FRAME_MILLISECONDS - spent);
    }
    return clock_milliseconds() - first;
}

/* Playing a scene again shows what its draws cost when nothing is left to compile. */
static void draw_and_free(Trial *trial, Mean *first, Mean *again) {
    for (uint32_t index = 0; index < trial->bench->paths.count; index++) {
        Item *item = &trial->items[index];
        child_note_progress();
        Pair times = {0};
        if (item->problem.message || !batch_play(&item->batch, &times.own, &item->problem) ||
            !batch_play(&item->batch, &times.baseline, &item->problem)) {
            leave_scene_out(trial->bench->paths.items[index], &item->problem,
                            &trial->bench->failures);
        } else {
            mean_add(first, times.own / item->scene->pipelines.count);
            mean_add(again, times.baseline / item->scene->pipelines.count);
        }
        if (item->scene) {
            batch_free(&item->batch);
            scene_free(item->scene);
        }
    }
    free(trial->items);
}

static bool try_way(Bench *bench, const void *way, Problem *problem) {
    Session *session = &bench->session;
    Trial trial = {.bench = bench, .way = way};
    WorkerPool *pool = worker_pool_start(&session->plugin, session->device,
                                         trial.way->with_contexts ? session->context : NULL,
                                         trial.way->workers, problem);
    if (!pool) {
        return false;
    }
    load_scenes(&trial);
    const double all_ready = play_frames(&trial);
    Mean first = {0};
    Mean again = {0};
    draw_and_free(&trial, &first, &again);
    worker_pool_stop(pool);
    printf("%-24s %6u", trial.way->name, trial.frames.count);
    print_frame_times(trial.frames.items, trial.frames.count);
    printf(" %10.0f %11.3f %11.3f\n", all_ready, mean_value(first), mean_value(again));
    free(trial.frames.items);
    return true;
}

static bool submit_equal(Bench *bench, const void *count, Problem *problem) {
    Plugin *plugin = &bench->session.plugin;
    refract_pipeline_info info;
    bool submitted = trivial_pipeline(plugin, &info, problem);
    const double start = clock_milliseconds();
    for (uint32_t index = 0; index < *(const uint32_t *)count && submitted; index++) {
        submitted = PLUGIN_CALL(plugin, problem, pipeline_submit, bench->session.device, &info,
                                NULL, &(refract_pipeline){0});
    }
    if (submitted) {
        printf("Submitting %u equal requests took %.0f ms.\n", *(const uint32_t *)count,
               clock_milliseconds() - start);
    }
    return submitted;
}

static bool print_probe_time(Bench *bench, const void *nothing, Problem *problem) {
    (void)nothing;
    (void)problem;
    printf("The probes took %.0f ms.\n", bench->session.probe_milliseconds);
    return true;
}

void bench_queue(Bench *bench, Problem *problem) {
    (void)problem;
    printf("In ms. The host's time a frame is that in submit, pump and poll, with %d scenes new in "
           "each.\n",
           SCENES_A_FRAME);
    printf("%-24s %6s %9s %9s %9s %10s %11s %11s\n", "", "frames", "median", "99th", "worst",
           "all ready", "first draw", "later draw");
    for (size_t index = 0; index < COUNT_OF(ways); index++) {
        bench_phase(bench, ways[index].name, try_way, &ways[index], sizeof *ways);
    }
    for (uint32_t count = 10000; count <= 40000; count *= 4) {
        bench_phase(bench, "equal requests", submit_equal, &count, sizeof count);
    }
    bench_phase(bench, "the probes", print_probe_time, NULL, 0);
}

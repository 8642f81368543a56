/* The interpreter's start, and the first draws that it makes while nothing compiles. */
#include "cli/batch.h"
#include "cli/bench.h"
#include "cli/progress.h"
#include "common/clock.h"
#include "common/files.h"

/* A first draw that takes this much more than twice the repeated one has made the driver compile,
 * which takes NVIDIA at least 30 ms for the interpreter. */
enum { COMPILE_MILLISECONDS = 10 };

typedef enum Outcome { OUTCOME_RIGHT, OUTCOME_WRONG, OUTCOME_DECLINED, OUTCOME_COUNT } Outcome;

typedef struct Row {
    Outcome outcome;
    char declined[64];
    double submit, first, repeated; /* in ms; submit includes reflect, and the draws bind */
    double baseline;
} Row;

typedef struct FirstDraws {
    Row row;
    uint32_t scenes[OUTCOME_COUNT];
    uint32_t recompiles;
    Row worst; /* whose first draw took the most more than its repeat */
    const char *worst_path;
    Mean submits, repeats;
    PairMeans means;
} FirstDraws;

/* A scene that cannot be drawn right still counts, so that is an outcome and not a problem. */
static void draw_twice(const Batch *batch, Row *row) {
    Problem problem = {0};
    if (batch_play(batch, &row->first, &problem) && batch_play(batch, &row->repeated, &problem)) {
        row->outcome = OUTCOME_RIGHT;
    } else if (problem.feature) {
        row->outcome = OUTCOME_DECLINED;
        snprintf(row->declined, sizeof row->declined, "%s", problem.feature);
        problem_clear(&problem);
    } else {
        row->outcome = OUTCOME_WRONG;
        leave_scene_out(batch->scene->path, &problem, &(uint32_t){0});
    }
}

/* Translating may be put off until now, and must not pass for the driver's work in the draw. A
 * failure shows again there. */
static void reflect_all(const Batch *batch) {
    const Plugin *plugin = &batch->session->plugin;
    for (uint32_t index = 0; index < batch->scene->pipelines.count; index++) {
        refract_reflection reflection = {.size = sizeof reflection};
        plugin->api->pipeline_reflect(plugin->instance, batch->pipelines[index], &reflection);
    }
}

static bool measure_row(Bench *bench, void *user, uint32_t index, const Scene *scene,
                        Problem *problem) {
    Row *row = &((FirstDraws *)user)->row;
    *row = (Row){0};
    progress_show(index, bench->paths.count, scene->path);
    Batch batch = batch_of(&bench->session, scene);
    bool measured = batch_parse(&batch, problem);
    const double start = clock_milliseconds();
    measured = measured && batch_submit(&batch, ROUTE_QUEUE, (refract_cache){0}, problem);
    if (measured) {
        reflect_all(&batch);
        row->submit = clock_milliseconds() - start;
        draw_twice(&batch, row);
    }
    batch_free(&batch);
    if (measured && row->outcome == OUTCOME_RIGHT) {
        measured =
            bench_measure_baseline(bench, scene, bench_measure_first_draw, &row->baseline, problem);
    }
    progress_hide();
    return measured;
}

static void print_row(const Bench *bench, void *user, const char *path) {
    FirstDraws *table = user;
    const Row *row = &table->row;
    table->scenes[row->outcome]++;
    if (row->outcome == OUTCOME_DECLINED && !bench->tsv) {
        printf("%-36s declined: %s\n", path_name(path), row->declined);
    }
    if (row->outcome != OUTCOME_RIGHT) {
        return;
    }
    const Pair times = {row->submit + row->first, row->baseline};
    if (bench->tsv) {
        pair_print_tsv(bench, path, times);
        return;
    }
    table->recompiles += row->first > 2 * row->repeated + COMPILE_MILLISECONDS;
    if (!table->worst_path ||
        row->first - row->repeated > table->worst.first - table->worst.repeated) {
        table->worst = *row;
        table->worst_path = path;
    }
    mean_add(&table->submits, row->submit);
    mean_add(&table->repeats, row->repeated);
    printf("%-36s %12.3f %11.3f", path_name(path), row->repeated, row->submit);
    pair_print(times, &table->means);
}

static void print_summary(const Bench *bench, const FirstDraws *table) {
    const uint32_t right = table->scenes[OUTCOME_RIGHT];
    printf("%-36s %12.3f %11.3f", "geometric mean", mean_value(table->repeats),
           mean_value(table->submits));
    pair_print_means(bench, &table->means);
    printf("The interpreter took %u of %u scenes, and drew %u right.\n",
           right + table->scenes[OUTCOME_WRONG], bench->paths.count, right);
    if (right) {
        printf("%u of %u first draws made the driver compile. The worst took %.3f ms, and %.3f ms "
               "when repeated (%s).\n",
               table->recompiles, right, table->worst.first, table->worst.repeated,
               path_name(table->worst_path));
    }
}

static bool print_start(Bench *bench, const void *nothing, Problem *problem) {
    (void)nothing;
    (void)problem;
    printf(
        "The interpreter was ready %.0f ms after device_create, with %d workers. The probes took "
        "%.0f ms of that.\n",
        bench->interpreter_milliseconds, BENCH_WORKERS, bench->session.probe_milliseconds);
    return true;
}

void bench_at_once(Bench *bench, Problem *problem) {
    bench->options->pipeline.at_once = true;
    bench->driver_cache_on = true;
    if (!bench->tsv) {
        bench_phase(bench, "the interpreter's start", print_start, NULL, 0);
        printf("%-36s %12s %11s", "scene", "repeated ms", "submit ms");
        pair_print_heading(bench, "first draw ms");
    }
    FirstDraws table = {0};
    const SceneTable scenes = {&table,           sizeof table, &table.row,
                               sizeof table.row, measure_row,  print_row};
    const bool finished = bench_each_scene(bench, &scenes, problem);
    const uint32_t failures = bench->failures + table.scenes[OUTCOME_WRONG];
    if (finished && !bench->tsv) {
        print_summary(bench, &table);
        bench->failures = 0;
        bench_pairing(bench, problem);
    }
    /* Both tables meet the same scenes, so their failures do not add up. */
    bench->failures = failures > bench->failures ? failures : bench->failures;
}

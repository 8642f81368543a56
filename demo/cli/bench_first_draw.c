/* What translating costs, and the time from IR to the end of the first draw. */
#include "cli/bench.h"
#include "common/clock.h"
#include "common/files.h"

#include <math.h>

enum { ROUNDS = 7 };

/* For each line of IR. */
enum { PARSE_NANOSECONDS, TRANSLATE_NANOSECONDS, PEAK_BYTES, COST_COUNT };

typedef struct Costs {
    uint32_t lines;
    double each[COST_COUNT];
} Costs;

/* Lines with more than blanks or a comment; or the words of SPIR-V. */
static uint32_t count_lines(const SceneShader *shader) {
    if (shader->spirv.code) {
        return (uint32_t)(shader->spirv.code_bytes / sizeof(uint32_t));
    }
    const char *text = shader->text;
    uint32_t lines = 0;
    while (*(text += strspn(text, " \t\r\n"))) {
        lines += *text != '#';
        text += strcspn(text, "\n");
    }
    return lines;
}

/* A shader counts once for each pipeline that it is translated in. */
static uint32_t translated_lines(const Scene *scene) {
    uint32_t lines = 0;
    for (uint32_t pipeline = 0; pipeline < scene->pipelines.count; pipeline++) {
        for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
            const uint32_t shader = scene->pipelines.items[pipeline].shaders[stage];
            lines += shader == REFRACT_NONE ? 0 : count_lines(&scene->shaders.items[shader]);
        }
    }
    return lines;
}

static uint32_t parsed_lines(const Scene *scene) {
    uint32_t lines = 0;
    for (uint32_t shader = 0; shader < scene->shaders.count; shader++) {
        lines += count_lines(&scene->shaders.items[shader]);
    }
    return lines;
}

static bool translate_once(Session *session, const SceneModules *modules, uint32_t pipeline,
                           double totals[COST_COUNT], Problem *problem) {
    Plugin *plugin = &session->plugin;
    const refract_pipeline_info info =
        scene_pipeline_info(modules, pipeline, &session->options->pipeline);
    refract_translation translation = {0};
    const size_t bytes_before = plugin->live_bytes;
    plugin->peak_bytes = bytes_before;
    const double start = clock_milliseconds();
    if (!PLUGIN_CALL(plugin, problem, translate, session->profile, &info, &translation)) {
        return false;
    }
    totals[TRANSLATE_NANOSECONDS] += (clock_milliseconds() - start) * 1e6;
    totals[PEAK_BYTES] += (double)(plugin->peak_bytes - bytes_before);
    return PLUGIN_CALL(plugin, problem, translation_destroy, translation);
}

static bool measure_round(Session *session, const Scene *scene, double totals[COST_COUNT],
                          Problem *problem) {
    SceneModules modules;
    const double start = clock_milliseconds();
    bool measured = scene_modules_parse(&modules, &session->plugin, scene, problem);
    totals[PARSE_NANOSECONDS] = (clock_milliseconds() - start) * 1e6;
    for (uint32_t pipeline = 0; pipeline < scene->pipelines.count && measured; pipeline++) {
        measured = translate_once(session, &modules, pipeline, totals, problem);
    }
    scene_modules_free(&modules);
    return measured;
}

static bool measure_costs(Session *session, const Scene *scene, Costs *costs, Problem *problem) {
    *costs = (Costs){.lines = scene->plain_glsl ? 0 : translated_lines(scene)};
    if (!costs->lines) {
        return true;
    }
    double samples[COST_COUNT][ROUNDS];
    for (size_t round = 0; round < ROUNDS; round++) {
        double totals[COST_COUNT] = {0};
        if (!measure_round(session, scene, totals, problem)) {
            return false;
        }
        for (size_t cost = 0; cost < COST_COUNT; cost++) {
            samples[cost][round] = totals[cost];
        }
    }
    for (size_t cost = 0; cost < COST_COUNT; cost++) {
        costs->each[cost] = quantile(samples[cost], ROUNDS, 0.5) /
                            (cost == PARSE_NANOSECONDS ? parsed_lines(scene) : costs->lines);
    }
    return true;
}

/* Only once: a second time would come from the driver's memory. */
bool bench_measure_first_draw(Bench *bench, const Scene *scene, double *milliseconds,
                              Problem *problem) {
    const PlayerInfo info = session_player_info(&bench->session, scene);
    Player *player = player_create(&info, problem);
    const bool passed = player && scene_play(scene, player_executor(player), problem);
    *milliseconds = passed ? player_first_draw_milliseconds(player) : 0;
    player_destroy(player);
    return passed;
}

static void print_costs(const char *name, const Costs *costs) {
    printf("%-36s", name);
    if (costs->lines) {
        printf(" %7u %14.0f %18.0f %11.0f", costs->lines, costs->each[PARSE_NANOSECONDS],
               costs->each[TRANSLATE_NANOSECONDS], costs->each[PEAK_BYTES]);
    } else {
        printf(" %7s %14s %18s %11s", "-", "-", "-", "-");
    }
}

typedef struct Table {
    struct {
        Pair times;
        Costs costs;
    } row;
    Mean lines, costs[COST_COUNT];
    PairMeans times;
} Table;

static bool measure_row(Bench *bench, void *user, uint32_t index, const Scene *scene,
                        Problem *problem) {
    Table *table = user;
    return bench_measure_pair(bench, index, scene, bench_measure_first_draw, &table->row.times,
                              problem) &&
           (bench->tsv || measure_costs(&bench->session, scene, &table->row.costs, problem));
}

static void print_row(const Bench *bench, void *user, const char *path) {
    Table *table = user;
    if (bench->tsv) {
        pair_print_tsv(bench, path, table->row.times);
        return;
    }
    mean_add(&table->lines, table->row.costs.lines);
    for (size_t cost = 0; cost < COST_COUNT; cost++) {
        mean_add(&table->costs[cost], table->row.costs.each[cost]);
    }
    print_costs(path_name(path), &table->row.costs);
    pair_print(table->row.times, &table->times);
}

void bench_first_draw(Bench *bench, Problem *problem) {
    if (!bench->tsv) {
        printf("%-36s %7s %14s %18s %11s", "scene", "lines", "parse ns/line", "translate ns/line",
               "bytes/line");
        pair_print_heading(bench, "first draw ms");
    }
    Table table = {0};
    const SceneTable scenes = {&table,           sizeof table, &table.row,
                               sizeof table.row, measure_row,  print_row};
    if (bench_each_scene(bench, &scenes, problem) && !bench->tsv) {
        Costs costs = {.lines = (uint32_t)lround(mean_value(table.lines))};
        for (size_t cost = 0; cost < COST_COUNT; cost++) {
            costs.each[cost] = mean_value(table.costs[cost]);
        }
        print_costs("geometric mean", &costs);
        pair_print_means(bench, &table.times);
    }
}

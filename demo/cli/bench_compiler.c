/* What a scene costs the driver's compiler, and what that makes of it. Nothing has to run. */
#include "cli/bench.h"
#include "cli/progress.h"
#include "cli/statistics.h"
#include "common/files.h"

#include <time.h>

static double cpu_milliseconds(void) {
    return 1000.0 * (double)clock() / CLOCKS_PER_SEC;
}

static bool measure_cpu_time(Bench *bench, const Scene *scene, double *milliseconds,
                             Problem *problem) {
    const PlayerInfo info = session_player_info(&bench->session, scene);
    double start = cpu_milliseconds();
    Player *player = player_create(&info, problem);
    *milliseconds = cpu_milliseconds() - start;
    bool played = player != NULL;
    for (uint32_t index = 0; played && index < scene->commands.count; index++) {
        const Command *command = &scene->commands.items[index];
        start = cpu_milliseconds();
        played = command->kind > COMMAND_DISPATCH ||
                 scene_step(scene, command, player_executor(player), problem);
        *milliseconds += command->kind >= COMMAND_DRAW ? cpu_milliseconds() - start : 0;
    }
    player_destroy(player);
    return played;
}

void bench_compile_time(Bench *bench, Problem *problem) {
    bench_pair_table(bench, "CPU ms", measure_cpu_time, problem);
}

typedef struct Table {
    struct {
        Statistics own, baseline;
    } row;
    Mean counts[REFRACT_STAGE_COUNT][STATISTIC_COUNT], ratios[REFRACT_STAGE_COUNT][STATISTIC_COUNT];
} Table;

static bool measure_row(Bench *bench, void *user, uint32_t index, const Scene *scene,
                        Problem *problem) {
    Table *table = user;
    progress_show(index, bench->paths.count, scene->path);
    const char *path = bench_baseline_path(bench, scene->path);
    Scene *baseline = path ? scene_load(path, problem) : NULL;
    table->row.baseline = (Statistics){0};
    const bool measured =
        (!path || (baseline &&
                   statistics_gather(&bench->session, baseline, &table->row.baseline, problem))) &&
        statistics_gather(&bench->session, scene, &table->row.own, problem);
    scene_free(baseline);
    progress_hide();
    return measured &&
           (table->row.own.stages ||
            problem_raise(problem, "the driver gives no statistics; Mesa's radeonsi and iris do"));
}

static void print_row(const Bench *bench, void *user, const char *path) {
    Table *table = user;
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        if (!(table->row.own.stages >> stage & 1)) {
            continue;
        }
        printf(bench->tsv ? "%s\t%s" : "%-36s %-12s", path_name(path), scene_stage_names[stage]);
        for (Statistic statistic = 0; statistic < STATISTIC_COUNT; statistic++) {
            const uint32_t own = table->row.own.of[stage][statistic];
            const uint32_t baseline = table->row.baseline.of[stage][statistic];
            mean_add(&table->counts[stage][statistic], own);
            mean_add(&table->ratios[stage][statistic], baseline ? (double)own / baseline : 0);
            printf(bench->tsv ? "\t%u" : " %12u", own);
            if (bench->baseline_paths.count) {
                printf(bench->tsv ? "\t%u" : " %8u", baseline);
            }
        }
        putchar('\n');
    }
    fflush(stdout);
}

static void print_means(const Bench *bench, const char *title, int digits,
                        Mean means[][STATISTIC_COUNT]) {
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        if (!means[stage][STATISTIC_INSTRUCTIONS].count) {
            continue;
        }
        printf("%-36s %-12s", title, scene_stage_names[stage]);
        for (Statistic statistic = 0; statistic < STATISTIC_COUNT; statistic++) {
            printf(" %12.*f%*s", digits, mean_value(means[stage][statistic]),
                   bench->baseline_paths.count && statistic + 1 < STATISTIC_COUNT ? 9 : 0, "");
        }
        putchar('\n');
    }
}

void bench_statistics(Bench *bench, Problem *problem) {
    static const char *const titles[STATISTIC_COUNT] = {"instructions", "registers", "spills",
                                                        "cycles"};
    statistics_prepare(true);
    if (!bench->tsv) {
        printf("%-36s %-12s", "scene", "stage");
        for (Statistic statistic = 0; statistic < STATISTIC_COUNT; statistic++) {
            printf(" %12s%s", titles[statistic], bench->baseline_paths.count ? " baseline" : "");
        }
        putchar('\n');
    }
    Table table = {0};
    const SceneTable scenes = {&table,           sizeof table, &table.row,
                               sizeof table.row, measure_row,  print_row};
    if (bench_each_scene(bench, &scenes, problem) && !bench->tsv) {
        print_means(bench, "geometric mean", 1, table.counts);
        print_means(bench, "ratio to the baseline", 3, table.ratios);
    }
}

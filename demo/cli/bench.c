#include "cli/bench.h"

#include "cli/progress.h"
#include "common/files.h"

#include <math.h>
#include <stdlib.h>

const char *bench_baseline_path(const Bench *bench, const char *path) {
    for (uint32_t index = 0; index < bench->baseline_paths.count; index++) {
        if (strcmp(path_name(bench->baseline_paths.items[index]), path_name(path)) == 0) {
            return bench->baseline_paths.items[index];
        }
    }
    return NULL;
}

static bool has_baselines(const Bench *bench) {
    return bench->baseline_paths.count || bench->baseline_options;
}

bool bench_measure_baseline(Bench *bench, const Scene *scene, Measure *measure,
                            double *milliseconds, Problem *problem) {
    *milliseconds = 0;
    if (bench->baseline_options) {
        bench->session.options = bench->baseline_options;
        const bool measured = measure(bench, scene, milliseconds, problem);
        bench->session.options = bench->options;
        return measured;
    }
    const char *path = bench_baseline_path(bench, scene->path);
    Scene *baseline = path ? scene_load(path, problem) : NULL;
    const bool measured = baseline ? measure(bench, baseline, milliseconds, problem) : !path;
    scene_free(baseline);
    return measured;
}

bool bench_measure_pair(Bench *bench, uint32_t index, const Scene *scene, Measure *measure,
                        Pair *pair, Problem *problem) {
    *pair = (Pair){0};
    bool measured = true;
    progress_show(index, bench->paths.count, scene->path);
    for (uint32_t turn = index; turn < index + 2 && measured; turn++) {
        measured = turn % 2 == 0
                       ? measure(bench, scene, &pair->own, problem)
                       : bench_measure_baseline(bench, scene, measure, &pair->baseline, problem);
    }
    progress_hide();
    return measured;
}

void mean_add(Mean *mean, double value) {
    if (value > 0) {
        mean->log_sum += log(value);
        mean->count++;
    }
}

double mean_value(Mean mean) {
    return mean.count ? exp(mean.log_sum / mean.count) : 0;
}

static int ascending(const void *left, const void *right) {
    const double difference = *(const double *)left - *(const double *)right;
    return (difference > 0) - (difference < 0);
}

double quantile(double *values, size_t count, double share) {
    qsort(values, count, sizeof *values, ascending);
    return count ? values[(size_t)ceil(share * (double)(count - 1))] : 0;
}

void print_frame_times(double *milliseconds, size_t count) {
    static const double shares[] = {0.5, 0.99, 1};
    for (size_t index = 0; index < COUNT_OF(shares); index++) {
        printf(" %9.3f", quantile(milliseconds, count, shares[index]));
    }
}

static void print_columns(Pair pair, double ratio) {
    printf(" %13.3f", pair.own);
    if (ratio > 0) {
        printf(" %12.3f %7.3f", pair.baseline, ratio);
    }
    putchar('\n');
    fflush(stdout);
}

void pair_print_tsv(const Bench *bench, const char *path, Pair pair) {
    const char *baseline_path = bench_baseline_path(bench, path);
    printf("%s\t%.3f\n", path, pair.own);
    if (baseline_path) {
        printf("%s\t%.3f\n", baseline_path, pair.baseline);
    }
}

void pair_print_heading(const Bench *bench, const char *title) {
    printf(" %13s%s\n", title, has_baselines(bench) ? "  baseline ms   ratio" : "");
}

void pair_print(Pair pair, PairMeans *means) {
    const double ratio = pair.baseline > 0 ? pair.own / pair.baseline : 0;
    mean_add(&means->own, pair.own);
    mean_add(&means->baseline, pair.baseline);
    mean_add(&means->ratio, ratio);
    print_columns(pair, ratio);
}

void pair_print_means(const Bench *bench, const PairMeans *means) {
    print_columns((Pair){mean_value(means->own), mean_value(means->baseline)},
                  mean_value(means->ratio));
    if (bench->baseline_paths.count) {
        printf("%u of %u scenes have a baseline\n", means->ratio.count, means->own.count);
    }
}

typedef struct PairTable {
    Measure *measure;
    Pair row;
    PairMeans means;
} PairTable;

static bool measure_row(Bench *bench, void *user, uint32_t index, const Scene *scene,
                        Problem *problem) {
    PairTable *table = user;
    return bench_measure_pair(bench, index, scene, table->measure, &table->row, problem);
}

static void print_row(const Bench *bench, void *user, const char *path) {
    PairTable *table = user;
    if (bench->tsv) {
        pair_print_tsv(bench, path, table->row);
    } else {
        printf("%-36s", path_name(path));
        pair_print(table->row, &table->means);
    }
}

void bench_pair_table(Bench *bench, const char *title, Measure *measure, Problem *problem) {
    if (!bench->tsv) {
        printf("%-36s", "scene");
        pair_print_heading(bench, title);
    }
    PairTable table = {.measure = measure};
    const SceneTable scenes = {&table,           sizeof table, &table.row,
                               sizeof table.row, measure_row,  print_row};
    if (bench_each_scene(bench, &scenes, problem) && !bench->tsv) {
        printf("%-36s", "geometric mean");
        pair_print_means(bench, &table.means);
    }
}

bool trivial_pipeline(Plugin *plugin, refract_pipeline_info *info, Problem *problem) {
    static const char text[] = "workgroup 1 1 1\nreturn\n";
    const refract_parse_info source = {sizeof source, REFRACT_STAGE_COMPUTE, .text = text,
                                       .text_bytes = sizeof text - 1};
    *info = (refract_pipeline_info){.size = sizeof *info};
    return PLUGIN_CALL(plugin, problem, module_parse, &source,
                       &info->modules[REFRACT_STAGE_COMPUTE]);
}

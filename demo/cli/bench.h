/* What the benchmarks share. Each is a file, and a row of the table in bench_command.c. */
#ifndef REFRACT_CLI_BENCH_H
#define REFRACT_CLI_BENCH_H

#include "cli/session.h"

typedef struct Bench {
    Session session; /* open, with the driver warmed up and its disk cache cold */
    const Options *options;
    refract_cache cache; /* for a Measure that needs one */
    Strings paths;
    Strings baseline_paths; /* the scenes below --baseline */
    bool tsv;
    uint32_t failures; /* scenes that were reported, and left out */
} Bench;

bool bench_first_draw(Bench *bench, Problem *problem);
bool bench_gpu(Bench *bench, Problem *problem);
bool bench_bind(Bench *bench, Problem *problem);
/* These two get no session: they go in phases, each with a driver that has seen nothing. */
bool bench_queue(Bench *bench, Problem *problem);
bool bench_cache(Bench *bench, Problem *problem);

typedef bool Phase(Bench *bench, const void *argument, Problem *problem);
/* Runs `phase` in a child process, with a session of its own and program binaries. */
bool bench_in_new_process(Bench *bench, Phase *phase, const void *argument, Problem *problem);

/* The baseline scene with the same file name, or null. */
const char *bench_baseline_of(const Bench *bench, const char *path);
/* Prints and clears a scene's problem. Unless the driver lacked a feature, the command will fail.
 */
void bench_leave_out(Bench *bench, const char *path, Problem *problem);

/* Measures one scene in milliseconds. */
typedef bool Measure(Bench *bench, const Scene *scene, double *milliseconds, Problem *problem);

/* A scene's time, and its baseline's or 0. */
typedef struct Pair {
    double own, baseline;
} Pair;

/* Measures `scene`, which is path number `index`, and its baseline; they take turns to go first.
 * With --tsv it prints their lines. */
bool bench_measure_pair(Bench *bench, uint32_t index, const Scene *scene, Measure *measure,
                        Pair *pair, Problem *problem);

/* A geometric mean, of the values above 0. All zeros is an empty one, whose value is 0. */
typedef struct Mean {
    double log_sum;
    uint32_t count;
} Mean;
void mean_add(Mean *mean, double value);
double mean_value(Mean mean);

/* The value that `share` of them are at or below: 0.5 gives the median. Sorts them. */
double quantile(double *values, size_t count, double share);

/* The last columns of a table: a scene's time, its baseline's and their ratio. */
typedef struct PairMeans {
    Mean own, baseline, ratio;
} PairMeans;
void pair_print_heading(const Bench *bench, const char *title);
void pair_print(const Bench *bench, Pair pair, PairMeans *means);
void pair_print_means(const Bench *bench, const PairMeans *means);

#endif

/* What the benchmarks share. Each is a file, and a row of the table in bench_command.c. */
#ifndef REFRACT_CLI_BENCH_H
#define REFRACT_CLI_BENCH_H

#include "cli/session.h"

typedef struct Bench {
    /* In a child: open, with the driver warmed up and its disk cache cold. If the device draws at
     * once, its interpreter is ready, which took `interpreter_milliseconds` from device_create. */
    Session session;
    double interpreter_milliseconds;
    Options *options;
    /* Optional: each scene's baseline is the same scene with these. */
    const Options *baseline_options;
    bool driver_cache_on; /* and empty, as on a user's first run */
    char *cache_folder;   /* optional: each child opens it as `cache` */
    refract_cache cache;
    Strings paths;
    Strings baseline_paths; /* the scenes below --baseline */
    bool tsv;
    bool stopped;      /* a table measures no more scenes */
    uint32_t failures; /* scenes that were reported, and left out */
    uint32_t failed_phases;
    double phase_milliseconds; /* a phase's result, if it has one */
} Bench;

void bench_first_draw(Bench *bench, Problem *problem);
void bench_gpu(Bench *bench, Problem *problem);
void bench_bind(Bench *bench, Problem *problem);
void bench_queue(Bench *bench, Problem *problem);
void bench_cache(Bench *bench, Problem *problem);
void bench_play(Bench *bench, Problem *problem);
void bench_at_once(Bench *bench, Problem *problem);
void bench_compile_time(Bench *bench, Problem *problem);
void bench_statistics(Bench *bench, Problem *problem);
/* The last part of bench_at_once. */
void bench_pairing(Bench *bench, Problem *problem);

/* A table with a row for each scene. */
typedef struct SceneTable {
    void *user; /* a child follows none of its pointers but those to functions */
    size_t user_bytes;
    void *row; /* a part of `user`, which `measure` fills in and `print` reads */
    size_t row_bytes;
    /* In a child. */
    bool (*measure)(Bench *bench, void *user, uint32_t index, const Scene *scene, Problem *problem);
    /* In this process, unless the scene failed. */
    void (*print)(const Bench *bench, void *user, const char *path);
} SceneTable;
bool bench_each_scene(Bench *bench, const SceneTable *table, Problem *problem);

/* A measurement of all the scenes together, by a driver that has seen none of them. It runs in a
 * child, and calls child_note_progress for each scene, so that the time limit is for one. */
typedef bool Phase(Bench *bench, const void *argument, Problem *problem);
/* If the phase fails, prints why under its name. Other phases may still run after that. The
 * argument may point only to static data. */
bool bench_phase(Bench *bench, const char *name, Phase *phase, const void *argument,
                 size_t argument_bytes);

/* The phase of bench_cache that measures a large cache's size. */
Phase bench_cache_size;

enum { BENCH_PUMP_NANOSECONDS = 500000, BENCH_WORKERS = 8, BENCH_FRAMES_A_SECOND = 60 };
#define BENCH_FRAME_MILLISECONDS (1000.0 / BENCH_FRAMES_A_SECOND)

/* A compute pipeline that does nothing. Its module lasts as long as the plugin. */
bool trivial_pipeline(Plugin *plugin, refract_pipeline_info *info, Problem *problem);

/* Measures one scene in milliseconds. */
typedef bool Measure(Bench *bench, const Scene *scene, double *milliseconds, Problem *problem);

/* From the shaders' text to the end of each pipeline's first draw. A wrong picture has no time. */
Measure bench_measure_first_draw;

/* The baseline scene with the same file name, or null. */
const char *bench_baseline_path(const Bench *bench, const char *path);
/* Gives 0 if the scene has no baseline. */
bool bench_measure_baseline(Bench *bench, const Scene *scene, Measure *measure,
                            double *milliseconds, Problem *problem);

/* A scene's time, and its baseline's or 0. */
typedef struct Pair {
    double own, baseline;
} Pair;

/* Measures `scene`, which is path number `index`, and its baseline; they take turns to go first. */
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
/* Three columns: the median, the 99th percentile and the worst. Sorts them. */
void print_frame_times(double *milliseconds, size_t count);

/* Measures each scene and its baseline, and prints the whole table. */
void bench_pair_table(Bench *bench, const char *title, Measure *measure, Problem *problem);

/* The last columns of a table: a scene's time, its baseline's and
 * their ratio. */
typedef struct PairMeans {
    Mean own, baseline, ratio;
} PairMeans;
/* What --tsv prints in place of a row. */
void pair_print_tsv(const Bench *bench, const char *path, Pair pair);
void pair_print_heading(const Bench *bench, const char *title);
void pair_print(Pair pair, PairMeans *means);
void pair_print_means(const Bench *bench, const PairMeans *means);

#endif

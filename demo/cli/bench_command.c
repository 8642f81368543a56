/* refract bench: picks a benchmark. */
#include "cli/bench.h"
#include "cli/commands.h"
#include "common/files.h"

#include <stdlib.h>

typedef struct Benchmark {
    const char *option; /* the first is the default, and has none */
    const char *help;
    void (*run)(Bench *bench, Problem *problem);
} Benchmark;

static const Benchmark benchmarks[] = {
    {.run = bench_first_draw},
    {"gpu", "measure the GPU's time for the last draw", .run = bench_gpu},
    {"bind", "measure the one-call bind against GL calls by hand", .run = bench_bind},
    {"queue", "measure the host's time a frame while pipelines compile", .run = bench_queue},
    {"cache", "measure drawing from, warming up and opening a cache", .run = bench_cache},
    {"play", "measure frames and skipped draws as new scenes come at 60 Hz", .run = bench_play},
    {"at-once", "measure first draws that do not wait for the compiler", .run = bench_at_once},
    {"compile-only", "measure the CPU time to the first draw, unchecked",
     .run = bench_compile_time},
    {"statistics", "count what radeonsi or iris makes of the shaders", .run = bench_statistics},
};

static const Benchmark *chosen_benchmark(const Usage *usage, const bool *chosen) {
    const Benchmark *benchmark = benchmarks;
    for (size_t index = 1; index < COUNT_OF(benchmarks); index++) {
        if (chosen[index] && benchmark->option) {
            usage_fail(usage, "choose either --%s or --%s", benchmark->option,
                       benchmarks[index].option);
        }
        benchmark = chosen[index] ? &benchmarks[index] : benchmark;
    }
    return benchmark;
}

int bench_command(int argc, char **argv) {
    Bench bench = {0};
    const char *baseline = NULL;
    bool chosen[COUNT_OF(benchmarks)] = {0};
    Option own[COUNT_OF(benchmarks) + 2] = {
        {"baseline", "DIR", "compare each scene with the one of its name there", .text = &baseline},
        {"tsv", NULL, "print only each scene's path, a tab and its time in ms", .flag = &bench.tsv},
    };
    for (size_t index = 1; index < COUNT_OF(benchmarks); index++) {
        own[index + 1] = (Option){benchmarks[index].option, NULL, benchmarks[index].help,
                                  .flag = &chosen[index]};
    }
    const Usage usage = {
        .synopsis = "bench [OPTION...] PATH...",
        .description = "Measures translating, and the time from IR to the end of the first draw, "
                       "with the driver's cache cold.",
        .options = own,
        .shared = OPTIONS_IMPORT | OPTIONS_PIPELINE | OPTIONS_INTERPRET | OPTIONS_TIME_LIMIT,
        .least_operands = 1,
        .most_operands = -1,
    };
    Options options = options_parse(&usage, argc, argv);
    const Benchmark *benchmark = chosen_benchmark(&usage, chosen);
    if (options.pipeline.interpreted_stages && benchmark->run != bench_gpu) {
        usage_fail(&usage, "--interpret and --interpret-only need --gpu");
    }
    Problem problem = {0};
    if (find_scenes(&options, &bench.paths, &problem) &&
        (!baseline || files_find(baseline, ".scene", &bench.baseline_paths, &problem))) {
        bench.options = &options;
        benchmark->run(&bench, &problem);
    }
    if (bench.stopped) {
        problem_raise(&problem, "the benchmark stopped there, to keep the GPU responsive");
    }
    if (bench.failed_phases) {
        problem_raise(&problem, "%u of the benchmark's phases failed", bench.failed_phases);
    }
    if (bench.failures) {
        problem_raise(&problem, "%u of the scenes failed, and have no time", bench.failures);
    }
    free(bench.cache_folder);
    strings_free(&bench.paths);
    strings_free(&bench.baseline_paths);
    options_free(&options);
    return exit_status(&problem);
}

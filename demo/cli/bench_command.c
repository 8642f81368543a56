/* refract bench: picks a benchmark, and sets the driver up alike for each. */
#include "cli/bench.h"
#include "cli/commands.h"
#include "common/driver_caches.h"
#include "common/files.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct Benchmark {
    const char *option; /* the first is the default, and has none */
    const char *help;
    bool (*run)(Bench *bench, Problem *problem);
    bool in_phases;
} Benchmark;

static const Benchmark benchmarks[] = {
    {.run = bench_first_draw},
    {"gpu", "measure the GPU's time for the last draw at 1920x1080", .run = bench_gpu},
    {"bind", "measure the one-call bind against GL calls by hand", .run = bench_bind},
    {"queue", "measure the host's time a frame while pipelines compile", bench_queue, true},
    {"cache", "measure drawing from, warming up and opening a cache", bench_cache, true},
};

/* A driver's first compile also loads and sets up its compiler. */
static bool warm_up(Session *session, Problem *problem) {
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
    Scene *scene = scene_parse("warm-up", text, sizeof text - 1, problem);
    const PlayerInfo info = session_player_info(session, scene);
    const bool warm = scene && player_run(&info, problem);
    scene_free(scene);
    return warm;
}

static void run_in_session(Bench *bench, bool needs_binaries, Phase *phase, const void *argument,
                           Problem *problem) {
    char *folder = NULL;
    if (driver_caches_cool(needs_binaries, &folder, problem) &&
        session_open(&bench->session, bench->options, SESSION_DRIVER, problem) &&
        warm_up(&bench->session, problem)) {
        phase(bench, argument, problem);
    }
    session_close(&bench->session);
    if (folder) {
        folder_remove(folder);
    }
    free(folder);
}

bool bench_in_new_process(Bench *bench, Phase *phase, const void *argument, Problem *problem) {
    /* The child's exit status is its count of failed scenes, or this. */
    enum { PHASE_FAILED = 255 };
    fflush(NULL);
    const pid_t child = fork();
    if (child == 0) {
        bench->failures = 0;
        run_in_session(bench, true, phase, argument, problem);
        const int failures =
            bench->failures < PHASE_FAILED ? (int)bench->failures : PHASE_FAILED - 1;
        exit(exit_status(problem) ? PHASE_FAILED : failures);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0) {
        return problem_raise(problem, "cannot run a child process: %s", strerror(errno));
    }
    if (!WIFEXITED(status) || WEXITSTATUS(status) == PHASE_FAILED) {
        return problem_raise(problem, "a phase of the benchmark %s",
                             WIFEXITED(status) ? "failed" : "crashed");
    }
    const uint32_t failures = (uint32_t)WEXITSTATUS(status);
    bench->failures = failures > bench->failures ? failures : bench->failures;
    return true;
}

static bool run_whole(Bench *bench, const void *benchmark, Problem *problem) {
    return ((const Benchmark *)benchmark)->run(bench, problem);
}

static void run_benchmark(const Benchmark *benchmark, Bench *bench, const Options *options,
                          Problem *problem) {
    bench->options = options;
    if (benchmark->in_phases) {
        benchmark->run(bench, problem);
    } else {
        run_in_session(bench, false, run_whole, benchmark, problem);
    }
}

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
        .shared = OPTIONS_PIPELINE,
        .least_operands = 1,
        .most_operands = -1,
    };
    Options options = options_parse(&usage, argc, argv);
    const Benchmark *benchmark = chosen_benchmark(&usage, chosen);
    Problem problem = {0};
    if (find_scenes(&options, &bench.paths, &problem) &&
        (!baseline || files_find(baseline, ".scene", &bench.baseline_paths, &problem))) {
        run_benchmark(benchmark, &bench, &options, &problem);
    }
    if (bench.failures) {
        problem_raise(&problem, "%u of the scenes failed, and have no time", bench.failures);
    }
    strings_free(&bench.paths);
    strings_free(&bench.baseline_paths);
    options_free(&options);
    return exit_status(&problem);
}

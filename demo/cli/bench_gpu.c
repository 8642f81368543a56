/* The GPU's time for a scene's last draw. */
#include "cli/bench.h"
#include "common/clock.h"
#include "common/files.h"

#include <glad/gl.h>

/* A fast GPU needs many rounds to raise its clock, and a slow draw leaves no time for them. */
enum { MOST_ROUNDS = 101 };

typedef struct Method {
    uint32_t width, height;
    uint32_t least_rounds;
    double enough_milliseconds;
} Method;

static const Method for_compiled = {1920, 1080, 3, 500};
static const Method for_interpreted = {480, 270, 1, 50};

/* No interpreted draw may take longer: watchdogs reset the GPU after about two seconds. */
enum { LONGEST_MILLISECONDS = 1000 };

static const Command *last_draw(const Scene *scene) {
    for (uint32_t index = scene->commands.count; index-- > 0;) {
        if (scene->commands.items[index].kind == COMMAND_DRAW) {
            return &scene->commands.items[index];
        }
    }
    return NULL;
}

static bool play_until(const Scene *scene, const Command *last, Executor *executor,
                       Problem *problem) {
    for (const Command *command = scene->commands.items; command <= last; command++) {
        if (command->kind < COMMAND_EXPECT_COLOR &&
            !scene_step(scene, command, executor, problem)) {
            return false;
        }
    }
    return true;
}

static bool is_bearable(Bench *bench, double milliseconds, Problem *problem) {
    if (milliseconds > LONGEST_MILLISECONDS && bench->options->pipeline.interpreted_stages) {
        bench->stopped = true;
        return problem_raise(problem, "a draw took %.0f ms", milliseconds);
    }
    return true;
}

static const Method *method_of(const Bench *bench) {
    return bench->options->pipeline.interpreted_stages ? &for_interpreted : &for_compiled;
}

static bool time_draw(Bench *bench, const Scene *scene, const Command *draw, Executor *executor,
                      double *milliseconds, Problem *problem) {
    const Method *method = method_of(bench);
    /* With the last round's depth the draw would be rejected early. */
    const Command clear = {.kind = COMMAND_CLEAR, .line = draw->line};
    GLuint query = 0;
    glCreateQueries(GL_TIME_ELAPSED, 1, &query);
    double samples[MOST_ROUNDS];
    size_t rounds = 0;
    bool drawn = true;
    const double end = clock_milliseconds() + method->enough_milliseconds;
    while (drawn && rounds < MOST_ROUNDS &&
           (rounds < method->least_rounds || clock_milliseconds() < end)) {
        drawn = scene_step(scene, &clear, executor, problem);
        glFinish();
        const double start = clock_milliseconds();
        glBeginQuery(GL_TIME_ELAPSED, query);
        drawn = drawn && scene_step(scene, draw, executor, problem);
        glEndQuery(GL_TIME_ELAPSED);
        GLuint64 nanoseconds = 0;
        glGetQueryObjectui64v(query, GL_QUERY_RESULT, &nanoseconds);
        samples[rounds++] = (double)nanoseconds * 1e-6;
        drawn = drawn && is_bearable(bench, clock_milliseconds() - start, problem);
    }
    glDeleteQueries(1, &query);
    *milliseconds = quantile(samples, rounds, 0.5);
    return drawn;
}

/* A player that has played the scene up to its last draw, at the method's size over `divisor`. */
static Player *prepare(Bench *bench, const Scene *scene, uint32_t divisor, Problem *problem) {
    const Command *draw = last_draw(scene);
    if (!draw) {
        problem_raise(problem, "the scene has no draw to time");
        return NULL;
    }
    PlayerInfo info = session_player_info(&bench->session, scene);
    info.width = method_of(bench)->width / divisor;
    info.height = method_of(bench)->height / divisor;
    Player *player = player_create(&info, problem);
    if (player && !play_until(scene, draw, player_executor(player), problem)) {
        player_destroy(player);
        return NULL;
    }
    return player;
}

static bool measure_gpu(Bench *bench, const Scene *scene, double *milliseconds, Problem *problem) {
    Player *player = prepare(bench, scene, 1, problem);
    const bool measured = player && time_draw(bench, scene, last_draw(scene),
                                              player_executor(player), milliseconds, problem);
    player_destroy(player);
    return measured;
}

typedef struct InterpretedTable {
    struct {
        Pair times;
        uint32_t vertex_steps, fragment_steps;
    } row;
    PairMeans means;
} InterpretedTable;

/* Each size has 16 times the pixels of the one before. */
enum { SIDE_GROWTH = 4, SMALLEST_DIVISOR = SIDE_GROWTH * SIDE_GROWTH };

/* Plays all of the scene's draws again, to judge whether the next size is safe. */
static bool may_grow(Bench *bench, const Scene *scene, Executor *executor, Problem *problem) {
    enum { TRIES = 3 }; /* another process may have held one up */
    double expected = 0;
    for (uint32_t attempt = 0; attempt < TRIES; attempt++) {
        glFinish();
        const double start = clock_milliseconds();
        const bool played = play_until(scene, last_draw(scene), executor, problem);
        glFinish();
        const double taken = clock_milliseconds() - start;
        if (!played || !is_bearable(bench, taken, problem)) {
            return false;
        }
        expected = taken * SIDE_GROWTH * SIDE_GROWTH;
        if (expected <= LONGEST_MILLISECONDS) {
            return true;
        }
    }
    return problem_lack(problem, "speed",
                        "to judge by a small draw, a larger one could take %.0f ms", expected);
}

static bool try_small(Bench *bench, const Scene *scene, uint32_t divisor, refract_tier_info *tier,
                      Problem *problem) {
    Player *player = prepare(bench, scene, divisor, problem);
    const bool is_safe = player && may_grow(bench, scene, player_executor(player), problem) &&
                         player_tier(player, last_draw(scene)->launch.pipeline, tier, problem);
    player_destroy(player);
    return is_safe;
}

static bool measure_row(Bench *bench, void *user, uint32_t index, const Scene *scene,
                        Problem *problem) {
    InterpretedTable *table = user;
    refract_tier_info tier = {0};
    for (uint32_t divisor = SMALLEST_DIVISOR; divisor > 1; divisor /= SIDE_GROWTH) {
        if (!try_small(bench, scene, divisor, &tier, problem)) {
            return false;
        }
    }
    table->row.vertex_steps = tier.vertex_steps;
    table->row.fragment_steps = tier.fragment_steps;
    return bench_measure_pair(bench, index, scene, measure_gpu, &table->row.times, problem);
}

static void print_row(const Bench *bench, void *user, const char *path) {
    InterpretedTable *table = user;
    if (bench->tsv) {
        pair_print_tsv(bench, path, table->row.times);
    } else {
        printf("%-36s %12u %14u", path_name(path), table->row.vertex_steps,
               table->row.fragment_steps);
        pair_print(table->row.times, &table->means);
    }
}

static void measure_interpreted(Bench *bench, Problem *problem) {
    if (!bench->tsv) {
        printf("%-36s %12s %14s", "scene", "vertex steps", "fragment steps");
        pair_print_heading(bench, "GPU ms");
    }
    /* With its cache off, NVIDIA compiles a worker's program again at the first draw. */
    bench->driver_cache_on = true;
    InterpretedTable table = {0};
    const SceneTable scenes = {&table,           sizeof table, &table.row,
                               sizeof table.row, measure_row,  print_row};
    if (bench_each_scene(bench, &scenes, problem) && !bench->tsv) {
        printf("%-64s", "geometric mean");
        pair_print_means(bench, &table.means);
    }
}

void bench_gpu(Bench *bench, Problem *problem) {
    const PipelineOptions *own = &bench->options->pipeline;
    /* Interpreted stages are compared with compiled ones, and separable ones with linked ones. */
    Options usual = *bench->options;
    if (own->interpreted_stages) {
        usual.pipeline.interpreted_stages = 0;
    } else {
        usual.pipeline.flags &= ~(uint32_t)REFRACT_PIPELINE_SEPARABLE;
    }
    const bool differs = own->interpreted_stages || own->flags != usual.pipeline.flags;
    if (differs && !bench->baseline_paths.count && !bench->tsv) {
        bench->baseline_options = &usual;
    }
    if (own->interpreted_stages) {
        measure_interpreted(bench, problem);
    } else {
        bench_pair_table(bench, "GPU ms", measure_gpu, problem);
    }
    bench->baseline_options = NULL;
}

/* The GPU's time for a scene's last draw at 1920x1080. */
#include "cli/bench.h"
#include "common/clock.h"

#include <glad/gl.h>

enum { WIDTH = 1920, HEIGHT = 1080 };
/* A fast GPU needs many rounds to raise its clock, and a software one has no time for them. */
enum { LEAST_ROUNDS = 3, MOST_ROUNDS = 101, ENOUGH_MILLISECONDS = 500 };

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

static bool time_draw(const Scene *scene, const Command *draw, Executor *executor,
                      double *milliseconds, Problem *problem) {
    /* With the last round's depth the draw would be rejected early. */
    const Command clear = {.kind = COMMAND_CLEAR, .line = draw->line};
    GLuint query = 0;
    glCreateQueries(GL_TIME_ELAPSED, 1, &query);
    double samples[MOST_ROUNDS];
    size_t rounds = 0;
    bool drawn = true;
    const double end = clock_milliseconds() + ENOUGH_MILLISECONDS;
    while (drawn && rounds < MOST_ROUNDS && (rounds < LEAST_ROUNDS || clock_milliseconds() < end)) {
        drawn = scene_step(scene, &clear, executor, problem);
        glFinish();
        glBeginQuery(GL_TIME_ELAPSED, query);
        drawn = drawn && scene_step(scene, draw, executor, problem);
        glEndQuery(GL_TIME_ELAPSED);
        GLuint64 nanoseconds = 0;
        glGetQueryObjectui64v(query, GL_QUERY_RESULT, &nanoseconds);
        samples[rounds++] = (double)nanoseconds * 1e-6;
    }
    glDeleteQueries(1, &query);
    *milliseconds = quantile(samples, rounds, 0.5);
    return drawn;
}

static bool measure_gpu(Bench *bench, const Scene *scene, double *milliseconds, Problem *problem) {
    const Command *draw = last_draw(scene);
    if (!draw) {
        return problem_raise(problem, "the scene has no draw to time");
    }
    PlayerInfo info = session_player_info(&bench->session, scene);
    info.width = WIDTH;
    info.height = HEIGHT;
    Player *player = player_create(&info, problem);
    const bool measured = player && play_until(scene, draw, player_executor(player), problem) &&
                          time_draw(scene, draw, player_executor(player), milliseconds, problem);
    player_destroy(player);
    return measured;
}

void bench_gpu(Bench *bench, Problem *problem) {
    bench_pair_table(bench, "GPU ms", measure_gpu, problem);
}

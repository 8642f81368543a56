/* The first draw of a new pairing of stages that have each been compiled and drawn with.
 *
 * Each of a scene's two stages is first drawn beside a sibling of the other: the same module with
 * one output overwritten. The scene itself is then such a pairing, and its picture is checked. */
#include "cli/batch.h"
#include "cli/bench.h"
#include "cli/progress.h"
#include "common/clock.h"
#include "common/files.h"

#include <stdlib.h>

static const struct {
    uint32_t stage;
    const char *last_write;
} alterations[] = {
    {REFRACT_STAGE_VERTEX, "SetAttribute PositionZ, 0.125, 0"},
    {REFRACT_STAGE_FRAGMENT, "SetFragColor 0, 0, 0.125"},
};

/* It shares all else with the scene that it was made from. */
typedef struct Sibling {
    Scene scene;
    Strings texts;
    Batch batch;
} Sibling;

static char *insert_before_last_return(const char *text, const char *line) {
    const char *end = text + strlen(text);
    for (const char *found = text; (found = strstr(found, "return")); found++) {
        end = found;
    }
    return format_text("%.*s%s\n%s", (int)(end - text), text, line, end);
}

static void sibling_make(Sibling *sibling, Session *session, const Scene *scene, uint32_t stage,
                         const char *last_write) {
    *sibling = (Sibling){.scene = *scene};
    memset(&sibling->scene.shaders, 0, sizeof scene->shaders);
    memset(&sibling->scene.commands, 0, sizeof scene->commands);
    for (uint32_t index = 0; index < scene->shaders.count; index++) {
        SceneShader shader = scene->shaders.items[index];
        if (shader.stage == stage) {
            char *text = insert_before_last_return(shader.text, last_write);
            ARRAY_APPEND(sibling->texts) = text;
            shader.text = text;
        }
        ARRAY_APPEND(sibling->scene.shaders) = shader;
    }
    for (uint32_t index = 0; index < scene->commands.count; index++) {
        if (scene->commands.items[index].kind < COMMAND_EXPECT_COLOR) {
            ARRAY_APPEND(sibling->scene.commands) = scene->commands.items[index];
        }
    }
    sibling->batch = batch_of(session, &sibling->scene);
}

static void sibling_free(Sibling *sibling) {
    batch_free(&sibling->batch);
    strings_free(&sibling->texts);
    free(sibling->scene.shaders.items);
    free(sibling->scene.commands.items);
}

/* It waits for whatever has to be compiled, so that no draw is interpreted. */
static bool time_compiled_draw(Batch *batch, double *milliseconds, Problem *problem) {
    if (!batch_parse(batch, problem)) {
        return false;
    }
    const double start = clock_milliseconds();
    const bool ready =
        batch_submit(batch, ROUTE_QUEUE, (refract_cache){0}, problem) && batch_wait(batch, problem);
    const double until_ready = clock_milliseconds() - start;
    const bool played = ready && batch_play(batch, milliseconds, problem);
    *milliseconds += until_ready;
    return played;
}

static bool is_one_pairing(const Scene *scene) {
    bool is_pairing = scene->pipelines.count == 1 && !scene->plain_glsl;
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT && is_pairing; stage++) {
        is_pairing = (scene->pipelines.items[0].shaders[stage] != REFRACT_NONE) ==
                     (stage == REFRACT_STAGE_VERTEX || stage == REFRACT_STAGE_FRAGMENT);
    }
    return is_pairing;
}

typedef struct Pairings {
    Pair row; /* the baseline is a whole compile; zeros for a scene that is not one pairing */
    ARRAY(double) times, compiles;
    double worst;
    const char *worst_path;
} Pairings;

static bool measure_row(Bench *bench, void *user, uint32_t index, const Scene *scene,
                        Problem *problem) {
    Pair *row = &((Pairings *)user)->row;
    *row = (Pair){0};
    if (!is_one_pairing(scene)) {
        return true;
    }
    progress_show(index, bench->paths.count, scene->path);
    Sibling siblings[COUNT_OF(alterations)];
    double compiles[COUNT_OF(alterations)] = {0};
    bool measured = true;
    for (size_t which = 0; which < COUNT_OF(alterations); which++) {
        sibling_make(&siblings[which], &bench->session, scene, alterations[which].stage,
                     alterations[which].last_write);
        measured =
            measured && time_compiled_draw(&siblings[which].batch, &compiles[which], problem);
    }
    row->baseline = compiles[0];
    Batch batch = batch_of(&bench->session, scene);
    measured = measured && time_compiled_draw(&batch, &row->own, problem);
    batch_free(&batch);
    for (size_t which = 0; which < COUNT_OF(alterations); which++) {
        sibling_free(&siblings[which]);
    }
    progress_hide();
    return measured;
}

static void keep_row(const Bench *bench, void *user, const char *path) {
    (void)bench;
    Pairings *pairings = user;
    if (pairings->row.own > 0) {
        ARRAY_APPEND(pairings->times) = pairings->row.own;
        ARRAY_APPEND(pairings->compiles) = pairings->row.baseline;
    }
    if (pairings->row.own > pairings->worst) {
        pairings->worst = pairings->row.own;
        pairings->worst_path = path;
    }
}

void bench_pairing(Bench *bench, Problem *problem) {
    Pairings pairings = {0};
    const SceneTable scenes = {&pairings,           sizeof pairings, &pairings.row,
                               sizeof pairings.row, measure_row,     keep_row};
    const bool finished = bench_each_scene(bench, &scenes, problem);
    const uint32_t count = pairings.times.count;
    if (finished && count) {
        printf("A new pairing of compiled stages took %.3f ms, the median of %u, and a whole "
               "compile %.3f ms. The worst took %.3f ms (%s).\n",
               quantile(pairings.times.items, count, 0.5), count,
               quantile(pairings.compiles.items, count, 0.5), pairings.worst,
               path_name(pairings.worst_path));
    } else if (finished) {
        puts("No new pairing was measured: that takes a scene with one vertex and fragment pair.");
    }
    free(pairings.times.items);
    free(pairings.compiles.items);
}

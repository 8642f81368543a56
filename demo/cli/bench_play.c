/* What a player would see of new pipelines: long frames, or draws that are left out. */
#include "cli/batch.h"
#include "cli/bench.h"
#include "common/child.h"
#include "common/clock.h"
#include "common/worker_pool.h"

#include <glad/gl.h>
#include <math.h>
#include <stdlib.h>

enum { FRAMES_BETWEEN_SCENES = 6, FRAMES_A_SCENE = BENCH_FRAMES_A_SECOND };

typedef struct Mode {
    const char *name;
    bool has_queue, at_once, is_paced;
} Mode;

static const Mode modes[] = {
    {"blocking", false, false, false},
    {"skipping", true, false, false},
    {"at once", true, true, false},
    {"paced", true, true, true},
};

static const Extent sizes[] = {{128, 128, 1}, {480, 270, 1}};

/* What the interpreter makes of a scene. */
typedef enum Verdict { VERDICT_LEFT_OUT, VERDICT_TAKEN, VERDICT_DECLINED, VERDICT_COUNT } Verdict;

typedef struct Triage {
    struct {
        uint32_t index;
        Verdict verdict;
    } row;
    Verdict *verdicts; /* for each scene */
} Triage;

static bool judge_scene(Bench *bench, void *user, uint32_t index, const Scene *scene,
                        Problem *problem) {
    Triage *triage = user;
    triage->row.index = index;
    triage->row.verdict = VERDICT_TAKEN;
    Batch batch = batch_of(&bench->session, scene);
    bool judged = batch_parse(&batch, problem) &&
                  batch_submit(&batch, ROUTE_QUEUE, (refract_cache){0}, problem);
    for (uint32_t pipeline = 0; pipeline < scene->pipelines.count && judged; pipeline++) {
        refract_tier_info tier = {.size = sizeof tier};
        judged = PLUGIN_CALL(&bench->session.plugin, problem, pipeline_tier,
                             batch.pipelines[pipeline], &tier);
        if (tier.tier == REFRACT_TIER_NONE) {
            triage->row.verdict = VERDICT_DECLINED;
        }
    }
    batch_free(&batch);
    return judged;
}

static void keep_verdict(const Bench *bench, void *user, const char *path) {
    (void)bench;
    (void)path;
    Triage *triage = user;
    triage->verdicts[triage->row.index] = triage->row.verdict;
}

typedef struct Showing {
    const Mode *mode;
    Extent size;
    Verdict verdicts[]; /* for each scene */
} Showing;

typedef struct Act {
    const char *path;
    Verdict verdict;
    Scene *scene;
    Player *player;
    Problem problem;
} Act;

/* Does all that a game would have done before the scene's first draw. */
static void load_act(Act *act, Session *session, const Showing *showing) {
    act->scene = scene_open(act->path, session->options->pipeline.imports, &act->problem);
    if (!act->scene) {
        return;
    }
    PlayerInfo info = session_player_info(session, act->scene);
    info.width = showing->size.width;
    info.height = showing->size.height;
    info.never_waits = showing->mode->has_queue;
    act->player = player_create(&info, &act->problem);
    if (act->player) {
        scene_play_kinds(act->scene, COMMAND_WRITE, COMMAND_STATE, player_executor(act->player),
                         &act->problem);
    }
}

static void play_frame(Act *acts, uint32_t count, uint32_t frame) {
    /* The newest goes first, as the player lets the GPU finish before a first draw. */
    for (uint32_t index = count; index-- > 0;) {
        Act *act = &acts[index];
        const uint32_t entry = index * FRAMES_BETWEEN_SCENES;
        if (frame >= entry && frame < entry + FRAMES_A_SCENE && !act->problem.message) {
            player_resume(act->player);
            scene_play_kinds(act->scene, COMMAND_BIND, COMMAND_DISPATCH,
                             player_executor(act->player), &act->problem);
        }
    }
    glFinish();
}

static void end_frame(const Session *session, const Mode *mode, double spare_milliseconds) {
    const Plugin *plugin = &session->plugin;
    if (mode->is_paced) {
        plugin->api->device_pace(plugin->instance, session->device,
                                 (int64_t)(spare_milliseconds * 1e6));
    } else {
        plugin->api->device_pump(plugin->instance, session->device, BENCH_PUMP_NANOSECONDS);
    }
}

static bool ends_interpreted(Act *act) {
    bool is_interpreted = false;
    for (uint32_t pipeline = 0; pipeline < act->scene->pipelines.count; pipeline++) {
        refract_tier_info tier;
        is_interpreted |= player_tier(act->player, pipeline, &tier, &act->problem) &&
                          tier.tier == REFRACT_TIER_INTERPRETED;
    }
    return is_interpreted;
}

static uint32_t count_launches(const Scene *scene) {
    uint32_t launches = 0;
    for (uint32_t index = 0; index < scene->commands.count; index++) {
        const CommandKind kind = scene->commands.items[index].kind;
        launches += kind == COMMAND_DRAW || kind == COMMAND_DISPATCH;
    }
    return launches;
}

static void print_draws_and_free(Bench *bench, Act *acts, uint32_t count) {
    uint32_t draws = 0;
    uint32_t interpreted = 0;
    uint32_t skipped[VERDICT_COUNT] = {0};
    for (Act *act = acts; act < acts + count; act++) {
        if (!act->problem.message) {
            draws += count_launches(act->scene) * FRAMES_A_SCENE;
            skipped[act->verdict] += player_skipped_launches(act->player);
            interpreted += ends_interpreted(act);
        }
    }
    printf(" %7u %14u %17u %16u\n", draws, skipped[VERDICT_TAKEN], skipped[VERDICT_DECLINED],
           interpreted);
    for (Act *act = acts; act < acts + count; act++) {
        if (act->problem.message) {
            leave_scene_out(act->path, &act->problem, &bench->failures);
        }
        player_destroy(act->player);
        scene_free(act->scene);
    }
    free(acts);
}

static void print_lateness(const double *times, uint32_t frames) {
    uint32_t late = 0;
    double lost = 0;
    for (const double *time = times; time < times + frames; time++) {
        late += *time > BENCH_FRAME_MILLISECONDS;
        lost += fmax(*time - BENCH_FRAME_MILLISECONDS, 0);
    }
    printf(" %5u %9.3f", late, lost);
}

static bool show(Bench *bench, const void *argument, Problem *problem) {
    const Showing *showing = argument;
    Session *session = &bench->session;
    WorkerPool *pool = worker_pool_start(&session->plugin, session->device, session->context,
                                         showing->mode->has_queue ? BENCH_WORKERS : 0, problem);
    if (!pool) {
        return false;
    }
    Act *acts = ALLOCATE(Act, bench->paths.count);
    uint32_t count = 0;
    for (uint32_t index = 0; index < bench->paths.count; index++) {
        if (showing->verdicts[index] != VERDICT_LEFT_OUT) {
            acts[count] = (Act){bench->paths.items[index], .verdict = showing->verdicts[index]};
            load_act(&acts[count++], session, showing);
            child_note_progress();
        }
    }
    glFinish();

    const uint32_t frames = (count - 1) * FRAMES_BETWEEN_SCENES + FRAMES_A_SCENE;
    double *times = ALLOCATE(double, frames);
    for (uint32_t frame = 0; frame < frames; frame++) {
        const double start = clock_milliseconds();
        play_frame(acts, count, frame);
        end_frame(session, showing->mode,
                  BENCH_FRAME_MILLISECONDS - (clock_milliseconds() - start));
        times[frame] = clock_milliseconds() - start;
        child_note_progress();
        sleep_milliseconds(BENCH_FRAME_MILLISECONDS - times[frame]);
    }
    printf("%3ux%-3u  %-9s %6u", showing->size.width, showing->size.height, showing->mode->name,
           frames);
    print_frame_times(times, frames);
    print_lateness(times, frames);
    free(times);
    print_draws_and_free(bench, acts, count);
    worker_pool_stop(pool);
    return true;
}

static void show_each_way(Bench *bench, const Verdict *verdicts) {
    uint32_t scenes[VERDICT_COUNT] = {0};
    for (uint32_t index = 0; index < bench->paths.count; index++) {
        scenes[verdicts[index]]++;
    }
    printf("The interpreter takes %u of the scenes, and declines %u. Frame times are in ms.\n",
           scenes[VERDICT_TAKEN], scenes[VERDICT_DECLINED]);
    if (scenes[VERDICT_LEFT_OUT] == bench->paths.count) {
        return;
    }
    const size_t bytes = sizeof(Showing) + bench->paths.count * sizeof *verdicts;
    Showing *showing = allocate_zeroed(1, bytes);
    memcpy(showing->verdicts, verdicts, bytes - sizeof(Showing));
    printf("%-8s %-9s %6s %9s %9s %9s %5s %9s %7s %14s %17s %16s\n", "size", "mode", "frames",
           "median", "99th", "worst", "late", "lost", "draws", "skipped: taken",
           "skipped: declined", "left interpreted");
    for (const Extent *size = sizes; size < sizes + COUNT_OF(sizes); size++) {
        for (const Mode *mode = modes; mode < modes + COUNT_OF(modes); mode++) {
            bench->options->pipeline.at_once = mode->at_once;
            showing->mode = mode;
            showing->size = *size;
            bench_phase(bench, mode->name, show, showing, bytes);
        }
    }
    free(showing);
}

void bench_play(Bench *bench, Problem *problem) {
    bench->options->pipeline.at_once = true;
    bench->driver_cache_on = true;
    Triage triage = {.verdicts = ALLOCATE(Verdict, bench->paths.count)};
    const SceneTable scenes = {&triage,           sizeof triage, &triage.row,
                               sizeof triage.row, judge_scene,   keep_verdict};
    if (bench_each_scene(bench, &scenes, problem)) {
        show_each_way(bench, triage.verdicts);
    }
    free(triage.verdicts);
}

#include "scene/playback.h"

#include "common/clock.h"
#include "common/hardware.h"

#include <float.h>
#include <glad/gl.h>
#include <math.h>
#include <stdlib.h>

enum { PUMP_NANOSECONDS = 2000000 };
/* The plugin's bound on an interpreted draw suits a GPU. llvmpipe takes half a second for these. */
enum { SOFTWARE_STEPS_A_FRAME = 100000 };
/* A simulation should not leap after a pause. */
#define LONGEST_STEP_SECONDS 0.1

struct Playback {
    PlaybackInfo info;
    SceneModules modules;
    Player *player;
    refract_pipeline *pipelines;
    PipelineReport *reports;
    double *requested_at;
    uint64_t steps_a_frame, steps_left; /* that the interpreter may take */
    bool started;
    double seconds;
    SceneLive live;
    Checks checks;
    uint32_t capturing; /* a pipeline, or REFRACT_NONE */
    char *captured;
};

void playback_await_interpreter(Plugin *plugin, refract_device device) {
    refract_status status;
    while ((status = plugin->api->interpreter_poll(plugin->instance, device)) == REFRACT_PENDING) {
        plugin->api->device_pump(plugin->instance, device, PUMP_NANOSECONDS);
    }
    Problem lack = {0};
    plugin_check(plugin, status, &lack);
    problem_clear(&lack);
}

Playback *playback_create(const PlaybackInfo *info, Problem *problem) {
    const Scene *scene = info->scene;
    Playback *playback = ALLOCATE(Playback, 1);
    *playback = (Playback){
        .info = *info,
        .pipelines = ALLOCATE(refract_pipeline, scene->pipelines.count),
        .reports = ALLOCATE(PipelineReport, scene->pipelines.count),
        .requested_at = ALLOCATE(double, scene->pipelines.count),
        .steps_a_frame = context_is_hardware() ? UINT64_MAX : SOFTWARE_STEPS_A_FRAME,
        .capturing = REFRACT_NONE,
    };
    const PlayerInfo player = {scene,
                               info->plugin,
                               info->device,
                               info->options,
                               .pipelines = playback->pipelines,
                               .never_waits = info->asynchronous};
    if (scene->plain_glsl ||
        scene_modules_parse(&playback->modules, info->plugin, scene, problem)) {
        playback->player = player_create(&player, problem);
    }
    if (!playback->player) {
        playback_destroy(playback, REFRACT_CONTEXT_CURRENT);
        return NULL;
    }
    player_suspend(playback->player);
    return playback;
}

void playback_destroy(Playback *playback, uint32_t teardown) {
    if (!playback) {
        return;
    }
    const Plugin *plugin = playback->info.plugin;
    if (teardown == REFRACT_CONTEXT_LOST) {
        player_abandon(playback->player);
    } else {
        player_destroy(playback->player);
        for (uint32_t index = 0; index < playback->info.scene->pipelines.count; index++) {
            plugin->api->pipeline_destroy(plugin->instance, playback->pipelines[index]);
        }
    }
    scene_modules_free(&playback->modules);
    problem_clear(&playback->checks.failure);
    free(playback->checks.actual);
    free(playback->pipelines);
    free(playback->reports);
    free(playback->requested_at);
    free(playback);
}

/* Moves a pipeline on towards being ready, and gives its tier. False only if it has failed. */
static bool prepare(Playback *playback, uint32_t index, bool waits, refract_tier_info *tier,
                    Problem *problem) {
    const PlaybackInfo *info = &playback->info;
    PipelineReport *report = &playback->reports[index];
    refract_pipeline *pipeline = &playback->pipelines[index];
    if (!report->requested) {
        const refract_submit_info submit = {.size = sizeof submit, .cache = info->cache};
        const PipelineRequest request = {info->device, &info->options, &submit, waits};
        playback->requested_at[index] = clock_milliseconds();
        if (!scene_pipeline_request(&playback->modules, index, &request, pipeline, problem)) {
            return false;
        }
        report->requested = true;
    }
    if (!PLUGIN_CALL(info->plugin, problem, pipeline_tier, *pipeline, tier)) {
        return false;
    }
    if (tier->tier != REFRACT_TIER_COMPILED || report->ready) {
        return true;
    }
    refract_programs programs = {.size = sizeof programs};
    report->ready = PLUGIN_CALL(info->plugin, problem, pipeline_programs, *pipeline, &programs);
    report->from_binary = programs.from_binary;
    report->milliseconds = clock_milliseconds() - playback->requested_at[index];
    return report->ready;
}

/* Takes a draw's steps from what is left for this frame, unless they are too many. */
static bool spend_steps(Playback *playback, const Launch *launch, const refract_tier_info *tier) {
    GLint viewport[4];
    glGetIntegerv(GL_VIEWPORT, viewport);
    const uint64_t steps = (uint64_t)tier->vertex_steps * launch->values->vertex_count +
                           tier->fragment_steps * (uint64_t)viewport[2] * (uint64_t)viewport[3];
    const bool is_affordable = steps <= playback->steps_left;
    playback->steps_left -= is_affordable ? steps : 0;
    return is_affordable;
}

static void describe(PipelineReport *report, const refract_tier_info *tier) {
    if (tier->tier == REFRACT_TIER_INTERPRETED) {
        snprintf(report->state, sizeof report->state, "%s %u+%u steps",
                 report->was_skipped ? "too slow:" : "interpreted", tier->vertex_steps,
                 tier->fragment_steps);
    } else if (tier->tier == REFRACT_TIER_NONE && *tier->declined) {
        snprintf(report->state, sizeof report->state, "declined: %s", tier->declined);
    } else {
        snprintf(report->state, sizeof report->state, "%s", report->ready ? "compiled" : "waiting");
    }
}

static void record_launch(Playback *playback, uint32_t index, const refract_tier_info *tier,
                          bool was_skipped) {
    PipelineReport *report = &playback->reports[index];
    const PipelineReport before = *report;
    report->was_skipped = was_skipped;
    report->skipped_launches += was_skipped;
    report->interpreted_launches += !was_skipped && !report->ready;
    describe(report, tier);
    const bool was_ever_late = report->skipped_launches || report->interpreted_launches;
    if (playback->info.log && was_ever_late && strcmp(before.state, report->state) != 0) {
        char *line =
            format_text("pipeline %u: %s (%u interpreted, %u skipped)", index + 1, report->state,
                        report->interpreted_launches, report->skipped_launches);
        playback->info.log(line);
        free(line);
    }
}

static bool step(const Playback *playback, const Command *command, Problem *problem) {
    return scene_step(playback->info.scene, command, player_executor(playback->player), problem);
}

static bool launch_on_tier(Playback *playback, const Command *command,
                           const refract_tier_info *tier, Problem *problem) {
    const uint32_t index = command->launch.pipeline;
    const bool is_tried =
        tier->tier == REFRACT_TIER_COMPILED ||
        (tier->tier == REFRACT_TIER_INTERPRETED && spend_steps(playback, &command->launch, tier));
    if (is_tried && playback->capturing == index) {
        const refract_pipeline_info request =
            scene_pipeline_info(&playback->modules, index, &playback->info.options);
        playback->capturing = REFRACT_NONE;
        playback->captured = player_capture(playback->player, command, &request, problem);
        if (!playback->captured) {
            return false;
        }
    }
    const double before = player_first_draw_milliseconds(playback->player);
    const uint32_t skipped = player_skipped_launches(playback->player);
    if (is_tried && !step(playback, command, problem)) {
        return false;
    }
    playback->reports[index].first_launch_milliseconds +=
        player_first_draw_milliseconds(playback->player) - before;
    record_launch(playback, index, tier,
                  !is_tried || player_skipped_launches(playback->player) != skipped);
    return true;
}

static bool play_launch(Playback *playback, const Command *command, Problem *problem) {
    const PlaybackInfo *info = &playback->info;
    const uint32_t index = command->launch.pipeline;
    if (info->scene->plain_glsl) {
        return step(playback, command, problem);
    }
    PipelineReport *report = &playback->reports[index];
    if (report->failed) {
        return true;
    }
    const bool waits = !info->asynchronous || command->after == 0;
    refract_tier_info tier = {.size = sizeof tier};
    if (prepare(playback, index, waits, &tier, problem)) {
        return launch_on_tier(playback, command, &tier, problem);
    }
    const char *state = info->scene->pipelines.items[index].workaround_state;
    report->failed = problem->driver_log && state && strcmp(state, "off") == 0;
    if (report->failed) {
        problem_clear(problem);
    } else {
        problem_locate(problem, info->scene->path, command->line);
    }
    return report->failed;
}

static void check(Playback *playback, const Command *command) {
    Checks *checks = &playback->checks;
    if (step(playback, command, &checks->failure)) {
        checks->passed++;
        return;
    }
    Executor *executor = player_executor(playback->player);
    checks->failed = command;
    checks->actual =
        command->kind >= COMMAND_EXPECT_BUFFER
            ? expectation_read(command, executor, &checks->failure)
            : scene_read_picture(playback->info.scene, command->expectation.contents.object,
                                 executor, &checks->failure);
}

static bool play_command(Playback *playback, const Command *command, Problem *problem) {
    if (command->kind >= COMMAND_EXPECT_COLOR) {
        if (!playback->started && !playback->checks.failure.message) {
            check(playback, command);
        }
        return true;
    }
    if (command->is_live) {
        Command now = *command;
        Data *data = now.kind == COMMAND_WRITE ? &now.contents.data : &now.uniform.data;
        data->bytes = (const uint8_t *)&playback->live + now.live_offset;
        return step(playback, &now, problem);
    }
    const bool launches = command->kind == COMMAND_DRAW || command->kind == COMMAND_DISPATCH;
    return launches ? play_launch(playback, command, problem) : step(playback, command, problem);
}

static bool only_sets_state(const Command *command) {
    return command->kind >= COMMAND_BIND && command->kind < COMMAND_CLEAR;
}

/* Each frame starts from the state that the set-up left, but does not repeat its work. */
static bool play_commands(Playback *playback, Problem *problem) {
    const Scene *scene = playback->info.scene;
    for (uint32_t index = 0; index < scene->commands.count; index++) {
        const Command *command = &scene->commands.items[index];
        const bool due = index >= scene->frame_start
                             ? command->after <= playback->seconds
                             : !playback->started || only_sets_state(command);
        if (due && !play_command(playback, command, problem)) {
            return false;
        }
    }
    return true;
}

bool playback_frame(Playback *playback, double seconds, Problem *problem) {
    const PlaybackInfo *info = &playback->info;
    if (playback->started) {
        if (info->scene->frame_start == REFRACT_NONE) {
            return true;
        }
        const double elapsed = fmin(fmax(seconds - playback->seconds, 0), LONGEST_STEP_SECONDS);
        playback->live.seconds = (float)seconds;
        playback->live.step = (float)elapsed;
        playback->live.frame++;
        playback->seconds = seconds;
    }
    info->plugin->api->device_pump(info->plugin->instance, info->device, PUMP_NANOSECONDS);
    playback->steps_left = playback->steps_a_frame;
    player_resume(playback->player);
    const bool played = play_commands(playback, problem);
    player_suspend(playback->player);
    playback->started = true;
    return played;
}

void playback_point(Playback *playback, float x, float y, bool is_down) {
    const SceneTexture *picture = scene_picture(playback->info.scene);
    if (!picture) {
        return;
    }
    SceneLive *live = &playback->live;
    live->pointer[0] = x;
    live->pointer[1] = y;
    live->pointer_share[0] = x / (float)picture->width;
    live->pointer_share[1] = y / (float)picture->height;
    /* The last two are where the button went down: z is positive while it is held, and w only in
     * the frame of the click. */
    float *drag = live->drag;
    const bool is_click = is_down && drag[2] <= 0;
    if (is_down) {
        drag[0] = x;
        drag[1] = y;
    }
    drag[2] = is_click ? fmaxf(x, FLT_MIN) : is_down ? drag[2] : -fabsf(drag[2]);
    drag[3] = is_click ? y : -fabsf(drag[3]);
}

static bool launches_each_frame(const Scene *scene, uint32_t pipeline) {
    for (uint32_t index = scene->frame_start; index < scene->commands.count; index++) {
        const Command *command = &scene->commands.items[index];
        if ((command->kind == COMMAND_DRAW || command->kind == COMMAND_DISPATCH) &&
            command->launch.pipeline == pipeline) {
            return true;
        }
    }
    return false;
}

char *playback_capture(Playback *playback, uint32_t pipeline, Problem *problem) {
    const Scene *scene = playback->info.scene;
    if (scene->plain_glsl) {
        problem_raise(problem, "plain GLSL cannot be captured");
        return NULL;
    }
    /* What ran only in the set-up is captured from another run of the scene. */
    const bool afresh = playback->started && !launches_each_frame(scene, pipeline);
    Playback *source = afresh ? playback_create(&playback->info, problem) : playback;
    if (!source) {
        return NULL;
    }
    source->capturing = pipeline;
    playback_frame(source, source->seconds, problem);
    char *captured = source->captured;
    source->capturing = REFRACT_NONE;
    source->captured = NULL;
    if (afresh) {
        playback_destroy(source, REFRACT_CONTEXT_CURRENT);
    }
    if (!captured) {
        problem_raise(problem, "this pipeline has not run yet, so there is nothing to capture");
    }
    return captured;
}

void playback_copy_picture(Playback *playback, uint32_t framebuffer) {
    const Scene *scene = playback->info.scene;
    const SceneTexture *picture = scene_picture(scene);
    if (!picture) {
        return;
    }
    const GLint width = (GLint)picture->width;
    const GLint height = (GLint)picture->height;
    GLuint source = 0;
    glCreateFramebuffers(1, &source);
    glNamedFramebufferTexture(source, GL_COLOR_ATTACHMENT0,
                              player_texture(playback->player, scene->picture), 0);
    glBlitNamedFramebuffer(source, framebuffer, 0, 0, width, height, 0, 0, width, height,
                           GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glDeleteFramebuffers(1, &source);
}

bool playback_read_buffer(Playback *playback, uint32_t buffer, size_t offset, size_t bytes,
                          void *data, Problem *problem) {
    Executor *executor = player_executor(playback->player);
    return executor->read_buffer(executor, buffer, offset, bytes, data, problem);
}

bool playback_read_texels(Playback *playback, uint32_t texture, uint32_t level, void *data,
                          Problem *problem) {
    Executor *executor = player_executor(playback->player);
    player_resume(playback->player);
    const bool read = executor->read_texels(executor, texture, level, data, problem);
    player_suspend(playback->player);
    return read;
}

const Checks *playback_checks(const Playback *playback) {
    return &playback->checks;
}

const PipelineReport *playback_report(const Playback *playback, uint32_t pipeline) {
    return &playback->reports[pipeline];
}

const SceneModules *playback_modules(const Playback *playback) {
    return &playback->modules;
}

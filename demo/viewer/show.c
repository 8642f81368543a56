#include "viewer/show.h"

#include "common/clock.h"
#include "common/files.h"
#include "import/import.h"

#include <stdlib.h>

void sight_free(Sight *sight, const Sight *next) {
    if (!next || next->scene != sight->scene) {
        scene_free(sight->scene);
    }
    problem_clear(&sight->error);
    problem_clear(&sight->failure);
    problem_clear(&sight->trouble);
    free(sight->error_line);
    free(sight->reports);
    free(sight->capture);
    view_free(&sight->view);
    code_free(sight->code);
    *sight = (Sight){0};
}

static void clear_error(Show *show) {
    problem_clear(&show->error);
    free(show->error_line);
    show->error_line = NULL;
}

static void end_sides(Show *show, Playback **sides, refract_profile *profiles) {
    const Plugin *plugin = &show->renderer.plugin;
    for (uint32_t side = 0; side < MOST_SIDES; side++) {
        playback_destroy(sides[side], REFRACT_CONTEXT_CURRENT);
        if (profiles[side].id) {
            plugin->api->profile_destroy(plugin->instance, profiles[side]);
        }
        sides[side] = NULL;
        profiles[side] = (refract_profile){0};
    }
}

static void unload(Show *show) {
    end_sides(show, show->sides, show->profiles);
    show->scene = NULL;
    show->has_stopped = show->has_code = false;
}

static void report_error(Show *show, const char *path) {
    problem_locate(&show->error, path, 0);
    problem_print(&show->error, stderr);
    Problem ignored = {0};
    size_t bytes = 0;
    char *text = show->error.line ? file_read_text(path, &bytes, &ignored) : NULL;
    const char *line = text;
    for (uint32_t number = 1; line && number < show->error.line; number++) {
        line = strchr(line, '\n');
        line = line ? line + 1 : NULL;
    }
    if (line) {
        line += strspn(line, " \t");
        show->error_line = format_text("%.*s", (int)strcspn(line, "\n"), line);
    }
    free(text);
    problem_clear(&ignored);
}

static void print_line(const char *line) {
    puts(line);
    fflush(stdout);
}

/* A frame may ask for a pipeline, which takes the profile that the device has then. */
static bool use_profile(Show *show, refract_profile profile, Problem *problem) {
    return PLUGIN_CALL(&show->renderer.plugin, problem, device_set_profile, show->renderer.device,
                       profile);
}

/* Plays it up to the show's moment. */
static bool start_side(Show *show, const Scene *scene, const Wishes *wishes, uint32_t side,
                       Playback **playback, refract_profile *profile) {
    Problem *problem = &show->error;
    PlaybackInfo info = {
        .scene = scene,
        .plugin = &show->renderer.plugin,
        .device = show->renderer.device,
        .options = wishes->settings[side].options,
        /* Draws that one side skipped would pass for a difference. */
        .asynchronous = wishes->compiling != COMPILING_BLOCKING && !wishes->compares,
        .log = print_line,
    };
    info.options.at_once = show->renderer.draws_at_once;
    return renderer_make_profile(&show->renderer, wishes->settings[side].is_switched, profile,
                                 problem) &&
           use_profile(show, *profile, problem) && (*playback = playback_create(&info, problem)) &&
           playback_frame(*playback, 0, problem) &&
           (show->seconds == 0 || playback_frame(*playback, show->seconds, problem));
}

static void load(Show *show, const char *path, const Wishes *wishes) {
    clear_error(show);
    Playback *sides[MOST_SIDES] = {0};
    refract_profile profiles[MOST_SIDES] = {0};
    Scene *scene = scene_open(path, wishes->settings->options.imports, &show->error);
    bool started =
        scene && renderer_draw_at_once(&show->renderer, wishes->compiling == COMPILING_AT_ONCE,
                                       &show->error);
    for (uint32_t side = 0; side <= wishes->compares && started; side++) {
        started = start_side(show, scene, wishes, side, &sides[side], &profiles[side]);
    }
    if (!started) {
        end_sides(show, sides, profiles);
        scene_free(scene);
        report_error(show, path);
        return;
    }
    unload(show);
    show->scene = scene;
    memcpy(show->sides, sides, sizeof sides);
    memcpy(show->profiles, profiles, sizeof profiles);
    memcpy(show->settings, wishes->settings, sizeof show->settings);
}

static bool is_moving(const Show *show) {
    return show->scene && !show->has_stopped && show->scene->frame_start != REFRACT_NONE;
}

static void advance(Show *show, const Wishes *wishes, double seconds) {
    if (!is_moving(show)) {
        return;
    }
    show->seconds += seconds;
    Problem problem = {0};
    for (uint32_t side = 0; side < MOST_SIDES && show->sides[side] && !problem.message; side++) {
        playback_point(show->sides[side], wishes->pointer_x, wishes->pointer_y, wishes->is_pressed);
        if (use_profile(show, show->profiles[side], &problem)) {
            playback_frame(show->sides[side], show->seconds, &problem);
        }
    }
    if (problem.message) {
        clear_error(show);
        show->error = problem;
        show->has_stopped = true;
        report_error(show, show->scene->path);
    }
}

static void look(Show *show, const Wishes *wishes, Sight *sight) {
    const Scene *scene = show->scene;
    Playback *playback = show->sides[0];
    use_profile(show, show->profiles[0], &sight->trouble);
    if (wishes->once.capture && wishes->pipeline < scene->pipelines.count) {
        sight->capture = playback_capture(playback, wishes->pipeline, &sight->trouble);
    }
    sight->view = view_take(scene, show->sides, wishes->lens, &sight->trouble);
    sight->failure = problem_copy(&playback_checks(playback)->failure);
    sight->passed_checks = playback_checks(playback)->passed;
    sight->reports = ALLOCATE(PipelineReport, scene->pipelines.count);
    for (uint32_t index = 0; index < scene->pipelines.count; index++) {
        sight->reports[index] = *playback_report(playback, index);
    }
    sight->has_new_code = wishes->wants_code && (!show->has_code || show->stage != wishes->stage ||
                                                 show->pipeline != wishes->pipeline);
    if (sight->has_new_code) {
        sight->code = code_make(playback_modules(playback), scene, wishes->pipeline, wishes->stage,
                                show->renderer.device, show->settings->options);
        show->has_code = true;
        show->pipeline = wishes->pipeline;
        show->stage = wishes->stage;
    }
}

Sight show_turn(Show *show, const char *path, const Wishes *wishes) {
    Sight sight = {.has_loaded = wishes->once.restart || wishes->once.reload,
                   .compiling = wishes->compiling};
    if (wishes->once.restart) {
        unload(show);
        show->seconds = 0;
    }
    if (sight.has_loaded) {
        load(show, path, wishes);
    }
    for (uint32_t step = 0; step < wishes->once.steps; step++) {
        advance(show, wishes, 1.0 / FRAMES_A_SECOND);
    }
    const double start = clock_milliseconds();
    if (wishes->once.advance) {
        advance(show, wishes, wishes->once.seconds);
    }
    if (show->scene) {
        look(show, wishes, &sight);
    }
    if (wishes->once.capture && !sight.capture) {
        problem_raise(&sight.trouble, "there is no draw to capture");
    }
    sight.milliseconds = wishes->once.advance && is_moving(show) ? clock_milliseconds() - start : 0;
    sight.scene = show->scene;
    sight.has_new_code |= !show->scene;
    sight.is_moving = is_moving(show);
    sight.seconds = show->seconds;
    sight.error = problem_copy(&show->error);
    sight.error_line = show->error_line ? format_text("%s", show->error_line) : NULL;
    memcpy(sight.settings, show->error.message ? wishes->settings : show->settings,
           sizeof sight.settings);
    return sight;
}

void show_close(Show *show) {
    unload(show);
    clear_error(show);
    renderer_close(&show->renderer);
}

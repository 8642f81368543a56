#include "viewer/show.h"

#include "common/files.h"

#include <stdlib.h>

const char *const compiling_names[COMPILING_COUNT] = {"skipping", "blocking", "at-once"};

const char *show_path(const Show *show) {
    return show->paths.items[show->current];
}

static void clear_error(Show *show) {
    problem_clear(&show->error);
    free(show->error_line);
    show->error_line = NULL;
}

static void unload(Show *show) {
    playback_destroy(show->playback, REFRACT_CONTEXT_CURRENT);
    scene_free(show->scene);
    show->playback = NULL;
    show->scene = NULL;
    show->has_stopped = false;
    show->generation++;
}

static void quote_error_line(Show *show) {
    Problem ignored = {0};
    size_t bytes = 0;
    char *text = show->error.line ? file_read_text(show_path(show), &bytes, &ignored) : NULL;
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

static void report_error(Show *show) {
    problem_locate(&show->error, show_path(show), 0);
    quote_error_line(show);
    problem_print(&show->error, stderr);
}

static void print_line(const char *line) {
    puts(line);
    fflush(stdout);
}

/* Plays it up to the show's moment, or gives null. */
static Playback *start_playback(Show *show, const Scene *scene) {
    show->options.at_once = show->compiling == COMPILING_AT_ONCE;
    if (!renderer_draw_at_once(show->renderer, show->options.at_once, &show->error)) {
        return NULL;
    }
    const PlaybackInfo info = {
        .scene = scene,
        .plugin = &show->renderer->plugin,
        .device = show->renderer->device,
        .options = show->options,
        .asynchronous = show->compiling != COMPILING_BLOCKING,
        .log = print_line,
    };
    Playback *playback = playback_create(&info, &show->error);
    if (playback && playback_frame(playback, 0, &show->error) &&
        (show->seconds == 0 || playback_frame(playback, show->seconds, &show->error))) {
        return playback;
    }
    playback_destroy(playback, REFRACT_CONTEXT_CURRENT);
    return NULL;
}

void show_reload(Show *show) {
    clear_error(show);
    show->version = file_version(show_path(show));
    Scene *scene = scene_load(show_path(show), &show->error);
    Playback *playback = scene ? start_playback(show, scene) : NULL;
    if (!playback) {
        scene_free(scene);
        report_error(show);
        return;
    }
    unload(show);
    show->scene = scene;
    show->playback = playback;
    picture_take(&show->picture, scene, playback);
}

void show_select(Show *show, uint32_t index) {
    unload(show);
    if (index != show->current) {
        picture_clear(&show->picture);
    }
    show->current = index;
    show->seconds = 0;
    show_reload(show);
}

bool show_offer(Show *show, const char *const *paths, int count, Problem *problem) {
    Strings found = {0};
    for (int index = 0; index < count; index++) {
        if (!files_find(paths[index], ".scene", &found, problem)) {
            strings_free(&found);
            return false;
        }
    }
    strings_free(&show->paths);
    show->paths = found;
    show->current = REFRACT_NONE;
    return true;
}

/* Many editors save by writing another file and renaming it, so for a moment there may be none. */
bool show_file_changed(const Show *show) {
    const uint64_t now = file_version(show_path(show));
    return now && now != show->version;
}

void show_advance(Show *show, double seconds) {
    if (!show->playback || show->has_stopped || show->scene->frame_start == REFRACT_NONE) {
        return;
    }
    show->seconds += seconds;
    Problem problem = {0};
    if (playback_frame(show->playback, show->seconds, &problem)) {
        picture_take(&show->picture, show->scene, show->playback);
        return;
    }
    clear_error(show);
    show->error = problem;
    show->has_stopped = true;
    report_error(show);
}

void show_close(Show *show) {
    unload(show);
    clear_error(show);
    picture_clear(&show->picture);
    strings_free(&show->paths);
}

Verdict show_verdict(const Show *show) {
    if (show->error.message) {
        return (Verdict){show->error.feature ? "unsupported" : "error", INK_BAD, &show->error};
    }
    const Checks *checks = playback_checks(show->playback);
    if (checks->failure.message) {
        return (Verdict){"fail", INK_BAD, &checks->failure};
    }
    return checks->passed ? (Verdict){"pass", INK_GOOD, NULL}
                          : (Verdict){"unchecked", INK_DIM, NULL};
}

Switches show_switches(const Show *show) {
    static const char *const emitters[] = {"auto", "glsl", "spirv"};
    const PipelineOptions *options = &show->options;
    return (Switches){
        .emitter = emitters[options->backend],
        .optimiser = options->flags & REFRACT_PIPELINE_UNOPTIMISED ? "off" : "on",
        .accuracy = options->accuracy == REFRACT_ACCURACY_EXACT ? "exact" : "fast",
        .compiling = compiling_names[show->compiling],
    };
}

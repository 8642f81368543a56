/* The window's loop, and its dealings with the show. */
#include "viewer/viewer.h"

#include "common/clock.h"
#include "common/files.h"

#include <math.h>
#include <stdlib.h>

enum { FONT_PIXELS = 13 };
/* In milliseconds. */
enum { WATCH_PERIOD = 100, SHORTEST_FRAME = 4, NOTICEABLE_WAIT = 400, NOTICE_LIFE = 5000 };

const char *const compiling_names[COMPILING_COUNT] = {"skipping", "blocking", "at-once"};

Verdict sight_verdict(const Sight *sight) {
    if (sight->error.message) {
        return (Verdict){sight->error.feature ? "unsupported" : "error", INK_BAD, &sight->error};
    }
    if (sight->failure.message) {
        return (Verdict){"fail", INK_BAD, &sight->failure};
    }
    return sight->passed_checks ? (Verdict){"pass", INK_GOOD, NULL}
                                : (Verdict){"unchecked", INK_DIM, NULL};
}

Switches settings_switches(const Settings *settings) {
    static const char *const emitters[] = {"auto", "glsl", "spirv"};
    const PipelineOptions *options = &settings->options;
    return (Switches){
        .emitter = emitters[options->backend],
        .optimiser = options->flags & REFRACT_PIPELINE_UNOPTIMISED ? "off" : "on",
        .accuracy = options->accuracy == REFRACT_ACCURACY_EXACT ? "exact" : "fast",
    };
}

static void set_notice(Viewer *viewer, char *notice) {
    free(viewer->notice);
    viewer->notice = notice;
    viewer->noticed_at = clock_milliseconds();
    viewer->is_stale = true;
}

void viewer_notify(Viewer *viewer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set_notice(viewer, format_text_list(format, arguments));
    va_end(arguments);
    puts(viewer->notice);
    fflush(stdout);
}

void viewer_complain(Viewer *viewer, Problem *problem) {
    problem_print(problem, stderr);
    set_notice(viewer, format_text("%s%s%s", problem->file ? path_name(problem->file) : "",
                                   problem->file ? ": " : "", problem->message));
    problem_clear(problem);
}

bool viewer_offer(Viewer *viewer, const char *const *paths, int count, Problem *problem) {
    Strings found = {0};
    for (int index = 0; index < count; index++) {
        if (!files_find(paths[index], ".scene", &found, problem)) {
            strings_free(&found);
            return false;
        }
    }
    strings_free(&viewer->paths);
    viewer->paths = found;
    viewer->current = REFRACT_NONE;
    return true;
}

const char *viewer_path(const Viewer *viewer) {
    return viewer->paths.items[viewer->current];
}

void viewer_select(Viewer *viewer, uint32_t scene) {
    Wishes *wishes = &viewer->wishes;
    if (scene != viewer->current) {
        viewer->zoom = (Zoom){0};
        viewer->tab_scrolls[TAB_STATUS] = viewer->tab_scrolls[TAB_RESOURCES] = (Scroll){0};
        listing_set(&viewer->listing, NULL);
        set_notice(viewer, NULL);
        wishes->lens = (Lens){0};
        /* The first fragment shader most often makes the picture. */
        wishes->pipeline = 0;
        wishes->stage = REFRACT_STAGE_FRAGMENT;
    }
    viewer->current = scene;
    viewer->frame_count = 0;
    viewer->has_wished = wishes->once.restart = true;
    wishes->once.steps = 0;
    char *title = format_text("%s - Refract", path_name(viewer_path(viewer)));
    viewer->toolkit->set_title(viewer->window, title);
    free(title);
}

static void begin_turn(Viewer *viewer) {
    Wishes *wishes = &viewer->wishes;
    viewer->is_loading = wishes->once.restart || wishes->once.reload;
    if (viewer->is_loading) {
        viewer->file_version = file_version(viewer_path(viewer));
    }
    float x = 0;
    float y = 0;
    if (pointed_texel(viewer, &x, &y)) {
        wishes->pointer_x = x;
        wishes->pointer_y = y;
    }
    wishes->is_pressed = viewer->is_dragging || viewer->has_clicked;
    backstage_send(viewer->backstage, viewer_path(viewer), wishes);
    memset(&wishes->once, 0, sizeof wishes->once);
    viewer->has_wished = viewer->has_clicked = false;
    viewer->is_busy = true;
    viewer->turn_began = clock_milliseconds();
}

static void announce(const Viewer *viewer, const char *path) {
    const Sight *sight = &viewer->sight;
    const Switches switches = settings_switches(sight->settings);
    if (sight->failure.message && !sight->error.message) {
        problem_print(&sight->failure, stderr);
    }
    printf("%s: %s (emitter %s, optimiser %s, accuracy %s, compiling %s)\n", path_name(path),
           sight_verdict(sight).word, switches.emitter, switches.optimiser, switches.accuracy,
           compiling_names[sight->compiling]);
    fflush(stdout);
}

/* The wanted shader may be one that this scene lacks. */
static void want_a_shader(Viewer *viewer) {
    const Scene *scene = viewer->sight.scene;
    Wishes *wishes = &viewer->wishes;
    if (!scene || !scene->pipelines.count || wishes->once.restart) {
        return;
    }
    const uint32_t pipeline = wishes->pipeline < scene->pipelines.count ? wishes->pipeline : 0;
    const uint32_t *shaders = scene->pipelines.items[pipeline].shaders;
    uint32_t stage = wishes->stage;
    for (uint32_t last = REFRACT_STAGE_COUNT; shaders[stage] == REFRACT_NONE && last-- > 0;) {
        stage = last;
    }
    viewer->has_wished |= wishes->wants_code &&
                          (pipeline != wishes->pipeline || stage != wishes->stage) &&
                          shaders[stage] != REFRACT_NONE;
    wishes->pipeline = pipeline;
    wishes->stage = stage;
}

static void end_turn(Viewer *viewer, bool waits) {
    Sight *sight = &viewer->sight;
    Sight next;
    if (!viewer->is_busy || !backstage_take(viewer->backstage, waits, &next)) {
        return;
    }
    sight_free(sight, &next);
    *sight = next;
    viewer->is_busy = false;
    viewer->is_stale = true;
    for (uint32_t pane = 0; pane < MOST_PANES; pane++) {
        picture_set(&viewer->pictures[pane], sight->view.panes[pane].shown, (int)sight->view.width,
                    (int)sight->view.height);
    }
    if (sight->has_new_code) {
        listing_set(&viewer->listing, sight->code);
        sight->code = NULL;
    }
    if (sight->milliseconds > 0) {
        viewer->milliseconds[viewer->frame_count++ % HISTORY_FRAMES] = (float)sight->milliseconds;
    }
    if (sight->has_loaded && !viewer->is_quiet) {
        announce(viewer, sight->error.file ? sight->error.file : sight->scene->path);
    }
    if (sight->capture) {
        save_capture(viewer, sight->capture);
    }
    if (sight->trouble.message) {
        viewer->has_failed = true;
        viewer_complain(viewer, &sight->trouble);
    }
    want_a_shader(viewer);
}

void viewer_settle(Viewer *viewer) {
    for (end_turn(viewer, true); viewer->has_wished; end_turn(viewer, true)) {
        begin_turn(viewer);
    }
}

double viewer_waited(const Viewer *viewer) {
    const double waited = clock_milliseconds() - viewer->turn_began;
    return viewer->is_busy && waited > NOTICEABLE_WAIT ? waited / 1000 : 0;
}

void viewer_draw(Viewer *viewer) {
    const Surface surface = viewer->toolkit->surface(viewer->window);
    font_set_size(&viewer->canvas.font, roundf(FONT_PIXELS * surface.scale));
    lay_out(viewer, surface);
    viewer->is_stale = viewer->has_new_controls = false;
    canvas_clear();
    draw_panels(viewer);
    if (viewer->screenshot || (viewer->wants_screenshot && !viewer->wishes.once.steps)) {
        save_screenshot(viewer, viewer->screenshot);
        viewer->wants_screenshot = false;
    }
    viewer->toolkit->present(viewer->window);
}

/* Many editors save by writing another file and renaming it, so for a moment there may be none. */
static void watch(Viewer *viewer) {
    const uint64_t version = file_version(viewer_path(viewer));
    if (version && version != viewer->file_version) {
        viewer->has_wished = viewer->wishes.once.reload = true;
    }
    if (viewer->notice && clock_milliseconds() - viewer->noticed_at > NOTICE_LIFE) {
        set_notice(viewer, NULL);
    }
    viewer->is_stale |= viewer_waited(viewer) > 0;
}

/* The time that a scene takes to load, or is paused for, is not part of its animation. Where vsync
 * is on but does not hold frames back, as in a hidden window, the shortest frame does. */
void viewer_run(Viewer *viewer) {
    bool was_playing = false;
    for (double watched_at = 0; !viewer->is_closing;) {
        end_turn(viewer, false);
        const double now = clock_milliseconds();
        if (now - watched_at >= WATCH_PERIOD) {
            watched_at = now;
            watch(viewer);
        }
        Wishes *wishes = &viewer->wishes;
        const bool plays = viewer->sight.is_moving && !viewer->is_paused && !wishes->once.restart;
        const double early = viewer->has_vsync ? viewer->turn_began + SHORTEST_FRAME - now : 0;
        if (!viewer->is_busy && (viewer->has_wished || (plays && early <= 0))) {
            wishes->once.advance = plays;
            wishes->once.seconds = was_playing ? (now - viewer->turn_began) / 1000 : 0;
            begin_turn(viewer);
            was_playing = plays && !viewer->is_loading;
        }
        was_playing &= plays;
        if (viewer->is_stale) {
            viewer_draw(viewer);
        }
        const bool is_due = !viewer->is_busy && (plays || viewer->has_wished);
        viewer->toolkit->wait(viewer->window, is_due ? fmax(early, 0) : WATCH_PERIOD);
    }
}

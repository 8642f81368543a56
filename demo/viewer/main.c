#include "viewer/viewer.h"

#include "common/clock.h"
#include "common/driver_caches.h"
#include "common/files.h"
#include "common/options.h"
#include "common/places.h"

#include <stdlib.h>

enum { LARGEST_SIDE = 16384 };

typedef struct Request {
    Options options;
    uint32_t toolkit, compiling;
    const char *size, *screenshot, *keys;
    uint64_t frames, reloads;
    bool no_vsync, blocking;
    int width, height;
} Request;

static bool read_size(Request *request) {
    char *end = NULL;
    const long width = strtol(request->size, &end, 10);
    const long height = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
    request->width = (int)width;
    request->height = (int)height;
    return !*end && width > 0 && height > 0 && width <= LARGEST_SIDE && height <= LARGEST_SIDE;
}

static void read_request(Request *request, int argc, char **argv) {
    static const char *const toolkits[] = {"glfw", "sdl2"};
    *request = (Request){.size = "1280x720", .keys = ""};
    Strings settings = {0};
    const Option options[] = {
        {"window", "glfw|sdl2", "the toolkit (glfw)", .choice = &request->toolkit,
         .choices = KEYWORDS(toolkits)},
        {"size", "WxH", "of the window (1280x720)", .text = &request->size},
        {"no-vsync", NULL, "do not wait for the display", .flag = &request->no_vsync},
        {"compiling", "MODE", "skipping, blocking or at-once (skipping)",
         .choice = &request->compiling, .choices = KEYWORDS(compiling_names)},
        {"blocking", NULL, "the same as --compiling blocking", .flag = &request->blocking},
        {"keys", "TEXT", "press these keys first", .text = &request->keys},
        {"frames", "N", "show N frames, a sixtieth of a second apart, and exit",
         .number = &request->frames},
        {"screenshot", "FILE", "save the last of them as a PNG", 'o', .text = &request->screenshot},
        {"measure", "N", "time the panels, watch memory over N reloads, and exit",
         .number = &request->reloads},
        {"set", "NAME=VALUE", "change one of the profile's settings; may be repeated",
         .texts = &settings},
        {0},
    };
    const Usage usage = {
        "[OPTION...] [SCENE|SHADER|FOLDER...]",
        "Shows scenes or fragment shaders in a window, and with none the gallery. The key ? lists "
        "the keys.",
        options,
        OPTIONS_IMPORT | OPTIONS_PIPELINE | OPTIONS_NO_DRIVER,
        .most_operands = -1,
    };
    request->options = options_parse(&usage, argc, argv);
    request->options.settings = settings;
    request->frames += request->screenshot && !request->frames;
    if (!read_size(request)) {
        usage_fail(&usage, "--size takes a width and a height, such as 1280x720, not '%s'",
                   request->size);
    }
    if (request->blocking) {
        request->compiling = COMPILING_BLOCKING;
    }
    if (request->reloads > INT32_MAX) {
        usage_fail(&usage, "--measure is at most %d", INT32_MAX);
    }
}

static bool find_scenes(Viewer *viewer, const Options *options, Problem *problem) {
    if (options->operand_count) {
        return viewer_offer(viewer, (const char *const *)options->operands, options->operand_count,
                            problem);
    }
    char *gallery = path_near_program("gallery", DATA_FOLDER);
    const bool found = viewer_offer(viewer, (const char *[]){gallery}, 1, problem);
    free(gallery);
    return found;
}

/* The gallery opens with its plainest scene. */
static uint32_t first_scene(const Strings *paths, const Options *options) {
    for (uint32_t index = 0; index < paths->count && !options->operand_count; index++) {
        if (strcmp(path_name(paths->items[index]), "sunset.scene") == 0) {
            return index;
        }
    }
    return 0;
}

static void run_frames(Viewer *viewer, const Request *request) {
    for (uint64_t frame = 0; frame < request->frames && !viewer->is_closing; frame++) {
        viewer->toolkit->wait(viewer->window, 0);
        viewer->has_wished = true;
        viewer->wishes.once.advance = !viewer->is_paused;
        viewer->wishes.once.seconds = frame ? 1.0 / FRAMES_A_SECOND : 0;
        viewer_settle(viewer);
        viewer->screenshot = frame + 1 == request->frames ? request->screenshot : NULL;
        viewer_draw(viewer);
    }
}

static bool run(Viewer *viewer, const Request *request) {
    viewer->toolkit->set_vsync(viewer->window, viewer->has_vsync);
    viewer_select(viewer, first_scene(&viewer->paths, &request->options));
    const char *end = request->keys + strlen(request->keys);
    for (const char *keys = request->keys; keys < end;) {
        viewer_settle(viewer);
        const uint32_t key = take_character(&keys, end);
        viewer_handle(viewer, &(Event){EVENT_KEY, .key = key == '\t'   ? KEY_TAB
                                                         : key == '\n' ? KEY_ENTER
                                                                       : key});
    }
    if (!request->reloads && !request->frames) {
        viewer_run(viewer);
        /* A driver cannot be interrupted, and the show has nothing to save. */
        if (viewer_waited(viewer) > 0 || (viewer->is_busy && viewer->is_loading)) {
            fflush(stdout);
            _Exit(EXIT_SUCCESS);
        }
        return true;
    }
    viewer_settle(viewer);
    if (request->reloads) {
        measure(viewer, (uint32_t)request->reloads);
    } else {
        run_frames(viewer, request);
    }
    return !viewer->has_failed && !sight_verdict(&viewer->sight).problem;
}

static void close_viewer(Viewer *viewer) {
    Sight last = {0};
    if (viewer->is_busy && backstage_take(viewer->backstage, true, &last)) {
        sight_free(&viewer->sight, &last);
        viewer->sight = last;
    }
    backstage_close(viewer->backstage);
    sight_free(&viewer->sight, NULL);
    for (size_t pane = 0; pane < MOST_PANES; pane++) {
        picture_clear(&viewer->pictures[pane]);
    }
    layer_clear(&viewer->sidebar_layer);
    layer_clear(&viewer->toolbar_layer);
    layer_clear(&viewer->listing_layer);
    canvas_close(&viewer->canvas);
    viewer->toolkit->close(viewer->window);
}

static bool run_in_window(Viewer *viewer, const Request *request, Problem *problem) {
    const WindowInfo info = {request->width, request->height, viewer, viewer_handle};
    viewer->window = viewer->toolkit->open(&info, problem);
    if (!viewer->window) {
        char *message = format_text("%s.\n'refract run --png FOLDER SCENE' renders a scene with "
                                    "no window, on any driver that 'refract drivers' lists.",
                                    problem->message);
        free(problem->message);
        problem->message = message;
        return false;
    }
    gladLoadGLUserPtr(viewer->toolkit->get_proc_address, NULL);
    viewer->backstage =
        backstage_open(viewer->toolkit, viewer->window, &request->options.settings, problem);
    const bool succeeded =
        viewer->backstage && canvas_open(&viewer->canvas, problem) && run(viewer, request);
    close_viewer(viewer);
    return succeeded;
}

int main(int argc, char **argv) {
    Request request;
    read_request(&request, argc, argv);
    /* The drivers' own caches would hide the compile times, and the stutter, that are on show. */
    Problem problem = {0};
    driver_caches_cool(false, &(char *){NULL}, &problem);

    Viewer viewer = {
        .toolkit = request.toolkit ? &sdl2_toolkit : &glfw_toolkit,
        .wishes = {.settings = {{.options = request.options.pipeline}},
                   .compiling = request.compiling},
        .controls = {.x = -1, .y = -1},
        .has_vsync = !request.no_vsync && !request.frames && !request.reloads,
    };
    if (viewer.wishes.settings->options.backend == REFRACT_BACKEND_AUTO) {
        viewer.wishes.settings->options.backend = REFRACT_BACKEND_GLSL;
    }
    const bool succeeded = find_scenes(&viewer, &request.options, &problem) &&
                           run_in_window(&viewer, &request, &problem);
    if (problem.message) {
        fputs(problem.file ? "" : "refract-viewer: ", stderr);
        problem_print(&problem, stderr);
    }
    const int status = succeeded ? EXIT_SUCCESS : problem.is_mistake ? EXIT_USAGE : EXIT_FAILURE;
    problem_clear(&problem);
    strings_free(&viewer.paths);
    free(viewer.controls.list.items);
    listing_free(&viewer.listing);
    free(viewer.notice);
    options_free(&request.options);
    return status;
}

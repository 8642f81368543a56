/* What keys, the pointer and dropped files do. */
#include "viewer/viewer.h"

enum { PAGE_LINES = 12, WHEEL_LINES = 3, FRAMES_A_SECOND = 60 };

static uint32_t wrapped(uint32_t index, int step, uint32_t count) {
    return (uint32_t)(((int64_t)index + step % (int64_t)count + count) % count);
}

static void step_scene(Viewer *viewer, int step) {
    viewer_select(viewer, wrapped(viewer->show.current, step, viewer->show.paths.count));
}

/* With frames to step, it stays paused. */
static void pause_or_step(Viewer *viewer, int frames) {
    viewer->is_paused = frames || !viewer->is_paused;
    if (frames) {
        show_advance(&viewer->show, (double)frames / FRAMES_A_SECOND);
    }
}

static void zoom_about(Viewer *viewer, float steps, float x, float y) {
    viewer->zoom =
        picture_zoom(&viewer->show.picture, viewer->layout.picture, viewer->zoom, steps, x, y);
}

static void zoom(Viewer *viewer, int steps) {
    viewer->zoom = steps ? viewer->zoom : (Zoom){0};
    const Box area = viewer->layout.picture;
    zoom_about(viewer, (float)steps, (float)area.x + (float)area.width / 2,
               (float)area.y + (float)area.height / 2);
}

static void scroll(Viewer *viewer, int lines) {
    if (viewer->sheet == SHEET_WORKAROUNDS) {
        viewer->chosen_workaround =
            wrapped(viewer->chosen_workaround, lines, viewer->renderer.workarounds.count);
    } else if (viewer->has_listing) {
        viewer->listing.cursor += lines;
    }
}

static void open_sheet(Viewer *viewer, int sheet) {
    viewer->sheet = viewer->sheet == (Sheet)sheet ? SHEET_NONE : (Sheet)sheet;
}

typedef enum Setting { EMITTER, OPTIMISER, ACCURACY } Setting;

static void switch_option(Viewer *viewer, int setting) {
    PipelineOptions *options = &viewer->show.options;
    if (setting == EMITTER) {
        options->backend = options->backend == REFRACT_BACKEND_SPIRV ? REFRACT_BACKEND_GLSL
                                                                     : REFRACT_BACKEND_SPIRV;
    } else if (setting == OPTIMISER) {
        options->flags ^= REFRACT_PIPELINE_UNOPTIMISED;
    } else {
        options->accuracy ^= REFRACT_ACCURACY_EXACT;
    }
    viewer_reload(viewer);
}

static void switch_workaround(Viewer *viewer) {
    Problem problem = {0};
    if (!renderer_switch_workaround(&viewer->renderer, viewer->chosen_workaround, &problem)) {
        viewer_complain(viewer, &problem);
        return;
    }
    const refract_setting *setting =
        &viewer->renderer.workarounds.items[viewer->chosen_workaround].setting;
    viewer_notify(viewer, "the workaround for %s is %s", setting->name,
                  setting->active ? "on" : "off");
    viewer_reload(viewer);
}

typedef enum Order {
    LISTING,
    SHADER,
    WORKAROUND,
    COMPILING,
    VSYNC,
    PANELS,
    PNG,
    CAPTURE,
    QUIT
} Order;

static void obey(Viewer *viewer, int order) {
    switch ((Order)order) {
    case LISTING: viewer->has_listing = !viewer->has_listing; break;
    case SHADER:
        if (viewer->has_listing) {
            listing_next(&viewer->listing, &viewer->show);
        }
        viewer->has_listing = true;
        break;
    case WORKAROUND:
        if (viewer->sheet == SHEET_WORKAROUNDS) {
            switch_workaround(viewer);
        }
        break;
    case COMPILING:
        viewer->show.compiling = wrapped(viewer->show.compiling, 1, COMPILING_COUNT);
        step_scene(viewer, 0);
        break;
    case VSYNC:
        viewer->has_vsync = !viewer->has_vsync;
        viewer->toolkit->set_vsync(viewer->window, viewer->has_vsync);
        break;
    case PANELS: viewer->hides_panels = !viewer->hides_panels; break;
    case PNG: viewer->wants_screenshot = true; break;
    case CAPTURE: save_capture(viewer); break;
    case QUIT: viewer->is_closing = true; break;
    }
}

const Binding bindings[] = {
    {KEY_LEFT, -1, step_scene, "left right", "the previous or the next scene"},
    {KEY_RIGHT, 1, step_scene, NULL, NULL},
    {' ', 0, pause_or_step, "space", "pause or play"},
    {'.', 1, pause_or_step, ".", "one frame on"},
    {'r', 0, step_scene, "r", "start the scene again"},
    {'+', 2, zoom, "+ - 0", "zoom in, out, to fit; or use the wheel, and drag"},
    {'=', 2, zoom, NULL, NULL},
    {'-', -2, zoom, NULL, NULL},
    {'0', 0, zoom, NULL, NULL},
    {'c', LISTING, obey, "c", "the code: IR beside its GLSL"},
    {KEY_TAB, SHADER, obey, "tab", "the next shader"},
    {KEY_UP, -1, scroll, "up down", "move in the code or a list; also page up and down"},
    {KEY_DOWN, 1, scroll, NULL, NULL},
    {KEY_PAGE_UP, -PAGE_LINES, scroll, NULL, NULL},
    {KEY_PAGE_DOWN, PAGE_LINES, scroll, NULL, NULL},
    {'e', EMITTER, switch_option, "e", "the emitter: GLSL or SPIR-V"},
    {'o', OPTIMISER, switch_option, "o", "the optimiser"},
    {'a', ACCURACY, switch_option, "a", "the accuracy: fast or exact"},
    {'w', SHEET_WORKAROUNDS, open_sheet, "w", "the workarounds for driver bugs"},
    {KEY_ENTER, WORKAROUND, obey, "enter", "switch the chosen workaround"},
    {'b', COMPILING, obey, "b", "skip, block or draw at once, and start again"},
    {'v', VSYNC, obey, "v", "vsync"},
    {'h', PANELS, obey, "h", "hide the panels"},
    {'s', PNG, obey, "s", "save the window as a PNG"},
    {'d', CAPTURE, obey, "d", "save the draw whose code is chosen as a scene"},
    {'?', SHEET_KEYS, open_sheet, "?", "these keys"},
    {KEY_ESCAPE, SHEET_NONE, open_sheet, "escape", "close a list"},
    {'q', QUIT, obey, "q", "quit"},
    {0},
};

static void press(Viewer *viewer, uint32_t key) {
    const uint32_t lower = key >= 'A' && key <= 'Z' ? key - 'A' + 'a' : key;
    for (const Binding *binding = bindings; binding->key; binding++) {
        if (binding->key == lower) {
            binding->act(viewer, binding->amount);
        }
    }
}

static void move_pointer(Viewer *viewer, const Event *event) {
    MousePointer *pointer = &viewer->pointer;
    if (event->dragging && box_holds(viewer->layout.picture, pointer->x, pointer->y)) {
        viewer->zoom = picture_drag(&viewer->show.picture, viewer->layout.picture, viewer->zoom,
                                    event->x - pointer->x, event->y - pointer->y);
    }
    pointer->x = event->x;
    pointer->y = event->y;
}

static void turn_wheel(Viewer *viewer, float notches) {
    const MousePointer *pointer = &viewer->pointer;
    if (box_holds(viewer->layout.listing, pointer->x, pointer->y)) {
        viewer->listing.cursor -= (int)(notches * WHEEL_LINES);
    } else if (box_holds(viewer->layout.picture, pointer->x, pointer->y)) {
        zoom_about(viewer, notches, pointer->x, pointer->y);
    }
}

static void drop(Viewer *viewer, const Event *event) {
    Problem problem = {0};
    if (!event->path_count) {
        return;
    }
    if (show_offer(&viewer->show, event->paths, event->path_count, &problem)) {
        viewer_select(viewer, 0);
    } else {
        viewer_complain(viewer, &problem);
    }
}

void viewer_handle(void *user, const Event *event) {
    Viewer *viewer = user;
    switch (event->kind) {
    case EVENT_KEY: press(viewer, event->key); break;
    case EVENT_POINTER: move_pointer(viewer, event); break;
    case EVENT_WHEEL: turn_wheel(viewer, event->y); break;
    case EVENT_DROP: drop(viewer, event); break;
    case EVENT_CLOSE: viewer->is_closing = true; break;
    }
}

/* What keys, the pointer and dropped files do. */
#include "viewer/viewer.h"

#include <math.h>

enum { PAGE_LINES = 12, WHEEL_LINES = 3 };

static uint32_t wrapped(uint32_t index, int step, uint32_t count) {
    return count ? (uint32_t)(((int64_t)index + step % (int64_t)count + count) % count) : 0;
}

static void step_scene(Viewer *viewer, int step) {
    viewer_select(viewer, wrapped(viewer->current, step, viewer->paths.count));
}

/* With frames to step, it stays paused. */
static void pause_or_step(Viewer *viewer, int frames) {
    viewer->is_paused = frames || !viewer->is_paused;
    viewer->wishes.once.steps += (uint32_t)frames;
}

static void zoom_about(Viewer *viewer, float steps, float x, float y) {
    viewer->zoom = picture_zoom(viewer->pictures, pointed_pane(viewer), viewer->zoom, steps, x, y);
}

static void zoom(Viewer *viewer, int steps) {
    viewer->zoom = steps ? viewer->zoom : (Zoom){0};
    const Box area = pointed_pane(viewer);
    zoom_about(viewer, (float)steps, (float)area.x + (float)area.width / 2,
               (float)area.y + (float)area.height / 2);
}

static void scroll_table(Viewer *viewer, int lines) {
    const int64_t last = (int64_t)viewer->sight.view.row_count - 1;
    const int64_t row = (int64_t)viewer->wishes.lens.first_row + lines;
    viewer->wishes.lens.first_row = (uint32_t)(row < 0 || last < 0 ? 0 : row < last ? row : last);
}

static void move(Viewer *viewer, int lines) {
    if (viewer->sheet == SHEET_WORKAROUNDS) {
        viewer->chosen_workaround =
            wrapped(viewer->chosen_workaround, lines,
                    backstage_renderer(viewer->backstage)->workarounds.count);
    } else if (viewer->focus == &viewer->filter) {
        step_filtered_scene(viewer, lines);
    } else if (viewer->wishes.wants_code) {
        listing_move(&viewer->listing, lines);
    } else {
        scroll_table(viewer, lines);
    }
}

static void open_sheet(Viewer *viewer, int sheet) {
    viewer->sheet = viewer->sheet == (Sheet)sheet ? SHEET_NONE : (Sheet)sheet;
    viewer->sheet_scroll = (Scroll){0};
}

static void open_tab(Viewer *viewer, int tab) {
    viewer->tab = (Tab)tab;
    viewer->hides_panels = false;
    viewer->focus = tab == TAB_SCENES ? &viewer->filter : NULL;
}

static void choose_channel(Viewer *viewer, int channel) {
    Lens *lens = &viewer->wishes.lens;
    lens->channel = lens->channel == (uint32_t)channel ? 0 : (uint32_t)channel;
}

static void step_level(Viewer *viewer, int step) {
    viewer->wishes.lens.level = wrapped(viewer->wishes.lens.level, step, viewer->sight.view.levels);
}

static void step_layer(Viewer *viewer, int step) {
    viewer->wishes.lens.layer = wrapped(viewer->wishes.lens.layer, step, viewer->sight.view.layers);
}

typedef enum Setting { EMITTER, OPTIMISER, ACCURACY, COMPARISON } Setting;

static void switch_setting(Viewer *viewer, int setting) {
    Wishes *wishes = &viewer->wishes;
    PipelineOptions *options = &wishes->settings->options;
    if (setting == EMITTER) {
        options->backend = options->backend == REFRACT_BACKEND_SPIRV ? REFRACT_BACKEND_GLSL
                                                                     : REFRACT_BACKEND_SPIRV;
    } else if (setting == OPTIMISER) {
        options->flags ^= REFRACT_PIPELINE_UNOPTIMISED;
    } else if (setting == ACCURACY) {
        options->accuracy ^= REFRACT_ACCURACY_EXACT;
    } else {
        wishes->compares = !wishes->compares;
        wishes->settings[1] = wishes->settings[0];
    }
    wishes->once.reload = true;
}

void switch_workaround(Viewer *viewer, int index) {
    const WorkaroundSwitch *workaround =
        &backstage_renderer(viewer->backstage)->workarounds.items[index];
    bool *is_switched = &viewer->wishes.settings->is_switched[index];
    *is_switched = !*is_switched;
    viewer->chosen_workaround = (uint32_t)index;
    viewer->wishes.once.reload = true;
    viewer_notify(viewer, "the workaround for %s is %s", workaround->name,
                  workaround->is_applied != *is_switched ? "on" : "off");
}

static void next_shader(Viewer *viewer) {
    const Scene *scene = viewer->sight.scene;
    Wishes *wishes = &viewer->wishes;
    const uint32_t pipelines = scene ? scene->pipelines.count : 0;
    for (uint32_t tries = 0; tries < pipelines * REFRACT_STAGE_COUNT; tries++) {
        wishes->stage = (wishes->stage + 1) % REFRACT_STAGE_COUNT;
        wishes->pipeline = (wishes->pipeline + !wishes->stage) % pipelines;
        if (scene->pipelines.items[wishes->pipeline].shaders[wishes->stage] != REFRACT_NONE) {
            break;
        }
    }
}

static void find(Viewer *viewer, uint32_t skip) {
    if (!listing_find(&viewer->listing, skip) && skip && *viewer->listing.search.text) {
        viewer_notify(viewer, "the code has no '%s'", viewer->listing.search.text);
    }
}

typedef enum Order {
    LISTING,
    SHADER,
    SEARCH,
    MATCH,
    STRETCH,
    CELLS,
    WORKAROUND,
    COMPILING,
    VSYNC,
    PANELS,
    PNG,
    CAPTURE,
    QUIT
} Order;

static void obey(Viewer *viewer, int order) {
    Wishes *wishes = &viewer->wishes;
    switch ((Order)order) {
    case LISTING: wishes->wants_code = !wishes->wants_code; break;
    case SHADER:
        if (wishes->wants_code) {
            next_shader(viewer);
        }
        wishes->wants_code = true;
        break;
    case SEARCH:
        wishes->wants_code = true;
        viewer->hides_panels = false;
        viewer->focus = &viewer->listing.search;
        *viewer->focus = (Field){0};
        break;
    case MATCH: find(viewer, 1); break;
    case STRETCH: wishes->lens.stretches = !wishes->lens.stretches; break;
    case CELLS: wishes->lens.cell = wrapped(wishes->lens.cell, 1, CELL_COUNT); break;
    case WORKAROUND:
        if (viewer->sheet == SHEET_WORKAROUNDS) {
            switch_workaround(viewer, (int)viewer->chosen_workaround);
        }
        break;
    case COMPILING:
        wishes->compiling = wrapped(wishes->compiling, 1, COMPILING_COUNT);
        step_scene(viewer, 0);
        break;
    case VSYNC:
        viewer->has_vsync = !viewer->has_vsync;
        viewer->toolkit->set_vsync(viewer->window, viewer->has_vsync);
        break;
    case PANELS: viewer->hides_panels = !viewer->hides_panels; break;
    case PNG: viewer->wants_screenshot = true; break;
    case CAPTURE: wishes->once.capture = true; break;
    case QUIT: viewer->is_closing = true; break;
    }
}

const Binding bindings[] = {
    {KEY_LEFT, -1, step_scene, "left right", "the previous or the next scene"},
    {KEY_RIGHT, 1, step_scene, NULL, NULL},
    {'l', TAB_SCENES, open_tab, "l", "the list of scenes; type to filter it"},
    {'t', TAB_RESOURCES, open_tab, "t", "the textures, targets and buffers"},
    {'i', TAB_STATUS, open_tab, "i", "the settings, the times and the pipelines"},
    {' ', 0, pause_or_step, "space", "pause or play"},
    {'.', 1, pause_or_step, ".", "one frame on"},
    {'r', 0, step_scene, "r", "start the scene again"},
    {'+', 2, zoom, "+ - 0", "zoom in, out, to fit; or use the wheel, and drag"},
    {'=', 2, zoom, NULL, NULL},
    {'-', -2, zoom, NULL, NULL},
    {'0', 0, zoom, NULL, NULL},
    {']', 1, step_resource, "] [", "the next or the previous resource"},
    {'[', -1, step_resource, NULL, NULL},
    {'1', 1, choose_channel, "1 2 3 4", "red, green, blue or alpha alone; again for colour"},
    {'2', 2, choose_channel, NULL, NULL},
    {'3', 3, choose_channel, NULL, NULL},
    {'4', 4, choose_channel, NULL, NULL},
    {'m', STRETCH, obey, "m", "stretch the values from black to white"},
    {'}', 1, step_level, "} {", "the next or the previous level"},
    {'{', -1, step_level, NULL, NULL},
    {'>', 1, step_layer, "> <", "the next or the previous layer"},
    {'<', -1, step_layer, NULL, NULL},
    {'y', CELLS, obey, "y", "the type of a buffer's values"},
    {'c', LISTING, obey, "c", "the code: the source beside its GLSL"},
    {KEY_TAB, SHADER, obey, "tab", "the next shader"},
    {'/', SEARCH, obey, "/", "search the code"},
    {'n', MATCH, obey, "n", "the next match"},
    {KEY_UP, -1, move, "up down", "move in the code or a list; also page up and down"},
    {KEY_DOWN, 1, move, NULL, NULL},
    {KEY_PAGE_UP, -PAGE_LINES, move, NULL, NULL},
    {KEY_PAGE_DOWN, PAGE_LINES, move, NULL, NULL},
    {'e', EMITTER, switch_setting, "e", "the emitter: GLSL or SPIR-V"},
    {'o', OPTIMISER, switch_setting, "o", "the optimiser"},
    {'a', ACCURACY, switch_setting, "a", "the accuracy: fast or exact"},
    {'w', SHEET_WORKAROUNDS, open_sheet, "w",
     "the workarounds for driver bugs; enter switches one"},
    {KEY_ENTER, WORKAROUND, obey, NULL, NULL},
    {'x', COMPARISON, switch_setting, "x", "keep these settings, to compare them with others"},
    {'b', COMPILING, obey, "b", "skip, block or draw at once, and start again"},
    {'v', VSYNC, obey, "v", "vsync"},
    {'h', PANELS, obey, "h", "hide the panels"},
    {'s', PNG, obey, "s", "save the window as a PNG"},
    {'d', CAPTURE, obey, "d", "save the draw whose code is chosen as a scene"},
    {'?', SHEET_KEYS, open_sheet, "?", "these keys"},
    {KEY_ESCAPE, SHEET_NONE, open_sheet, "escape", "close a list, or stop typing"},
    {'q', QUIT, obey, "q", "quit"},
    {0},
};

void press_key(Viewer *viewer, int key) {
    const uint32_t lower = (uint32_t)(key >= 'A' && key <= 'Z' ? key - 'A' + 'a' : key);
    for (const Binding *binding = bindings; binding->key; binding++) {
        if (binding->key == lower) {
            binding->act(viewer, binding->amount);
        }
    }
}

static void type(Viewer *viewer, uint32_t key) {
    const bool searches = viewer->focus == &viewer->listing.search;
    if (key == KEY_ESCAPE) {
        *viewer->focus = (Field){0};
        viewer->focus = NULL;
    } else if (key == KEY_ENTER) {
        viewer->focus = NULL;
        if (!searches) {
            step_filtered_scene(viewer, 0);
        } else if (!listing_find(&viewer->listing, 0)) {
            find(viewer, 1);
        }
    } else if (key >= KEY_LEFT && key != KEY_BACKSPACE) {
        press_key(viewer, (int)key);
    } else {
        field_type(viewer->focus, key);
        if (searches) {
            find(viewer, 0);
        }
    }
}

static bool scene_takes_drags(const Scene *scene) {
    for (uint32_t index = 0; scene && index < scene->commands.count; index++) {
        const Command *command = &scene->commands.items[index];
        if (command->is_live && command->live_offset == offsetof(SceneLive, drag)) {
            return true;
        }
    }
    return false;
}

static void move_pointer(Viewer *viewer, const Event *event) {
    Controls *controls = &viewer->controls;
    const bool goes_to_scene = viewer->sight.view.is_picture && !viewer->is_paused &&
                               scene_takes_drags(viewer->sight.scene);
    if (viewer->is_dragging && !goes_to_scene && event->x >= 0 && controls->x >= 0) {
        viewer->zoom = picture_drag(viewer->pictures, pointed_pane(viewer), viewer->zoom,
                                    event->x - controls->x, event->y - controls->y);
    }
    controls->x = event->x;
    controls->y = event->y;
}

static bool points_at_view(const Viewer *viewer) {
    return viewer->sheet == SHEET_NONE &&
           box_holds(viewer->layout.view, viewer->controls.x, viewer->controls.y);
}

/* The event before this one may have changed the controls. */
static const Widget *pointed_control(Viewer *viewer, bool is_wheel) {
    if (viewer->has_new_controls) {
        viewer_draw(viewer);
    }
    viewer->is_stale = true;
    return controls_find(&viewer->controls, is_wheel);
}

static void click(Viewer *viewer) {
    const Widget *control = pointed_control(viewer, false);
    viewer->focus = NULL;
    if (control) {
        control->act(viewer, control->amount);
        viewer->has_wished = viewer->has_new_controls = true;
    } else if (points_at_view(viewer)) {
        viewer->is_dragging = viewer->has_clicked = true;
    }
}

static void turn_wheel(Viewer *viewer, float notches) {
    const Widget *control = pointed_control(viewer, true);
    const int lines = -(int)copysignf(ceilf(fabsf(notches) * WHEEL_LINES), notches);
    if (control) {
        control->act(viewer, lines);
    } else if (points_at_view(viewer) && viewer->sight.view.heading) {
        scroll_table(viewer, lines);
        viewer->has_wished = true;
    } else if (points_at_view(viewer)) {
        zoom_about(viewer, notches, viewer->controls.x, viewer->controls.y);
    }
}

static void drop(Viewer *viewer, const Event *event) {
    Problem problem = {0};
    if (!event->path_count) {
        return;
    }
    if (viewer_offer(viewer, event->paths, event->path_count, &problem)) {
        viewer_select(viewer, 0);
    } else {
        viewer_complain(viewer, &problem);
    }
}

void viewer_handle(void *user, const Event *event) {
    Viewer *viewer = user;
    viewer->is_stale = true;
    switch (event->kind) {
    case EVENT_KEY:
        if (viewer->focus) {
            type(viewer, event->key);
        } else {
            press_key(viewer, (int)event->key);
        }
        viewer->has_wished = viewer->has_new_controls = true;
        break;
    case EVENT_POINTER: move_pointer(viewer, event); break;
    case EVENT_PRESS: click(viewer); break;
    case EVENT_RELEASE: viewer->is_dragging = false; break;
    case EVENT_WHEEL: turn_wheel(viewer, event->y); break;
    case EVENT_DROP: drop(viewer, event); break;
    case EVENT_EXPOSE: break;
    case EVENT_CLOSE: viewer->is_closing = true; break;
    }
}

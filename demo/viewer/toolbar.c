/* The strip under the view: how to look at it. */
#include "viewer/viewer.h"

static void choose_channel(Viewer *viewer, int channel) {
    viewer->wishes.lens.channel = (uint32_t)channel;
}

static void choose_cell(Viewer *viewer, int cell) {
    viewer->wishes.lens.cell = (CellType)cell;
}

static void add_stepper(Viewer *viewer, Pen *pen, const char *name, uint32_t value, uint32_t count,
                        const char keys[2]) {
    if (count > 1) {
        pen->column++;
        add_button(&viewer->controls, pen, "<", false, press_key, keys[0]);
        pen_print(pen, INK_TEXT, " %s %u ", name, value);
        add_button(&viewer->controls, pen, ">", false, press_key, keys[1]);
    }
}

static void add_picture_controls(Viewer *viewer, Pen *pen) {
    static const char *const channels[] = {"rgb", "r", "g", "b", "a"};
    const SubjectView *view = &viewer->sight.view;
    Controls *controls = &viewer->controls;
    char zoom[16];
    snprintf(zoom, sizeof zoom, "%4.0f%%",
             100 * picture_place(viewer->pictures, viewer->layout.panes[0], viewer->zoom).scale);
    add_button(controls, pen, "-", false, press_key, '-');
    add_button(controls, pen, zoom, false, press_key, '0');
    add_button(controls, pen, "+", false, press_key, '+');
    pen->column++;
    for (uint32_t channel = 0; channel < COUNT_OF(channels); channel++) {
        add_button(controls, pen, channels[channel], viewer->wishes.lens.channel == channel,
                   choose_channel, (int)channel);
    }
    char range[48];
    snprintf(range, sizeof range, "%.4g to %.4g", view->black, view->white);
    pen->column++;
    add_button(controls, pen, view->is_stretched ? range : "stretch", view->is_stretched, press_key,
               'm');
    add_stepper(viewer, pen, "level", view->level, view->levels, "{}");
    add_stepper(viewer, pen, "layer", view->layer, view->layers, "<>");
}

void draw_toolbar(Viewer *viewer) {
    static const char *const cells[CELL_COUNT] = {"f32", "i32", "u32", "hex", "f64"};
    const SubjectView *view = &viewer->sight.view;
    Canvas *canvas = &viewer->canvas;
    const int gap = canvas->font.cell_width;
    canvas_fill(canvas, viewer->layout.toolbar, INK_PANEL);
    Pen pen = {canvas, .box = box_inset(viewer->layout.toolbar, gap, gap / 2)};
    add_button(&viewer->controls, &pen, "code", viewer->wishes.wants_code, press_key, 'c');
    add_button(&viewer->controls, &pen, "compare", viewer->wishes.compares, press_key, 'x');
    pen.column++;
    if (view->pane_count) {
        add_picture_controls(viewer, &pen);
    }
    for (uint32_t cell = 0; view->heading && !view->is_failure && cell < CELL_COUNT; cell++) {
        add_button(&viewer->controls, &pen, cells[cell], viewer->wishes.lens.cell == cell,
                   choose_cell, (int)cell);
    }
}

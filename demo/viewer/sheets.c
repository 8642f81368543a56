/* The lists that lie over the window: the keys, and the workarounds. */
#include "viewer/viewer.h"

enum { KEY_COLUMNS = 66, NAME_COLUMNS = 24 };

static void scroll_sheet(Viewer *viewer, int lines) {
    viewer->sheet_scroll.top += lines;
}

static void stay(Viewer *viewer, int unused) {
    (void)viewer, (void)unused;
}

/* A click beside it closes it. Gives the pen for its rows. */
static Pen open_sheet(Viewer *viewer, const char *title, const char *hint, int columns, int rows,
                      int focus) {
    Canvas *canvas = &viewer->canvas;
    const Box window = {0, 0, viewer->layout.surface.width, viewer->layout.surface.height};
    const int margin = 2 * canvas->font.cell_width;
    const Box area = viewer->layout.view.width >= columns * canvas->font.cell_width + 2 * margin
                         ? (Box){0, 0, viewer->layout.view.width, window.height}
                         : window;
    Pen pen = open_card(canvas, area, area.width / 2, area.height / 2, columns, rows + 2, margin);
    ARRAY_APPEND(viewer->controls.list) = (Widget){window, press_key, KEY_ESCAPE, false};
    ARRAY_APPEND(viewer->controls.list) = (Widget){box_inset(pen.box, -margin, 0), .act = stay};
    add_wheel(&viewer->controls, window, scroll_sheet);
    pen_print(&pen, INK_BRIGHT, "%s  ", title);
    add_button(&viewer->controls, &pen, "close", false, press_key, KEY_ESCAPE);
    pen_print(&pen, INK_DIM, "  %s\n\n", hint);
    scroll_fit(&viewer->sheet_scroll, canvas, pen.box, pen_lines_left(&pen), rows, focus);
    return pen;
}

static void press_from_sheet(Viewer *viewer, int key) {
    viewer->sheet = SHEET_NONE;
    press_key(viewer, key);
}

static void draw_keys(Viewer *viewer) {
    int rows = 0;
    for (const Binding *binding = bindings; binding->key; binding++) {
        rows += binding->label != NULL;
    }
    Pen pen = open_sheet(viewer, "Keys", "Drop files or folders here to open them.", KEY_COLUMNS,
                         rows, -1);
    int row = 0;
    for (const Binding *binding = bindings; binding->key && pen_lines_left(&pen) > 0; binding++) {
        if (binding->label && row++ >= viewer->sheet_scroll.top) {
            add_control(&viewer->controls, pen.canvas,
                        (Widget){pen_cells(&pen, pen_columns(&pen)), press_from_sheet,
                                 (int)binding->key, false},
                        false);
            pen_print(&pen, INK_ACCENT, " %-12s", binding->label);
            pen_print(&pen, INK_TEXT, "%s\n", binding->help);
        }
    }
}

static void draw_workarounds(Viewer *viewer) {
    const Renderer *renderer = backstage_renderer(viewer->backstage);
    const int count = (int)renderer->workarounds.count;
    int widest = 0;
    for (int index = 0; index < count; index++) {
        const int columns = text_columns(renderer->workarounds.items[index].summary);
        widest = columns > widest ? columns : widest;
    }
    Pen pen = open_sheet(viewer, "Workarounds", "A click or enter switches one, and * marks that.",
                         widest + NAME_COLUMNS + 7, count, (int)viewer->chosen_workaround);
    for (int index = viewer->sheet_scroll.top; index < count && pen_lines_left(&pen) > 0; index++) {
        const WorkaroundSwitch *workaround = &renderer->workarounds.items[index];
        const bool is_switched = viewer->wishes.settings->is_switched[index];
        const bool is_on = workaround->is_applied != is_switched;
        add_control(&viewer->controls, pen.canvas,
                    (Widget){pen_cells(&pen, pen_columns(&pen)), switch_workaround, index, false},
                    index == (int)viewer->chosen_workaround);
        pen_print(&pen, is_on ? INK_GOOD : INK_DIM, " %-3s", is_on ? "on" : "off");
        pen_print(&pen, INK_NOTICE, "%c ", is_switched ? '*' : ' ');
        pen_print(&pen, INK_ACCENT, "%-*s", NAME_COLUMNS, workaround->name);
        pen_print(&pen, INK_TEXT, "%s\n", workaround->summary);
    }
}

void draw_sheet(Viewer *viewer) {
    if (viewer->sheet == SHEET_KEYS) {
        draw_keys(viewer);
    } else if (viewer->sheet == SHEET_WORKAROUNDS) {
        draw_workarounds(viewer);
    }
}

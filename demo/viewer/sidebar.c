/* The scene's verdict, the tabs, the value under the pointer, and the latest notice. */
#include "viewer/viewer.h"

#include "common/files.h"

enum { POINTER_LINES = 3, NOTICE_LINES = 3 };

static void draw_scene(Viewer *viewer, Pen *pen) {
    const Sight *sight = &viewer->sight;
    pen->wraps = true;
    pen_print(pen, INK_BRIGHT, "%s", path_name(viewer_path(viewer)));
    pen_print(pen, INK_DIM, "  %u of %u\n", viewer->current + 1, viewer->paths.count);
    pen->wraps = false;
    const Verdict verdict = sight_verdict(sight);
    if (viewer->is_busy && viewer->is_loading) {
        pen_print(pen, INK_NOTICE, "loading");
    } else {
        pen_print(pen, verdict.ink, "%s", verdict.word);
        if (verdict.ink == INK_GOOD) {
            pen_print(pen, INK_DIM, "  %u check%s", sight->passed_checks,
                      sight->passed_checks == 1 ? "" : "s");
        }
        if (sight->is_moving) {
            pen_print(pen, INK_DIM, "  %.1f s", sight->seconds);
        }
    }
    pen_take_lines(pen, 1);
}

static void draw_buttons(Viewer *viewer, Pen *pen) {
    Controls *controls = &viewer->controls;
    const int gap = pen->canvas->font.cell_width;
    pen->box = (Box){pen->box.x, pen->box.y + gap, pen->box.width, pen->box.height - gap};
    add_button(controls, pen, "<", false, press_key, KEY_LEFT);
    add_button(controls, pen, ">", false, press_key, KEY_RIGHT);
    add_button(controls, pen, "pause", viewer->is_paused, press_key, ' ');
    add_button(controls, pen, "step", false, press_key, '.');
    add_button(controls, pen, "restart", false, press_key, 'r');
    add_button(controls, pen, "? keys", viewer->sheet == SHEET_KEYS, press_key, '?');
    pen_take_lines(pen, 1);
    pen->box = (Box){pen->box.x, pen->box.y + gap, pen->box.width, pen->box.height - gap};
    add_button(controls, pen, " status ", viewer->tab == TAB_STATUS, press_key, 'i');
    add_button(controls, pen, "  scenes  ", viewer->tab == TAB_SCENES, press_key, 'l');
    add_button(controls, pen, " resources  ", viewer->tab == TAB_RESOURCES, press_key, 't');
    pen_take_lines(pen, 2);
}

/* Bytes are given as they are, since `expect pixels` has them so. */
static void print_texel(Pen *pen, const SubjectView *view, const Pane *pane, size_t texel,
                        bool as_bytes) {
    const Format *format = &scene_formats[view->format];
    const uint8_t *shown = pane->shown + texel * 4;
    canvas_fill_color(pen->canvas, box_inset(pen_cells(pen, 1), 0, 1),
                      0xff000000U | (uint32_t)(shown[0] | shown[1] << 8 | shown[2] << 16));
    pen->column++;
    double values[4];
    format_to_values(view->format, pane->texels + texel * format->bytes, values);
    const int columns = (pen_columns(pen) - 1) / (format->channels < 2 ? 2 : format->channels);
    for (size_t channel = 0; channel < format->channels; channel++) {
        const double value = values[channel] * (as_bytes ? UINT8_MAX : 1);
        char text[32];
        for (int digits = format->encoding == ENCODING_UNORM ? 4 : 10;
             snprintf(text, sizeof text, "%.*g", digits, value) >= columns && digits > 1;
             digits--) {
        }
        pen_print(pen, as_bytes && view->pane_count == 1 ? INK_DIM : INK_TEXT, "%*s", columns,
                  text);
    }
    pen_take_lines(pen, 1);
}

static void draw_pointer(const Viewer *viewer, Pen pen) {
    const SubjectView *view = &viewer->sight.view;
    float x = 0;
    float y = 0;
    pen_print(&pen, INK_BRIGHT, "pointer");
    if (!pointed_texel(viewer, &x, &y)) {
        pen_print(&pen, INK_DIM, "  not on a picture");
        return;
    }
    const uint32_t column = (uint32_t)x;
    const uint32_t row = (uint32_t)y;
    pen_print(&pen, INK_TEXT, "  %u, %u", column, row);
    pen_print(&pen, INK_DIM, "  %s\n", scene_formats[view->format].name);
    const size_t texel = (size_t)row * view->width + column;
    const Format *format = &scene_formats[view->format];
    const bool has_bytes = format->encoding == ENCODING_UNORM && format->bytes == format->channels;
    const bool is_pair = view->pane_count > 1;
    if (column - view->checked.x < view->checked.width &&
        row - view->checked.y < view->checked.height) {
        print_texel(&pen, view, &view->panes[0], texel, is_pair && has_bytes);
    } else {
        pen_print(&pen, INK_DIM, "  not checked\n");
    }
    if (is_pair || has_bytes) {
        print_texel(&pen, view, &view->panes[is_pair], texel, has_bytes);
    }
}

void draw_sidebar(Viewer *viewer) {
    static void (*const tabs[TAB_COUNT])(Viewer * viewer, Pen pen) = {draw_status, draw_scenes,
                                                                      draw_resources};
    Canvas *canvas = &viewer->canvas;
    const int margin = canvas->font.cell_width;
    canvas_fill(canvas, viewer->layout.sidebar, INK_PANEL);
    Pen pen = {canvas, .box = box_inset(viewer->layout.sidebar, margin * 3 / 2, margin)};
    draw_scene(viewer, &pen);
    draw_buttons(viewer, &pen);
    const int spare =
        pen_lines_left(&pen) - POINTER_LINES - 1 - (viewer->notice ? NOTICE_LINES : 0);
    tabs[viewer->tab](viewer, (Pen){canvas, .box = pen_take_lines(&pen, spare > 0 ? spare : 0)});
    pen_take_lines(&pen, 1);
    if (viewer->notice) {
        Pen notice = {canvas, pen_take_lines(&pen, NOTICE_LINES), .wraps = true};
        pen_print(&notice, INK_NOTICE, "%s", viewer->notice);
    }
    draw_pointer(viewer, pen);
}

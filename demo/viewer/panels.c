/* The window's layout, and the messages that lie over the view. */
#include "viewer/viewer.h"

#include "common/files.h"

enum { SIDEBAR_COLUMNS = 40, MOST_LOG_LINES = 6 };

void lay_out(Viewer *viewer, Surface surface) {
    const Font *font = &viewer->canvas.font;
    Layout *layout = &viewer->layout;
    layout->surface = surface;
    layout->view = (Box){0, 0, surface.width, surface.height};
    layout->toolbar = layout->listing = layout->sidebar = (Box){0};
    if (viewer->hides_panels) {
        return;
    }
    const int wanted = SIDEBAR_COLUMNS * font->cell_width;
    const int width = surface.width - (wanted < surface.width / 2 ? wanted : surface.width / 2);
    const int bottom = viewer->wishes.wants_code ? surface.height * 11 / 20 : surface.height;
    const int strip = font->cell_height + font->cell_width;
    layout->view = (Box){0, 0, width, bottom > strip ? bottom - strip : 0};
    layout->toolbar = (Box){0, layout->view.height, width, bottom - layout->view.height};
    layout->listing = (Box){0, bottom, width, surface.height - bottom};
    layout->sidebar = (Box){width, 0, surface.width - width, surface.height};
}

Pen open_card(Canvas *canvas, Box area, int x, int y, int columns, int lines, int margin) {
    Box box = {.width = columns * canvas->font.cell_width + 2 * margin,
               .height = lines * canvas->font.cell_height + margin};
    box.width = box.width < area.width ? box.width : area.width;
    box.height = box.height < area.height ? box.height : area.height;
    box.x = x - box.width / 2;
    box.y = y - box.height / 2;
    canvas_fill(canvas, box, INK_WELL);
    return (Pen){canvas, .box = box_inset(box, margin, margin / 2)};
}

/* Gives its height. */
static int draw_problem(Viewer *viewer, const Problem *problem) {
    Canvas *canvas = &viewer->canvas;
    const int margin = canvas->font.cell_width;
    const Box area = viewer->layout.view;
    /* The background is drawn first, and gets its height once the text has been laid out. */
    const uint32_t ground = canvas->quads.count;
    canvas_fill(canvas, area, INK_ALARM);
    Pen pen = {canvas, box_inset(area, margin, margin), .wraps = true};
    pen_print(&pen, INK_BRIGHT, "%s", path_name(problem->file ? problem->file : ""));
    if (problem->line) {
        pen_print(&pen, INK_BRIGHT, ", line %u", problem->line);
    }
    pen_print(&pen, INK_BRIGHT, ": %s\n", problem->message);
    if (viewer->sight.error_line) {
        pen_print(&pen, INK_NOTICE, "%5u  %.200s\n", problem->line, viewer->sight.error_line);
    }
    if (problem->driver_log) {
        Pen log = {canvas, pen_take_lines(&pen, MOST_LOG_LINES), .wraps = true};
        pen_print(&log, INK_TEXT, "%s", problem->driver_log);
    }
    const int height = pen.box.y + margin - area.y;
    if (ground < canvas->quads.count) {
        canvas->quads.items[ground].box.height = height;
    }
    return height;
}

static void draw_wait(Viewer *viewer, double seconds) {
    char words[64];
    snprintf(words, sizeof words, "%s for %.1f s",
             viewer->is_loading ? "Loading and compiling" : "Drawing", seconds);
    const Box area = viewer->layout.view;
    const Font *font = &viewer->canvas.font;
    Pen pen = open_card(&viewer->canvas, area, area.width / 2, area.height - 2 * font->cell_height,
                        text_columns(words), 1, 2 * font->cell_width);
    pen_print(&pen, INK_NOTICE, "%s", words);
}

static void draw_layer(Viewer *viewer, Layer *layer, Box box, void (*draw)(Viewer *viewer)) {
    if (box.width > 0 && box.height > 0) {
        draw(viewer);
        layer_flush(layer, &viewer->canvas, box, viewer->layout.surface.height);
    }
}

void draw_panels(Viewer *viewer) {
    const Layout *layout = &viewer->layout;
    const Box window = {0, 0, layout->surface.width, layout->surface.height};
    viewer->controls.list.count = 0;
    /* An error lies over the last good picture, which stays where it was. A failure makes room. */
    const Sight *sight = &viewer->sight;
    Box area = layout->view;
    if (sight->failure.message && !sight->error.message && !viewer->hides_panels) {
        area.y = draw_problem(viewer, &sight->failure);
        area.height -= area.y;
    }
    draw_view(viewer, area);
    if (sight->error.message) {
        draw_problem(viewer, &sight->error);
    }
    if (viewer_waited(viewer) > 0) {
        draw_wait(viewer, viewer_waited(viewer));
    }
    canvas_flush(&viewer->canvas, window);
    draw_layer(viewer, &viewer->toolbar_layer, layout->toolbar, draw_toolbar);
    draw_layer(viewer, &viewer->listing_layer, layout->listing, draw_listing);
    draw_layer(viewer, &viewer->sidebar_layer, layout->sidebar, draw_sidebar);
    draw_sheet(viewer);
    canvas_flush(&viewer->canvas, window);
}

/* The window's layout, and what lies over the picture. */
#include "viewer/viewer.h"

#include "common/files.h"

enum { SIDEBAR_COLUMNS = 40, MOST_LOG_LINES = 6 };

Layout lay_out(const Viewer *viewer, Surface surface) {
    Layout layout = {surface, .picture = {0, 0, surface.width, surface.height}};
    if (!viewer->hides_panels) {
        const int wanted = SIDEBAR_COLUMNS * viewer->canvas.font.cell_width;
        const int width = wanted < surface.width / 2 ? wanted : surface.width / 2;
        layout.picture.width -= width;
        layout.sidebar = (Box){layout.picture.width, 0, width, surface.height};
    }
    if (!viewer->hides_panels && viewer->has_listing) {
        layout.picture.height = surface.height * 11 / 20;
        layout.listing = (Box){0, layout.picture.height, layout.picture.width,
                               surface.height - layout.picture.height};
    }
    return layout;
}

/* A pen on a translucent box of that many characters, centred on a point and cut to `area`. */
static Pen open_card(Canvas *canvas, Box area, int x, int y, int columns, int lines, int margin) {
    Box box = {.width = columns * canvas->font.cell_width + 2 * margin,
               .height = lines * canvas->font.cell_height + margin};
    box.width = box.width < area.width ? box.width : area.width;
    box.height = box.height < area.height ? box.height : area.height;
    box.x = x - box.width / 2;
    box.y = y - box.height / 2;
    canvas_fill(canvas, box, INK_VEIL);
    return (Pen){canvas, .box = box_inset(box, margin, margin / 2)};
}

static void draw_captions(Viewer *viewer) {
    const Show *show = &viewer->show;
    const Box area = viewer->layout.picture;
    const Font *font = &viewer->canvas.font;
    const Placement place = picture_place(&show->picture, area, viewer->zoom);
    for (uint32_t index = 0; index < show->scene->captions.count; index++) {
        const Caption *caption = &show->scene->captions.items[index];
        const int columns = text_columns(caption->text);
        const float x = place.x + (float)caption->x * place.scale;
        const float y = place.y + ((float)show->picture.height - (float)caption->y) * place.scale;
        const Box room = box_inset(area, columns * font->cell_width / 2, font->cell_height / 2);
        if (caption->after <= show->seconds && box_holds(room, x, y)) {
            Pen pen = open_card(&viewer->canvas, area, (int)x, (int)y, columns, 1,
                                font->cell_width / 4 * 2);
            pen_print(&pen, INK_TEXT, "%s", caption->text);
        }
    }
}

static Pen open_sheet(Viewer *viewer, int columns, int lines) {
    const Box area = {0, 0, viewer->layout.picture.width, viewer->layout.surface.height};
    return open_card(&viewer->canvas, area, area.width / 2, area.height / 2, columns, lines,
                     4 * viewer->canvas.font.cell_width);
}

static void draw_keys(Viewer *viewer) {
    int lines = 2;
    for (const Binding *binding = bindings; binding->key; binding++) {
        lines += binding->label != NULL;
    }
    Pen pen = open_sheet(viewer, 62, lines + 2);
    pen_print(&pen, INK_BRIGHT, "Keys\n\n");
    for (const Binding *binding = bindings; binding->key; binding++) {
        if (binding->label) {
            pen_print(&pen, INK_ACCENT, "%-12s", binding->label);
            pen_print(&pen, INK_TEXT, "%s\n", binding->help);
        }
    }
    pen_print(&pen, INK_DIM, "\nDrop a scene or a folder on the window to open it.");
}

static void draw_workarounds(Viewer *viewer) {
    const Renderer *renderer = &viewer->renderer;
    Pen pen = open_sheet(viewer, 108, (int)renderer->workarounds.count + 2);
    pen_print(&pen, INK_BRIGHT, "Workarounds");
    pen_print(&pen, INK_DIM, "  up and down choose, enter switches, * is your change\n\n");
    const int hidden = (int)viewer->chosen_workaround + 1 - pen_lines_left(&pen);
    for (uint32_t index = hidden > 0 ? (uint32_t)hidden : 0; index < renderer->workarounds.count;
         index++) {
        const WorkaroundSwitch *workaround = &renderer->workarounds.items[index];
        const bool active = workaround->setting.active;
        Pen row = {pen.canvas, .box = pen_take_lines(&pen, 1)};
        if (index == viewer->chosen_workaround) {
            canvas_fill(pen.canvas, row.box, INK_SELECTION);
        }
        pen_print(&row, active ? INK_GOOD : INK_DIM, " %-3s", active ? "on" : "off");
        pen_print(&row, INK_NOTICE, "%c ", active != workaround->was_applied ? '*' : ' ');
        pen_print(&row, INK_ACCENT, "%-22s", workaround->setting.name);
        pen_print(&row, INK_TEXT, "%s", workaround->setting.summary);
    }
}

static void draw_problem(Viewer *viewer, const Problem *problem) {
    Canvas *canvas = &viewer->canvas;
    const int margin = canvas->font.cell_width;
    const Box area = viewer->layout.picture;
    /* The background is drawn first, and gets its height once the text has been laid out. */
    const uint32_t ground = canvas->quads.count;
    canvas_fill(canvas, area, INK_ALARM);
    Pen pen = {canvas, box_inset(area, margin, margin), .wraps = true};
    pen_print(&pen, INK_BRIGHT, "%s", path_name(show_path(&viewer->show)));
    if (problem->line) {
        pen_print(&pen, INK_BRIGHT, ", line %u", problem->line);
    }
    pen_print(&pen, INK_BRIGHT, ": %s\n", problem->message);
    if (viewer->show.error_line) {
        pen.wraps = false;
        pen_print(&pen, INK_NOTICE, "%5u  %.200s\n", problem->line, viewer->show.error_line);
    }
    if (problem->driver_log) {
        Pen log = {canvas, pen_take_lines(&pen, MOST_LOG_LINES), .wraps = true};
        pen_print(&log, INK_TEXT, "%s", problem->driver_log);
    }
    if (ground < canvas->quads.count) {
        canvas->quads.items[ground].box.height = pen.box.y + margin - area.y;
    }
}

static void draw_overlays(Viewer *viewer) {
    const Show *show = &viewer->show;
    if (show->scene && !show->picture.texture) {
        static const char words[] = "This scene draws no colours.";
        const Box area = viewer->layout.picture;
        Pen pen = open_card(&viewer->canvas, area, area.width / 2, area.height / 2,
                            text_columns(words), 1, 2 * viewer->canvas.font.cell_width);
        pen_print(&pen, INK_DIM, words);
    }
    if (show->scene && show->picture.texture && !viewer->hides_panels) {
        draw_captions(viewer);
    }
    const Problem *problem = show_verdict(show).problem;
    if (problem && (show->error.message || !viewer->hides_panels)) {
        draw_problem(viewer, problem);
    }
    if (viewer->sheet == SHEET_KEYS) {
        draw_keys(viewer);
    } else if (viewer->sheet == SHEET_WORKAROUNDS) {
        draw_workarounds(viewer);
    }
}

void draw_panels(Viewer *viewer) {
    const Layout *layout = &viewer->layout;
    Canvas *canvas = &viewer->canvas;
    if (layout->listing.height) {
        listing_draw(&viewer->listing, &viewer->show, canvas, layout->listing);
        layer_flush(&viewer->listing_layer, canvas, layout->listing, layout->surface.height);
    }
    if (layout->sidebar.width) {
        draw_sidebar(viewer);
        layer_flush(&viewer->sidebar_layer, canvas, layout->sidebar, layout->surface.height);
    }
    draw_overlays(viewer);
    canvas_flush(canvas, (Box){0, 0, layout->surface.width, layout->surface.height});
}

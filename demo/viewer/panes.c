/* The view: pictures side by side, or a table. */
#include "viewer/viewer.h"

#include <math.h>

enum { TITLE_LINES = 2 };

Box pointed_pane(const Viewer *viewer) {
    for (uint32_t pane = 1; pane < viewer->sight.view.pane_count; pane++) {
        if (box_holds(viewer->layout.panes[pane], viewer->controls.x, viewer->controls.y)) {
            return viewer->layout.panes[pane];
        }
    }
    return viewer->layout.panes[0];
}

bool pointed_texel(const Viewer *viewer, float *x, float *y) {
    const Picture *picture = viewer->pictures;
    const Controls *pointer = &viewer->controls;
    const Box pane = pointed_pane(viewer);
    if (!picture->texture || viewer->sheet != SHEET_NONE ||
        !box_holds(pane, pointer->x, pointer->y)) {
        return false;
    }
    const Placement place = picture_place(picture, pane, viewer->zoom);
    *x = (pointer->x + 0.5F - place.x) / place.scale;
    *y = (float)picture->height - (pointer->y + 0.5F - place.y) / place.scale;
    return box_holds((Box){0, 0, picture->width, picture->height}, *x, *y);
}

/* In as many columns as make the pictures largest. Gives a pane's place, title and all. */
static Box cell_of(const SubjectView *view, Box area, int title_height, uint32_t pane) {
    Box best = {0};
    double best_scale = -INFINITY;
    const int count = (int)view->pane_count;
    for (int columns = 1; columns <= count; columns++) {
        const int width = area.width / columns;
        const int height = area.height / ((count + columns - 1) / columns);
        const double scale =
            fmin((double)width / view->width, (double)(height - title_height) / view->height);
        if (scale >= best_scale) {
            best_scale = scale;
            best = (Box){area.x + (int)pane % columns * width,
                         area.y + (int)pane / columns * height, width, height};
        }
    }
    return best;
}

/* Only what the other side has otherwise. */
static void print_settings(const Viewer *viewer, Pen *pen, uint32_t side) {
    const Settings *own = &viewer->sight.settings[side];
    const Settings *other = &viewer->sight.settings[!side];
    const Switches switches[] = {settings_switches(own), settings_switches(other)};
    const char *rows[][3] = {{"emitter", switches[0].emitter, switches[1].emitter},
                             {"optimiser", switches[0].optimiser, switches[1].optimiser},
                             {"accuracy", switches[0].accuracy, switches[1].accuracy}};
    pen_print(pen, INK_BRIGHT, side ? "kept" : "present");
    const char *separator = ":";
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        if (strcmp(rows[row][1], rows[row][2]) != 0) {
            pen_print(pen, INK_TEXT, "%s %s %s", separator, rows[row][0], rows[row][1]);
            separator = ",";
        }
    }
    const Renderer *renderer = backstage_renderer(viewer->backstage);
    for (uint32_t index = 0; index < renderer->workarounds.count; index++) {
        const WorkaroundSwitch *workaround = &renderer->workarounds.items[index];
        if (own->is_switched[index] != other->is_switched[index]) {
            pen_print(pen, INK_TEXT, "%s %s %s", separator, workaround->name,
                      workaround->is_applied != own->is_switched[index] ? "on" : "off");
            separator = ",";
        }
    }
    if (!side && *separator == ':') {
        pen_print(pen, INK_DIM, ": the same, until you switch one");
    }
}

static void draw_captions(Viewer *viewer, Box area) {
    const Sight *sight = &viewer->sight;
    const Font *font = &viewer->canvas.font;
    const Placement place = picture_place(viewer->pictures, area, viewer->zoom);
    for (uint32_t index = 0; index < sight->scene->captions.count; index++) {
        const Caption *caption = &sight->scene->captions.items[index];
        const int columns = text_columns(caption->text);
        const float x = place.x + (float)caption->x * place.scale;
        const float y = place.y + ((float)sight->view.height - (float)caption->y) * place.scale;
        const Box room = box_inset(area, columns * font->cell_width / 2, font->cell_height / 2);
        if (caption->after <= sight->seconds && box_holds(room, x, y)) {
            Pen pen = open_card(&viewer->canvas, area, (int)x, (int)y, columns, 1,
                                font->cell_width / 4 * 2);
            pen_print(&pen, INK_TEXT, "%s", caption->text);
        }
    }
}

static void draw_panes(Viewer *viewer, Box area) {
    const SubjectView *view = &viewer->sight.view;
    const Font *font = &viewer->canvas.font;
    const bool is_alone = view->pane_count == 1;
    const int title_height = is_alone ? 0 : TITLE_LINES * font->cell_height;
    for (uint32_t pane = 0; pane < view->pane_count; pane++) {
        const int gap = is_alone ? 0 : font->cell_width / 2;
        const Box cell = box_inset(cell_of(view, area, title_height, pane), gap, gap);
        Pen title = {&viewer->canvas, {cell.x, cell.y, cell.width, title_height}, .wraps = true};
        if (*view->panes[pane].title) {
            pen_print(&title, INK_BRIGHT, "%s", view->panes[pane].title);
        } else if (!is_alone) {
            print_settings(viewer, &title, !pane);
        }
        Box *box = &viewer->layout.panes[pane];
        *box = (Box){cell.x, cell.y + title_height, cell.width, cell.height - title_height};
        /* A picture that is wider than its room stays beside its title. */
        const int natural = (int)((int64_t)box->width * view->height / view->width) + 1;
        box->height =
            is_alone || box->height < natural || viewer->zoom.steps > 0 ? box->height : natural;
        picture_draw(&viewer->pictures[pane], *box, viewer->zoom, viewer->layout.surface.height);
    }
    /* On a small picture they would run into one another. */
    if (is_alone && view->is_picture && !viewer->hides_panels &&
        picture_place(viewer->pictures, area, viewer->zoom).scale >=
            0.9F * viewer->layout.surface.scale) {
        draw_captions(viewer, area);
    }
}

static void draw_table(Viewer *viewer, Box area) {
    const SubjectView *view = &viewer->sight.view;
    const int margin = viewer->canvas.font.cell_width;
    Pen pen = {&viewer->canvas, .box = box_inset(area, margin, margin)};
    pen_print(&pen, INK_DIM, "%s\n", view->heading);
    const int room = pen_lines_left(&pen);
    const int top = (int)viewer->wishes.lens.first_row;
    scroll_fit(&(Scroll){.top = top}, pen.canvas, pen.box, room, (int)view->row_count, -1);
    for (uint32_t row = 0; row < view->rows.count; row++) {
        pen_print(&pen, view->rows.items[row].differs ? INK_BAD : INK_TEXT, "%s\n",
                  view->rows.items[row].text);
    }
}

void draw_view(Viewer *viewer, Box area) {
    const Sight *sight = &viewer->sight;
    if (sight->view.pane_count) {
        draw_panes(viewer, area);
    } else if (sight->view.heading) {
        draw_table(viewer, area);
    } else if (sight->scene) {
        static const char words[] = "This scene draws nothing. The key t lists its resources.";
        Pen pen = open_card(&viewer->canvas, area, area.width / 2, area.height / 2,
                            text_columns(words), 1, 2 * viewer->canvas.font.cell_width);
        pen_print(&pen, INK_DIM, words);
    }
}

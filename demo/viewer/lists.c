/* The sidebar's lists: of scenes, and of a scene's resources. */
#include "viewer/viewer.h"

#include "common/files.h"

#include <stdlib.h>

typedef ARRAY(ListRow) ListRows;

static void scroll_tab(Viewer *viewer, int lines) {
    viewer->tab_scrolls[viewer->tab].top += lines;
}

/* A note shares the last line of its name if there is room. */
static int row_lines(const ListRow *row, int columns) {
    const int note = *row->note ? text_columns(row->note) + 1 : 0;
    const int lines = columns > 0 ? (text_columns(row->name) + note + columns - 1) / columns : 1;
    return lines ? lines : 1;
}

void draw_list(Viewer *viewer, Pen pen, const ListRow *rows, int count, int chosen,
               WidgetAction *act) {
    const int columns = pen_columns(&pen);
    int lines = 0;
    int focus = -1;
    for (int index = 0; index < count; index++) {
        lines += row_lines(&rows[index], columns);
        focus = index == chosen ? lines - 1 : focus;
    }
    Scroll *scroll = &viewer->tab_scrolls[viewer->tab];
    add_wheel(&viewer->controls, pen.box, scroll_tab);
    scroll_fit(scroll, pen.canvas, pen.box, pen_lines_left(&pen), lines, focus);
    for (int index = 0, line = 0; index < count && pen_lines_left(&pen) > 0; index++) {
        const ListRow *row = &rows[index];
        const int height = row_lines(row, columns);
        line += height;
        if (line - height < scroll->top) {
            continue;
        }
        Pen own = {pen.canvas, .box = pen_take_lines(&pen, height)};
        add_control(&viewer->controls, pen.canvas, (Widget){own.box, act, index, false},
                    index == chosen);
        const char *end = row->name + strlen(row->name);
        for (const char *at = row->name; at < end;) {
            const char *character = at;
            take_character(&at, end);
            if (own.column == columns) {
                pen_take_lines(&own, 1);
            }
            pen_write(&own, index == chosen ? INK_BRIGHT : INK_TEXT, character,
                      (size_t)(at - character));
        }
        if (pen_lines_left(&own) > 1) {
            pen_take_lines(&own, 1);
        }
        own.column = columns > text_columns(row->note) ? columns - text_columns(row->note) : 0;
        pen_print(&own, row->note_ink, "%s", row->note);
    }
}

/* ---- Scenes ---- */

/* Without the folders that all of them are in. */
static size_t shared_folder_length(const Strings *paths) {
    const char *first = paths->items[0];
    size_t length = (size_t)(path_name(first) - first);
    for (uint32_t index = 1; index < paths->count; index++) {
        while (length && (strncmp(first, paths->items[index], length) != 0 ||
                          !strchr("/\\", first[length - 1]))) {
            length--;
        }
    }
    return length;
}

typedef struct SceneList {
    ARRAY(uint32_t) scenes;
    ListRows rows;
    int chosen;
} SceneList;

static SceneList filtered_scenes(const Viewer *viewer) {
    SceneList list = {.chosen = -1};
    const size_t shared = shared_folder_length(&viewer->paths);
    for (uint32_t index = 0; index < viewer->paths.count; index++) {
        const char *name = viewer->paths.items[index] + shared;
        if (!*viewer->filter.text || field_find(&viewer->filter, name, strlen(name))) {
            list.chosen = index == viewer->current ? (int)list.scenes.count : list.chosen;
            ARRAY_APPEND(list.scenes) = index;
            ARRAY_APPEND(list.rows) = (ListRow){name, "", INK_DIM};
        }
    }
    return list;
}

/* A step from the chosen row if `is_step`, and else a row. */
static void go_to_scene(Viewer *viewer, int row, bool is_step) {
    const SceneList list = filtered_scenes(viewer);
    const int count = (int)list.scenes.count;
    row = !is_step ? row : list.chosen < 0 ? 0 : list.chosen + row;
    row = row < 0 ? 0 : row < count ? row : count - 1;
    if (count && row != list.chosen) {
        viewer_select(viewer, list.scenes.items[row]);
    }
    free(list.scenes.items);
    free(list.rows.items);
}

void step_filtered_scene(Viewer *viewer, int step) {
    go_to_scene(viewer, step, true);
}

static void choose_scene(Viewer *viewer, int row) {
    go_to_scene(viewer, row, false);
}

void draw_scenes(Viewer *viewer, Pen pen) {
    add_field(&viewer->controls, &pen, &viewer->filter, "filter", viewer->focus == &viewer->filter,
              press_key, 'l');
    pen_take_lines(&pen, 2);
    const SceneList list = filtered_scenes(viewer);
    draw_list(viewer, pen, list.rows.items, (int)list.rows.count, list.chosen, choose_scene);
    if (!list.rows.count) {
        pen_print(&pen, INK_DIM, "No scene's name has that.");
    }
    free(list.scenes.items);
    free(list.rows.items);
}

/* ---- Resources: the result, each texture that is not a buffer's, and each buffer ---- */

static int resource_count(const Scene *scene) {
    uint32_t count = 1 + scene->buffers.count;
    for (uint32_t index = 0; index < scene->textures.count; index++) {
        count += scene->textures.items[index].target != REFRACT_TARGET_BUFFER;
    }
    return (int)count;
}

static Lens resource_at(const Scene *scene, int row) {
    for (uint32_t index = 0; row && index < scene->textures.count; index++) {
        if (scene->textures.items[index].target != REFRACT_TARGET_BUFFER && !--row) {
            return (Lens){SUBJECT_TEXTURE, .index = index};
        }
    }
    return row ? (Lens){SUBJECT_BUFFER, .index = (uint32_t)row - 1} : (Lens){0};
}

static int chosen_resource(const Viewer *viewer) {
    const Lens *lens = &viewer->wishes.lens;
    for (int row = resource_count(viewer->sight.scene); row-- > 0;) {
        const Lens other = resource_at(viewer->sight.scene, row);
        if (other.kind == lens->kind && other.index == lens->index) {
            return row;
        }
    }
    return 0;
}

static void choose_resource(Viewer *viewer, int row) {
    if (viewer->sight.scene) {
        viewer->wishes.lens = resource_at(viewer->sight.scene, row);
        viewer->zoom = (Zoom){0};
    }
}

void step_resource(Viewer *viewer, int step) {
    if (viewer->sight.scene) {
        const int count = resource_count(viewer->sight.scene);
        choose_resource(viewer, (chosen_resource(viewer) + step + count) % count);
        viewer->tab = TAB_RESOURCES;
    }
}

static bool is_target(const Scene *scene, uint32_t texture) {
    for (uint32_t index = 0; index < scene->commands.count; index++) {
        const Command *command = &scene->commands.items[index];
        for (uint32_t color = 0; command->kind == COMMAND_TARGET && color < REFRACT_MAX_COLORS;
             color++) {
            if (command->target.colors[color] == texture || command->target.depth == texture) {
                return true;
            }
        }
    }
    return false;
}

static ListRow texture_row(const Scene *scene, uint32_t index, Strings *notes) {
    const SceneTexture *texture = &scene->textures.items[index];
    char depth[16] = "";
    if (texture->depth > 1) {
        snprintf(depth, sizeof depth, "x%u", texture->depth);
    }
    ARRAY_APPEND(*notes) =
        format_text("%s%ux%u%s %s", is_target(scene, index) ? "target " : "", texture->width,
                    texture->height, depth, scene_formats[texture->format].name);
    const bool is_depth = scene_formats[texture->format].encoding == ENCODING_DEPTH;
    return (ListRow){*texture->name ? texture->name
                     : is_depth     ? "(depth)"
                                    : "(colour)",
                     notes->items[notes->count - 1], INK_DIM};
}

void draw_resources(Viewer *viewer, Pen pen) {
    const Sight *sight = &viewer->sight;
    if (!sight->scene) {
        return;
    }
    ListRows rows = {0};
    Strings notes = {0};
    ARRAY_APPEND(rows) = sight->failure.message && !viewer->wishes.compares
                             ? (ListRow){"the failed expectation", "", INK_DIM}
                             : (ListRow){"the picture", "", INK_DIM};
    for (int row = 1; row < resource_count(sight->scene); row++) {
        const Lens lens = resource_at(sight->scene, row);
        if (lens.kind == SUBJECT_TEXTURE) {
            ARRAY_APPEND(rows) = texture_row(sight->scene, lens.index, &notes);
        } else {
            const SceneBuffer *buffer = &sight->scene->buffers.items[lens.index];
            char *note = ARRAY_APPEND(notes) = format_text("%zu bytes", buffer->bytes);
            ARRAY_APPEND(rows) = (ListRow){buffer->name, note, INK_DIM};
        }
    }
    draw_list(viewer, pen, rows.items, (int)rows.count, chosen_resource(viewer), choose_resource);
    free(rows.items);
    strings_free(&notes);
}

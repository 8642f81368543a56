/* The sidebar's first tab: the driver, the switches, the frames' times and the pipelines. */
#include "viewer/viewer.h"

#include <math.h>
#include <stdlib.h>

enum { GRAPH_LINES = 3 };

static void draw_switch(Viewer *viewer, Pen *pen, char key, const char *name, const char *value) {
    add_control(&viewer->controls, pen->canvas,
                (Widget){pen_cells(pen, pen_columns(pen)), press_key, key, false}, false);
    pen_print(pen, INK_ACCENT, "%c ", key);
    pen_print(pen, INK_DIM, "%-13s", name);
    pen_print(pen, INK_TEXT, "%s\n", value);
}

static void draw_switches(Viewer *viewer, Pen *pen) {
    const Renderer *renderer = backstage_renderer(viewer->backstage);
    const Settings *settings = viewer->wishes.settings;
    const Switches switches = settings_switches(settings);
    unsigned applied = 0;
    for (uint32_t index = 0; index < renderer->workarounds.count; index++) {
        applied += renderer->workarounds.items[index].is_applied != settings->is_switched[index];
    }
    char workarounds[32];
    snprintf(workarounds, sizeof workarounds, "%u of %u", applied, renderer->workarounds.count);
    draw_switch(viewer, pen, 'e', "emitter", switches.emitter);
    draw_switch(viewer, pen, 'o', "optimiser", switches.optimiser);
    draw_switch(viewer, pen, 'a', "accuracy", switches.accuracy);
    draw_switch(viewer, pen, 'w', "workarounds", workarounds);
    draw_switch(viewer, pen, 'b', "compiling", compiling_names[viewer->wishes.compiling]);
    draw_switch(viewer, pen, 'v', "vsync", viewer->has_vsync ? "on" : "off");
    pen_take_lines(pen, 1);
}

static int by_size(const void *left, const void *right) {
    const float difference = *(const float *)left - *(const float *)right;
    return (difference > 0) - (difference < 0);
}

/* A frame of more than twice the median is a stutter. The line marks a sixtieth of a second. */
static void draw_frame_times(const Viewer *viewer, Pen *pen) {
    const float sixtieth = 1000.0F / 60;
    const uint32_t count =
        viewer->frame_count < HISTORY_FRAMES ? viewer->frame_count : HISTORY_FRAMES;
    if (!viewer->sight.is_moving) {
        return;
    }
    float sorted[HISTORY_FRAMES] = {0};
    memcpy(sorted, viewer->milliseconds, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, by_size);
    const float median = sorted[count / 2];
    pen_print(pen, INK_BRIGHT, "frame");
    pen_print(pen, INK_TEXT, " %6.1f ms", median);
    pen_print(pen, INK_DIM, "   worst %.1f ms\n", sorted[count ? count - 1 : 0]);
    const Box graph = box_inset(pen_take_lines(pen, GRAPH_LINES), 0, 2);
    canvas_fill(pen->canvas, graph, INK_WELL);
    const float pixels = (float)graph.height / (4 * fmaxf(median, sixtieth));
    const int bottom = graph.y + graph.height;
    for (uint32_t age = 0; age < count; age++) {
        const float time = viewer->milliseconds[(viewer->frame_count - 1 - age) % HISTORY_FRAMES];
        const int height = (int)fminf(ceilf(time * pixels), (float)graph.height);
        const int right = graph.width * (int)(HISTORY_FRAMES - age) / HISTORY_FRAMES;
        const int left = graph.width * (int)(HISTORY_FRAMES - age - 1) / HISTORY_FRAMES;
        canvas_fill(pen->canvas, (Box){graph.x + left, bottom - height, right - left, height},
                    time > 2 * fmaxf(median, sixtieth / 2) ? INK_BAD : INK_ACCENT);
    }
    if (graph.height > 0) {
        canvas_fill(pen->canvas, (Box){graph.x, bottom - (int)(sixtieth * pixels), graph.width, 1},
                    INK_DIM);
    }
    pen_take_lines(pen, 1);
}

/* The name of its last shader that has one, or else of its last stage. */
static const char *pipeline_name(const Scene *scene, uint32_t pipeline) {
    const ScenePipeline *source = &scene->pipelines.items[pipeline];
    const char *stage_name = NULL;
    for (uint32_t stage = REFRACT_STAGE_COUNT; stage-- > 0;) {
        if (source->shaders[stage] != REFRACT_NONE) {
            const char *name = scene->shaders.items[source->shaders[stage]].name;
            if (*name) {
                return name;
            }
            stage_name = stage_name ? stage_name : scene_stage_names[stage];
        }
    }
    return stage_name ? stage_name : "";
}

static ListRow pipeline_row(const Sight *sight, uint32_t pipeline, Strings *texts) {
    const PipelineReport *report = &sight->reports[pipeline];
    const char *state = sight->scene->plain_glsl ? "plain GLSL"
                        : report->failed         ? "failed"
                        : report->requested      ? report->state
                                                 : "not yet";
    const Ink ink = report->failed || report->was_skipped ? INK_BAD
                    : report->ready                       ? INK_GOOD
                    : report->requested                   ? INK_NOTICE
                                                          : INK_DIM;
    const char *name = ARRAY_APPEND(*texts) =
        format_text("%2u %s", pipeline + 1, pipeline_name(sight->scene, pipeline));
    const char *note = ARRAY_APPEND(*texts) =
        report->ready
            ? format_text("%.0f + %.0f ms", report->milliseconds, report->first_launch_milliseconds)
            : format_text("%s", state);
    return (ListRow){name, note, ink};
}

static void choose_pipeline(Viewer *viewer, int pipeline) {
    viewer->wishes.pipeline = (uint32_t)pipeline;
    viewer->wishes.wants_code = true;
}

static void draw_pipelines(Viewer *viewer, Pen pen) {
    const Sight *sight = &viewer->sight;
    const uint32_t count = sight->scene->pipelines.count;
    ListRow *rows = ALLOCATE(ListRow, count);
    Strings texts = {0};
    uint32_t interpreted = 0;
    uint32_t skipped = 0;
    for (uint32_t index = 0; index < count; index++) {
        rows[index] = pipeline_row(sight, index, &texts);
        interpreted += sight->reports[index].interpreted_launches;
        skipped += sight->reports[index].skipped_launches;
    }
    pen_print(&pen, INK_BRIGHT, "draws");
    pen_print(&pen, interpreted ? INK_NOTICE : INK_DIM, "  %u interpreted", interpreted);
    pen_print(&pen, skipped ? INK_BAD : INK_DIM, "  %u skipped\n", skipped);
    pen_print(&pen, INK_BRIGHT, "pipelines");
    pen_print(&pen, INK_DIM, "%*s\n", pen_columns(&pen) - pen.column, "compile + first draw");
    draw_list(viewer, pen, rows, (int)count,
              viewer->wishes.wants_code ? (int)viewer->wishes.pipeline : -1, choose_pipeline);
    free(rows);
    strings_free(&texts);
}

void draw_status(Viewer *viewer, Pen pen) {
    const Renderer *renderer = backstage_renderer(viewer->backstage);
    pen.wraps = true;
    pen_print(&pen, INK_TEXT, "%s\n", renderer->driver);
    pen_print(&pen, INK_DIM, "%s\n\n", renderer->version);
    pen.wraps = false;
    draw_switches(viewer, &pen);
    draw_frame_times(viewer, &pen);
    if (viewer->sight.scene) {
        draw_pipelines(viewer, pen);
    }
}

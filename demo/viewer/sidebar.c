/* The scene's verdict, the driver, the switches, times and tiers, and the value under the pointer.
 */
#include "viewer/viewer.h"

#include "common/files.h"

#include <math.h>
#include <stdlib.h>

enum { GRAPH_LINES = 4, POINTER_LINES = 4, FOOTER_LINES = 3 };

static void draw_scene(const Viewer *viewer, Pen *pen) {
    const Show *show = &viewer->show;
    const Verdict verdict = show_verdict(show);
    pen_print(pen, INK_BRIGHT, "%s", path_name(show_path(show)));
    pen_print(pen, INK_DIM, "  %u of %u\n", show->current + 1, show->paths.count);
    pen_print(pen, verdict.ink, "%s", verdict.word);
    if (verdict.ink == INK_GOOD) {
        const uint32_t passed = playback_checks(show->playback)->passed;
        pen_print(pen, INK_DIM, "  %u check%s", passed, passed == 1 ? "" : "s");
    }
    if (show->scene && show->scene->frame_start != REFRACT_NONE) {
        pen_print(pen, INK_DIM, "  %.1f s", show->seconds);
    }
    pen_print(pen, INK_NOTICE, "%s\n\n", viewer->is_paused ? "  paused" : "");
}

static void draw_driver(const Viewer *viewer, Pen *pen) {
    pen->wraps = true;
    pen_print(pen, INK_TEXT, "%s\n", viewer->renderer.driver);
    pen_print(pen, INK_DIM, "%s\n\n", viewer->renderer.version);
    pen->wraps = false;
}

static void draw_switch(Pen *pen, char key, const char *name, const char *value) {
    pen_print(pen, INK_ACCENT, "%c ", key);
    pen_print(pen, INK_DIM, "%-13s", name);
    pen_print(pen, INK_TEXT, "%s\n", value);
}

static void draw_switches(const Viewer *viewer, Pen *pen) {
    const Switches switches = show_switches(&viewer->show);
    unsigned applied = 0;
    for (uint32_t index = 0; index < viewer->renderer.workarounds.count; index++) {
        applied += viewer->renderer.workarounds.items[index].setting.active != 0;
    }
    char workarounds[32];
    snprintf(workarounds, sizeof workarounds, "%u of %u", applied,
             viewer->renderer.workarounds.count);
    draw_switch(pen, 'e', "emitter", switches.emitter);
    draw_switch(pen, 'o', "optimiser", switches.optimiser);
    draw_switch(pen, 'a', "accuracy", switches.accuracy);
    draw_switch(pen, 'w', "workarounds", workarounds);
    draw_switch(pen, 'b', "compiling", switches.compiling);
    draw_switch(pen, 'v', "vsync", viewer->has_vsync ? "on" : "off");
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

static uint32_t byte_of(float value) {
    return (uint32_t)lroundf(fminf(fmaxf(value, 0), 1) * UINT8_MAX);
}

static void draw_pointer(const Viewer *viewer, Pen pen) {
    const MousePointer *pointer = &viewer->pointer;
    const float *value = pointer->value;
    pen_print(&pen, INK_BRIGHT, "pointer");
    if (!pointer->is_on_picture) {
        pen_print(&pen, INK_DIM, "  not on the picture");
        return;
    }
    pen_print(&pen, INK_TEXT, "  %d, %d", pointer->texel_x, pointer->texel_y);
    pen_print(&pen, INK_DIM, "  %s\n", scene_formats[viewer->show.picture.format].name);
    const int side = pen_lines_left(&pen) > 1 ? 2 * pen.canvas->font.cell_height - 2 : 0;
    canvas_fill_color(pen.canvas, (Box){pen.box.x, pen.box.y + 1, side, side},
                      byte_of(value[0]) | byte_of(value[1]) << 8 | byte_of(value[2]) << 16 |
                          byte_of(1) << 24);
    pen.box.x += side;
    pen.box.width -= side;
    pen_print(&pen, INK_TEXT, "%8.4g%8.4g%8.4g%8.4g\n", value[0], value[1], value[2], value[3]);
    pen_print(&pen, INK_DIM, "%8u%8u%8u%8u", byte_of(value[0]), byte_of(value[1]),
              byte_of(value[2]), byte_of(value[3]));
}

/* A name gives way to what follows it on its line. */
static void draw_name(Pen *pen, Ink ink, const char *name, int following_columns) {
    const int spare = pen_columns(pen) - pen->column - following_columns - 1;
    pen_print(pen, ink, "%-*.*s ", spare > 0 ? spare : 0, spare > 0 ? spare : 0, name);
}

static void draw_pipeline(const Viewer *viewer, Pen *pen, uint32_t pipeline) {
    const PipelineReport *report = playback_report(viewer->show.playback, pipeline);
    const bool chosen = viewer->has_listing && viewer->listing.pipeline == pipeline;
    const char *state = report->failed ? "failed" : report->requested ? report->state : "not yet";
    const Ink ink = report->failed || report->was_skipped ? INK_BAD
                    : report->ready                       ? INK_GOOD
                    : report->requested                   ? INK_NOTICE
                                                          : INK_DIM;
    char times[32] = "";
    if (report->ready) {
        snprintf(times, sizeof times, "%7.1f%7.1f", report->milliseconds,
                 report->first_launch_milliseconds);
    }
    pen_print(pen, INK_DIM, "%2u ", pipeline + 1);
    draw_name(pen, chosen ? INK_ACCENT : INK_TEXT, pipeline_name(viewer->show.scene, pipeline),
              text_columns(state) + text_columns(times));
    pen_print(pen, ink, "%s", state);
    pen_print(pen, INK_TEXT, "%s\n", times);
}

/* If the pipelines do not all fit, the chosen one stays in view; or else the latest. */
static void draw_pipelines(const Viewer *viewer, Pen pen) {
    static const char headings[] = "ms: ready draw 1";
    const Scene *scene = viewer->show.scene;
    if (!scene || scene->plain_glsl) {
        return;
    }
    int latest = 0;
    uint32_t interpreted = 0;
    uint32_t skipped = 0;
    for (uint32_t index = 0; index < scene->pipelines.count; index++) {
        const PipelineReport *report = playback_report(viewer->show.playback, index);
        latest = report->requested ? (int)index : latest;
        interpreted += report->interpreted_launches;
        skipped += report->skipped_launches;
    }
    pen_print(&pen, INK_BRIGHT, "draws");
    pen_print(&pen, interpreted ? INK_NOTICE : INK_DIM, "  %u interpreted", interpreted);
    pen_print(&pen, skipped ? INK_BAD : INK_DIM, "  %u skipped\n", skipped);
    draw_name(&pen, INK_BRIGHT, "pipelines", text_columns(headings));
    pen_print(&pen, INK_DIM, "%s\n", headings);
    const int focus = viewer->has_listing ? (int)viewer->listing.pipeline : latest;
    const int hidden = focus + 1 - pen_lines_left(&pen);
    for (uint32_t index = hidden > 0 ? (uint32_t)hidden : 0;
         index < scene->pipelines.count && pen_lines_left(&pen) > 0; index++) {
        draw_pipeline(viewer, &pen, index);
    }
}

void draw_sidebar(Viewer *viewer) {
    Canvas *canvas = &viewer->canvas;
    const int margin = canvas->font.cell_width;
    canvas_fill(canvas, viewer->layout.sidebar, INK_PANEL);
    Pen pen = {canvas, .box = box_inset(viewer->layout.sidebar, margin * 3 / 2, margin)};
    draw_scene(viewer, &pen);
    draw_driver(viewer, &pen);
    draw_switches(viewer, &pen);
    draw_frame_times(viewer, &pen);
    draw_pointer(viewer, (Pen){canvas, .box = pen_take_lines(&pen, POINTER_LINES)});
    const int spare = pen_lines_left(&pen) - FOOTER_LINES;
    draw_pipelines(viewer, (Pen){canvas, .box = pen_take_lines(&pen, spare > 0 ? spare : 0)});
    Pen notice = {canvas, pen_take_lines(&pen, FOOTER_LINES - 1), .wraps = true};
    pen_print(&notice, INK_NOTICE, "%s", viewer->notice ? viewer->notice : "");
    pen_print(&pen, INK_ACCENT, "? ");
    pen_print(&pen, INK_DIM, "lists the keys");
}

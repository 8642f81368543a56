#include "viewer/viewer.h"

#include "common/clock.h"
#include "common/files.h"

#include <math.h>
#include <stdlib.h>

enum { FONT_PIXELS = 13, WATCH_MILLISECONDS = 100 };

void viewer_notify(Viewer *viewer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    free(viewer->notice);
    viewer->notice = format_text_list(format, arguments);
    va_end(arguments);
    puts(viewer->notice);
    fflush(stdout);
}

void viewer_complain(Viewer *viewer, Problem *problem) {
    problem_print(problem, stderr);
    free(viewer->notice);
    viewer->notice = format_text("%s%s%s", problem->file ? path_name(problem->file) : "",
                                 problem->file ? ": " : "", problem->message);
    problem_clear(problem);
}

static void announce(Viewer *viewer) {
    const Show *show = &viewer->show;
    const Verdict verdict = show_verdict(show);
    const Switches switches = show_switches(show);
    if (verdict.problem && !show->error.message) {
        problem_print(verdict.problem, stderr);
    }
    printf("%s: %s (emitter %s, optimiser %s, accuracy %s, compiling %s)\n",
           path_name(show_path(show)), verdict.word, switches.emitter, switches.optimiser,
           switches.accuracy, switches.compiling);
    fflush(stdout);
}

void viewer_select(Viewer *viewer, uint32_t scene) {
    if (scene != viewer->show.current) {
        viewer->zoom = (Zoom){0};
        listing_rewind(&viewer->listing);
    }
    show_select(&viewer->show, scene);
    viewer->frame_count = 0;
    char *title = format_text("%s - Refract", path_name(show_path(&viewer->show)));
    viewer->toolkit->set_title(viewer->window, title);
    free(title);
    announce(viewer);
}

void viewer_reload(Viewer *viewer) {
    show_reload(&viewer->show);
    announce(viewer);
}

/* Before the scene plays, so that the read has no drawing to wait for. */
static void read_under_pointer(Viewer *viewer) {
    MousePointer *pointer = &viewer->pointer;
    const Picture *picture = &viewer->show.picture;
    pointer->is_on_picture = false;
    if (!picture->texture || !box_holds(viewer->layout.picture, pointer->x, pointer->y)) {
        return;
    }
    const Placement place = picture_place(picture, viewer->layout.picture, viewer->zoom);
    const float x = floorf((pointer->x + 0.5F - place.x) / place.scale);
    const float y = floorf((pointer->y + 0.5F - place.y) / place.scale);
    if (box_holds((Box){0, 0, picture->width, picture->height}, x, y)) {
        pointer->is_on_picture = true;
        pointer->texel_x = (int)x;
        pointer->texel_y = picture->height - 1 - (int)y;
        picture_read(picture, pointer->texel_x, pointer->texel_y, pointer->value);
    }
}

static void draw(Viewer *viewer) {
    const Layout *layout = &viewer->layout;
    glClearColor(0.035F, 0.04F, 0.055F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    picture_draw(&viewer->show.picture, layout->picture, viewer->zoom, layout->surface.height);
    draw_panels(viewer);
}

void viewer_frame(Viewer *viewer, double seconds) {
    viewer->toolkit->poll(viewer->window);
    if (clock_milliseconds() - viewer->looked_at_file >= WATCH_MILLISECONDS) {
        viewer->looked_at_file = clock_milliseconds();
        if (show_file_changed(&viewer->show)) {
            viewer_reload(viewer);
        }
    }
    const double start = clock_milliseconds();
    const Surface surface = viewer->toolkit->surface(viewer->window);
    font_set_size(&viewer->canvas.font, roundf(FONT_PIXELS * surface.scale));
    viewer->layout = lay_out(viewer, surface);
    read_under_pointer(viewer);
    if (!viewer->is_paused) {
        show_advance(&viewer->show, seconds);
    }
    draw(viewer);
    if (viewer->screenshot || viewer->wants_screenshot) {
        save_screenshot(viewer, viewer->screenshot);
        viewer->wants_screenshot = false;
    }
    viewer->toolkit->present(viewer->window);
    viewer->milliseconds[viewer->frame_count++ % HISTORY_FRAMES] =
        (float)(clock_milliseconds() - start);
}

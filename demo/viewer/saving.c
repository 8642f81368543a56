/* Screenshots and captures. They go to the working folder, and never replace a file. */
#include "viewer/viewer.h"

#include "common/files.h"

#include <stdlib.h>
#include <unistd.h>

static char *unused_name(const Viewer *viewer, const char *suffix) {
    const char *name = path_name(viewer_path(viewer));
    const char *dot = strrchr(name, '.');
    const int stem = (int)(dot ? (size_t)(dot - name) : strlen(name));
    for (unsigned number = 1;; number++) {
        char *path = format_text("%.*s-%u%s", stem, name, number, suffix);
        if (access(path, F_OK) != 0) {
            return path;
        }
        free(path);
    }
}

static void report(Viewer *viewer, const char *path, Problem *problem) {
    if (problem->message) {
        viewer->has_failed = true;
        viewer_complain(viewer, problem);
    } else {
        viewer_notify(viewer, "saved %s", path);
    }
}

void save_screenshot(Viewer *viewer, const char *path) {
    const Surface surface = viewer->layout.surface;
    char *chosen = path ? NULL : unused_name(viewer, ".png");
    uint8_t *pixels = allocate_zeroed((size_t)surface.width * (size_t)surface.height, 4);
    glReadPixels(0, 0, surface.width, surface.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    Problem problem = {0};
    file_write_png(path ? path : chosen, pixels, (uint32_t)surface.width, (uint32_t)surface.height,
                   &problem);
    report(viewer, path ? path : chosen, &problem);
    free(pixels);
    free(chosen);
}

void save_capture(Viewer *viewer, const char *text) {
    Problem problem = {0};
    char *path = unused_name(viewer, ".scene");
    file_write(path, text, strlen(text), &problem);
    report(viewer, path, &problem);
    free(path);
}

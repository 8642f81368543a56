/* The viewer's own benchmark: the time that its panels take, and memory over many reloads. */
#include "viewer/viewer.h"

#include <malloc.h>
#include <stdlib.h>
#include <time.h>

enum { ROUNDS = 101, WARM_RELOADS = 50 };

static double milliseconds_of(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

static int by_size(const void *left, const void *right) {
    const double difference = *(const double *)left - *(const double *)right;
    return (difference > 0) - (difference < 0);
}

static double median(double *times) {
    qsort(times, ROUNDS, sizeof *times, by_size);
    return times[ROUNDS / 2];
}

/* A software driver rasterises on threads of its own, so the process's time is given too. */
static void measure_panels(Viewer *viewer, const char *label) {
    double thread[ROUNDS];
    double process[ROUNDS];
    for (size_t round = 0; round < ROUNDS; round++) {
        viewer_draw(viewer);
        glFinish();
        /* The clock and the graph have moved on since, as they do in every frame. */
        viewer->sight.seconds += 0.1;
        process[round] = -milliseconds_of(CLOCK_PROCESS_CPUTIME_ID);
        thread[round] = -milliseconds_of(CLOCK_THREAD_CPUTIME_ID);
        draw_panels(viewer);
        glFinish();
        thread[round] += milliseconds_of(CLOCK_THREAD_CPUTIME_ID);
        process[round] += milliseconds_of(CLOCK_PROCESS_CPUTIME_ID);
    }
    printf("%-22s %14.3f %14.3f\n", label, median(thread), median(process));
}

static void print_memory(const Viewer *viewer, uint32_t reloads) {
    const struct mallinfo2 heap = mallinfo2();
    printf("after %-8u reloads %14zu %14zu\n", reloads,
           atomic_load(&backstage_renderer(viewer->backstage)->plugin.live_bytes),
           heap.uordblks + heap.hblkhd);
}

static void reload(Viewer *viewer, uint32_t times) {
    for (uint32_t time = 0; time < times; time++) {
        viewer->has_wished = viewer->wishes.once.reload = true;
        viewer_settle(viewer);
        viewer_draw(viewer);
    }
    glFinish();
}

void measure(Viewer *viewer, uint32_t reloads) {
    viewer->is_paused = viewer->is_quiet = true;
    printf("%-22s %14s %14s\n", "CPU ms a frame", "this thread", "all threads");
    viewer->hides_panels = true;
    measure_panels(viewer, "no panels");
    viewer->hides_panels = false;
    measure_panels(viewer, "sidebar");
    viewer_handle(viewer, &(Event){EVENT_KEY, .key = 'c'});
    viewer_settle(viewer);
    measure_panels(viewer, "and code");
    viewer->sheet = SHEET_WORKAROUNDS;
    measure_panels(viewer, "and workarounds");

    viewer->sheet = SHEET_NONE;
    printf("%-22s %14s %14s\n", "bytes in use", "the plugin", "the heap");
    reload(viewer, WARM_RELOADS);
    print_memory(viewer, WARM_RELOADS);
    reload(viewer, reloads);
    print_memory(viewer, WARM_RELOADS + reloads);
}

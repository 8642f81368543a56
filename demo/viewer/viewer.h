/* The viewer's state, and the parts that work on it. */
#ifndef REFRACT_VIEWER_VIEWER_H
#define REFRACT_VIEWER_VIEWER_H

#include "viewer/layer.h"
#include "viewer/listing.h"

enum { HISTORY_FRAMES = 128 };

typedef enum Sheet { SHEET_NONE, SHEET_KEYS, SHEET_WORKAROUNDS } Sheet;

/* Where things are in the window. A box that is not shown is empty. */
typedef struct Layout {
    Surface surface;
    Box picture, listing, sidebar;
} Layout;

typedef struct MousePointer {
    float x, y;
    bool is_on_picture;
    int texel_x, texel_y;
    float value[4];
} MousePointer;

typedef struct Viewer {
    const Toolkit *toolkit;
    Window *window;
    Renderer renderer;
    Show show;
    Canvas canvas;
    Layer sidebar_layer, listing_layer;
    Listing listing;
    Layout layout;
    Zoom zoom;
    MousePointer pointer;
    Sheet sheet; /* what lies over the picture */
    uint32_t chosen_workaround;
    bool is_paused, is_closing, has_vsync, has_listing, hides_panels;
    const char *screenshot; /* where the next frame is to be saved */
    bool wants_screenshot;  /* under a name of the viewer's choosing */
    char *notice;           /* what the last key did */
    bool has_failed;        /* to write a file */
    float milliseconds[HISTORY_FRAMES];
    uint32_t frame_count;
    double looked_at_file; /* when, in milliseconds */
} Viewer;

/* ---- viewer.c ---- */

/* One frame, whose animation moves on by `seconds` unless it is paused. */
void viewer_frame(Viewer *viewer, double seconds);
void viewer_select(Viewer *viewer, uint32_t scene);
void viewer_reload(Viewer *viewer);
/* In the window, and on standard output. */
void viewer_notify(Viewer *viewer, const char *format, ...) FORMATS_LIKE_PRINTF(2, 3);
/* The same for a problem, which it clears. */
void viewer_complain(Viewer *viewer, Problem *problem);

/* ---- input.c ---- */

typedef struct Binding {
    uint32_t key;
    int amount;
    void (*act)(Viewer *viewer, int amount);
    const char *label, *help; /* null for a key that the row above describes too */
} Binding;

/* Ends with a key of 0. */
extern const Binding bindings[];
void viewer_handle(void *user, const Event *event);

/* ---- saving.c ---- */

/* Of the back buffer. A null path picks a name that no file has. */
void save_screenshot(Viewer *viewer, const char *path);
void save_capture(Viewer *viewer);

/* ---- panels.c, sidebar.c ---- */

Layout lay_out(const Viewer *viewer, Surface surface);
void draw_panels(Viewer *viewer);
void draw_sidebar(Viewer *viewer);

/* ---- measure.c ---- */

/* Prints what the panels cost, and what that many reloads leave in memory. */
void measure(Viewer *viewer, uint32_t reloads);

#endif

/* The window's state, and the parts that work on it. */
#ifndef REFRACT_VIEWER_VIEWER_H
#define REFRACT_VIEWER_VIEWER_H

#include "viewer/backstage.h"
#include "viewer/layer.h"
#include "viewer/listing.h"
#include "viewer/picture.h"

enum { HISTORY_FRAMES = 128 };

typedef enum Sheet { SHEET_NONE, SHEET_KEYS, SHEET_WORKAROUNDS } Sheet;
typedef enum Tab { TAB_STATUS, TAB_SCENES, TAB_RESOURCES, TAB_COUNT } Tab;

/* Where things are in the window. A box that is not shown is empty. */
typedef struct Layout {
    Surface surface;
    Box view, toolbar, listing, sidebar;
    Box panes[MOST_PANES]; /* within the view */
} Layout;

struct Viewer {
    const Toolkit *toolkit;
    Window *window;
    Backstage *backstage;

    Strings paths; /* the scenes on offer */
    uint32_t current;
    uint64_t file_version;
    Wishes wishes;
    bool has_wished;   /* since the last turn began */
    bool is_busy;      /* a turn has begun, and its sight has not been taken */
    bool is_loading;   /* in that turn */
    double turn_began; /* in milliseconds, as are all moments */
    Sight sight;

    Canvas canvas;
    Controls controls;
    Layer sidebar_layer, toolbar_layer, listing_layer;
    Picture pictures[MOST_PANES];
    Layout layout;
    Listing listing;
    Zoom zoom;
    Sheet sheet; /* what lies over the view */
    Tab tab;
    Scroll tab_scrolls[TAB_COUNT], sheet_scroll;
    Field filter;
    Field *focus; /* that keys are typed in, or null */
    uint32_t chosen_workaround;
    bool is_dragging, has_clicked; /* on the picture; a click lasts until the show has had it */
    bool is_paused, is_closing, has_vsync, hides_panels;
    bool is_quiet;         /* loads are not announced */
    bool has_new_controls; /* a key or a click may have changed them since they were drawn */
    bool is_stale;         /* the window must be drawn again */

    const char *screenshot; /* where the next frame is to be saved */
    bool wants_screenshot;  /* under a name of the viewer's choosing */
    bool has_failed;        /* to write a file */
    char *notice;           /* what the last key did */
    double noticed_at;
    float milliseconds[HISTORY_FRAMES];
    uint32_t frame_count;
};

/* ---- viewer.c ---- */

/* Replaces the scenes on offer with those files and folders, unless there is a problem. */
bool viewer_offer(Viewer *viewer, const char *const *paths, int count, Problem *problem);
const char *viewer_path(const Viewer *viewer);
void viewer_select(Viewer *viewer, uint32_t scene);
/* Lets the show do all that has been wished, and waits for it. */
void viewer_settle(Viewer *viewer);
void viewer_draw(Viewer *viewer);
/* Until the window is closed. */
void viewer_run(Viewer *viewer);
/* In the window for a while, and on standard output. */
void viewer_notify(Viewer *viewer, const char *format, ...) FORMATS_LIKE_PRINTF(2, 3);
/* The same for a problem, which it clears. */
void viewer_complain(Viewer *viewer, Problem *problem);
/* Seconds for which the show has kept the window waiting, or 0 if that is too short to mention. */
double viewer_waited(const Viewer *viewer);

typedef struct Verdict {
    const char *word;
    Ink ink;
    const Problem *problem; /* or null */
} Verdict;

Verdict sight_verdict(const Sight *sight);

typedef struct Switches {
    const char *emitter, *optimiser, *accuracy;
} Switches;

extern const char *const compiling_names[COMPILING_COUNT];
Switches settings_switches(const Settings *settings);

/* ---- input.c ---- */

typedef struct Binding {
    uint32_t key;
    int amount;
    WidgetAction *act;
    const char *label, *help; /* null for a key that the row above describes too */
} Binding;

/* Ends with a key of 0. */
extern const Binding bindings[];
void viewer_handle(void *user, const Event *event);
/* For the controls that do what a key does. */
WidgetAction press_key;
WidgetAction switch_workaround;

/* ---- saving.c ---- */

/* Of the back buffer. A null path picks a name that no file has. */
void save_screenshot(Viewer *viewer, const char *path);
void save_capture(Viewer *viewer, const char *text);

/* ---- panels.c, and a file for each panel ---- */

void lay_out(Viewer *viewer, Surface surface);
void draw_panels(Viewer *viewer);
/* A pen on a dark box of that many characters, centred on a point and cut to `area`. */
Pen open_card(Canvas *canvas, Box area, int x, int y, int columns, int lines, int margin);
void draw_sheet(Viewer *viewer);
void draw_listing(Viewer *viewer);
void draw_toolbar(Viewer *viewer);
void draw_sidebar(Viewer *viewer);
void draw_status(Viewer *viewer, Pen pen);

/* ---- lists.c ---- */

void draw_scenes(Viewer *viewer, Pen pen);
void draw_resources(Viewer *viewer, Pen pen);
/* To the next that the filter lets through; with a step of 0, the first unless this one is. */
WidgetAction step_filtered_scene;
WidgetAction step_resource;
/* A row of a list, as many lines high as its name needs, with a note at its right. */
typedef struct ListRow {
    const char *name, *note;
    Ink note_ink;
} ListRow;
/* Rows that are clicked give their index. `chosen` is one, or -1. */
void draw_list(Viewer *viewer, Pen pen, const ListRow *rows, int count, int chosen,
               WidgetAction *act);

/* ---- panes.c ---- */

void draw_view(Viewer *viewer, Box area);
/* The pane under the pointer, or else the first. */
Box pointed_pane(const Viewer *viewer);
/* Where the pointer is in the view's texels, from the lower left. False if it is on none. */
bool pointed_texel(const Viewer *viewer, float *x, float *y);

/* ---- measure.c ---- */

/* Prints what the panels cost, and what that many reloads leave in memory. */
void measure(Viewer *viewer, uint32_t reloads);

#endif

/* A texture, a buffer or a failed expectation, read back and made fit to show. */
#ifndef REFRACT_VIEWER_VIEW_H
#define REFRACT_VIEWER_VIEW_H

#include "scene/playback.h"
#include "viewer/wishes.h"

enum { MOST_PANES = 3, TABLE_ROWS = 256 };

/* Both have the bottom row first. */
typedef struct Pane {
    char title[96];
    uint8_t *texels; /* in the view's format; null for a difference */
    uint8_t *shown;  /* RGBA8 */
} Pane;

typedef struct TableRow {
    char *text;
    bool differs;
} TableRow;

/* Panes, or else a table, or else nothing. All zeros is nothing. */
typedef struct SubjectView {
    bool is_picture, is_failure;
    Pane panes[MOST_PANES];
    uint32_t pane_count;
    uint32_t width, height;
    FormatId format;
    Rectangle checked; /* where the first pane's texels mean something */
    uint32_t level, levels, layer, layers;
    bool is_stretched;
    double black, white;

    char *heading;
    ARRAY(TableRow) rows; /* some of them, from the lens's first on */
    uint32_t row_count;
} SubjectView;

/* `sides` has a second playback if two settings are compared, and else null there. */
SubjectView view_take(const Scene *scene, Playback *const sides[MOST_SIDES], Lens lens,
                      Problem *problem);
void view_free(SubjectView *view);

/* ---- view_tables.c ---- */

void table_of_buffer(SubjectView *view, const Scene *scene, Playback *const sides[MOST_SIDES],
                     Lens lens, Problem *problem);
void table_of_failure(SubjectView *view, const Checks *checks, Lens lens);

#endif

/* What can be clicked, scrolled or typed in. Panels declare their controls as they draw, and the
 * pointer acts on those of the last frame. */
#ifndef REFRACT_VIEWER_CONTROLS_H
#define REFRACT_VIEWER_CONTROLS_H

#include "viewer/canvas.h"

typedef struct Viewer Viewer;
typedef void WidgetAction(Viewer *viewer, int amount);

typedef struct Widget {
    Box box;
    WidgetAction *act;
    int amount;    /* for a click; the wheel gives lines */
    bool is_wheel; /* it takes the wheel, and not clicks */
} Widget;

typedef struct Controls {
    ARRAY(Widget) list; /* later ones lie on top */
    float x, y;         /* of the pointer */
} Controls;

/* The topmost under the pointer, or null. */
const Widget *controls_find(const Controls *controls, bool is_wheel);
void add_wheel(Controls *controls, Box box, WidgetAction *act);
/* Lights the box if it is chosen or pointed at, so it comes before its text. */
void add_control(Controls *controls, Canvas *canvas, Widget control, bool is_chosen);
/* A label on a ground of its own, at the pen. */
void add_button(Controls *controls, Pen *pen, const char *label, bool is_on, WidgetAction *act,
                int amount);

typedef struct Field {
    char text[64];
} Field;

/* Takes a character, or KEY_BACKSPACE. */
void field_type(Field *field, uint32_t key);
/* Where it stands in that many bytes, in any letter case; or null. An empty one stands nowhere. */
const char *field_find(const Field *field, const char *text, size_t bytes);
/* Fills the rest of the pen's line. */
void add_field(Controls *controls, Pen *pen, const Field *field, const char *hint, bool has_focus,
               WidgetAction *act, int amount);

/* The rows of a list that are in view. */
typedef struct Scroll {
    int top;
    int shown; /* the row that was last brought into view, + 1 */
} Scroll;

/* Keeps `top` in range, brings row `focus` into view if it has changed, and draws a bar beside
 * `box`, which has room for `room` of the `count` rows. */
void scroll_fit(Scroll *scroll, Canvas *canvas, Box box, int room, int count, int focus);

#endif

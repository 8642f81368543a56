/* Boxes and lines of text, collected during a frame and drawn with one call. A line is one quad
 * whose fragments look their character up, so a screenful costs a few hundred triangles. */
#ifndef REFRACT_VIEWER_CANVAS_H
#define REFRACT_VIEWER_CANVAS_H

#include "viewer/font.h"

/* In pixels, from the upper left. */
typedef struct Box {
    int x, y, width, height;
} Box;

typedef enum Ink {
    INK_TEXT,
    INK_BRIGHT,
    INK_DIM,
    INK_GOOD,
    INK_BAD,
    INK_NOTICE,
    INK_ACCENT,
    INK_KEYWORD,
    INK_GROUND,
    INK_PANEL,
    INK_WELL,
    INK_SELECTION,
    INK_HOVER,
    INK_BUTTON,
    INK_MATCH,
    INK_ALARM,
    INK_COUNT
} Ink;

typedef struct Quad {
    Box box;
    uint32_t color;
    uint32_t first_letter; /* REFRACT_NONE for a plain box */
} Quad;

typedef struct Canvas {
    Font font;
    GLuint program, vertex_array, quad_buffer, letter_buffer, letter_texture;
    ARRAY(Quad) quads;
    ARRAY(uint32_t) letters; /* a cell of the font in ten bits, and above it the colour */
} Canvas;

bool canvas_open(Canvas *canvas, Problem *problem);
void canvas_close(Canvas *canvas);
/* The window, to the ground's ink. */
void canvas_clear(void);
void canvas_fill(Canvas *canvas, Box box, Ink ink);
/* Red is the lowest byte, and alpha the highest. */
void canvas_fill_color(Canvas *canvas, Box box, uint32_t color);
/* Draws `part` of what was collected on the bound framebuffer, which stands for the box `target`,
 * and leaves GL's default state. */
void canvas_draw(const Canvas *canvas, Box target, Box part);
void canvas_empty(Canvas *canvas);
/* Draws all of it, and empties the canvas. */
void canvas_flush(Canvas *canvas, Box window);

/* Writes lines down a box, and drops what does not fit. */
typedef struct Pen {
    Canvas *canvas;
    Box box; /* what is left of it, from the present line down */
    int column;
    bool wraps;
} Pen;

void pen_write(Pen *pen, Ink ink, const char *text, size_t bytes);
void pen_print(Pen *pen, Ink ink, const char *format, ...) FORMATS_LIKE_PRINTF(3, 4);
/* Takes `count` lines for something else. */
Box pen_take_lines(Pen *pen, int count);
/* That many cells from the pen on, which stays where it is. Empty if no line is left. */
Box pen_cells(const Pen *pen, int count);
int pen_columns(const Pen *pen);
int pen_lines_left(const Pen *pen);
int text_columns(const char *text);

static inline Box box_inset(Box box, int x, int y) {
    return (Box){box.x + x, box.y + y, box.width - 2 * x, box.height - 2 * y};
}

static inline bool box_holds(Box box, float x, float y) {
    return x >= (float)box.x && x < (float)(box.x + box.width) && y >= (float)box.y &&
           y < (float)(box.y + box.height);
}

#endif

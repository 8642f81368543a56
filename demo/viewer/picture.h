/* A pane's picture, and how it is placed in the window. */
#ifndef REFRACT_VIEWER_PICTURE_H
#define REFRACT_VIEWER_PICTURE_H

#include "viewer/canvas.h"

/* All zeros is none. */
typedef struct Picture {
    GLuint texture, framebuffer;
    int width, height;
} Picture;

/* `rgba` has its bottom row first. With null there is none. */
void picture_set(Picture *picture, const uint8_t *rgba, int width, int height);
void picture_clear(Picture *picture);

/* All zeros fits the picture to its area. */
typedef struct Zoom {
    float steps; /* two double the size */
    float x, y;  /* from the picture's middle to what is in the area's, in texels; y is down */
} Zoom;

/* Where the picture's upper left corner is, and how many pixels a texel covers. */
typedef struct Placement {
    float x, y, scale;
} Placement;

Placement picture_place(const Picture *picture, Box area, Zoom zoom);
/* Keeps the texel under the point where it is. */
Zoom picture_zoom(const Picture *picture, Box area, Zoom zoom, float steps, float x, float y);
Zoom picture_drag(const Picture *picture, Box area, Zoom zoom, float x, float y);
/* Onto framebuffer 0, which has that height. */
void picture_draw(const Picture *picture, Box area, Zoom zoom, int height);

#endif

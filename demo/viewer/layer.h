/* An opaque panel that is kept from frame to frame, and drawn again only in the bands where it has
 * changed. A software driver would spend more on the panels than on many a scene. */
#ifndef REFRACT_VIEWER_LAYER_H
#define REFRACT_VIEWER_LAYER_H

#include "viewer/canvas.h"

/* All zeros is an empty one. */
typedef struct Layer {
    Box box;
    GLuint texture, framebuffer;
    uint64_t *digests; /* of what each band shows */
} Layer;

/* In place of canvas_flush, for what lies in `box` and covers it. */
void layer_flush(Layer *layer, Canvas *canvas, Box box, int window_height);
void layer_clear(Layer *layer);

#endif

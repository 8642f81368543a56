/* One draw or dispatch as a scene file, which plays it again on any machine. */
#ifndef REFRACT_CAPTURE_H
#define REFRACT_CAPTURE_H

#include "device.h"

/* What the host is about to draw or dispatch. The rest is read from the context: the vertex array,
 * the draw framebuffer, fixed-function state, and what the bound objects hold. */
typedef struct refract_capture_info {
    uint32_t size;
    uint32_t flags; /* none yet */
    /* The pipeline as it was submitted; or null, and the cache entry that holds it. */
    const refract_pipeline_info *pipeline;
    refract_cache cache;
    refract_bytes key;
    /* As `bind` takes them. `values` may be null; it gives a draw its bases and its ID. */
    const refract_binding *bindings;
    const refract_draw_values *values;
    const char *notes; /* optional UTF-8 for the scene's first comment, such as the game's name */
    uint32_t binding_count;
    /* A draw. */
    uint32_t mode;       /* GL's, such as GL_TRIANGLES */
    uint32_t index_type; /* GL_UNSIGNED_BYTE, _SHORT or _INT; 0 for a draw with no indices */
    uint32_t first;      /* counts vertices, or indices into the element buffer */
    uint32_t count;
    uint32_t instances; /* 0 is 1 */
    /* A dispatch. */
    uint32_t groups[3];
    uint32_t reserved;
} refract_capture_info;

#endif

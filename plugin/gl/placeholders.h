/* The device's own buffers and textures: what stands in for a resource that the host leaves
 * unbound, and what backs the plugin's private ones. Each is made when it is first needed. */
#ifndef REFRACT_GL_PLACEHOLDERS_H
#define REFRACT_GL_PLACEHOLDERS_H

#include "gl/textures.h"
#include "request/draw_block.h"

enum {
    RESOURCE_KINDS = REFRACT_RESOURCE_SPILL + 1,
    TEXTURE_CONTENTS = 4, /* depth, and the three component types */
};

/* All zeros has none yet. */
typedef struct Placeholders {
    GLuint buffers[RESOURCE_KINDS];
    GLuint textures[TEXTURE_TARGETS][TEXTURE_CONTENTS];
    DrawBuffer draw_buffer; /* what the buffer of draw values holds */
} Placeholders;

refract_binding placeholder_for(const Gl *gl, Placeholders *placeholders,
                                const refract_resource *resource);
/* Uploads a part of the DrawBuffer, unless it is as it was. */
void placeholders_set_draw_buffer(const Gl *gl, Placeholders *placeholders, size_t offset,
                                  const void *part, size_t bytes);
void placeholders_delete(const Gl *gl, Placeholders *placeholders);

#endif

/* The device's own buffers and textures: what stands in for a resource that the host leaves
 * unbound, and what backs the plugin's private ones. Each is made when it is first needed. */
#ifndef REFRACT_GL_PLACEHOLDERS_H
#define REFRACT_GL_PLACEHOLDERS_H

#include "gl/driver.h"
#include "request/draw_block.h"

enum {
    RESOURCE_KINDS = REFRACT_RESOURCE_SPILL + 1,
    TEXTURE_TARGETS = REFRACT_TARGET_BUFFER + 3, /* and the two multisample ones */
    TEXTURE_CONTENTS = 4,                        /* depth, and the three component types */
};

/* All zeros has none yet. */
typedef struct Placeholders {
    GLuint buffers[RESOURCE_KINDS];
    GLuint textures[TEXTURE_TARGETS][TEXTURE_CONTENTS];
    DrawBlock draw_block; /* what the buffer of draw values holds */
} Placeholders;

refract_binding placeholder_for(const Gl *gl, Placeholders *placeholders,
                                const refract_resource *resource);
/* Uploads only what differs from the last. */
void placeholders_set_draw_block(const Gl *gl, Placeholders *placeholders, const DrawBlock *block);
void placeholders_delete(const Gl *gl, Placeholders *placeholders);

#endif

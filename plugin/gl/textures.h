/* What GL tells of a host's texture. Each question makes a threaded driver wait. */
#ifndef REFRACT_GL_TEXTURES_H
#define REFRACT_GL_TEXTURES_H

#include "gl/driver.h"

/* The values of refract_target, and then these. */
enum {
    TARGET_2D_MULTISAMPLE = REFRACT_TARGET_BUFFER + 1,
    TARGET_2D_ARRAY_MULTISAMPLE,
    TEXTURE_TARGETS
};

typedef struct GlTarget {
    GLenum name;
    GLenum binding; /* the query for a unit's texture */
} GlTarget;

extern const GlTarget gl_texture_targets[TEXTURE_TARGETS];

static inline uint32_t resource_target(const refract_resource *resource) {
    if (!(resource->flags & REFRACT_RESOURCE_MULTISAMPLE)) {
        return resource->target;
    }
    return resource->target == REFRACT_TARGET_2D ? TARGET_2D_MULTISAMPLE
                                                 : TARGET_2D_ARRAY_MULTISAMPLE;
}

GLint texture_parameter(const Gl *gl, GLuint texture, GLenum name);
GLint level_parameter(const Gl *gl, GLuint texture, GLint level, GLenum name);
/* Whether it is a texture, and of the target that the resource has. */
bool texture_fits(const Gl *gl, GLuint texture, const refract_resource *resource);
/* Whether it has all the levels that a filter with mipmaps needs. */
bool texture_has_mipmaps(const Gl *gl, GLuint texture, uint32_t target);

#endif

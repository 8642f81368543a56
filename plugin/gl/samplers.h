/* GL reads nothing from a texture that its sampler's filters do not suit, not even a size. These
 * samplers take the place of the host's where that could happen. */
#ifndef REFRACT_GL_SAMPLERS_H
#define REFRACT_GL_SAMPLERS_H

#include "gl/driver.h"

/* Each object is made when it is first needed. */
typedef struct Samplers {
    uint32_t offered; /* a bit for each optional parameter that the driver has */
    float greatest_bias;
    GLuint unfiltered[2]; /* without mipmaps, and with */
    GLuint copies[REFRACT_STAGE_COUNT][REFRACT_MAX_TEXTURES];
} Samplers;

void samplers_load(const Gl *gl, Samplers *samplers);
void samplers_delete(const Gl *gl, Samplers *samplers);

/* A parameter of the binding's sampler, or without one of its texture; 0 if the driver lacks it. */
float sampler_parameter(const Gl *gl, const Samplers *samplers, refract_binding binding,
                        GLenum name);

/* A minification filter's two halves. */
static inline bool filter_is_linear(GLenum filter) {
    return filter == GL_LINEAR || filter == GL_LINEAR_MIPMAP_NEAREST ||
           filter == GL_LINEAR_MIPMAP_LINEAR;
}

static inline bool filter_has_mipmaps(GLenum filter) {
    return filter != GL_NEAREST && filter != GL_LINEAR;
}

/* Reads single texels, and does not compare them. */
GLuint sampler_unfiltered(const Gl *gl, Samplers *samplers, bool has_mipmaps);
/* One that samples as the binding's does, as far as its texture allows, and that lets the shader
 * read all that the resource's flags name. */
GLuint sampler_suited(const Gl *gl, Samplers *samplers, const refract_resource *resource,
                      refract_binding binding);

#endif

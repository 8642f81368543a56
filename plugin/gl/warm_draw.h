/* The warm-up draw makes a driver do now what it would put off until a program's first draw. */
#ifndef REFRACT_GL_WARM_DRAW_H
#define REFRACT_GL_WARM_DRAW_H

#include "gl/programs.h"

/* The objects that one context needs for it. All zeros has none yet. */
typedef struct WarmDraw {
    GLuint vertex_array, framebuffer, commands;
    GLuint attachments[2];
    GLuint vertex_program; /* for a fragment shader on its own */
} WarmDraw;

/* Leaves GL's state as it was, and runs no invocation. */
void warm_draw_run(const Gl *gl, WarmDraw *objects, const Programs *programs);
void warm_draw_delete(const Gl *gl, WarmDraw *objects);

#endif

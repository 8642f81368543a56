/* Makes a driver do now what it would put off until a program's first draw. */
#ifndef REFRACT_GL_REHEARSAL_H
#define REFRACT_GL_REHEARSAL_H

#include "gl/programs.h"

/* The objects that one context rehearses with. All zeros has none yet. */
typedef struct Rehearsal {
    GLuint vertex_array, framebuffer, commands;
    GLuint attachments[2];
} Rehearsal;

/* Leaves GL's state as it was, and runs no invocation. */
void rehearse(const Gl *gl, Rehearsal *rehearsal, const Programs *programs);
void rehearsal_delete(const Gl *gl, Rehearsal *rehearsal);

#endif

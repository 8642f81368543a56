/* The bindings that any draw of the plugin's own must borrow from the host. */
#ifndef REFRACT_GL_DRAW_STATE_H
#define REFRACT_GL_DRAW_STATE_H

#include "gl/driver.h"

typedef struct DrawState {
    GLuint program, pipeline, vertex_array, framebuffer;
} DrawState;

/* False if GL would not let them be changed and then put back: while transform feedback is active,
 * or the current program is one that has since been deleted or has failed to link. */
bool draw_state_save(const Gl *gl, DrawState *state);
void draw_state_apply(const Gl *gl, const DrawState *state);

#endif

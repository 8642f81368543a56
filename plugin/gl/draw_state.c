#include "gl/draw_state.h"

bool draw_state_save(const Gl *gl, DrawState *state) {
    *state = (DrawState){
        .program = (GLuint)driver_integer(gl, GL_CURRENT_PROGRAM),
        .pipeline = (GLuint)driver_integer(gl, GL_PROGRAM_PIPELINE_BINDING),
        .vertex_array = (GLuint)driver_integer(gl, GL_VERTEX_ARRAY_BINDING),
        .framebuffer = (GLuint)driver_integer(gl, GL_DRAW_FRAMEBUFFER_BINDING),
    };
    /* Mesa still names a pipeline that was deleted while a program was current. */
    state->pipeline = gl->IsProgramPipeline(state->pipeline) ? state->pipeline : 0;
    GLint deleted = GL_FALSE;
    GLint linked = GL_TRUE;
    if (state->program) {
        gl->GetProgramiv(state->program, GL_DELETE_STATUS, &deleted);
        gl->GetProgramiv(state->program, GL_LINK_STATUS, &linked);
    }
    const bool capturing = driver_integer(gl, GL_TRANSFORM_FEEDBACK_ACTIVE) &&
                           !driver_integer(gl, GL_TRANSFORM_FEEDBACK_PAUSED);
    return linked && !deleted && !capturing;
}

void draw_state_apply(const Gl *gl, const DrawState *state) {
    /* In this order, as Mesa unbinds no pipeline while a program is current. */
    gl->UseProgram(0);
    gl->BindProgramPipeline(state->pipeline);
    gl->UseProgram(state->program);
    gl->BindVertexArray(state->vertex_array);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, state->framebuffer);
}

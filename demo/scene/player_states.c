/* The commands of states.inc. */
#include "scene/player_parts.h"

static const GLenum gl_words[] = {
#define WORD(vocabulary, word, gl) GL_##gl,
#include "scene_format/states.inc"
};

void state_set(const State *state) {
    GLenum word[STATE_ARGUMENTS];
    GLfloat real[STATE_ARGUMENTS];
    for (size_t index = 0; index < STATE_ARGUMENTS; index++) {
        word[index] = gl_words[state->words[index]];
        real[index] = (GLfloat)state->numbers[index];
    }
    const double *number = state->numbers;
    switch (state->name) {
    case STATE_blend_function:
        glEnable(GL_BLEND);
        glBlendFuncSeparate(word[0], word[1], word[2], word[3]);
        break;
    case STATE_blend_equation: glBlendEquationSeparate(word[0], word[1]); break;
    case STATE_blend_color: glBlendColor(real[0], real[1], real[2], real[3]); break;
    case STATE_color_write:
        glColorMask(word[0] != 0, word[1] != 0, word[2] != 0, word[3] != 0);
        break;
    case STATE_depth_write: glDepthMask(word[0] != 0); break;
    case STATE_depth_range: glDepthRange(number[0], number[1]); break;
    case STATE_polygon_offset: glPolygonOffset(real[0], real[1]); break;
    case STATE_cull: glCullFace(word[0]); break;
    case STATE_front_face: glFrontFace(word[0]); break;
    case STATE_provoking_vertex: glProvokingVertex(word[0]); break;
    case STATE_clip_control: glClipControl(word[0], word[1]); break;
    case STATE_scissor:
        glScissor((GLint)number[0], (GLint)number[1], (GLsizei)number[2], (GLsizei)number[3]);
        break;
    }
}

void states_reset(void) {
    glBlendEquation(GL_FUNC_ADD);
    glBlendColor(0, 0, 0, 0);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_TRUE);
    glDepthRange(0, 1);
    glPolygonOffset(0, 0);
    glCullFace(GL_BACK);
    glFrontFace(GL_CCW);
    glProvokingVertex(GL_LAST_VERTEX_CONVENTION);
    glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    glScissor(0, 0, UINT16_MAX, UINT16_MAX);
}

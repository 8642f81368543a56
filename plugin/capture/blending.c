/* Blending and write masks. A scene has one setting for all colour targets. */
#include "capture/parts.h"

/* No padding. */
typedef struct Blending {
    GLint mask[4];
    GLint enabled;
    GLint factors[4], equations[2];
} Blending;

static Blending read_blending(const Gl *gl, uint32_t target) {
    static const GLenum factors[] = {GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA,
                                     GL_BLEND_DST_ALPHA};
    Blending blending = {.enabled = gl->IsEnabledi(GL_BLEND, target)};
    gl->GetIntegeri_v(GL_COLOR_WRITEMASK, target, blending.mask);
    if (blending.enabled) {
        for (size_t index = 0; index < COUNT_OF(factors); index++) {
            gl->GetIntegeri_v(factors[index], target, &blending.factors[index]);
        }
        gl->GetIntegeri_v(GL_BLEND_EQUATION_RGB, target, &blending.equations[0]);
        gl->GetIntegeri_v(GL_BLEND_EQUATION_ALPHA, target, &blending.equations[1]);
    }
    return blending;
}

void write_blending(Capture *capture) {
    if (!capture->colors) {
        return;
    }
    const uint32_t first = (uint32_t)__builtin_ctz(capture->colors);
    const Blending blending = read_blending(capture->gl, first);
    for (uint32_t target = first + 1; capture->colors >> target; target++) {
        const Blending other = read_blending(capture->gl, target);
        if (capture->colors >> target & 1 && memcmp(&other, &blending, sizeof other) != 0) {
            write_omission(capture, "colour target %u's own blending and mask", target);
        }
    }
    const GLint *mask = blending.mask;
    if (!mask[0] || !mask[1] || !mask[2] || !mask[3]) {
        write_state(capture, STATE_color_write, mask);
    }
    if (blending.enabled) {
        float color[4];
        capture->gl->GetFloatv(GL_BLEND_COLOR, color);
        write_state(capture, STATE_blend_function, blending.factors);
        write_state(capture, STATE_blend_equation, blending.equations);
        write_reals(capture, "blend_color", color, COUNT_OF(color));
    }
}

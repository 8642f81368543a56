/* Blending and write masks. A scene has one setting for all colour targets. */
#include "capture/parts.h"

/* No padding. */
typedef struct Blending {
    GLint mask[4];
    GLint enabled;
    GLint factors[4], equations[2];
} Blending;

static const Word words[] = {
    {GL_ZERO, "zero"},
    {GL_ONE, "one"},
    {GL_SRC_COLOR, "src_color"},
    {GL_ONE_MINUS_SRC_COLOR, "one_minus_src_color"},
    {GL_SRC_ALPHA, "src_alpha"},
    {GL_ONE_MINUS_SRC_ALPHA, "one_minus_src_alpha"},
    {GL_DST_COLOR, "dst_color"},
    {GL_ONE_MINUS_DST_COLOR, "one_minus_dst_color"},
    {GL_DST_ALPHA, "dst_alpha"},
    {GL_ONE_MINUS_DST_ALPHA, "one_minus_dst_alpha"},
    {GL_CONSTANT_COLOR, "constant_color"},
    {GL_ONE_MINUS_CONSTANT_COLOR, "one_minus_constant_color"},
    {GL_CONSTANT_ALPHA, "constant_alpha"},
    {GL_ONE_MINUS_CONSTANT_ALPHA, "one_minus_constant_alpha"},
    {GL_SRC_ALPHA_SATURATE, "src_alpha_saturate"},
    {GL_FUNC_ADD, "add"},
    {GL_FUNC_SUBTRACT, "subtract"},
    {GL_FUNC_REVERSE_SUBTRACT, "reverse_subtract"},
    {GL_MIN, "min"},
    {GL_MAX, "max"},
};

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

static void write_words(Capture *capture, const char *command, const GLint *values, size_t count) {
    for (size_t index = 0; index < count; index++) {
        if (!WORD_FOR(words, values[index])) {
            write_omission(capture, "%s, which uses GL's 0x%x", command, (unsigned)values[index]);
            return;
        }
    }
    text_add(capture->text, command);
    for (size_t index = 0; index < count; index++) {
        text_format(capture->text, " %s", WORD_FOR(words, values[index]));
    }
    text_add_char(capture->text, '\n');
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
        text_format(capture->text, "color_write %s %s %s %s\n", mask[0] ? "on" : "off",
                    mask[1] ? "on" : "off", mask[2] ? "on" : "off", mask[3] ? "on" : "off");
    }
    if (blending.enabled) {
        float color[4];
        capture->gl->GetFloatv(GL_BLEND_COLOR, color);
        write_words(capture, "blend_function", blending.factors, COUNT_OF(blending.factors));
        write_words(capture, "blend_equation", blending.equations, COUNT_OF(blending.equations));
        write_reals(capture, "blend_color", color, COUNT_OF(color));
    }
}

/* Which of a scene's formats stands for one of GL's. */
#include "capture/parts.h"

#include "base/real.h"
#include "ir/format.h"

static const struct {
    GLenum internal[3]; /* of 1, 2 and 4 channels */
    GLenum type;
    uint32_t channel_bytes;
} families[] = {
    {{GL_R8, GL_RG8, GL_RGBA8}, GL_UNSIGNED_BYTE, 1},
    {{GL_R16, GL_RG16, GL_RGBA16}, GL_UNSIGNED_SHORT, 2},
    {{GL_R8_SNORM, GL_RG8_SNORM, GL_RGBA8_SNORM}, GL_BYTE, 1},
    {{GL_R16_SNORM, GL_RG16_SNORM, GL_RGBA16_SNORM}, GL_SHORT, 2},
    {{GL_R16F, GL_RG16F, GL_RGBA16F}, GL_HALF_FLOAT, 2},
    {{GL_R32F, GL_RG32F, GL_RGBA32F}, GL_FLOAT, 4},
    {{GL_R8UI, GL_RG8UI, GL_RGBA8UI}, GL_UNSIGNED_BYTE, 1},
    {{GL_R16UI, GL_RG16UI, GL_RGBA16UI}, GL_UNSIGNED_SHORT, 2},
    {{GL_R32UI, GL_RG32UI, GL_RGBA32UI}, GL_UNSIGNED_INT, 4},
    {{GL_R8I, GL_RG8I, GL_RGBA8I}, GL_BYTE, 1},
    {{GL_R16I, GL_RG16I, GL_RGBA16I}, GL_SHORT, 2},
    {{GL_R32I, GL_RG32I, GL_RGBA32I}, GL_INT, 4},
};

static const struct {
    GLenum internal;
    TexelFormat format;
} others[] = {
    {GL_SRGB8_ALPHA8, {"srgb8_alpha8", GL_RGBA, GL_UNSIGNED_BYTE, 4}},
    {GL_DEPTH_COMPONENT32F, {"depth32f", GL_DEPTH_COMPONENT, GL_FLOAT, 4}},
    {GL_RGB10_A2, {"rgb10_a2", GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV, 4}},
    {GL_RGB10_A2UI, {"rgb10_a2ui", GL_RGBA_INTEGER, GL_UNSIGNED_INT_2_10_10_10_REV, 4}},
    {GL_R11F_G11F_B10F, {"r11f_g11f_b10f", GL_RGB, GL_UNSIGNED_INT_10F_11F_11F_REV, 4}},
};

bool format_exact(GLenum internal, TexelFormat *format) {
    static const GLenum layouts[2][3] = {{GL_RED, GL_RG, GL_RGBA},
                                         {GL_RED_INTEGER, GL_RG_INTEGER, GL_RGBA_INTEGER}};
    for (size_t row = 0; row < COUNT_OF(others); row++) {
        if (others[row].internal == internal) {
            *format = others[row].format;
            return true;
        }
    }
    for (size_t row = 0; row < COUNT_OF(families); row++) {
        for (uint32_t column = 0; column < 3; column++) {
            if (families[row].internal[column] == internal) {
                const ImageFormat *image = image_format(internal);
                *format = (TexelFormat){image->name,
                                        layouts[image->number != REFRACT_NUMBER_FLOAT][column],
                                        families[row].type, families[row].channel_bytes << column};
                return true;
            }
        }
    }
    return false;
}

static GLenum wider_format(const Gl *gl, GLuint texture, GLint level) {
    if (level_parameter(gl, texture, level, GL_TEXTURE_DEPTH_SIZE)) {
        return GL_DEPTH_COMPONENT32F;
    }
    const GLint internal = level_parameter(gl, texture, level, GL_TEXTURE_INTERNAL_FORMAT);
    GLint encoding = GL_LINEAR;
    gl->GetInternalformativ(GL_TEXTURE_2D, (GLenum)internal, GL_COLOR_ENCODING, 1, &encoding);
    if (encoding == GL_SRGB) {
        return GL_SRGB8_ALPHA8;
    }
    /* Bytes hold other depths, such as 5 bits, only roughly; but compressed textures are large. */
    const bool fits_bytes = level_parameter(gl, texture, level, GL_TEXTURE_RED_SIZE) == 8 ||
                            level_parameter(gl, texture, level, GL_TEXTURE_COMPRESSED);
    switch (level_parameter(gl, texture, level, GL_TEXTURE_RED_TYPE)) {
    case GL_UNSIGNED_INT: return GL_RGBA32UI;
    case GL_INT: return GL_RGBA32I;
    case GL_UNSIGNED_NORMALIZED: return fits_bytes ? GL_RGBA8 : GL_RGBA32F;
    default: return GL_RGBA32F;
    }
}

TexelFormat format_widened(const Gl *gl, GLuint texture, GLint level) {
    TexelFormat format = {0};
    format_exact(wider_format(gl, texture, level), &format);
    return format;
}

void format_swizzle(TexelFormat format, const GLint swizzle[4], uint8_t *texels, size_t bytes) {
    enum { ZERO = 4, ONE, SOURCES };
    const size_t width = format.bytes / 4;
    const uint32_t one = format.type == GL_FLOAT ? bits_of_float(1) : width == 1 ? UINT8_MAX : 1;
    uint8_t sources[SOURCES * sizeof one] = {0};
    memcpy(sources + ONE * width, &one, width);
    for (uint8_t *texel = texels; texel < texels + bytes; texel += format.bytes) {
        memcpy(sources, texel, format.bytes);
        for (size_t channel = 0; channel < 4; channel++) {
            const GLint name = swizzle[channel];
            const GLint source = name == GL_ZERO ? ZERO : name == GL_ONE ? ONE : name - GL_RED;
            memcpy(texel + channel * width, sources + (size_t)source * width, width);
        }
    }
}

/* Which of a scene's formats stands for one of GL's. */
#include "capture/parts.h"

#include "base/real.h"

bool format_exact(GLenum internal, TexelFormat *format) {
    static const struct {
        GLenum internal;
        TexelFormat format;
    } formats[] = {
#define FORMAT(name, internal, layout, type, channels, bytes, encoding) \
    {GL_##internal, {#name, GL_##layout, GL_##type, bytes}},
#include "scene_format/formats.inc"
#undef FORMAT
    };
    for (size_t row = 0; row < COUNT_OF(formats); row++) {
        if (formats[row].internal == internal) {
            *format = formats[row].format;
            return true;
        }
    }
    return false;
}

/* The compatibility profile's. */
enum {
    LUMINANCE = 0x1909,
    LUMINANCE_ALPHA = 0x190a,
    INTENSITY = 0x8049,
    ALPHA8 = 0x803c,
    LUMINANCE8 = 0x8040,
    LUMINANCE8_ALPHA8 = 0x8045,
    INTENSITY8 = 0x804b,
};

/* Unsized formats of signed components, which only some drivers render to. */
enum { RED_SNORM = 0x8f90, RG_SNORM, RGB_SNORM, RGBA_SNORM };

GLenum format_sized(GLenum internal, GLint bits) {
    /* A row with 0 bits is for all that the rows before it leave. */
    static const struct {
        GLenum unsized;
        GLint bits;
        GLenum sized;
    } formats[] = {
        {GL_RED, 16, GL_R16},
        {GL_RED, 0, GL_R8},
        {GL_RG, 16, GL_RG16},
        {GL_RG, 0, GL_RG8},
        {GL_RGB, 5, GL_RGB565},
        {GL_RGB, 10, GL_RGB10},
        {GL_RGB, 16, GL_RGB16},
        {GL_RGB, 0, GL_RGB8},
        {GL_RGBA, 4, GL_RGBA4},
        {GL_RGBA, 5, GL_RGB5_A1},
        {GL_RGBA, 10, GL_RGB10_A2},
        {GL_RGBA, 16, GL_RGBA16},
        {GL_RGBA, 0, GL_RGBA8},
        {GL_SRGB, 0, GL_SRGB8},
        {GL_SRGB_ALPHA, 0, GL_SRGB8_ALPHA8},
        {RED_SNORM, 0, GL_R8_SNORM},
        {RG_SNORM, 0, GL_RG8_SNORM},
        {RGB_SNORM, 0, GL_RGB8_SNORM},
        {RGBA_SNORM, 0, GL_RGBA8_SNORM},
        {GL_ALPHA, 0, ALPHA8},
        {LUMINANCE, 0, LUMINANCE8},
        {LUMINANCE_ALPHA, 0, LUMINANCE8_ALPHA8},
        {INTENSITY, 0, INTENSITY8},
        {GL_DEPTH_COMPONENT, 16, GL_DEPTH_COMPONENT16},
        {GL_DEPTH_COMPONENT, 32, GL_DEPTH_COMPONENT32},
        {GL_DEPTH_COMPONENT, 0, GL_DEPTH_COMPONENT24},
        {GL_DEPTH_STENCIL, 32, GL_DEPTH32F_STENCIL8},
        {GL_DEPTH_STENCIL, 0, GL_DEPTH24_STENCIL8},
    };
    for (size_t row = 0; row < COUNT_OF(formats); row++) {
        if (formats[row].unsized == internal && (formats[row].bits == bits || !formats[row].bits)) {
            return formats[row].sized;
        }
    }
    return internal;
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

#include "scene/values.h"

#include "scene_format/words.h"

#include <glad/gl.h>
#include <math.h>
#include <string.h>

const Scalar scene_scalars[SCALAR_COUNT] = {
#define SCALAR(type, word, gl, bytes, encoding) [type] = {word, bytes, encoding},
    SCENE_VERTEX_SCALARS(SCALAR) // and those that only data can have:
#undef SCALAR
        [SCALAR_U64] = {"u64", 8, ENCODING_UINT},
    [SCALAR_I64] = {"i64", 8, ENCODING_SINT},
    [SCALAR_F64] = {"f64", 8, ENCODING_FLOAT},
    [SCALAR_HEX] = {"hex", 1, ENCODING_UINT},
};

const Format scene_formats[FORMAT_COUNT] = {
#define FORMAT(name, internal, layout, type, channels, bytes, encoding) \
    {#name, channels, bytes, ENCODING_##encoding, GL_##internal},
#include "scene_format/formats.inc"
#undef FORMAT
};

uint64_t scalar_bits(const uint8_t *bytes, size_t width) {
    uint64_t bits = 0;
    memcpy(&bits, bytes, width);
    return bits;
}

static double half_value(uint64_t bits) {
    const int exponent = (int)(bits >> 10 & 31);
    const double fraction = (double)(bits & 1023);
    const double magnitude = exponent == 31  ? (fraction != 0 ? NAN : INFINITY)
                             : exponent == 0 ? ldexp(fraction, -24)
                                             : ldexp(fraction + 1024, exponent - 25);
    return bits >> 15 ? -magnitude : magnitude;
}

static double float_value(uint64_t bits, size_t width) {
    const union {
        uint64_t bits;
        float single;
        double wide;
    } number = {bits};
    return width == 2 ? half_value(bits) : width == 4 ? number.single : number.wide;
}

double scalar_value(const uint8_t *bytes, size_t width, ValueEncoding encoding) {
    const uint64_t bits = scalar_bits(bytes, width);
    const uint64_t sign = UINT64_C(1) << (width * 8 - 1);
    const double as_signed = (double)(int64_t)((bits ^ sign) - sign);
    switch (encoding) {
    case ENCODING_SINT: return as_signed;
    case ENCODING_FLOAT:
    case ENCODING_DEPTH: return float_value(bits, width);
    case ENCODING_UNORM: return (double)bits / (double)(sign * 2 - 1);
    case ENCODING_SNORM: return fmax(as_signed / (double)(sign - 1), -1);
    default: return (double)bits;
    }
}

bool format_is_color(FormatId format) {
    const ValueEncoding encoding = scene_formats[format].encoding;
    return encoding == ENCODING_FLOAT || encoding == ENCODING_UNORM || encoding == ENCODING_SNORM;
}

void format_to_rgba8(FormatId format, const uint8_t *texel, uint8_t rgba[4]) {
    const Format *layout = &scene_formats[format];
    const size_t width = layout->bytes / layout->channels;
    for (size_t channel = 0; channel < 4; channel++) {
        const double value = channel < layout->channels
                                 ? scalar_value(texel + channel * width, width, layout->encoding)
                                 : channel == 3;
        rgba[channel] = (uint8_t)lrint(fmin(fmax(value, 0), 1) * 255);
    }
}

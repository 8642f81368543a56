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

bool data_holds(Data data, bool floats, size_t width) {
    for (size_t index = 0; index < data.element_count; index++) {
        const Scalar *scalar = &scene_scalars[data.elements[index].type];
        if (data.elements[index].type != SCALAR_HEX &&
            (scalar->bytes != width || (scalar->encoding == ENCODING_FLOAT) != floats)) {
            return false;
        }
    }
    return true;
}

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

/* A float of 10 or 11 bits is a half with no sign and a shorter fraction. */
static double packed_value(FormatId format, uint64_t bits, size_t channel) {
    if (format == FORMAT_R11F_G11F_B10F) {
        bits = bits >> 11 * channel & 0x7ff;
        return half_value(bits << (channel < 2 ? 4 : 5));
    }
    const double value = (double)(bits >> 10 * channel & 0x3ff);
    return scene_formats[format].encoding == ENCODING_PACKED_UINT
               ? value
               : value / (channel < 3 ? 1023 : 3);
}

void format_to_values(FormatId format, const uint8_t *texel, double values[4]) {
    const Format *layout = &scene_formats[format];
    const size_t width = layout->bytes / layout->channels;
    for (size_t channel = 0; channel < 4; channel++) {
        values[channel] = channel >= layout->channels ? channel == 3
                          : layout->encoding >= ENCODING_PACKED
                              ? packed_value(format, scalar_bits(texel, layout->bytes), channel)
                              : scalar_value(texel + channel * width, width, layout->encoding);
    }
}

void format_to_rgba8(FormatId format, const uint8_t *texel, uint8_t rgba[4]) {
    double values[4];
    format_to_values(format, texel, values);
    for (size_t channel = 0; channel < 4; channel++) {
        rgba[channel] = (uint8_t)lrint(fmin(fmax(values[channel], 0), 1) * 255);
    }
}

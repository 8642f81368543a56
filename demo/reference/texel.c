#include "reference/texel.h"

#include "reference/ieee.h"

#include <math.h>

uint32_t target_axes(uint32_t target) {
    switch (target) {
    case REFRACT_TARGET_1D:
    case REFRACT_TARGET_1D_ARRAY:
    case REFRACT_TARGET_BUFFER: return 1;
    case REFRACT_TARGET_3D: return 3;
    default: return 2;
    }
}

bool target_is_cube(uint32_t target) {
    return target == REFRACT_TARGET_CUBE || target == REFRACT_TARGET_CUBE_ARRAY;
}

int64_t texture_size(const Texture *texture, uint32_t level, uint32_t axis) {
    const Extent extent = texture_extent(texture->layout, level);
    return (uint32_t[]){extent.width, extent.height, extent.depth}[axis];
}

Bytes texture_texel(const Texture *texture, uint64_t level, const int64_t position[3]) {
    if (level >= texture->layout->levels) {
        return (Bytes){0};
    }
    int64_t index = 0;
    for (uint32_t axis = 3; axis-- > 0;) {
        const int64_t size = texture_size(texture, (uint32_t)level, axis);
        if (position[axis] < 0 || position[axis] >= size) {
            return (Bytes){0};
        }
        index = index * size + position[axis];
    }
    const uint64_t bytes = scene_formats[texture->layout->format].bytes;
    return bytes_part(texture->levels[level], (uint64_t)index * bytes, bytes);
}

typedef struct Channel {
    ValueEncoding encoding; /* never packed, nor a depth */
    uint32_t width;
    Bytes bytes;    /* that hold it */
    uint32_t shift; /* within them */
    bool is_srgb;
} Channel;

static Channel channel_of(Bytes texel, FormatId id, uint32_t index) {
    const Format *format = &scene_formats[id];
    if (id == FORMAT_R11F_G11F_B10F) {
        return (Channel){ENCODING_FLOAT, index < 2 ? 11 : 10, texel, 11 * index, false};
    }
    if (format->encoding == ENCODING_PACKED || format->encoding == ENCODING_PACKED_UINT) {
        return (Channel){format->encoding == ENCODING_PACKED ? ENCODING_UNORM : ENCODING_UINT,
                         index < 3 ? 10 : 2, texel, 10 * index, false};
    }
    const uint32_t bytes = (uint32_t)format->bytes / format->channels;
    return (Channel){format->encoding == ENCODING_DEPTH ? ENCODING_FLOAT : format->encoding,
                     8 * bytes, bytes_part(texel, (uint64_t)index * bytes, bytes), 0,
                     id == FORMAT_SRGB8_ALPHA8 && index < 3};
}

/* Floats of 10 and 11 bits are halves with no sign and a shorter fraction. */
static uint32_t half_shift(Channel channel) {
    return channel.width < 16 ? 15 - channel.width : 0;
}

static bool may_change(uint64_t bits, uint32_t width) {
    return ieee_is_nan(bits, width) || ieee_is_denormal(bits, width);
}

static double normalised_scale(Channel channel) {
    return (double)low_bits(channel.width - (channel.encoding == ENCODING_SNORM));
}

static ScalarValue decode(Channel channel, uint64_t bits) {
    const int64_t extended = sign_extend(bits, channel.width);
    switch (channel.encoding) {
    case ENCODING_UINT: return certain(bits);
    case ENCODING_SINT: return certain((uint32_t)extended);
    case ENCODING_FLOAT: {
        const uint32_t width = channel.width == 32 ? 32 : 16;
        bits <<= half_shift(channel);
        return open_if(may_change(bits, width),
                       certain(width == 32 ? bits : ieee_convert(bits, 16, 32, ROUND_NEAREST)), 32);
    }
    default: break;
    }
    const double steps = channel.encoding == ENCODING_SNORM ? (double)extended : (double)bits;
    double number = fmax(steps / normalised_scale(channel), -1);
    if (channel.is_srgb) {
        number = number <= 0.04045 ? number / 12.92 : pow((number + 0.055) / 1.055, 2.4);
    }
    return open_if(number != floor(number), certain(ieee_from_double(number, 32)), 32);
}

/* Open where GL lets a driver round or clamp in its own way. */
static ScalarValue encode(Channel channel, uint64_t bits) {
    double number = ieee_to_double(bits, 32);
    uint64_t encoded = 0;
    if (channel.encoding == ENCODING_FLOAT && channel.width == 32) {
        encoded = bits;
    } else if (channel.encoding == ENCODING_FLOAT) {
        const bool is_clamped = channel.width < 16 && number < 0;
        encoded = is_clamped ? 0 : ieee_from_double(number, 16) >> half_shift(channel);
    } else if (channel.encoding == ENCODING_UINT) {
        encoded = bits < low_bits(channel.width) ? bits : low_bits(channel.width);
    } else if (channel.encoding == ENCODING_SINT) {
        const double most = (double)low_bits(channel.width - 1);
        encoded = (uint64_t)llround(fmin(fmax((double)sign_extend(bits, 32), -most - 1), most));
    } else if (!isnan(number)) {
        number = fmin(fmax(number, channel.encoding == ENCODING_SNORM ? -1 : 0), 1);
        encoded = (uint64_t)llrint(number * normalised_scale(channel));
    }
    encoded &= low_bits(channel.width);
    const ScalarValue back = decode(channel, encoded);
    return open_if(back.open || back.bits != bits, certain(encoded), channel.width);
}

VectorValue texel_read(Bytes texel, FormatId format) {
    VectorValue value = {0};
    for (uint32_t i = 0; texel.count && i < scene_formats[format].channels; i++) {
        const Channel channel = channel_of(texel, format, i);
        const ScalarValue stored = bytes_read(channel.bytes);
        const uint64_t mask = low_bits(channel.width);
        const bool is_integer =
            channel.encoding == ENCODING_UINT || channel.encoding == ENCODING_SINT;
        value.at[3] = certain(is_integer ? 1 : ieee_one(32)); /* unless it has an alpha */
        value.at[i] = open_if(stored.open >> channel.shift & mask,
                              decode(channel, stored.bits >> channel.shift & mask), 32);
    }
    return value;
}

void texel_write(Bytes texel, FormatId format, VectorValue value) {
    for (uint32_t i = 0; i < scene_formats[format].channels; i++) {
        const Channel channel = channel_of(texel, format, i);
        const ScalarValue encoded =
            open_if(value.at[i].open, encode(channel, value.at[i].bits), channel.width);
        const ScalarValue old = bytes_read(channel.bytes);
        const uint64_t others = ~(low_bits(channel.width) << channel.shift);
        bytes_write(channel.bytes,
                    (ScalarValue){(old.bits & others) | encoded.bits << channel.shift,
                                  (old.open & others) | encoded.open << channel.shift});
    }
}

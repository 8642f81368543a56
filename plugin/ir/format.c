#include "ir/format.h"

#include <refract/ir.h>

#define FORMAT(name, gl, number, encoding, red, green, blue, alpha)         \
    {                                                                       \
#name, gl, REFRACT_NUMBER_##number, {                               \
            ((red) + (green) + (blue) + (alpha)) / 8, CHANNEL_##encoding, { \
                red, green, blue, alpha                                     \
            }                                                               \
        }                                                                   \
    }

const ImageFormat image_formats[IMAGE_FORMAT_COUNT] = {
    FORMAT(rgba32f, 0x8814, FLOAT, FLOAT, 32, 32, 32, 32),
    FORMAT(rgba16f, 0x881a, FLOAT, FLOAT, 16, 16, 16, 16),
    FORMAT(r32f, 0x822e, FLOAT, FLOAT, 32, 0, 0, 0),
    FORMAT(rgba8, 0x8058, FLOAT, UNORM, 8, 8, 8, 8),
    FORMAT(rgba8_snorm, 0x8f97, FLOAT, SNORM, 8, 8, 8, 8),
    FORMAT(rg32f, 0x8230, FLOAT, FLOAT, 32, 32, 0, 0),
    FORMAT(rg16f, 0x822f, FLOAT, FLOAT, 16, 16, 0, 0),
    FORMAT(r11f_g11f_b10f, 0x8c3a, FLOAT, FLOAT, 11, 11, 10, 0),
    FORMAT(r16f, 0x822d, FLOAT, FLOAT, 16, 0, 0, 0),
    FORMAT(rgba16, 0x805b, FLOAT, UNORM, 16, 16, 16, 16),
    FORMAT(rgb10_a2, 0x8059, FLOAT, UNORM, 10, 10, 10, 2),
    FORMAT(rg16, 0x822c, FLOAT, UNORM, 16, 16, 0, 0),
    FORMAT(rg8, 0x822b, FLOAT, UNORM, 8, 8, 0, 0),
    FORMAT(r16, 0x822a, FLOAT, UNORM, 16, 0, 0, 0),
    FORMAT(r8, 0x8229, FLOAT, UNORM, 8, 0, 0, 0),
    FORMAT(rgba16_snorm, 0x8f9b, FLOAT, SNORM, 16, 16, 16, 16),
    FORMAT(rg16_snorm, 0x8f99, FLOAT, SNORM, 16, 16, 0, 0),
    FORMAT(rg8_snorm, 0x8f95, FLOAT, SNORM, 8, 8, 0, 0),
    FORMAT(r16_snorm, 0x8f98, FLOAT, SNORM, 16, 0, 0, 0),
    FORMAT(r8_snorm, 0x8f94, FLOAT, SNORM, 8, 0, 0, 0),
    FORMAT(rgba32i, 0x8d82, SINT, SINT, 32, 32, 32, 32),
    FORMAT(rgba16i, 0x8d88, SINT, SINT, 16, 16, 16, 16),
    FORMAT(rgba8i, 0x8d8e, SINT, SINT, 8, 8, 8, 8),
    FORMAT(r32i, 0x8235, SINT, SINT, 32, 0, 0, 0),
    FORMAT(rg32i, 0x823b, SINT, SINT, 32, 32, 0, 0),
    FORMAT(rg16i, 0x8239, SINT, SINT, 16, 16, 0, 0),
    FORMAT(rg8i, 0x8237, SINT, SINT, 8, 8, 0, 0),
    FORMAT(r16i, 0x8233, SINT, SINT, 16, 0, 0, 0),
    FORMAT(r8i, 0x8231, SINT, SINT, 8, 0, 0, 0),
    FORMAT(rgba32ui, 0x8d70, UINT, UINT, 32, 32, 32, 32),
    FORMAT(rgba16ui, 0x8d76, UINT, UINT, 16, 16, 16, 16),
    FORMAT(rgba8ui, 0x8d7c, UINT, UINT, 8, 8, 8, 8),
    FORMAT(r32ui, 0x8236, UINT, UINT, 32, 0, 0, 0),
    FORMAT(rgb10_a2ui, 0x906f, UINT, UINT, 10, 10, 10, 2),
    FORMAT(rg32ui, 0x823c, UINT, UINT, 32, 32, 0, 0),
    FORMAT(rg16ui, 0x823a, UINT, UINT, 16, 16, 0, 0),
    FORMAT(rg8ui, 0x8238, UINT, UINT, 8, 8, 0, 0),
    FORMAT(r16ui, 0x8234, UINT, UINT, 16, 0, 0, 0),
    FORMAT(r8ui, 0x8232, UINT, UINT, 8, 0, 0, 0),
};

const ImageFormat *image_format(uint32_t gl) {
    for (uint32_t index = 0; index < IMAGE_FORMAT_COUNT; index++) {
        if (image_formats[index].gl == gl) {
            return &image_formats[index];
        }
    }
    return NULL;
}

uint32_t raw_image_format(uint32_t bytes) {
    enum { R8UI = 0x8232, R16UI = 0x8234, RG32UI = 0x823c, RGBA32UI = 0x8d70 };
    static const uint32_t formats[] = {R8UI, R16UI, FORMAT_R32UI, RG32UI, RGBA32UI};
    return formats[__builtin_ctz(bytes)];
}

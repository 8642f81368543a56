#include "ir/format.h"

#include <refract/ir.h>

const ImageFormat image_formats[IMAGE_FORMAT_COUNT] = {
    {"rgba32f", 0x8814, REFRACT_NUMBER_FLOAT},     {"rgba16f", 0x881a, REFRACT_NUMBER_FLOAT},
    {"r32f", 0x822e, REFRACT_NUMBER_FLOAT},        {"rgba8", 0x8058, REFRACT_NUMBER_FLOAT},
    {"rgba8_snorm", 0x8f97, REFRACT_NUMBER_FLOAT}, {"rg32f", 0x8230, REFRACT_NUMBER_FLOAT},
    {"rg16f", 0x822f, REFRACT_NUMBER_FLOAT},       {"r11f_g11f_b10f", 0x8c3a, REFRACT_NUMBER_FLOAT},
    {"r16f", 0x822d, REFRACT_NUMBER_FLOAT},        {"rgba16", 0x805b, REFRACT_NUMBER_FLOAT},
    {"rgb10_a2", 0x8059, REFRACT_NUMBER_FLOAT},    {"rg16", 0x822c, REFRACT_NUMBER_FLOAT},
    {"rg8", 0x822b, REFRACT_NUMBER_FLOAT},         {"r16", 0x822a, REFRACT_NUMBER_FLOAT},
    {"r8", 0x8229, REFRACT_NUMBER_FLOAT},          {"rgba16_snorm", 0x8f9b, REFRACT_NUMBER_FLOAT},
    {"rg16_snorm", 0x8f99, REFRACT_NUMBER_FLOAT},  {"rg8_snorm", 0x8f95, REFRACT_NUMBER_FLOAT},
    {"r16_snorm", 0x8f98, REFRACT_NUMBER_FLOAT},   {"r8_snorm", 0x8f94, REFRACT_NUMBER_FLOAT},
    {"rgba32i", 0x8d82, REFRACT_NUMBER_SINT},      {"rgba16i", 0x8d88, REFRACT_NUMBER_SINT},
    {"rgba8i", 0x8d8e, REFRACT_NUMBER_SINT},       {"r32i", 0x8235, REFRACT_NUMBER_SINT},
    {"rg32i", 0x823b, REFRACT_NUMBER_SINT},        {"rg16i", 0x8239, REFRACT_NUMBER_SINT},
    {"rg8i", 0x8237, REFRACT_NUMBER_SINT},         {"r16i", 0x8233, REFRACT_NUMBER_SINT},
    {"r8i", 0x8231, REFRACT_NUMBER_SINT},          {"rgba32ui", 0x8d70, REFRACT_NUMBER_UINT},
    {"rgba16ui", 0x8d76, REFRACT_NUMBER_UINT},     {"rgba8ui", 0x8d7c, REFRACT_NUMBER_UINT},
    {"r32ui", 0x8236, REFRACT_NUMBER_UINT},        {"rgb10_a2ui", 0x906f, REFRACT_NUMBER_UINT},
    {"rg32ui", 0x823c, REFRACT_NUMBER_UINT},       {"rg16ui", 0x823a, REFRACT_NUMBER_UINT},
    {"rg8ui", 0x8238, REFRACT_NUMBER_UINT},        {"r16ui", 0x8234, REFRACT_NUMBER_UINT},
    {"r8ui", 0x8232, REFRACT_NUMBER_UINT},
};

const ImageFormat *image_format(uint32_t gl) {
    for (uint32_t index = 0; index < IMAGE_FORMAT_COUNT; index++) {
        if (image_formats[index].gl == gl) {
            return &image_formats[index];
        }
    }
    return NULL;
}

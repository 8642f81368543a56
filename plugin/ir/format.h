/* The formats that an image can be declared with. */
#ifndef REFRACT_IR_FORMAT_H
#define REFRACT_IR_FORMAT_H

#include <stdint.h>

enum { FORMAT_R32I = 0x8235, FORMAT_R32UI = 0x8236, FORMAT_R32F = 0x822e, IMAGE_FORMAT_COUNT = 39 };

/* The routine decode_texel has the same numbers. */
typedef enum ChannelEncoding {
    CHANNEL_UINT,
    CHANNEL_SINT,
    CHANNEL_UNORM,
    CHANNEL_SNORM,
    CHANNEL_FLOAT,
} ChannelEncoding;

typedef struct TexelLayout {
    uint32_t bytes;
    uint32_t encoding;
    uint8_t widths[4]; /* of the channels, from the lowest bit up */
} TexelLayout;

typedef struct ImageFormat {
    const char *name; /* in the text form and in GLSL */
    uint32_t gl;
    uint32_t number; /* refract_number */
    TexelLayout layout;
} ImageFormat;

/* In the order of SPIR-V's Image Format enumeration, which starts at 1. */
extern const ImageFormat image_formats[IMAGE_FORMAT_COUNT];

/* Null for a GL format that no image has. */
const ImageFormat *image_format(uint32_t gl);
/* The format that gives the bits of a texel of 1, 2, 4, 8 or 16 bytes. */
uint32_t raw_image_format(uint32_t bytes);

#endif

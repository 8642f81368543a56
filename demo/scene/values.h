/* The numbers and texels in a scene. */
#ifndef REFRACT_SCENE_VALUES_H
#define REFRACT_SCENE_VALUES_H

#include "common/memory.h"

typedef enum ValueEncoding {
    ENCODING_UINT,
    ENCODING_SINT,
    ENCODING_FLOAT,
    ENCODING_UNORM,
    ENCODING_SNORM,
    ENCODING_DEPTH,
    ENCODING_PACKED, /* channels of unequal widths, which a shader sees as floats */
    ENCODING_PACKED_UINT
} ValueEncoding;

typedef struct Scalar {
    const char *name;
    uint8_t bytes;
    ValueEncoding encoding;
} Scalar;

typedef enum ScalarType {
    SCALAR_U8,
    SCALAR_I8,
    SCALAR_U16,
    SCALAR_I16,
    SCALAR_U32,
    SCALAR_I32,
    SCALAR_U64,
    SCALAR_I64,
    SCALAR_F32,
    SCALAR_F64,
    SCALAR_HEX, /* one byte */
    SCALAR_COUNT
} ScalarType;
extern const Scalar scene_scalars[SCALAR_COUNT];

typedef enum Match { MATCH_VALUE, MATCH_ANYTHING, MATCH_ANY_NAN } Match;

typedef struct Element {
    uint8_t type;  /* a ScalarType */
    uint8_t match; /* a Match */
} Element;

/* Values, tightly packed, and how each was written. */
typedef struct Data {
    const uint8_t *bytes;
    size_t size;
    const Element *elements;
    size_t element_count;
} Data;

/* Whether each value is `hex`, or a number of that kind and width. */
bool data_holds(Data data, bool floats, size_t width);

typedef enum FormatId {
#define FORMAT(name, internal, ...) FORMAT_##internal,
#include "scene_format/formats.inc"
#undef FORMAT
    FORMAT_COUNT
} FormatId;

typedef struct Format {
    const char *name;
    uint8_t channels, bytes;
    ValueEncoding encoding;
    uint32_t gl; /* the internal format */
} Format;
extern const Format scene_formats[FORMAT_COUNT];

/* The little-endian number at `bytes`: its bits, zero-extended; and its value. */
uint64_t scalar_bits(const uint8_t *bytes, size_t width);
double scalar_value(const uint8_t *bytes, size_t width, ValueEncoding encoding);

/* As they are stored, so with no sRGB decoding. A channel that it lacks is 0, or 1 for alpha. */
void format_to_values(FormatId format, const uint8_t *texel, double values[4]);
/* Whether format_to_rgba8 takes it: integers and packed channels are not colours. */
bool format_is_color(FormatId format);
void format_to_rgba8(FormatId format, const uint8_t *texel, uint8_t rgba[4]);

#endif

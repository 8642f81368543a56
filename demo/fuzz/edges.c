#include "fuzz/edges.h"

#include "reference/ieee.h"

static const uint32_t words[] = {
    0,     1,      0xffffffff, 0x80000000, 0x7fffffff, 31,         32,         5,
    33,    64,     0x12345678, 0xfedcba98, 63,         0xfffffffe, 0x7f,       0x80,
    0xff,  0x7fff, 0x8000,     0xffff,     0x10000,    2049,       2051,       65519,
    65520, 2,      0x01000001, 0x01000003, 0xfeffffff, 0x80000001, 0x7fffffc0, 0xffffff80,
};

/* Carries between the words, and ties when rounded to 24 or 53 bits. */
static const uint64_t pairs[] = {
    0,
    1,
    0xffffffffffffffff,
    0x8000000000000000,
    0x7fffffffffffffff,
    0x00000000ffffffff,
    0x0000000100000000,
    0x0000000080000000,
    0xffffffff00000000,
    0x123456789abcdef0,
    0xfedcba9876543210,
    0xffffffff7fffffff,
    0x0020000000000001,
    0x0020000000000003,
    0xffdfffffffffffff,
    0x8000008000000000,
    0x8000008000000001,
    0x0000010000010001,
    0x8000000000000401,
    65520,
};

/* Each has both signs. Between them: ties of every rounding, and the ends of every range. */
static const double numbers[] = {
    1.5,         0.1,        2.5,         0.5,     3.3,         0.75,     100.7,       32767.5,
    32769,       65504,      65520,       65536,   0x1p23 - .5, 0x1p24,   0x1p31,      0x1p31 - 1,
    0x1p32,      0x1p32 - 1, 0x1p52 - .5, 0x1p63,  0x1p64,      1e12,     1 + 0x1p-11, 1 + 0x3p-11,
    1 + 0x1p-24, 0x1p-14,    0x1p-25,     0x3p-25, 0x1p-150,    0x3p-150, 0x1p128,
};

enum { FORMAT_EDGES = 11 };

static uint64_t float_edge(uint32_t width, uint32_t index) {
    const uint64_t one = ieee_one(width);
    const uint64_t normal = ieee_smallest_normal(width);
    const uint64_t infinity = ieee_infinity(width);
    const uint64_t half_unit = one - (ieee_fraction_bits(width) + 1) * normal;
    const uint64_t edges[FORMAT_EDGES] = {0,          one,     infinity,    ieee_nan(width) | 5,
                                          normal - 1, one + 1, normal,      infinity - 1,
                                          half_unit,  1,       infinity + 1};
    return index < FORMAT_EDGES ? edges[index]
                                : ieee_from_double(numbers[index - FORMAT_EDGES], width);
}

uint32_t edge_count(Shape shape) {
    if (shape.is_float) {
        return 2 * (FORMAT_EDGES + COUNT_OF(numbers));
    }
    return shape.width == 64 ? COUNT_OF(pairs) : COUNT_OF(words);
}

uint64_t edge_at(Shape shape, uint32_t index) {
    index %= edge_count(shape);
    if (shape.is_float) {
        return float_edge(shape.width, index / 2) | (index % 2 ? ieee_sign(shape.width) : 0);
    }
    return shape.width == 64 ? pairs[index] : words[index] & low_bits(shape.width);
}

uint64_t random_edge(Random *random, Shape shape) {
    const uint64_t edge = edge_at(shape, random_below(random, edge_count(shape)));
    const uint64_t any = random_bits(random);
    switch (random_below(random, 8)) {
    case 0: return (edge + any % 3 - 1) & low_bits(shape.width);
    case 1: return any & low_bits(shape.width);
    case 2:
    case 3:
        /* Floats of like size, so that sums round and cancel; integers of every size. */
        return shape.is_float
                   ? (ieee_one(shape.width) + (any >> 32) % 4 * ieee_smallest_normal(shape.width)) ^
                         (random_bits(random) & ieee_nan_bits(shape.width))
                   : (any & low_bits(shape.width)) >> random_below(random, shape.width);
    default: return edge;
    }
}

uint64_t random_tame(Random *random, uint32_t width) {
    return ieee_from_double(((double)random_below(random, 25) - 12) / 4, width);
}

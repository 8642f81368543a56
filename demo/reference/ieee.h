/* IEEE 754 binary16, 32 and 64 in integer arithmetic. A float is its bits and its width. */
#ifndef REFRACT_REFERENCE_IEEE_H
#define REFRACT_REFERENCE_IEEE_H

#include <stdbool.h>
#include <stdint.h>

typedef enum Rounding { ROUND_NEAREST, ROUND_DOWN, ROUND_UP, ROUND_ZERO } Rounding;

static inline uint32_t ieee_fraction_bits(uint32_t width) {
    if (width == 16) {
        return 10;
    }
    return width == 32 ? 23 : 52;
}

static inline uint64_t ieee_sign(uint32_t width) {
    return UINT64_C(1) << (width - 1);
}

static inline uint64_t ieee_smallest_normal(uint32_t width) {
    return UINT64_C(1) << ieee_fraction_bits(width);
}

static inline uint64_t ieee_infinity(uint32_t width) {
    return ieee_sign(width) - ieee_smallest_normal(width);
}

static inline uint64_t ieee_nan(uint32_t width) {
    return ieee_infinity(width) | ieee_smallest_normal(width) >> 1;
}

static inline uint64_t ieee_one(uint32_t width) {
    return ieee_infinity(width) >> 1 & ieee_infinity(width);
}

/* The bits in which NaNs differ from each other. */
static inline uint64_t ieee_nan_bits(uint32_t width) {
    return ieee_sign(width) | (ieee_smallest_normal(width) - 1);
}

static inline uint64_t ieee_magnitude(uint64_t bits, uint32_t width) {
    return bits & (ieee_sign(width) - 1);
}

static inline bool ieee_is_nan(uint64_t bits, uint32_t width) {
    return ieee_magnitude(bits, width) > ieee_infinity(width);
}

static inline bool ieee_is_denormal(uint64_t bits, uint32_t width) {
    return ieee_magnitude(bits, width) && !(bits & ieee_infinity(width));
}

/* A denormal becomes a zero of its sign. */
static inline uint64_t ieee_flush(uint64_t bits, uint32_t width) {
    return ieee_is_denormal(bits, width) ? bits & ieee_sign(width) : bits;
}

/* Each rounds once, with gradual underflow. Any NaN comes out as ieee_nan. */
uint64_t ieee_add(uint64_t a, uint64_t b, uint32_t width, Rounding rounding);
uint64_t ieee_multiply(uint64_t a, uint64_t b, uint32_t width, Rounding rounding);
uint64_t ieee_fma(uint64_t a, uint64_t b, uint64_t c, uint32_t width, Rounding rounding);
uint64_t ieee_convert(uint64_t bits, uint32_t from_width, uint32_t width, Rounding rounding);
uint64_t ieee_from_integer(uint64_t integer, bool is_signed, uint32_t width, Rounding rounding);

/* Truncates and saturates to `integer_width` bits, and extends to 64. NaN gives 0. */
uint64_t ieee_to_integer(uint64_t bits, uint32_t width, bool is_signed, uint32_t integer_width);

/* The first is exact, and the second rounds to nearest. */
double ieee_to_double(uint64_t bits, uint32_t width);
uint64_t ieee_from_double(double number, uint32_t width);

#endif

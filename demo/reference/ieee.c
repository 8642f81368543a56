#include "reference/ieee.h"

#include <string.h>

__extension__ typedef unsigned __int128 Wide;

typedef enum Kind { FINITE, INFINITE, NOT_A_NUMBER } Kind;

/* significand * 2^exponent. Bit 0 may be sticky: it then stands for all that was shifted out. */
typedef struct Number {
    Kind kind;
    bool negative;
    int exponent;
    Wide significand;
} Number;

/* Leaves a bit for a sum's carry, and 20 zeros below a product of doubles for alignment. */
enum { TOP_BIT = 125 };

static int top_bit(Wide bits) {
    const uint64_t high = (uint64_t)(bits >> 64);
    return high ? 127 - __builtin_clzll(high) : 63 - __builtin_clzll((uint64_t)bits);
}

static Wide shift_right_sticky(Wide bits, int count) {
    return count < 128 ? bits >> count | (bits >> count << count != bits) : bits != 0;
}

static Number normalise(Number number) {
    if (number.significand) {
        const int shift = TOP_BIT - top_bit(number.significand);
        number.significand <<= shift;
        number.exponent -= shift;
    }
    return number;
}

static bool is_zero(Number number) {
    return number.kind == FINITE && !number.significand;
}

/* The smallest denormal is 2 to this power. */
static int least_exponent(uint32_t width) {
    const uint32_t fraction_bits = ieee_fraction_bits(width);
    return 1 - (int)(ieee_one(width) >> fraction_bits) - (int)fraction_bits;
}

static Number unpack(uint64_t bits, uint32_t width) {
    const uint64_t magnitude = ieee_magnitude(bits, width);
    const uint64_t hidden = ieee_smallest_normal(width);
    const int biased = (int)(magnitude / hidden);
    Number number = {FINITE, magnitude != bits, least_exponent(width), magnitude % hidden};
    if (magnitude >= ieee_infinity(width)) {
        number.kind = ieee_is_nan(bits, width) ? NOT_A_NUMBER : INFINITE;
    } else if (biased) {
        number.significand += hidden;
        number.exponent += biased - 1;
    }
    return number;
}

static bool rounds_outwards(Rounding rounding, bool negative) {
    return rounding == (negative ? ROUND_DOWN : ROUND_UP);
}

static uint64_t round_magnitude(Number number, uint32_t width, Rounding rounding) {
    const uint32_t fraction_bits = ieee_fraction_bits(width);
    const int least = least_exponent(width);
    const int normal_unit = number.exponent + top_bit(number.significand) - (int)fraction_bits;
    const int unit = normal_unit > least ? normal_unit : least;

    /* Keep two bits below the unit in the last place: the half, and whether anything follows. */
    const int shift = unit - 2 - number.exponent;
    const Wide quarters =
        shift > 0 ? shift_right_sticky(number.significand, shift) : number.significand << -shift;
    const bool outwards = rounds_outwards(rounding, number.negative);
    const bool increment =
        rounding == ROUND_NEAREST ? (quarters & 2) && (quarters & 5) : outwards && (quarters & 3);

    /* The hidden bit, and a carry out of the fraction, add themselves to the exponent. */
    const Wide magnitude = ((Wide)(unit - least) << fraction_bits) + (quarters >> 2) + increment;
    if (magnitude < ieee_infinity(width)) {
        return (uint64_t)magnitude;
    }
    return ieee_infinity(width) - (rounding != ROUND_NEAREST && !outwards);
}

static uint64_t pack(Number number, uint32_t width, Rounding rounding) {
    const uint64_t sign = number.negative ? ieee_sign(width) : 0;
    if (number.kind != FINITE) {
        return number.kind == INFINITE ? sign | ieee_infinity(width) : ieee_nan(width);
    }
    return is_zero(number) ? sign : sign | round_magnitude(number, width, rounding);
}

static Number product(Number a, Number b) {
    Number result = {a.kind > b.kind ? a.kind : b.kind, a.negative != b.negative,
                     a.exponent + b.exponent, a.significand * b.significand};
    if (result.kind == INFINITE && (is_zero(a) || is_zero(b))) {
        result.kind = NOT_A_NUMBER;
    }
    return result;
}

static bool is_smaller(Number a, Number b) {
    if (is_zero(a) || is_zero(b)) {
        return is_zero(a);
    }
    return a.exponent != b.exponent ? a.exponent < b.exponent : a.significand < b.significand;
}

static Number sum(Number a, Number b, Rounding rounding) {
    const bool subtract = a.negative != b.negative;
    if (a.kind == INFINITE && b.kind == INFINITE && subtract) {
        return (Number){.kind = NOT_A_NUMBER};
    }
    if (a.kind != FINITE || b.kind != FINITE) {
        return a.kind > b.kind ? a : b;
    }
    a = normalise(a);
    b = normalise(b);
    Number large = is_smaller(a, b) ? b : a;
    const Number small = is_smaller(a, b) ? a : b;
    if (!is_zero(small)) {
        const Wide aligned = shift_right_sticky(small.significand, large.exponent - small.exponent);
        large.significand = subtract ? large.significand - aligned : large.significand + aligned;
    }
    if (is_zero(large) && subtract) {
        large.negative = rounding == ROUND_DOWN;
    }
    return large;
}

uint64_t ieee_add(uint64_t a, uint64_t b, uint32_t width, Rounding rounding) {
    return pack(sum(unpack(a, width), unpack(b, width), rounding), width, rounding);
}

uint64_t ieee_multiply(uint64_t a, uint64_t b, uint32_t width, Rounding rounding) {
    return pack(product(unpack(a, width), unpack(b, width)), width, rounding);
}

uint64_t ieee_fma(uint64_t a, uint64_t b, uint64_t c, uint32_t width, Rounding rounding) {
    const Number unrounded = product(unpack(a, width), unpack(b, width));
    return pack(sum(unrounded, unpack(c, width), rounding), width, rounding);
}

uint64_t ieee_convert(uint64_t bits, uint32_t from_width, uint32_t width, Rounding rounding) {
    return pack(unpack(bits, from_width), width, rounding);
}

uint64_t ieee_from_integer(uint64_t integer, bool is_signed, uint32_t width, Rounding rounding) {
    const bool negative = is_signed && integer >> 63;
    const uint64_t magnitude = negative ? 0 - integer : integer;
    return pack((Number){FINITE, negative, 0, magnitude}, width, rounding);
}

uint64_t ieee_to_integer(uint64_t bits, uint32_t width, bool is_signed, uint32_t integer_width) {
    const Number number = unpack(bits, width);
    if (number.kind == NOT_A_NUMBER || (number.negative && !is_signed)) {
        return 0;
    }
    Wide magnitude = ((Wide)1 << (integer_width - is_signed)) - !number.negative;
    if (number.kind == FINITE && number.exponent < 64) {
        const Wide whole = number.exponent < 0
                               ? shift_right_sticky(number.significand, -number.exponent - 1) >> 1
                               : number.significand << number.exponent;
        magnitude = whole < magnitude ? whole : magnitude;
    }
    return (uint64_t)(number.negative ? -magnitude : magnitude);
}

double ieee_to_double(uint64_t bits, uint32_t width) {
    const uint64_t wide = ieee_convert(bits, width, 64, ROUND_NEAREST);
    double number = 0;
    memcpy(&number, &wide, sizeof number);
    return number;
}

uint64_t ieee_from_double(double number, uint32_t width) {
    uint64_t wide = 0;
    memcpy(&wide, &number, sizeof wide);
    return ieee_convert(wide, 64, width, ROUND_NEAREST);
}

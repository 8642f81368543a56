#include "base/real.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    HALF_SIGN = 0x8000,
    HALF_INFINITY = 0x7c00,
    HALF_FRACTION_BITS = 10,
    HALF_LEAST_EXPONENT = -24, /* of the smallest denormal */
    MAX_DIGITS = 800,          /* more than the longest double that is written out exactly */
};

/* digits * 10^exponent. C reads this form, which has no decimal point, alike in every locale. */
typedef struct Decimal {
    char digits[MAX_DIGITS + 16];
    int count;
    int exponent;
    bool negative;
} Decimal;

static double half_value(uint32_t bits) {
    const int exponent = (int)((bits & HALF_INFINITY) >> HALF_FRACTION_BITS);
    const uint32_t fraction = bits & ((1U << HALF_FRACTION_BITS) - 1);
    double magnitude = ldexp(fraction, HALF_LEAST_EXPONENT);
    if ((bits & HALF_INFINITY) == HALF_INFINITY) {
        magnitude = fraction ? NAN : INFINITY;
    } else if (exponent) {
        magnitude = ldexp(fraction | 1U << HALF_FRACTION_BITS, HALF_LEAST_EXPONENT + exponent - 1);
    }
    return bits & HALF_SIGN ? -magnitude : magnitude;
}

static uint32_t half_bits(double magnitude) {
    if (magnitude >= 65536) {
        return HALF_INFINITY;
    }
    const int unit =
        magnitude < 0x1p-14 ? HALF_LEAST_EXPONENT : ilogb(magnitude) - HALF_FRACTION_BITS;
    return ((uint32_t)(unit - HALF_LEAST_EXPONENT) << HALF_FRACTION_BITS) +
           (uint32_t)nearbyint(ldexp(magnitude, -unit));
}

double real_value(uint64_t bits, uint32_t width) {
    if (width < 64) {
        return width == 16 ? half_value((uint32_t)bits) : float_of_bits((uint32_t)bits);
    }
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static uint64_t decimal_bits(Decimal *decimal, uint32_t width) {
    char *end = decimal->digits + decimal->count;
    snprintf(end, sizeof decimal->digits - (size_t)decimal->count, "e%d", decimal->exponent);
    const uint64_t magnitude = width == 32   ? bits_of_float(strtof(decimal->digits, NULL))
                               : width == 16 ? half_bits(strtod(decimal->digits, NULL))
                                             : bits_of_double(strtod(decimal->digits, NULL));
    return magnitude | (uint64_t)decimal->negative << (width - 1);
}

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static bool take_sign(Slice *text) {
    return !slice_take_prefix(text, "+") && slice_take_prefix(text, "-");
}

static int take_digits(Slice *text, Decimal *decimal) {
    const int before = decimal->count;
    while (!slice_is_empty(*text) && is_digit(*text->begin) && decimal->count < MAX_DIGITS) {
        decimal->digits[decimal->count++] = *text->begin++;
    }
    return decimal->count - before;
}

bool real_parse(Slice text, uint32_t width, uint64_t *bits) {
    Decimal decimal;
    decimal.count = 0;
    decimal.negative = take_sign(&text);
    take_digits(&text, &decimal);
    decimal.exponent = slice_take_prefix(&text, ".") ? -take_digits(&text, &decimal) : 0;
    if (slice_take_prefix(&text, "e")) {
        const bool negative = take_sign(&text);
        uint64_t exponent;
        if (!slice_to_number(text, &exponent) || exponent > INT16_MAX) {
            return false;
        }
        decimal.exponent += negative ? -(int)exponent : (int)exponent;
    } else if (!slice_is_empty(text)) {
        return false;
    }
    if (decimal.count == 0) {
        return false;
    }
    *bits = decimal_bits(&decimal, width);
    return isfinite(real_value(*bits, width));
}

static void round_to_digits(Decimal *decimal, double value, int count) {
    char spelt[48];
    snprintf(spelt, sizeof spelt, "%.*e", count - 1, value);
    const char *at = spelt;
    for (decimal->count = 0; *at != 'e'; at++) {
        if (is_digit(*at)) {
            decimal->digits[decimal->count++] = *at;
        }
    }
    while (decimal->count > 1 && decimal->digits[decimal->count - 1] == '0') {
        decimal->count--;
    }
    decimal->exponent = (int)strtol(at + 1, NULL, 10) - (decimal->count - 1);
    decimal->negative = signbit(value);
}

static void print_decimal(Text *text, const Decimal *decimal) {
    const int point = decimal->count + decimal->exponent; /* digits before the point */
    const bool scientific = point < -3 || point > 10;
    const int shown_point = scientific ? 1 : point;
    if (decimal->negative) {
        text_add_char(text, '-');
    }
    const int end = decimal->count > shown_point || scientific ? decimal->count : shown_point + 1;
    for (int place = shown_point > 0 ? 0 : shown_point - 1; place < end; place++) {
        if (place == shown_point) {
            text_add_char(text, '.');
        }
        text_add_bytes(text, place >= 0 && place < decimal->count ? &decimal->digits[place] : "0",
                       1);
    }
    if (scientific) {
        text_format(text, "e%d", point - 1);
    }
}

void real_print(Text *text, uint64_t bits, uint32_t width) {
    const double value = real_value(bits, width);
    Decimal decimal;
    /* As many digits as a person is likely to have written, or else as many as always suffice. */
    round_to_digits(&decimal, value, width == 64 ? 15 : 7);
    if (decimal_bits(&decimal, width) != bits) {
        round_to_digits(&decimal, value, width == 64 ? 17 : 9);
    }
    print_decimal(text, &decimal);
}

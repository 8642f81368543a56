/* Floats of 16, 32 and 64 bits, as bits and as text, whatever the host's locale.
 * All of it expects the default floating-point mode, which job_do sets. */
#ifndef REFRACT_BASE_REAL_H
#define REFRACT_BASE_REAL_H

#include "base/text.h"

static inline uint32_t bits_of_float(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float float_of_bits(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline uint64_t bits_of_double(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* Exact, but for a NaN's payload. */
double real_value(uint64_t bits, uint32_t width);
/* A decimal number, rounded to nearest. False if it is none, or too large for the width. */
bool real_parse(Slice text, uint32_t width, uint64_t *bits);
/* A finite number, with a point or an exponent, in few digits that parse to the same bits. */
void real_print(Text *text, uint64_t bits, uint32_t width);

#endif

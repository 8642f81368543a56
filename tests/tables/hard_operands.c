#include "hard_operands.h"

#include "reference/ieee.h"
#include "reference/pure.h"

#include <string.h>

/* A few long runs of ones and zeros, which is what ties and long carries come from. */
static uint64_t runs(Random *random, uint32_t width) {
    uint64_t bits = random_chance(random, 25) ? random_bits(random) : 0;
    bits &= ~low_bits(random_below(random, width + 1));
    for (uint32_t count = random_below(random, 5); count; count--) {
        bits ^= low_bits(random_below(random, width + 1));
    }
    return bits & low_bits(width);
}

static int around(Random *random, int centre, uint32_t reach) {
    return centre - (int)reach + (int)random_below(random, 2 * reach + 1);
}

static int bias_of(uint32_t width) {
    return (int)(ieee_one(width) >> ieee_fraction_bits(width));
}

/* Near an end of the range of this or a narrower format, or among the integers. */
static int hard_exponent(Random *random, uint32_t width) {
    const uint32_t format =
        random_chance(random, 50) ? width : 16U << random_below(random, width / 32 + 1);
    const int bias = bias_of(format);
    const uint32_t precision = ieee_fraction_bits(format) + 1;
    switch (random_below(random, 6)) {
    case 0: return around(random, bias, 1);
    case 1: return around(random, -bias, 1);
    case 2: return around(random, -bias - (int)precision / 2, precision / 2 + 2);
    case 3: return around(random, 0, (uint32_t)bias);
    default: return (int)random_below(random, width + 4) - 3;
    }
}

/* Of either sign. An exponent past the range gives one at its end. */
static uint64_t number_near(Random *random, uint32_t width, int exponent) {
    const uint32_t fraction_bits = ieee_fraction_bits(width);
    const int bias = bias_of(width);
    const uint64_t fraction = runs(random, fraction_bits);
    const uint64_t sign = random_chance(random, 50) ? ieee_sign(width) : 0;
    if (exponent > -bias) {
        return sign | (uint64_t)(bias + (exponent < bias ? exponent : bias)) << fraction_bits |
               fraction;
    }
    const uint32_t lost = (uint32_t)(1 - bias - exponent);
    return sign | (lost > fraction_bits ? 1 : (ieee_smallest_normal(width) | fraction) >> lost);
}

void hard_operands(Random *random, uint32_t opcode, uint64_t operands[HARD_OPERANDS]) {
    const Signature *signature = signature_of(opcode);
    const Shape shape = shape_of(signature->operands[0]);
    const uint32_t width = shape.width;
    if (!shape.is_float) {
        operands[0] = runs(random, width);
        return;
    }
    const bool multiplies = strstr(signature->name, "Mul") || strstr(signature->name, "Fma");
    const uint32_t reach = random_chance(random, 30) ? 1 : 2 * ieee_fraction_bits(width) + 6;
    const int result = hard_exponent(random, width);
    const int first = multiplies ? hard_exponent(random, width) : result;
    operands[0] = number_near(random, width, first);
    operands[1] =
        number_near(random, width, multiplies ? result - first : around(random, result, reach / 2));
    operands[2] = number_near(random, width, around(random, result, reach));
    if (multiplies && random_chance(random, 25)) {
        /* The addend all but cancels the product, which leaves the bits that only fusing keeps. */
        const uint64_t product = ieee_multiply(operands[0], operands[1], width, ROUND_NEAREST);
        operands[2] = product ^ ieee_sign(width) ^ random_below(random, 2);
    }
}

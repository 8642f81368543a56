/* The reference's floats against MPFR: every width, rounding mode and way of flushing. */
#include "fuzz/edges.h"
#include "reference/pure.h"

#include <inttypes.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>
#include <mpfr.h>

enum { RANDOM_CASES = 4000, OPERANDS = 3 };

/* Formats are described and coded here again, so that the test shares nothing with what it tests.
 */
typedef struct Layout {
    int width, precision, bias;
} Layout;

static Layout layout_of(uint32_t type) {
    static const Layout layouts[] = {{16, 11, 15}, {32, 24, 127}, {64, 53, 1023}};
    return layouts[shape_of(type).width / 32];
}

static void decode(mpfr_t number, uint64_t bits, Layout layout) {
    const uint64_t hidden = UINT64_C(1) << (layout.precision - 1);
    const long biased = (long)(bits / hidden) & (2 * layout.bias + 1);
    if (biased <= 2 * layout.bias) {
        mpfr_set_uj_2exp(number, bits % hidden + (biased ? hidden : 0),
                         (biased ? biased : 1) - layout.bias - layout.precision + 1, MPFR_RNDN);
    } else if (bits % hidden) {
        mpfr_set_nan(number);
    } else {
        mpfr_set_inf(number, 1);
    }
    mpfr_setsign(number, number, (int)(bits >> (layout.width - 1)), MPFR_RNDN);
}

static void flush(mpfr_t number, Layout layout, uint32_t modifiers) {
    if ((modifiers & (REFRACT_MODIFIER_FTZ | REFRACT_MODIFIER_FMZ)) && mpfr_regular_p(number) &&
        mpfr_get_exp(number) < 2 - layout.bias) {
        mpfr_set_zero(number, mpfr_sgn(number));
    }
}

/* Brings a result that MPFR rounded to the format's precision into the format's range. */
static void confine(mpfr_t number, int inexact, Layout layout, mpfr_rnd_t rounding) {
    const mpfr_exp_t least = mpfr_get_emin();
    const mpfr_exp_t most = mpfr_get_emax();
    mpfr_set_emin(3 - layout.bias - layout.precision);
    mpfr_set_emax(layout.bias + 1);
    mpfr_subnormalize(number, mpfr_check_range(number, inexact, rounding), rounding);
    mpfr_set_emin(least);
    mpfr_set_emax(most);
}

static bool is_named(const Signature *signature, const char *prefix) {
    return strncmp(signature->name, prefix, strlen(prefix)) == 0;
}

/* ConvertF32S8 reads a signed integer of 8 bits. */
static void read_integer(mpfr_t number, uint64_t bits, const char *kind) {
    const uint32_t width = (uint32_t)strtoul(kind + 1, NULL, 10);
    if (*kind == 'S') {
        mpfr_set_sj(number, sign_extend(bits, width), MPFR_RNDN);
    } else {
        mpfr_set_uj(number, bits & low_bits(width), MPFR_RNDN);
    }
}

static int compute(mpfr_t result, const Signature *signature, mpfr_t x[], uint32_t modifiers,
                   mpfr_rnd_t rounding) {
    const bool multiplies = is_named(signature, "FPMul") || is_named(signature, "FPFma");
    if (multiplies && (modifiers & REFRACT_MODIFIER_FMZ) &&
        (mpfr_zero_p(x[0]) || mpfr_zero_p(x[1]))) {
        mpfr_set_zero(x[0], 1);
        mpfr_set_zero(x[1], 1);
    }
    if (multiplies) {
        return is_named(signature, "FPMul") ? mpfr_mul(result, x[0], x[1], rounding)
                                            : mpfr_fma(result, x[0], x[1], x[2], rounding);
    }
    if (is_named(signature, "FPAdd")) {
        return mpfr_add(result, x[0], x[1], rounding);
    }
    static const struct {
        const char *name;
        mpfr_rnd_t direction;
    } wholes[] = {{"FPRoundEven", MPFR_RNDN},
                  {"FPFloor", MPFR_RNDD},
                  {"FPCeil", MPFR_RNDU},
                  {"FPTrunc", MPFR_RNDZ}};
    for (size_t i = 0; i < COUNT_OF(wholes); i++) {
        if (is_named(signature, wholes[i].name)) {
            mpfr_rint(x[0], x[0], wholes[i].direction);
        }
    }
    return mpfr_set(result, x[0], rounding);
}

static bool float_matches(const Signature *signature, mpfr_t x[], uint32_t modifiers,
                          uint64_t actual) {
    static const mpfr_rnd_t roundings[] = {MPFR_RNDN, MPFR_RNDD, MPFR_RNDU, [4] = MPFR_RNDZ};
    const mpfr_rnd_t rounding = roundings[modifiers / REFRACT_MODIFIER_ROUND_DOWN];
    const Layout layout = layout_of(signature->result);
    mpfr_t expected;
    mpfr_t got;
    mpfr_inits2(layout.precision, expected, got, NULL);
    confine(expected, compute(expected, signature, x, modifiers, rounding), layout, rounding);
    flush(expected, layout, modifiers);
    decode(got, actual, layout);
    const bool matches = mpfr_nan_p(expected) ? mpfr_nan_p(got)
                                              : mpfr_equal_p(expected, got) &&
                                                    mpfr_signbit(expected) == mpfr_signbit(got);
    mpfr_clears(expected, got, NULL);
    return matches;
}

/* MPFR too truncates, saturates and gives 0 for NaN, though only to 64 bits. */
static bool integer_matches(const Signature *signature, mpfr_t x, uint64_t actual) {
    const char *kind = signature->name + strlen("Convert");
    const uint64_t most = low_bits((uint32_t)strtoul(kind + 1, NULL, 10) - (*kind == 'S'));
    if (*kind == 'U') {
        const uint64_t whole = mpfr_get_uj(x, MPFR_RNDZ);
        return actual == (whole < most ? whole : most);
    }
    int64_t whole = mpfr_get_sj(x, MPFR_RNDZ);
    whole = whole < (int64_t)most ? whole : (int64_t)most;
    whole = whole > -(int64_t)most - 1 ? whole : -(int64_t)most - 1;
    return sign_extend(actual, shape_of(signature->result).width) == whole;
}

static void check_case(uint32_t opcode, uint32_t modifiers, const uint64_t bits[OPERANDS]) {
    const Signature *signature = signature_of(opcode);
    const uint32_t source = signature->operands[0];
    mpfr_t x[OPERANDS];
    for (uint32_t i = 0; i < OPERANDS; i++) {
        mpfr_init2(x[i], 64);
        if (shape_of(source).is_float) {
            decode(x[i], bits[i], layout_of(source));
            flush(x[i], layout_of(source), modifiers);
        } else {
            read_integer(x[i], bits[i], signature->name + strlen("ConvertF32"));
        }
    }
    const uint64_t actual = evaluate_scalar((PureOperation){opcode, modifiers, true},
                                            certain(bits[0]), certain(bits[1]), certain(bits[2]))
                                .bits;
    const bool matches = shape_of(signature->result).is_float
                             ? float_matches(signature, x, modifiers, actual)
                             : integer_matches(signature, x[0], actual);
    mpfr_clears(x[0], x[1], x[2], NULL);
    if (!matches) {
        fail_msg("%s %#" PRIx64 " %#" PRIx64 " %#" PRIx64 " with modifiers %#x gave %#" PRIx64,
                 signature->name, bits[0], bits[1], bits[2], modifiers, actual);
    }
}

static void check_modifiers(uint32_t opcode, const uint64_t bits[OPERANDS]) {
    static const uint32_t roundings[] = {0, REFRACT_MODIFIER_ROUND_DOWN, REFRACT_MODIFIER_ROUND_UP,
                                         REFRACT_MODIFIER_ROUND_ZERO};
    static const uint32_t flushes[] = {0, REFRACT_MODIFIER_FTZ, REFRACT_MODIFIER_FMZ};
    for (size_t i = 0; i < COUNT_OF(roundings) * COUNT_OF(flushes); i++) {
        check_case(opcode, roundings[i % COUNT_OF(roundings)] | flushes[i / COUNT_OF(roundings)],
                   bits);
    }
}

static void check_opcode(uint32_t opcode) {
    const Signature *signature = signature_of(opcode);
    const Shape shape = shape_of(signature->operands[0]);
    const uint32_t edges = edge_count(shape);
    const bool is_unary = signature_operand_count(signature) == 1;
    Random random = {opcode};
    for (uint32_t i = 0; i < (is_unary ? edges : edges * edges); i++) {
        check_modifiers(opcode, (uint64_t[]){edge_at(shape, i), edge_at(shape, i / edges),
                                             random_edge(&random, shape)});
    }
    for (uint32_t i = 0; i < RANDOM_CASES / (is_unary ? 8 : 1); i++) {
        uint64_t bits[OPERANDS];
        for (uint32_t k = 0; k < OPERANDS; k++) {
            bits[k] = random_edge(&random, shape);
        }
        check_modifiers(opcode, bits);
        if (is_named(signature, "FPFma")) {
            /* The product nearly cancels, which leaves the bits that only fusing keeps. */
            const PureOperation product = {opcode - REFRACT_OP_FPFma16 + REFRACT_OP_FPMul16, 0,
                                           true};
            bits[2] =
                evaluate_scalar(product, certain(bits[0]), certain(bits[1]), certain(0)).bits ^
                UINT64_C(1) << (shape.width - 1) ^ i % 2;
            check_modifiers(opcode, bits);
        }
    }
}

/* Checks the opcodes with floats whose names start with the state. */
static void check_named(void **state) {
    uint32_t checked = 0;
    for (uint32_t opcode = 1; opcode < OPERATION_END; opcode++) {
        const Signature *signature = signature_of(opcode);
        if (is_named(signature, *state) && strchr(signature->name, 'F')) {
            check_opcode(opcode);
            checked++;
        }
    }
    assert_true(checked >= 3);
}

static void every_half_converts(void **state) {
    (void)state;
    for (uint64_t bits = 0; bits <= UINT16_MAX; bits++) {
        check_case(REFRACT_OP_ConvertF32F16, 0, (uint64_t[OPERANDS]){bits});
        check_case(REFRACT_OP_ConvertS32F16, 0, (uint64_t[OPERANDS]){bits});
    }
}

/* The true value lies among those that the open bits allow, and they allow few. */
static void approximations_enclose_the_truth(void **state) {
    (void)state;
    static const struct {
        uint32_t opcode;
        int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
    } functions[] = {{REFRACT_OP_FPRecipSqrt32, mpfr_rec_sqrt},
                     {REFRACT_OP_FPSqrt, mpfr_sqrt},
                     {REFRACT_OP_FPSin, mpfr_sin},
                     {REFRACT_OP_FPCos, mpfr_cos},
                     {REFRACT_OP_FPExp2, mpfr_exp2},
                     {REFRACT_OP_FPLog2, mpfr_log2}};
    enum { FIRST = 0x3d000000, STEP = 0x12345, CASES = 700 };
    mpfr_t number;
    mpfr_init2(number, 24);
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        uint32_t narrow = 0;
        for (uint64_t bits = FIRST; bits < FIRST + CASES * STEP; bits += STEP) {
            const ScalarValue result =
                evaluate_scalar((PureOperation){functions[i].opcode, 0, true}, certain(bits),
                                certain(0), certain(0));
            decode(number, bits, layout_of(REFRACT_TYPE_F32));
            functions[i].function(number, number, MPFR_RNDN);
            const float truth = mpfr_get_flt(number, MPFR_RNDN);
            uint32_t truth_bits = 0;
            memcpy(&truth_bits, &truth, sizeof truth);
            assert_int_equal(truth_bits & ~result.open, result.bits & ~result.open);
            narrow += result.open < 1U << 21;
        }
        assert_true(narrow > CASES * 3 / 4);
    }
    mpfr_clear(number);
}

int main(void) {
#define NAMED(prefix) \
    { prefix, check_named, NULL, NULL, prefix }
    const struct CMUnitTest tests[] = {
        NAMED("FPAdd"),
        NAMED("FPMul"),
        NAMED("FPFma"),
        NAMED("FPRoundEven"),
        NAMED("FPFloor"),
        NAMED("FPCeil"),
        NAMED("FPTrunc"),
        NAMED("ConvertF"),
        NAMED("ConvertS"),
        NAMED("ConvertU"),
        cmocka_unit_test(every_half_converts),
        cmocka_unit_test(approximations_enclose_the_truth),
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    mpfr_free_cache();
    return failed;
}

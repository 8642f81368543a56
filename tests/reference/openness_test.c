/* What the reference holds for certain. Too much would blame a driver for what the IR allows, and
 * too little would let driver bugs through. */
#include "reference/pure.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { PRECISE = REFRACT_MODIFIER_PRECISE, ROUND_UP = REFRACT_MODIFIER_ROUND_UP };
enum {
    ONE = 0x3f800000,
    TWO = 0x40000000,
    TENTH = 0x3dcccccd,
    INF = 0x7f800000,
    QUIET = 0x7fc00000
};
#define SIGN 0x80000000U
#define ALL 0xffffffffU
#define NAN_BITS 0x807fffffU
#define FAST(name, modifiers) \
    { REFRACT_OP_##name, modifiers, false }
#define EXACT(name, modifiers) \
    { REFRACT_OP_##name, modifiers, true }

typedef struct Case {
    const char *name;
    PureOperation operation;
    ScalarValue operands[3];
    ScalarValue expected;
} Case;

static const Case cases[] = {
    {"a NaN's bits are open", EXACT(FPAdd32, 0), {{INF, 0}, {INF | SIGN, 0}}, {QUIET, NAN_BITS}},
    {"any NaN is NaN", EXACT(FPIsNan32, 0), {{QUIET, NAN_BITS}}, {1, 0}},
    {"any NaN loses to a number", EXACT(FPMin32, 0), {{QUIET, NAN_BITS}, {ONE, 0}}, {ONE, 0}},
    {"integers see a NaN's bits", EXACT(IAdd32, 0), {{QUIET, NAN_BITS}, {1, 0}}, {QUIET + 1, ALL}},
    {"either zero is least", EXACT(FPMin32, 0), {{0, 0}, {SIGN, 0}}, {0, SIGN}},
    {"either zero adds nothing", EXACT(FPAdd32, 0), {{0, SIGN}, {ONE, 0}}, {ONE, 0}},
    {"a mask closes bits", EXACT(BitwiseAnd32, 0), {{ONE, 0xff}, {0xfffffff0, 0}}, {ONE, 0xf0}},
    {"exact keeps denormals", EXACT(FPAdd32, 0), {{1, 0}, {2, 0}}, {3, 0}},
    {"fast may flush them", FAST(FPOrdEqual32, 0), {{1, 0}, {0, 0}}, {0, 1}},
    {"but not when it negates", FAST(FPNeg32, 0), {{1, 0}}, {1 | SIGN, 0}},
    {"fast may lose a zero's sign", FAST(FPMul32, PRECISE), {{SIGN, 0}, {ONE, 0}}, {SIGN, SIGN}},
    {"precise sums are certain", FAST(FPAdd32, PRECISE), {{TENTH, 0}, {ONE, 0}}, {0x3f8ccccd, 0}},
    {"others may be reordered", FAST(FPAdd32, 0), {{TENTH, 0}, {ONE, 0}}, {0x3f8ccccd, ALL}},
    {"unless nothing rounds", FAST(FPAdd32, 0), {{ONE, 0}, {ONE, 0}}, {TWO, 0}},
    {"fast may ignore a rounding",
     FAST(FPAdd32, PRECISE | ROUND_UP),
     {{ONE + 1, 0}, {0x30000000, 0}},
     {ONE + 2, ALL}},
    {"fast need not fuse",
     FAST(FPFma32, PRECISE),
     {{ONE + 1, 0}, {ONE + 1, 0}, {(ONE + 2) | SIGN, 0}},
     {0x28800000, ALL}},
    {"exact has special values", EXACT(FPRecip32, 0), {{SIGN, 0}}, {INF | SIGN, 0}},
    {"fast has the driver's", FAST(FPRecip32, 0), {{SIGN, 0}}, {INF | SIGN, ALL}},
    {"but for two", FAST(FPLog2, 0), {{0, 0}}, {INF | SIGN, 0}},
};

static void check_case(void **state) {
    const Case *test = *state;
    const ScalarValue result =
        evaluate_scalar(test->operation, test->operands[0], test->operands[1], test->operands[2]);
    assert_int_equal(result.bits, test->expected.bits);
    assert_int_equal(result.open, test->expected.open);
}

int main(void) {
    struct CMUnitTest tests[sizeof cases / sizeof *cases];
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        tests[i] = (struct CMUnitTest){cases[i].name, check_case, NULL, NULL, (void *)&cases[i]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Small numbers whose range and low zeros a compiler can work out, put to uses that it would drop
 * if it got either wrong. Ranges are narrow, so that some invocation reaches each end. */
#include "fuzz/generator.h"

typedef struct Range {
    Term term;
    uint32_t most; /* roughly */
} Range;

static Range small_number(Generator *generator) {
    const uint32_t most = 1 + below(generator, 12);
    const uint32_t opcode = ONE_OF(generator, REFRACT_OP_UMin32, REFRACT_OP_BitwiseAnd32);
    return (Range){apply(generator, opcode, (Term[]){want_word(generator), word(most)}, ""), most};
}

static Range combine(Generator *generator, Range left) {
    const uint32_t opcode = ONE_OF(
        generator, REFRACT_OP_BitwiseOr32, REFRACT_OP_BitwiseXor32, REFRACT_OP_BitwiseAnd32,
        REFRACT_OP_IAdd32, REFRACT_OP_ISub32, REFRACT_OP_IMul32, REFRACT_OP_UMin32,
        REFRACT_OP_UMax32, REFRACT_OP_SMin32, REFRACT_OP_SMax32, REFRACT_OP_ShiftLeftLogical32,
        REFRACT_OP_ShiftRightLogical32, REFRACT_OP_ShiftRightArithmetic32, REFRACT_OP_SelectU32);
    const uint32_t constant = 1 + below(generator, 4);
    const Range right =
        chance(generator, 65) ? small_number(generator) : (Range){word(constant), constant};
    if (opcode == REFRACT_OP_SelectU32) {
        return (Range){
            APPLY(generator, SelectU32, want_condition(generator), left.term, right.term),
            left.most > right.most ? left.most : right.most};
    }
    const bool multiplies = opcode == REFRACT_OP_IMul32 || opcode == REFRACT_OP_ShiftLeftLogical32;
    return (Range){apply(generator, opcode, (Term[]){left.term, right.term}, ""),
                   multiplies ? left.most * (right.most + 1) : left.most + right.most};
}

void write_ranges(Generator *generator) {
    Range range = combine(generator, small_number(generator));
    if (chance(generator, 40)) {
        range = combine(generator, range);
    }
    for (int uses = 0; uses < 3; uses++) {
        const uint32_t opcode =
            ONE_OF(generator, REFRACT_OP_UMin32, REFRACT_OP_UMin32, REFRACT_OP_SMax32,
                   REFRACT_OP_BitwiseAnd32, REFRACT_OP_IAdd32, REFRACT_OP_ULessThan,
                   REFRACT_OP_UGreaterThan, REFRACT_OP_SLessThanEqual, REFRACT_OP_IEqual,
                   REFRACT_OP_ShiftRightLogical32);
        const uint32_t most = opcode == REFRACT_OP_ShiftRightLogical32 ? 4 : range.most + 1;
        apply(generator, opcode, (Term[]){range.term, word(1 + below(generator, most))}, "");
    }
}

#include "reader/integers.h"

static bool is_wide(const Script *script, Atom atom) {
    return atom_type(script, atom) == REFRACT_TYPE_U64;
}

Atom integer_like(Script *script, Atom other, int64_t number) {
    return is_wide(script, other) ? atom_constant(script, REFRACT_TYPE_U64, (uint64_t)number)
                                  : atom_word(script, (uint32_t)number);
}

Atom integer_lowest_bit(Script *script, Atom word) {
    return EMIT(script, FindUMsb32, EMIT(script, BitwiseAnd32, word, EMIT(script, INeg32, word)));
}

/* By halves, as in long multiplication. */
Atom integer_high_product(Script *script, Atom left, Atom right, bool is_signed) {
    const uint32_t bits = is_wide(script, left) ? 64 : 32;
    const Atom half = atom_word(script, bits / 2);
    const Atom mask = integer_like(script, left, ((int64_t)1 << bits / 2) - 1);
    const Atom a[] = {INTEGER(script, BitwiseAnd32, left, mask),
                      INTEGER(script, ShiftRightLogical32, left, half)};
    const Atom b[] = {INTEGER(script, BitwiseAnd32, right, mask),
                      INTEGER(script, ShiftRightLogical32, right, half)};
    Atom carry = INTEGER(script, ShiftRightLogical32, INTEGER(script, IMul32, a[0], b[0]), half);
    Atom high = INTEGER(script, IMul32, a[1], b[1]);
    for (uint32_t side = 0; side < 2; side++) {
        const Atom sum = INTEGER(script, IAdd32, INTEGER(script, IMul32, a[side], b[!side]), carry);
        carry = INTEGER(script, BitwiseAnd32, sum, mask);
        high = INTEGER(script, IAdd32, high, INTEGER(script, ShiftRightLogical32, sum, half));
    }
    const Atom factors[] = {left, right};
    for (uint32_t side = 0; is_signed && side < 2; side++) {
        const Atom sign =
            INTEGER(script, ShiftRightArithmetic32, factors[side], atom_word(script, bits - 1));
        high = INTEGER(script, ISub32, high, INTEGER(script, BitwiseAnd32, sign, factors[!side]));
    }
    return high;
}

static Atom negated_if(Script *script, Atom condition, Atom number) {
    return atom_select(script, condition, EMIT(script, INeg64, number), number);
}

/* A bit of the quotient in each iteration. It takes the dividend's place as that is shifted out. */
static Atom long_quotient(Script *script, Atom dividend, Atom divisor) {
    enum { BITS, REST, COUNT, CELLS };
    uint64_t a;
    uint64_t b;
    if (atom_is_constant(script, dividend, &a) && atom_is_constant(script, divisor, &b) && b) {
        return atom_constant(script, REFRACT_TYPE_U64, a / b);
    }
    const uint32_t cells = cells_create(script, CELLS);
    const Atom zero = integer_like(script, dividend, 0);
    cell_write(script, cells + BITS, dividend);
    cell_write(script, cells + REST, zero);
    cell_write(script, cells + COUNT, atom_word(script, 0));
    script_loop(script);
    const Atom bits = cell_read(script, cells + BITS, REFRACT_TYPE_U64);
    const Atom before = cell_read(script, cells + REST, REFRACT_TYPE_U64);
    const Atom top = EMIT_WITH(script, ShiftRightLogical64, bits, 63);
    const Atom rest = EMIT(script, IAdd64, EMIT_WITH(script, ShiftLeftLogical64, before, 1), top);
    const Atom goes = INTEGER(script, ULessThanEqual, divisor, rest);
    const Atom digit = atom_select(script, goes, integer_like(script, dividend, 1), zero);
    const Atom next = EMIT(script, IAdd64, EMIT_WITH(script, ShiftLeftLogical64, bits, 1), digit);
    const Atom count =
        EMIT_WITH(script, IAdd32, cell_read(script, cells + COUNT, REFRACT_TYPE_U32), 1);
    cell_write(script, cells + BITS, next);
    cell_write(script, cells + REST,
               EMIT(script, ISub64, rest, atom_select(script, goes, divisor, zero)));
    cell_write(script, cells + COUNT, count);
    script_repeat(script, EMIT_WITH(script, ULessThan, count, 64));
    return next;
}

static Atom signed_quotient(Script *script, Atom dividend, Atom divisor) {
    const Atom zero = integer_like(script, dividend, 0);
    const Atom signs[] = {INTEGER(script, SLessThan, dividend, zero),
                          INTEGER(script, SLessThan, divisor, zero)};
    const Atom magnitude = negated_if(script, signs[0], dividend);
    const Atom quotient = long_quotient(script, magnitude, negated_if(script, signs[1], divisor));
    return negated_if(script, EMIT(script, LogicalXor, signs[0], signs[1]), quotient);
}

static Atom wide_order(Script *script, uint32_t high, uint32_t low, const Atom a[2],
                       const Atom b[2]) {
    const Atom by_high = EMIT_OPCODE(script, high, a[1], b[1]);
    const Atom by_low = EMIT_OPCODE(script, low, a[0], b[0]);
    return atom_select(script, EMIT(script, IEqual, a[1], b[1]), by_low, by_high);
}

static Atom by_words(Script *script, uint32_t opcode, Atom left, Atom right) {
    Atom a[2] = {0};
    Atom b[2] = {0};
    atom_to_words(script, left, a);
    atom_to_words(script, right, b);
    switch (opcode) {
    case REFRACT_OP_ULessThan:
    case REFRACT_OP_SLessThan: return wide_order(script, opcode, REFRACT_OP_ULessThan, a, b);
    case REFRACT_OP_ULessThanEqual:
    case REFRACT_OP_SLessThanEqual:
        return wide_order(script, opcode, REFRACT_OP_ULessThanEqual, a, b);
    case REFRACT_OP_IEqual:
    case REFRACT_OP_INotEqual: return wide_order(script, opcode, opcode, a, b);
    default: break;
    }
    Atom words[] = {EMIT_OPCODE(script, opcode, a[0], b[0]), 0};
    if (opcode == REFRACT_OP_IMul32) {
        words[1] = integer_high_product(script, a[0], b[0], false);
        words[1] = EMIT(script, IAdd32, words[1], EMIT(script, IMul32, a[0], b[1]));
        words[1] = EMIT(script, IAdd32, words[1], EMIT(script, IMul32, a[1], b[0]));
    } else {
        words[1] = EMIT_OPCODE(script, opcode, a[1], b[1]);
    }
    return atom_from_words(script, REFRACT_TYPE_U64, words);
}

static Atom least_if(Script *script, uint32_t less, Atom left, Atom right, bool wants_least) {
    return atom_select(script, by_words(script, less, left, right), wants_least ? left : right,
                       wants_least ? right : left);
}

Atom integer_emit(Script *script, uint32_t opcode, Atom left, Atom right) {
    if (!is_wide(script, left)) {
        return EMIT_OPCODE(script, opcode, left, right);
    }
    switch (opcode) {
    case REFRACT_OP_IAdd32:
    case REFRACT_OP_ISub32:
    case REFRACT_OP_INeg32:
    case REFRACT_OP_ShiftLeftLogical32:
    case REFRACT_OP_ShiftRightLogical32:
    case REFRACT_OP_ShiftRightArithmetic32: return EMIT_OPCODE(script, opcode + 1, left, right);
    case REFRACT_OP_IAbs32: return EMIT(script, IAbs64, left);
    case REFRACT_OP_BitwiseNot32:
        return by_words(script, REFRACT_OP_BitwiseXor32, left, integer_like(script, left, -1));
    case REFRACT_OP_UDiv32: return long_quotient(script, left, right);
    case REFRACT_OP_SDiv32: return signed_quotient(script, left, right);
    case REFRACT_OP_UMin32:
    case REFRACT_OP_UMax32:
        return least_if(script, REFRACT_OP_ULessThan, left, right, opcode == REFRACT_OP_UMin32);
    case REFRACT_OP_SMin32:
    case REFRACT_OP_SMax32:
        return least_if(script, REFRACT_OP_SLessThan, left, right, opcode == REFRACT_OP_SMin32);
    default: return by_words(script, opcode, left, right);
    }
}

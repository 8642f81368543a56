/* Integers and bools, with guards where GLSL leaves a case undefined. */
#include "lower/lowering.h"
#include "lower/pair.h"

enum { SIGNED = 1 << 0, SWAPPED = 1 << 1 };

/* The opcodes that are one operation. */
static const struct Direct {
    uint8_t operation;
    uint8_t flags;
} direct[OPCODE_END] = {
    [REFRACT_OP_IAdd32] = {OP_ADD, 0},
    [REFRACT_OP_ISub32] = {OP_SUBTRACT, 0},
    [REFRACT_OP_IMul32] = {OP_MULTIPLY, 0},
    [REFRACT_OP_INeg32] = {OP_NEGATE, 0},
    [REFRACT_OP_BitwiseAnd32] = {OP_AND, 0},
    [REFRACT_OP_BitwiseOr32] = {OP_OR, 0},
    [REFRACT_OP_BitwiseXor32] = {OP_XOR, 0},
    [REFRACT_OP_BitwiseNot32] = {OP_NOT, 0},
    [REFRACT_OP_BitReverse32] = {OP_REVERSE_BITS, 0},
    [REFRACT_OP_SMin32] = {OP_MINIMUM, SIGNED},
    [REFRACT_OP_UMin32] = {OP_MINIMUM, 0},
    [REFRACT_OP_SMax32] = {OP_MAXIMUM, SIGNED},
    [REFRACT_OP_UMax32] = {OP_MAXIMUM, 0},
    [REFRACT_OP_IEqual] = {OP_EQUAL, 0},
    [REFRACT_OP_INotEqual] = {OP_NOT_EQUAL, 0},
    [REFRACT_OP_SLessThan] = {OP_LESS, SIGNED},
    [REFRACT_OP_ULessThan] = {OP_LESS, 0},
    [REFRACT_OP_SLessThanEqual] = {OP_LESS_EQUAL, SIGNED},
    [REFRACT_OP_ULessThanEqual] = {OP_LESS_EQUAL, 0},
    [REFRACT_OP_SGreaterThan] = {OP_LESS, SIGNED | SWAPPED},
    [REFRACT_OP_UGreaterThan] = {OP_LESS, SWAPPED},
    [REFRACT_OP_SGreaterThanEqual] = {OP_LESS_EQUAL, SIGNED | SWAPPED},
    [REFRACT_OP_UGreaterThanEqual] = {OP_LESS_EQUAL, SWAPPED},
    [REFRACT_OP_LogicalOr] = {OP_OR, 0},
    [REFRACT_OP_LogicalAnd] = {OP_AND, 0},
    [REFRACT_OP_LogicalXor] = {OP_XOR, 0},
    [REFRACT_OP_LogicalNot] = {OP_NOT, 0},
};

static Value as_signed(CodeBuilder *code, Value value) {
    return value ? code_cast(code, TYPE_INT, value) : 0;
}

static Value is_negative(CodeBuilder *code, Value word) {
    return code_with(code, OP_LESS, as_signed(code, word), 0);
}

static Value lower_direct(CodeBuilder *code, struct Direct form, Value left, Value right) {
    if (form.flags & SIGNED) {
        left = as_signed(code, left);
        right = as_signed(code, right);
    }
    if (!right) {
        return code_unary(code, form.operation, left);
    }
    return form.flags & SWAPPED ? code_binary(code, form.operation, right, left)
                                : code_binary(code, form.operation, left, right);
}

static void give_sum_flags(Lowering *lowering, Value left, Value right, Value sum) {
    CodeBuilder *code = &lowering->code;
    lowering_give_flag(lowering, REFRACT_OP_GetCarryFromOp, code_binary(code, OP_LESS, sum, left));
    const Value left_changes = code_binary(code, OP_XOR, sum, left);
    const Value both_change =
        code_binary(code, OP_AND, left_changes, code_binary(code, OP_XOR, sum, right));
    lowering_give_flag(lowering, REFRACT_OP_GetOverflowFromOp, is_negative(code, both_change));
}

static Value divide(Lowering *lowering, Value dividend, Value divisor) {
    CodeBuilder *code = &lowering->code;
    if (lowering_trusts(lowering, divisor)) {
        return code_binary(code, OP_DIVIDE, dividend, divisor);
    }
    const Type type = code_type(code, divisor);
    const Value by_zero = code_with(code, OP_EQUAL, divisor, 0);
    const Value by_minus_one =
        type == TYPE_INT ? code_with(code, OP_EQUAL, divisor, UINT32_MAX) : code_bool(code, false);
    const Value is_special = code_binary(code, OP_OR, by_zero, by_minus_one);
    const Value safe = code_select(code, is_special, code_constant(code, type, 1), divisor);
    const Value quotient = code_binary(code, OP_DIVIDE, dividend, safe);
    const Value wrapped =
        code_select(code, by_minus_one, code_unary(code, OP_NEGATE, dividend), quotient);
    return code_select(code, by_zero, code_constant(code, type, UINT32_MAX), wrapped);
}

static Value absolute(Lowering *lowering, Value word) {
    CodeBuilder *code = &lowering->code;
    if (!lowering_works_around(lowering, WORKAROUND_INTEGER_ABS)) {
        return code_unary(code, OP_ABSOLUTE, as_signed(code, word));
    }
    const Value negated = code_unary(code, OP_NEGATE, word);
    return code_select(code, is_negative(code, word), negated, word);
}

/* COUNT_BITS or FIND_TOP_BIT of a uint. */
static Value scan_bits(Lowering *lowering, Operation operation, Value word) {
    CodeBuilder *code = &lowering->code;
    if (!lowering_works_around(lowering, WORKAROUND_LOST_SIGNEDNESS)) {
        return code_unary(code, operation, word);
    }
    const Value of_int = code_unary(code, operation, as_signed(code, word));
    return operation == OP_COUNT_BITS
               ? of_int
               : code_select(code, is_negative(code, word), code_int(code, 31), of_int);
}

static Value find_signed_top_bit(Lowering *lowering, Value word) {
    CodeBuilder *code = &lowering->code;
    Value number = as_signed(code, word);
    if (lowering_works_around(lowering, WORKAROUND_TOP_BIT_OF_CONVERSION)) {
        number = code_binary(code, OP_XOR, number, code_with(code, OP_SHIFT_RIGHT, number, 31));
    }
    return code_unary(code, OP_FIND_TOP_BIT, number);
}

static Value shift(Lowering *lowering, Operation operation, Value value, Value count) {
    CodeBuilder *code = &lowering->code;
    return code_binary(code, operation, value,
                       lowering_trusts(lowering, count) ? count
                                                        : code_with(code, OP_AND, count, 31));
}

static Value clamp(CodeBuilder *code, Type type, const Value *operands) {
    const Value value = code_cast(code, type, operands[0]);
    const Value raised = code_binary(code, OP_MAXIMUM, value, code_cast(code, type, operands[1]));
    return code_binary(code, OP_MINIMUM, raised, code_cast(code, type, operands[2]));
}

/* Cuts the field to the word. A signed one that starts past it is left with the sign bit. */
static Value access_field(Lowering *lowering, Value base, Value inserted, Value offset,
                          Value count) {
    CodeBuilder *code = &lowering->code;
    const Type type = code_type(code, base);
    const Value first = lowering_trusts(lowering, offset)
                            ? offset
                            : code_with(code, OP_MINIMUM, offset, type == TYPE_INT ? 31 : 32);
    const Value room = code_binary(code, OP_SUBTRACT, code_uint(code, 32), first);
    const bool fits = lowering_trusts(lowering, offset) || lowering_trusts(lowering, count);
    const Value width = as_signed(code, fits ? count : code_binary(code, OP_MINIMUM, count, room));
    if (code_equals(code, width, 0)) {
        return inserted ? base : code_uint(code, 0);
    }
    if (code_equals(code, width, 32)) {
        return inserted ? inserted : base;
    }
    const Value start = as_signed(code, first);
    return code_add(
        code, inserted ? (Node){OP_INSERT_BITS, type, 4, .operands = {base, inserted, start, width}}
                       : (Node){OP_EXTRACT_BITS, type, 3, .operands = {base, start, width}});
}

static Value lower_guarded(Lowering *lowering, uint32_t opcode, const Value *operands) {
    CodeBuilder *code = &lowering->code;
    const Value left = operands[0];
    const Value right = operands[1];
    switch (opcode) {
    case REFRACT_OP_IAbs32: return absolute(lowering, left);
    case REFRACT_OP_BitCount32: return scan_bits(lowering, OP_COUNT_BITS, left);
    case REFRACT_OP_FindUMsb32: return scan_bits(lowering, OP_FIND_TOP_BIT, left);
    case REFRACT_OP_FindSMsb32: return find_signed_top_bit(lowering, left);
    case REFRACT_OP_UDiv32: return divide(lowering, left, right);
    case REFRACT_OP_SDiv32: {
        const Value dividend = as_signed(code, left);
        return divide(lowering, dividend, as_signed(code, right));
    }
    case REFRACT_OP_ShiftLeftLogical32: return shift(lowering, OP_SHIFT_LEFT, left, right);
    case REFRACT_OP_ShiftRightLogical32: return shift(lowering, OP_SHIFT_RIGHT, left, right);
    case REFRACT_OP_ShiftRightArithmetic32:
        return shift(lowering, OP_SHIFT_RIGHT, as_signed(code, left), right);
    case REFRACT_OP_BitFieldInsert:
        return access_field(lowering, left, right, operands[2], operands[3]);
    case REFRACT_OP_BitFieldUExtract: return access_field(lowering, left, 0, right, operands[2]);
    case REFRACT_OP_BitFieldSExtract:
        return access_field(lowering, as_signed(code, left), 0, right, operands[2]);
    case REFRACT_OP_SClamp32: return clamp(code, TYPE_INT, operands);
    case REFRACT_OP_UClamp32: return clamp(code, TYPE_UINT, operands);
    case REFRACT_OP_IAdd64: return pair_add(code, left, right);
    case REFRACT_OP_ISub64: return pair_subtract(code, left, right);
    case REFRACT_OP_INeg64: return pair_negate(code, left);
    case REFRACT_OP_ShiftLeftLogical64: return pair_shift_left(code, left, right);
    case REFRACT_OP_ShiftRightLogical64: return pair_shift_right(code, left, right, false);
    case REFRACT_OP_ShiftRightArithmetic64: return pair_shift_right(code, left, right, true);
    default: { /* IAbs64 */
        const Value negated = pair_negate(code, left);
        return code_select(code, pair_is_negative(code, left), negated, left);
    }
    }
}

Value lower_integer(Lowering *lowering) {
    CodeBuilder *code = &lowering->code;
    const uint32_t opcode = lowering->instruction->opcode;
    Value operands[REFRACT_MAX_OPERANDS] = {0};
    for (uint32_t number = 0; number < lowering->instruction->operand_count; number++) {
        operands[number] = lowering_operand(lowering, number);
    }
    const Value result = direct[opcode].operation
                             ? lower_direct(code, direct[opcode], operands[0], operands[1])
                             : lower_guarded(lowering, opcode, operands);
    if (opcode == REFRACT_OP_IAdd32 && lowering_wants_flags(lowering)) {
        give_sum_flags(lowering, operands[0], operands[1], result);
    }
    return code_cast(code, lowered_type(lowering->instruction->type), result);
}

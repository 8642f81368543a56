/* Carries open bits through an operation, by trying every operand that a driver may see. */
#include "reference/pure.h"

#include "reference/ieee.h"

enum { MAX_SCALAR_OPERANDS = 4 };

typedef struct Candidates {
    uint64_t bits[4]; /* the reference's own first */
    uint32_t count;
    bool is_complete;
} Candidates;

static Candidates candidates_of(ScalarValue operand, Shape shape, bool may_flush) {
    Candidates candidates = {{operand.bits}, 1, true};
    if (shape.is_float && ieee_is_nan(operand.bits, shape.width) &&
        operand.open == ieee_nan_bits(shape.width)) {
        return candidates; /* no operation here tells one NaN from another */
    }
    if (operand.open) {
        candidates.bits[candidates.count++] = operand.bits ^ operand.open;
        candidates.is_complete = !(operand.open & (operand.open - 1));
    }
    if (may_flush && shape.is_float && ieee_is_denormal(operand.bits, shape.width)) {
        candidates.bits[candidates.count++] = 0;
        candidates.bits[candidates.count++] = ieee_sign(shape.width);
    }
    return candidates;
}

static bool involves_floats(const Signature *signature) {
    return shape_of(signature->result).is_float || shape_of(signature->operands[0]).is_float;
}

static ScalarValue evaluate_candidates(PureOperation operation, const VectorValue operands[]) {
    const Signature *signature = signature_of(operation.opcode);
    const uint32_t width = shape_of(signature->result).width;
    const uint32_t count = signature_operand_count(signature);
    Candidates candidates[MAX_SCALAR_OPERANDS];
    uint32_t combinations = 1;
    bool is_complete = true;
    for (uint32_t i = 0; i < count; i++) {
        const Shape shape = shape_of(signature->operands[i]);
        candidates[i] = candidates_of(operands[i].at[0], shape, !operation.exact);
        combinations *= candidates[i].count;
        is_complete &= candidates[i].is_complete;
    }
    ScalarValue result = {0};
    for (uint32_t combination = 0; combination < combinations; combination++) {
        uint64_t bits[MAX_SCALAR_OPERANDS] = {0};
        for (uint32_t i = 0, rest = combination; i < count; rest /= candidates[i++].count) {
            bits[i] = candidates[i].bits[rest % candidates[i].count];
        }
        const ScalarValue one =
            involves_floats(signature)
                ? evaluate_float(operation, bits)
                : certain(evaluate_integer(operation.opcode, bits) & low_bits(width));
        result = combination ? either(result, one, width) : one;
        is_complete &= operation.exact || !(operation.modifiers & REFRACT_MODIFIER_LOOSE) ||
                       !is_undefined(operation, bits);
    }
    return open_if(!is_complete, result, width);
}

/* PackHalf2x16 and UnpackHalf2x16 convert both components, to nearest whatever they carry. */
static VectorValue convert_pair(uint32_t opcode, bool exact, VectorValue pair) {
    const PureOperation operation = {opcode, REFRACT_MODIFIER_PRECISE, exact};
    for (uint32_t i = 0; i < 2; i++) {
        pair.at[i] = evaluate_candidates(operation, &(VectorValue){{pair.at[i]}});
    }
    return pair;
}

/* A mask can close bits again, which is how a program checks an approximation. */
static ScalarValue bitwise_and(ScalarValue a, ScalarValue b) {
    return (ScalarValue){a.bits & b.bits,
                         (a.open | b.open) & (a.bits | a.open) & (b.bits | b.open)};
}

VectorValue evaluate(PureOperation operation, const VectorValue operands[]) {
    const Signature *signature = signature_of(operation.opcode);
    if (signature->family == FAMILY_MOVE) {
        return evaluate_move(operation.opcode, operands);
    }
    const ScalarValue a = operands[0].at[0];
    const uint64_t magnitude = low_bits(shape_of(signature->result).width) >> 1;
    switch (operation.opcode) {
    case EACH_WIDTH(FPNeg): return (VectorValue){{{a.bits ^ (magnitude + 1), a.open}}};
    case EACH_WIDTH(FPAbs): {
        /* A NaN is known as one by its open bits, the sign among them. */
        const bool is_any_nan = a.open == ieee_nan_bits(shape_of(signature->result).width);
        return (VectorValue){{{a.bits & magnitude, is_any_nan ? a.open : a.open & magnitude}}};
    }
    case REFRACT_OP_BitwiseAnd32: return (VectorValue){{bitwise_and(a, operands[1].at[0])}};
    case REFRACT_OP_PackHalf2x16:
        return (VectorValue){
            {pack_pair(convert_pair(REFRACT_OP_ConvertF16F32, operation.exact, operands[0]), 16)}};
    case REFRACT_OP_UnpackHalf2x16:
        return convert_pair(REFRACT_OP_ConvertF32F16, operation.exact, unpack_pair(a, 16));
    default: return (VectorValue){{evaluate_candidates(operation, operands)}};
    }
}

ScalarValue evaluate_scalar(PureOperation operation, ScalarValue a, ScalarValue b, ScalarValue c) {
    return evaluate(operation, (VectorValue[MAX_SCALAR_OPERANDS]){{{a}}, {{b}}, {{c}}}).at[0];
}

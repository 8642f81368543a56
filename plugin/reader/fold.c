/* Just enough folding to specialise a module: array lengths must become numbers, and code behind a
 * constant condition must not claim resources. The compiler's own simplifier does the rest. */
#include "reader/script.h"

static bool fold_comparison(uint32_t opcode, uint32_t a, uint32_t b, uint64_t *result) {
    switch (opcode) {
    case REFRACT_OP_IEqual: *result = a == b; return true;
    case REFRACT_OP_LogicalXor:
    case REFRACT_OP_INotEqual: *result = a != b; return true;
    case REFRACT_OP_ULessThan: *result = a < b; return true;
    case REFRACT_OP_ULessThanEqual: *result = a <= b; return true;
    case REFRACT_OP_SLessThan: *result = (int32_t)a < (int32_t)b; return true;
    case REFRACT_OP_SLessThanEqual: *result = (int32_t)a <= (int32_t)b; return true;
    default: return false;
    }
}

static bool fold_constants(uint32_t opcode, uint64_t a, uint64_t b, uint64_t *result) {
    const int64_t extended = (int32_t)a;
    switch (opcode) {
    case REFRACT_OP_BitCastF32U32:
    case REFRACT_OP_BitCastU32F32: *result = a; return true;
    case REFRACT_OP_FPNeg32: *result = a ^ 1U << 31; return true;
    case REFRACT_OP_LogicalNot: *result = !a; return true;
    case REFRACT_OP_IAdd32:
    case REFRACT_OP_IAdd64: *result = a + b; return true;
    case REFRACT_OP_ISub32:
    case REFRACT_OP_ISub64: *result = a - b; return true;
    case REFRACT_OP_INeg32:
    case REFRACT_OP_INeg64: *result = -a; return true;
    case REFRACT_OP_IMul32: *result = a * b; return true;
    case REFRACT_OP_UDiv32: *result = b ? a / b : 0; return true;
    case REFRACT_OP_SDiv32: *result = b ? (uint64_t)(extended / (int32_t)b) : 0; return true;
    case REFRACT_OP_BitwiseNot32: *result = ~a; return true;
    case REFRACT_OP_BitwiseAnd32: *result = a & b; return true;
    case REFRACT_OP_BitwiseOr32: *result = a | b; return true;
    case REFRACT_OP_BitwiseXor32: *result = a ^ b; return true;
    case REFRACT_OP_ShiftLeftLogical32:
    case REFRACT_OP_ShiftLeftLogical64: *result = a << b % 64; return true;
    case REFRACT_OP_ShiftRightLogical32:
    case REFRACT_OP_ShiftRightLogical64: *result = a >> b % 64; return true;
    case REFRACT_OP_ShiftRightArithmetic32: *result = (uint64_t)extended >> b % 32; return true;
    default: return fold_comparison(opcode, (uint32_t)a, (uint32_t)b, result);
    }
}

/* What made the atom, if that was `opcode`. */
static Atom undone(const Script *script, Atom atom, uint32_t opcode) {
    const ScriptLine *source = &script->lines.items[atom];
    return source->opcode == opcode ? source->operands[0] : 0;
}

/* `neutral` leaves the other operand as it is. Any other constant decides a logical operation. */
static Atom fold_neutral(const Script *script, const ScriptLine *line, uint64_t neutral) {
    for (uint32_t side = 0; side < 2; side++) {
        uint64_t bits;
        if (atom_is_constant(script, line->operands[side], &bits) &&
            (bits == neutral || line->type == REFRACT_TYPE_U1)) {
            return line->operands[bits == neutral ? !side : side];
        }
    }
    return 0;
}

static Atom fold_identity(const Script *script, const ScriptLine *line) {
    const Atom *operands = line->operands;
    uint64_t bits;
    switch (line->opcode) {
    case REFRACT_OP_LogicalNot: return undone(script, operands[0], REFRACT_OP_LogicalNot);
    case REFRACT_OP_BitCastF32U32: return undone(script, operands[0], REFRACT_OP_BitCastU32F32);
    case REFRACT_OP_BitCastU32F32: return undone(script, operands[0], REFRACT_OP_BitCastF32U32);
    case REFRACT_OP_IAdd32:
    case REFRACT_OP_LogicalOr: return fold_neutral(script, line, 0);
    case REFRACT_OP_IMul32:
    case REFRACT_OP_LogicalAnd: return fold_neutral(script, line, 1);
    case REFRACT_OP_SelectU1:
    case REFRACT_OP_SelectU32:
    case REFRACT_OP_SelectU64:
    case REFRACT_OP_SelectF32:
    case REFRACT_OP_SelectF64:
        return atom_is_constant(script, operands[0], &bits) ? operands[bits ? 1 : 2] : 0;
    default: return 0;
    }
}

Atom script_fold(Script *script, const ScriptLine *line) {
    uint64_t a = 0;
    uint64_t b = 0;
    uint64_t result = 0;
    if (atom_is_constant(script, line->operands[0], &a) &&
        (!line->operands[1] || atom_is_constant(script, line->operands[1], &b)) &&
        fold_constants(line->opcode, a, b, &result)) {
        return atom_constant(script, line->type,
                             line->type == REFRACT_TYPE_U64 ? result : (uint32_t)result);
    }
    return fold_identity(script, line);
}

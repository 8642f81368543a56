/* The cases of pure operations that `!loose` leaves open. */
#include "reference/ieee.h"
#include "reference/pure.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* `kind` is as "S32". */
static bool is_out_of_range(double number, const char *kind) {
    const bool is_signed = *kind == 'S';
    const double end = ldexp(1, (int)strtol(kind + 1, NULL, 10) - is_signed);
    return !(number < end && number >= (is_signed ? -end : 0));
}

static bool is_undefined_for_floats(PureOperation operation, const uint64_t operands[]) {
    const Signature *signature = signature_of(operation.opcode);
    const uint32_t width = shape_of(signature->operands[0]).width;
    const Shape result = shape_of(signature->result);
    const double first = ieee_to_double(operands[0], width);
    if (signature->family == FAMILY_CONVERT && !result.is_float) {
        return is_out_of_range(first, signature->name + strlen("Convert"));
    }
    bool has_nan = false;
    for (uint32_t i = 0; i < signature_operand_count(signature); i++) {
        has_nan |= ieee_is_nan(operands[i], width);
    }
    switch (operation.opcode) {
    case REFRACT_OP_FPLog2: return first == 0;
    case REFRACT_OP_FPExp2: return isinf(first);
    case BOTH_WIDTHS(FPMin):
    case BOTH_WIDTHS(FPMax):
    case EACH_WIDTH(FPSaturate):
    case EACH_WIDTH(FPClamp): return has_nan;
    default:
        return has_nan && result.width == 1 && !(operation.modifiers & REFRACT_MODIFIER_PRECISE);
    }
}

bool is_undefined(PureOperation operation, const uint64_t operands[]) {
    const Shape first = shape_of(signature_of(operation.opcode)->operands[0]);
    switch (operation.opcode) {
    case REFRACT_OP_UDiv32: return !operands[1];
    case REFRACT_OP_SDiv32:
        return !operands[1] || (operands[0] == 1U << 31 && operands[1] == UINT32_MAX);
    case BOTH_WIDTHS(ShiftLeftLogical):
    case BOTH_WIDTHS(ShiftRightLogical):
    case BOTH_WIDTHS(ShiftRightArithmetic): return operands[1] >= first.width;
    case REFRACT_OP_BitFieldInsert: return operands[2] + operands[3] > 32;
    case REFRACT_OP_BitFieldSExtract:
    case REFRACT_OP_BitFieldUExtract: return operands[1] + operands[2] > 32;
    default: return first.is_float && is_undefined_for_floats(operation, operands);
    }
}

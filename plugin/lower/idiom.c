/* Sequences that front ends write for one guest instruction, and that mean less than they say. */
#include "base/real.h"
#include "lower/float.h"

/* The operands of the instruction that gives this one, if it has that opcode; or null. */
static const Operand *made_by(const Body *body, const Operand *operand, uint32_t opcode) {
    if (!operand || operand->kind != REFRACT_OPERAND_VALUE) {
        return NULL;
    }
    const Instruction *instruction = &body->instructions[operand_index(operand)];
    return instruction->opcode == opcode ? body_operands(body, instruction) : NULL;
}

static bool is_immediate(const Operand *operand, uint32_t bits) {
    return operand->kind == REFRACT_OPERAND_IMMEDIATE && operand->value == bits;
}

Value lower_saturation_idiom(Lowering *lowering) {
    const Body *body = lowering->body;
    const Operand *select = lowering->operands;
    const Operand *tested = made_by(body, &select[0], REFRACT_OP_FPIsNan32);
    if (!tested || tested->kind != REFRACT_OPERAND_VALUE || !is_immediate(&select[1], 0)) {
        return 0;
    }
    const Operand *if_signed = made_by(body, &select[2], REFRACT_OP_ConvertS32F32);
    const Operand *converted =
        if_signed ? if_signed : made_by(body, &select[2], REFRACT_OP_ConvertU32F32);
    const Operand *clamp = made_by(body, converted, REFRACT_OP_FPClamp32);
    const Operand *truncated = made_by(body, clamp, REFRACT_OP_FPTrunc32);
    if (!truncated || memcmp(truncated, tested, sizeof *tested) != 0 ||
        !is_immediate(&clamp[1], bits_of_float(if_signed ? -0x1p31F : 0)) ||
        !is_immediate(&clamp[2], bits_of_float(if_signed ? 0x1p31F : 0x1p32F))) {
        return 0;
    }
    const Value number = lowering_value(lowering, tested, REFRACT_TYPE_F32);
    return code_cast(&lowering->code, TYPE_UINT, float_to_word(lowering, if_signed, number));
}

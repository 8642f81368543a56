/* Composites, selects and casts, which keep every bit. */
#include "lower/lowering.h"

static Value construct(Lowering *lowering) {
    Value parts[MAX_COMPONENTS];
    for (uint32_t component = 0; component < lowering->instruction->operand_count; component++) {
        parts[component] = lowering_operand(lowering, component);
    }
    return code_join(&lowering->code, parts, lowering->instruction->operand_count);
}

static Value insert(Lowering *lowering) {
    const Value vector = lowering_operand(lowering, 0);
    Component components[MAX_COMPONENTS] = {{vector, 0}, {vector, 1}, {vector, 2}, {vector, 3}};
    components[lowering_immediate(lowering, 2)] = (Component){lowering_operand(lowering, 1), 0};
    return code_gather(&lowering->code, components, type_components(lowering->instruction->type));
}

static Value reinterpret(Lowering *lowering) {
    CodeBuilder *code = &lowering->code;
    const Value operand = lowering_operand(lowering, 0);
    switch (lowering->instruction->opcode) {
    case REFRACT_OP_PackFloat2x16: {
        const Value high = code_with(code, OP_SHIFT_LEFT, code_component(code, operand, 1), 16);
        return code_binary(code, OP_OR, code_component(code, operand, 0), high);
    }
    case REFRACT_OP_UnpackFloat2x16: {
        const Value low = code_with(code, OP_AND, operand, UINT16_MAX);
        return CODE_JOIN(code, low, code_with(code, OP_SHIFT_RIGHT, operand, 16));
    }
    default: return code_cast(code, lowered_type(lowering->instruction->type), operand);
    }
}

/* The opcodes of this family differ in their signatures. */
Value lower_move(Lowering *lowering) {
    CodeBuilder *code = &lowering->code;
    const Instruction *instruction = lowering->instruction;
    const uint32_t first = opcode_operand_type(instruction->opcode, 0);
    if (instruction->operand_count == 0) {
        return code_constant(code, lowered_type(instruction->type), 0);
    }
    if (instruction->operand_count == 1) {
        return reinterpret(lowering);
    }
    const Value idiom = instruction->opcode == REFRACT_OP_SelectU32 && code->options->optimises
                            ? lower_saturation_idiom(lowering)
                            : 0;
    if (idiom) {
        return idiom;
    }
    if (first == REFRACT_TYPE_U1) {
        const Value condition = lowering_operand(lowering, 0);
        const Value then = lowering_operand(lowering, 1);
        return code_select(code, condition, then, lowering_operand(lowering, 2));
    }
    if (type_components(first) == 1) {
        return construct(lowering);
    }
    return instruction->type == first ? insert(lowering)
                                      : code_component(code, lowering_operand(lowering, 0),
                                                       lowering_immediate(lowering, 1));
}

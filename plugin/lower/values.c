/* The guest's values, flags and variables in core code. */
#include "ir/validate.h"
#include "lower/lowering.h"
#include "lower/pair.h"

Type lowered_type(uint32_t guest_type) {
    switch (type_scalar(guest_type)) {
    case REFRACT_TYPE_VOID: return TYPE_VOID;
    case REFRACT_TYPE_U1: return TYPE_BOOL;
    case REFRACT_TYPE_U64: return TYPE_PAIR;
    case REFRACT_TYPE_F32: return vector_of(TYPE_FLOAT, type_components(guest_type));
    case REFRACT_TYPE_F64: return vector_of(TYPE_DOUBLE, type_components(guest_type));
    default: return vector_of(TYPE_UINT, type_components(guest_type));
    }
}

Type component_type(uint32_t override, uint32_t declared) {
    switch (override ? override : declared) {
    case REFRACT_NUMBER_UINT: return TYPE_UINT;
    case REFRACT_NUMBER_SINT: return TYPE_INT;
    default: return TYPE_FLOAT;
    }
}

/* Two workarounds are simplifications, which must see through these even when nothing else does. */
static bool is_needed_by_workaround(const Lowering *lowering, uint32_t opcode) {
    switch (opcode) {
    case REFRACT_OP_GetAttribute:
    case REFRACT_OP_BitCastF32U32: return lowering_works_around(lowering, WORKAROUND_ID_CAST);
    case REFRACT_OP_BitFieldUExtract:
    case REFRACT_OP_ShiftLeftLogical32:
    case REFRACT_OP_ShiftRightLogical32:
        return lowering_works_around(lowering, WORKAROUND_HALF_SWAP);
    default: return false;
    }
}

void lowering_define(Lowering *lowering, uint32_t instruction, Value result) {
    CodeBuilder *code = &lowering->code;
    const Instruction *definition = &lowering->body->instructions[instruction];
    if (!code->options->optimises && !shader_is_constant(code->shader, result) &&
        !is_needed_by_workaround(lowering, definition->opcode)) {
        const Node *node = code_node(code, result);
        result = code_add(code, (Node){OP_COPY, node->type, 1, node->flags, .operands = {result}});
    }
    lowering->results[instruction] = result;
    if (definition->facts & INSTRUCTION_ESCAPES) {
        lowering->results[instruction] = code_variable(code, code_type(code, result), 0);
        code_store(code, lowering->results[instruction], 0, result);
    }
}

Value lowering_value(Lowering *lowering, const Operand *operand, uint32_t guest_type) {
    CodeBuilder *code = &lowering->code;
    if (operand_names_value(operand)) {
        const uint32_t index = operand_index(operand);
        const Instruction *definition = &lowering->body->instructions[index];
        const uint32_t result = lowering->results[index];
        if (!(definition->facts & INSTRUCTION_ESCAPES)) {
            return result;
        }
        /* No variable means that it stands in an arm that is never taken, and so does this use. */
        return result ? code_load(code, result, 0)
                      : code_constant(code, lowered_type(definition->type), 0);
    }
    if (operand->kind == REFRACT_OPERAND_ABSENT) {
        return 0;
    }
    const uint32_t type = immediate_type(guest_type);
    return type == REFRACT_TYPE_U64 ? code_pair(code, operand->value)
                                    : code_constant(code, lowered_type(type), operand->value);
}

Value lowering_operand(Lowering *lowering, uint32_t number) {
    return lowering_value(lowering, &lowering->operands[number],
                          opcode_operand_type(lowering->instruction->opcode, number));
}

static uint32_t variable_in(CodeBuilder *code, Map *map, uint32_t opcode, uint32_t number,
                            Global global) {
    uint32_t *variable = map_entry(code->job, map, (uint64_t)opcode << 32 | number);
    if (!*variable) {
        *variable = code_declare(code, global);
    }
    return *variable;
}

static uint32_t flag_variable(Lowering *lowering, uint32_t instruction, uint32_t flag_opcode) {
    return variable_in(&lowering->code, &lowering->flags, flag_opcode, instruction,
                       (Global){.space = SPACE_VARIABLE, .type = TYPE_BOOL, .initial = true});
}

void lowering_give_flag(Lowering *lowering, uint32_t flag_opcode, Value flag) {
    code_store(&lowering->code, flag_variable(lowering, lowering->index, flag_opcode), 0, flag);
}

Value lowering_flag(Lowering *lowering, uint32_t instruction, uint32_t flag_opcode) {
    return code_load(&lowering->code, flag_variable(lowering, instruction, flag_opcode), 0);
}

Value lower_flag(Lowering *lowering) {
    CodeBuilder *code = &lowering->code;
    const uint32_t opcode = lowering->instruction->opcode;
    if (opcode != REFRACT_OP_GetZeroFromOp && opcode != REFRACT_OP_GetSignFromOp) {
        return lowering_flag(lowering, operand_index(lowering->operands), opcode);
    }
    const Value number = lowering_operand(lowering, 0);
    const bool is_pair = code_type(code, number) == TYPE_PAIR;
    if (opcode == REFRACT_OP_GetZeroFromOp) {
        return is_pair ? pair_equal(code, number, code_pair(code, 0))
                       : code_with(code, OP_EQUAL, number, 0);
    }
    return is_pair ? pair_is_negative(code, number)
                   : code_with(code, OP_LESS, code_cast(code, TYPE_INT, number), 0);
}

Value lower_variable(Lowering *lowering) {
    const Instruction *instruction = lowering->instruction;
    const bool sets = instruction->type == REFRACT_TYPE_VOID;
    const uint32_t to_getter = instruction->opcode >= REFRACT_OP_SetZFlag
                                   ? REFRACT_OP_SetZFlag - REFRACT_OP_GetZFlag
                                   : REFRACT_OP_SetRegister - REFRACT_OP_GetRegister;
    const uint32_t getter = instruction->opcode - (sets ? to_getter : 0);
    const uint32_t number = opcode_operand_count(getter) ? lowering_immediate(lowering, 0) : 0;
    const uint32_t variable = variable_in(
        &lowering->code, &lowering->variables, getter, number,
        (Global){.space = SPACE_VARIABLE, .type = lowered_type(opcodes[getter].result)});
    if (!sets) {
        return code_load(&lowering->code, variable, 0);
    }
    code_store(&lowering->code, variable, 0,
               lowering_operand(lowering, instruction->operand_count - 1));
    return 0;
}

/* Hands an operation to its family, and runs the small families itself. */
#include "reference/ieee.h"
#include "reference/machine.h"

static VectorValue run_pure(Turn turn) {
    const refract_instruction *instruction = &turn.step->instruction;
    VectorValue operands[REFRACT_MAX_OPERANDS];
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        operands[i] = turn_operand(turn, i);
    }
    return evaluate(
        (PureOperation){instruction->opcode, instruction->modifiers, turn.machine->exact},
        operands);
}

static VectorValue run_variable(Turn turn) {
    const refract_instruction *instruction = &turn.step->instruction;
    ScalarValue *variable = &turn.warp[turn.lane].cells[turn.step->variable];
    if (instruction->type == REFRACT_TYPE_VOID) {
        *variable = turn_scalar(turn, instruction->operand_count - 1);
    }
    return (VectorValue){{*variable}};
}

static ScalarValue addition_flag(Turn addition, bool is_signed) {
    const ScalarValue a = turn_scalar(addition, 0);
    const ScalarValue b = turn_scalar(addition, 1);
    const int64_t sum = sign_extend(a.bits, 32) + sign_extend(b.bits, 32);
    const bool flag = is_signed ? sum < INT32_MIN || sum > INT32_MAX : a.bits + b.bits > UINT32_MAX;
    return open_if(a.open || b.open, certain(flag), 1);
}

static ScalarValue run_flag(Turn turn) {
    const Turn named = turn_of_operand(turn, 0);
    const ScalarValue result = turn_scalar(turn, 0);
    const uint32_t top = shape_of(named.step->instruction.type).width - 1U;
    switch (turn.step->instruction.opcode) {
    case REFRACT_OP_GetZeroFromOp: return open_if(result.open, certain(!result.bits), 1);
    case REFRACT_OP_GetSignFromOp: return (ScalarValue){result.bits >> top, result.open >> top};
    case REFRACT_OP_GetCarryFromOp: return addition_flag(named, false);
    case REFRACT_OP_GetOverflowFromOp: return addition_flag(named, true);
    case REFRACT_OP_GetInBoundsFromOp: return shuffle_is_in_bounds(named);
    default: return certain(true); /* resident: the reference has no sparse textures */
    }
}

static ScalarValue host_float(float number, float if_zero) {
    return certain(ieee_from_double(number == 0 ? if_zero : number, 32));
}

static VectorValue is_scaled(Turn turn, const uint64_t stages[]) {
    const ScalarValue slot = turn_scalar(turn, 0);
    const bool scaled = slot.bits < 64 && (stages[REFRACT_STAGE_COMPUTE] >> slot.bits & 1);
    return (VectorValue){{open_if(slot.open, certain(scaled), 1)}};
}

static VectorValue run_stage(Turn turn) {
    const refract_draw_values *draw = turn.machine->draw_values;
    const uint32_t *group = turn.machine->group;
    const uint32_t *size = turn.machine->program->workgroup;
    const uint32_t index = turn.warp[turn.lane].index;
    const float *area = draw->render_area;
    switch (turn.step->instruction.opcode) {
    case REFRACT_OP_WorkgroupId:
        return (VectorValue){{certain(group[0]), certain(group[1]), certain(group[2])}};
    case REFRACT_OP_WorkgroupCount: {
        const uint32_t *groups = turn.machine->groups;
        return (VectorValue){{certain(groups[0]), certain(groups[1]), certain(groups[2])}};
    }
    case REFRACT_OP_LocalInvocationId:
        return (VectorValue){{certain(index % size[0]), certain(index / size[0] % size[1]),
                              certain(index / size[0] / size[1])}};
    case REFRACT_OP_YDirection: return (VectorValue){{host_float(draw->y_direction, 1)}};
    case REFRACT_OP_ResolutionDownFactor:
        return (VectorValue){{host_float(draw->resolution_down_factor, 1)}};
    case REFRACT_OP_RenderArea:
        return (VectorValue){{host_float(area[0], 0), host_float(area[1], 0),
                              host_float(area[2], 0), host_float(area[3], 0)}};
    case REFRACT_OP_IsTextureScaled: return is_scaled(turn, draw->scaled_textures);
    case REFRACT_OP_IsImageScaled: return is_scaled(turn, draw->scaled_images);
    default: return (VectorValue){0}; /* a barrier: here every write is seen at once */
    }
}

VectorValue run_operation(Turn turn) {
    switch (signature_of(turn.step->instruction.opcode)->family) {
    case FAMILY_STAGE: return run_stage(turn);
    case FAMILY_VARIABLE: return run_variable(turn);
    case FAMILY_FLAG: return (VectorValue){{run_flag(turn)}};
    case FAMILY_CBUF: return run_cbuf(turn);
    case FAMILY_MEMORY:
    case FAMILY_ATOMIC: return run_memory(turn);
    case FAMILY_TEXTURE: return run_texture(turn);
    case FAMILY_IMAGE: return run_image(turn);
    case FAMILY_WARP: return run_warp(turn);
    default: return run_pure(turn);
    }
}

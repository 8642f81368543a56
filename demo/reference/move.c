/* The MOVE family, which keeps every bit, and so keeps open bits open. */
#include "reference/pure.h"

#define EACH_COMPOSITE_OF(name) \
    REFRACT_OP_##name##x2 : case REFRACT_OP_##name##x3 : case REFRACT_OP_##name##x4
#define EACH_COMPOSITE(name)                \
    EACH_COMPOSITE_OF(name##U32)            \
        : case EACH_COMPOSITE_OF(name##F16) \
        : case EACH_COMPOSITE_OF(name##F32) : case EACH_COMPOSITE_OF(name##F64)

static ScalarValue choose(ScalarValue condition, ScalarValue if_true, ScalarValue if_false,
                          uint32_t width) {
    const ScalarValue chosen = condition.bits ? if_true : if_false;
    return condition.open ? either(chosen, condition.bits ? if_false : if_true, width) : chosen;
}

VectorValue evaluate_move(uint32_t opcode, const VectorValue operands[]) {
    const Shape shape = shape_of(signature_of(opcode)->result);
    VectorValue result = {0};
    switch (opcode) {
    case EACH_COMPOSITE(CompositeConstruct):
        for (uint32_t i = 0; i < shape.count; i++) {
            result.at[i] = operands[i].at[0];
        }
        return result;
    case EACH_COMPOSITE(CompositeExtract):
        return (VectorValue){{operands[0].at[operands[1].at[0].bits]}};
    case EACH_COMPOSITE(CompositeInsert):
        result = operands[0];
        result.at[operands[2].at[0].bits] = operands[1].at[0];
        return result;
    case REFRACT_OP_SelectU1:
    case REFRACT_OP_SelectU8:
    case EACH_WIDTH(SelectU):
    case EACH_WIDTH(SelectF):
        return (VectorValue){
            {choose(operands[0].at[0], operands[1].at[0], operands[2].at[0], shape.width)}};
    case REFRACT_OP_PackUint2x32:
    case REFRACT_OP_PackDouble2x32:
    case REFRACT_OP_PackFloat2x16: return (VectorValue){{pack_pair(operands[0], shape.width / 2U)}};
    case REFRACT_OP_UnpackUint2x32:
    case REFRACT_OP_UnpackDouble2x32:
    case REFRACT_OP_UnpackFloat2x16: return unpack_pair(operands[0].at[0], shape.width);
    case REFRACT_OP_UndefU1:
    case REFRACT_OP_UndefU8:
    case EACH_WIDTH(UndefU): return result;
    default: return operands[0]; /* a bit cast */
    }
}

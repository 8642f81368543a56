/* Constants, and what moves values between components and types. */
#include "backends/spirv/emitter.h"

Id spirv_constant_node(SpirvEmitter *emitter, Value value) {
    Writer *writer = emitter->writer;
    const Node *node = &emitter->nodes[value];
    if (node->operation == OP_CONSTANT) {
        return emitter->values[value] = spirv_constant(writer, node->type, constant_bits(node));
    }
    Id components[MAX_COMPONENTS];
    for (uint32_t component = 0; component < node->count; component++) {
        components[component] = id_of(emitter, node->operands[component]);
    }
    return emitter->values[value] =
               spirv_declare(writer, SpvOpConstantComposite, spirv_type(writer, node->type),
                             (Words){components, node->count});
}

static Id splat(SpirvEmitter *emitter, Value scalar, uint32_t components) {
    const Id id = id_of(emitter, scalar);
    const Id copies[MAX_COMPONENTS] = {id, id, id, id};
    return components == 1 ? id
                           : compute(emitter, SpvOpCompositeConstruct,
                                     vector_of(type_of(emitter, scalar), components),
                                     (Words){copies, components});
}

static Id construct(SpirvEmitter *emitter, const Node *node) {
    if (shader_is_constant(emitter->shader, (Value)(node - emitter->nodes))) {
        return 0;
    }
    Id parts[MAX_COMPONENTS];
    for (uint32_t index = 0; index < node->count; index++) {
        parts[index] = id_of(emitter, node->operands[index]);
    }
    return compute(emitter, SpvOpCompositeConstruct, node->type, (Words){parts, node->count});
}

static Id swizzle(SpirvEmitter *emitter, const Node *node) {
    const uint32_t components = components_of(node->type);
    if (components_of(type_of(emitter, node->operands[0])) == 1) {
        return splat(emitter, node->operands[0], components);
    }
    const Id vector = id_of(emitter, node->operands[0]);
    if (components == 1) {
        return compute(emitter, SpvOpCompositeExtract, node->type,
                       WORDS(vector, swizzle_component(node, 0)));
    }
    uint32_t operands[2 + MAX_COMPONENTS] = {vector, vector};
    for (uint32_t component = 0; component < components; component++) {
        operands[2 + component] = swizzle_component(node, component);
    }
    return compute(emitter, SpvOpVectorShuffle, node->type, (Words){operands, 2 + components});
}

/* Before SPIR-V 1.4 each component needs a condition of its own. */
static Id choose(SpirvEmitter *emitter, const Node *node) {
    const Value condition = node->operands[0];
    const Id conditions = type_of(emitter, condition) == TYPE_BOOL
                              ? splat(emitter, condition, components_of(node->type))
                              : id_of(emitter, condition);
    return compute(
        emitter, SpvOpSelect, node->type,
        WORDS(conditions, id_of(emitter, node->operands[1]), id_of(emitter, node->operands[2])));
}

static Id bitcast(SpirvEmitter *emitter, Type to, Type from, Id value) {
    if (to == TYPE_DOUBLE || from == TYPE_DOUBLE) {
        const uint32_t function =
            to == TYPE_DOUBLE ? GLSLstd450PackDouble2x32 : GLSLstd450UnpackDouble2x32;
        return compute(emitter, SpvOpExtInst, to,
                       WORDS(spirv_standard_library(emitter->writer), function, value));
    }
    return compute(emitter, SpvOpBitcast, to, WORDS(value));
}

static Id convert(SpirvEmitter *emitter, Type to, Type from, Id value) {
    Writer *writer = emitter->writer;
    if (scalar_of(from) == TYPE_BOOL) {
        return compute(emitter, SpvOpSelect, to,
                       WORDS(value, spirv_one(writer, to), spirv_constant(writer, to, 0)));
    }
    if (scalar_of(to) == TYPE_BOOL) {
        return compute(emitter, is_real(from) ? SpvOpFUnordNotEqual : SpvOpINotEqual, to,
                       WORDS(value, spirv_constant(writer, from, 0)));
    }
    SpvOp opcode = is_real(to) ? SpvOpFConvert : SpvOpBitcast;
    if (is_real(to) && !is_real(from)) {
        opcode = scalar_of(from) == TYPE_INT ? SpvOpConvertSToF : SpvOpConvertUToF;
    } else if (is_real(from) && !is_real(to)) {
        opcode = scalar_of(to) == TYPE_INT ? SpvOpConvertFToS : SpvOpConvertFToU;
    }
    return compute(emitter, opcode, to, WORDS(value));
}

Id spirv_move(SpirvEmitter *emitter, const Node *node) {
    const Value first = node->operands[0];
    switch (node->operation) {
    case OP_CONSTRUCT: return construct(emitter, node);
    case OP_SWIZZLE: return swizzle(emitter, node);
    case OP_SELECT: return choose(emitter, node);
    case OP_BITCAST:
        return bitcast(emitter, node->type, type_of(emitter, first), id_of(emitter, first));
    case OP_CONVERT:
        return convert(emitter, node->type, type_of(emitter, first), id_of(emitter, first));
    case OP_INDEX:
        return compute(emitter, SpvOpVectorExtractDynamic, node->type,
                       WORDS(id_of(emitter, first), id_of(emitter, node->operands[1])));
    default: return compute(emitter, SpvOpCopyObject, node->type, WORDS(id_of(emitter, first)));
    }
}

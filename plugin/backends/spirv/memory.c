/* Loads, stores and atomics, on variables, buffers, attributes and images. */
#include "backends/spirv/emitter.h"

static Id pointer(SpirvEmitter *emitter, const Node *node, Type type) {
    const Global *global = global_of(emitter, node);
    const Variable *variable = &emitter->variables[node->immediate];
    if (!node->operands[0]) {
        return variable->id;
    }
    Writer *writer = emitter->writer;
    const Id index = id_of(emitter, node->operands[0]);
    if (global->space == SPACE_IMAGE) {
        const Id image = spirv_unit(emitter, node);
        return compute_as(
            emitter, SpvOpImageTexelPointer,
            spirv_pointer_type(writer, SpvStorageClassImage, spirv_type(writer, type)),
            WORDS(image, index, uint_id(emitter, 0)));
    }
    const Id result = spirv_pointer_type(writer, variable->storage, spirv_type(writer, type));
    if (variable->storage == SpvStorageClassUniform) {
        return compute_as(emitter, SpvOpAccessChain, result,
                          WORDS(variable->id, uint_id(emitter, 0), index));
    }
    if (is_in_vertex_block(emitter, global)) {
        return compute_as(emitter, SpvOpAccessChain, result,
                          WORDS(variable->id, index, uint_id(emitter, 0)));
    }
    return compute_as(emitter, SpvOpAccessChain, result, WORDS(variable->id, index));
}

static Id load_image(SpirvEmitter *emitter, const Node *node, SpvCapability without_format) {
    const Variable *variable = &emitter->variables[node->immediate];
    if (!global_of(emitter, node)->image_format) {
        spirv_require(emitter->writer, without_format);
    }
    return compute_as(emitter, SpvOpLoad, variable->type, WORDS(spirv_unit(emitter, node)));
}

static Id load(SpirvEmitter *emitter, const Node *node) {
    if (global_of(emitter, node)->space == SPACE_IMAGE) {
        const Id image = load_image(emitter, node, SpvCapabilityStorageImageReadWithoutFormat);
        return compute(emitter, SpvOpImageRead, node->type,
                       WORDS(image, id_of(emitter, node->operands[0])));
    }
    return compute(emitter, SpvOpLoad, node->type, WORDS(pointer(emitter, node, node->type)));
}

static void store(SpirvEmitter *emitter, const Node *node) {
    const Value value = node->operands[1];
    if (global_of(emitter, node)->space == SPACE_IMAGE) {
        const Id image = load_image(emitter, node, SpvCapabilityStorageImageWriteWithoutFormat);
        perform(emitter, SpvOpImageWrite,
                WORDS(image, id_of(emitter, node->operands[0]), id_of(emitter, value)));
    } else {
        const Id place = pointer(emitter, node, type_of(emitter, value));
        perform(emitter, SpvOpStore, WORDS(place, id_of(emitter, value)));
    }
}

static Id interpolate(SpirvEmitter *emitter, const Node *node) {
    const Value sample = node->operands[1];
    const Value where = sample ? sample : node->operands[2];
    const uint32_t operands[] = {spirv_standard_library(emitter->writer),
                                 sample  ? GLSLstd450InterpolateAtSample
                                 : where ? GLSLstd450InterpolateAtOffset
                                         : GLSLstd450InterpolateAtCentroid,
                                 emitter->variables[node->immediate].id,
                                 where ? id_of(emitter, where) : 0};
    spirv_require(emitter->writer, SpvCapabilityInterpolationFunction);
    return compute(emitter, SpvOpExtInst, node->type, (Words){operands, where ? 4 : 3});
}

static Id length(SpirvEmitter *emitter, const Node *node) {
    const Id block = emitter->variables[node->immediate].id;
    const Id elements = compute(emitter, SpvOpArrayLength, TYPE_UINT, WORDS(block, 0));
    return compute(emitter, SpvOpBitcast, node->type, WORDS(elements));
}

static SpvOp atomic_opcode(Operation operation, Type type) {
    const bool is_signed = type == TYPE_INT || type == TYPE_INT64;
    switch (operation) {
    case OP_ATOMIC_ADD: return SpvOpAtomicIAdd;
    case OP_ATOMIC_MINIMUM: return is_signed ? SpvOpAtomicSMin : SpvOpAtomicUMin;
    case OP_ATOMIC_MAXIMUM: return is_signed ? SpvOpAtomicSMax : SpvOpAtomicUMax;
    case OP_ATOMIC_AND: return SpvOpAtomicAnd;
    case OP_ATOMIC_OR: return SpvOpAtomicOr;
    case OP_ATOMIC_XOR: return SpvOpAtomicXor;
    default: return SpvOpAtomicExchange;
    }
}

/* As in GLSL, an atomic orders nothing but itself. */
Id spirv_atomic(SpirvEmitter *emitter, Operation operation, Type type, Id place, Id expected,
                Id value) {
    if (type == TYPE_UINT64 || type == TYPE_INT64) {
        spirv_require(emitter->writer, SpvCapabilityInt64Atomics);
    }
    const Id scope = uint_id(emitter, SpvScopeDevice);
    const Id relaxed = uint_id(emitter, SpvMemorySemanticsMaskNone);
    if (expected) {
        return compute(emitter, SpvOpAtomicCompareExchange, type,
                       WORDS(place, scope, relaxed, relaxed, value, expected));
    }
    return compute(emitter, atomic_opcode(operation, type), type,
                   WORDS(place, scope, relaxed, value));
}

static Id atomic(SpirvEmitter *emitter, const Node *node) {
    const Id place = pointer(emitter, node, node->type);
    const Id expected =
        node->operation == OP_ATOMIC_COMPARE_EXCHANGE ? id_of(emitter, node->operands[1]) : 0;
    return spirv_atomic(emitter, node->operation, node->type, place, expected,
                        id_of(emitter, node->operands[expected ? 2 : 1]));
}

Id spirv_access(SpirvEmitter *emitter, const Node *node) {
    if (global_of(emitter, node)->space == SPACE_SELECTOR) {
        return spirv_call_selector(emitter, node);
    }
    switch (node->operation) {
    case OP_READ:
    case OP_LOAD: return load(emitter, node);
    case OP_STORE: store(emitter, node); return 0;
    case OP_INTERPOLATE: return interpolate(emitter, node);
    case OP_LENGTH: return length(emitter, node);
    default: return atomic(emitter, node);
    }
}

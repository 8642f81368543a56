/* What reaches beyond the invocation: its warp, its workgroup, and the primitives that it emits. */
#include "backends/spirv/emitter.h"

static Id ballot(SpirvEmitter *emitter, const Node *node) {
    spirv_require(emitter->writer, SpvCapabilitySubgroupBallotKHR);
    const Id components = compute(emitter, SpvOpSubgroupBallotKHR, TYPE_UINT4,
                                  WORDS(id_of(emitter, node->operands[0])));
    return compute(emitter, SpvOpVectorShuffle, node->type, WORDS(components, components, 0, 1));
}

static Id vote(SpirvEmitter *emitter, SpvOp opcode, const Node *node) {
    spirv_require(emitter->writer, SpvCapabilitySubgroupVoteKHR);
    return compute(emitter, opcode, TYPE_BOOL, WORDS(id_of(emitter, node->operands[0])));
}

static Id read_component(SpirvEmitter *emitter, const Node *node) {
    spirv_require(emitter->writer, SpvCapabilitySubgroupBallotKHR);
    return compute(emitter, SpvOpSubgroupReadInvocationKHR, node->type,
                   WORDS(id_of(emitter, node->operands[0]), id_of(emitter, node->operands[1])));
}

/* In a control shader, a barrier orders the outputs without being told to. */
static void barrier(SpirvEmitter *emitter) {
    const bool is_compute = emitter->stage == REFRACT_STAGE_COMPUTE;
    const uint32_t shared =
        SpvMemorySemanticsAcquireReleaseMask | SpvMemorySemanticsWorkgroupMemoryMask;
    perform(emitter, SpvOpControlBarrier,
            WORDS(uint_id(emitter, SpvScopeWorkgroup),
                  uint_id(emitter, is_compute ? SpvScopeWorkgroup : SpvScopeInvocation),
                  uint_id(emitter, is_compute ? shared : SpvMemorySemanticsMaskNone)));
}

static void fence(SpirvEmitter *emitter, SpvScope scope) {
    const uint32_t everything =
        SpvMemorySemanticsAcquireReleaseMask | SpvMemorySemanticsUniformMemoryMask |
        SpvMemorySemanticsWorkgroupMemoryMask | SpvMemorySemanticsImageMemoryMask;
    perform(emitter, SpvOpMemoryBarrier,
            WORDS(uint_id(emitter, scope), uint_id(emitter, everything)));
}

static void to_stream(SpirvEmitter *emitter, const Node *node, SpvOp only_stream, SpvOp numbered) {
    if (emitter->shader->streams > 1) {
        spirv_require(emitter->writer, SpvCapabilityGeometryStreams);
        perform(emitter, numbered,
                WORDS(spirv_constant(emitter->writer, TYPE_INT, node->immediate)));
    } else {
        perform(emitter, only_stream, NO_WORDS);
    }
}

Id spirv_group(SpirvEmitter *emitter, const Node *node) {
    switch (node->operation) {
    case OP_BALLOT: return ballot(emitter, node);
    case OP_VOTE_ALL: return vote(emitter, SpvOpSubgroupAllKHR, node);
    case OP_VOTE_ANY: return vote(emitter, SpvOpSubgroupAnyKHR, node);
    case OP_DEMOTE:
        spirv_require(emitter->writer, SpvCapabilityDemoteToHelperInvocationEXT);
        perform(emitter, SpvOpDemoteToHelperInvocationEXT, NO_WORDS);
        break;
    case OP_BARRIER: barrier(emitter); break;
    case OP_WARP_BARRIER:
    case OP_WORKGROUP_FENCE: fence(emitter, SpvScopeWorkgroup); break;
    case OP_DEVICE_FENCE: fence(emitter, SpvScopeDevice); break;
    case OP_EMIT_VERTEX: to_stream(emitter, node, SpvOpEmitVertex, SpvOpEmitStreamVertex); break;
    case OP_END_PRIMITIVE:
        to_stream(emitter, node, SpvOpEndPrimitive, SpvOpEndStreamPrimitive);
        break;
    default: return read_component(emitter, node);
    }
    return 0;
}

/* Hands each instruction of a block to its family, and has those that belong to none. */
#include "reader/importer.h"

void emit_fences(Importer *in, uint32_t semantics) {
    enum {
        DEVICE_MEMORY = SpvMemorySemanticsUniformMemoryMask | SpvMemorySemanticsImageMemoryMask |
                        SpvMemorySemanticsAtomicCounterMemoryMask,
    };
    if (semantics & DEVICE_MEMORY) {
        EMIT(in->script, DeviceMemoryBarrier, 0);
    }
    if (semantics & SpvMemorySemanticsWorkgroupMemoryMask && in->stage == REFRACT_STAGE_COMPUTE) {
        EMIT(in->script, WorkgroupMemoryBarrier, 0);
    }
}

/* A warp's lanes run in step, so they need no barrier among themselves. */
static void read_control_barrier(Importer *in) {
    const bool is_of_workgroup = number_at(in, 1) != SpvScopeSubgroup;
    const uint32_t implied = is_of_workgroup ? SpvMemorySemanticsWorkgroupMemoryMask : 0U;
    emit_fences(in, number_at(in, 3) & ~implied);
    if (is_of_workgroup) {
        EMIT(in->script, Barrier, 0);
    }
}

static Atom stream_of(Importer *in) {
    return atom_word(in->script, in->now.count > 1 ? number_at(in, 1) : 0);
}

static bool read_effect(Importer *in) {
    Script *script = in->script;
    switch (in->now.opcode) {
    case SpvOpLine: script->provenance.line = word_at(in, 2); break;
    case SpvOpNoLine: script->provenance.line = 0; break;
    case SpvOpNop: break;
    case SpvOpExtInst: read_extended(in); break;
    case SpvOpVariable: read_variable(in); break;
    case SpvOpUndef: read_constant(in); break;
    case SpvOpControlBarrier: read_control_barrier(in); break;
    case SpvOpMemoryBarrier: emit_fences(in, number_at(in, 2)); break;
    case SpvOpEmitVertex:
    case SpvOpEmitStreamVertex:
        outputs_flush(in);
        EMIT(script, EmitVertex, stream_of(in));
        break;
    case SpvOpEndPrimitive:
    case SpvOpEndStreamPrimitive: EMIT(script, EndPrimitive, stream_of(in)); break;
    case SpvOpBeginInvocationInterlockEXT: EMIT(script, BeginInterlock, 0); break;
    case SpvOpEndInvocationInterlockEXT: EMIT(script, EndInterlock, 0); break;
    case SpvOpDemoteToHelperInvocation: EMIT(script, DemoteToHelperInvocation, 0); break;
    case SpvOpIsHelperInvocationEXT:
        *define_atoms(in, 1) = EMIT(script, IsHelperInvocation, 0);
        break;
    default: return false;
    }
    return true;
}

void read_instruction(Importer *in) {
    const bool is_precise = in->preserves_nan || (in->has_precise_results && in->now.count > 2 &&
                                                  has_decoration(in, in->now.words[2], NO_MEMBER,
                                                                 SpvDecorationNoContraction));
    in->script->may_fuse = !is_precise;
    in->script->modifiers = in->modifiers | (is_precise ? REFRACT_MODIFIER_PRECISE : 0U);
    if (!read_access(in) && !read_composite(in) && !read_effect(in) && !read_arithmetic(in) &&
        !read_product(in) && !read_conversion(in) && !read_image(in) && !read_atomic(in) &&
        !read_subgroup(in)) {
        decline_name(in, ENUMERATION_Op, in->now.opcode);
    }
}

/* The part of a fragment shader that runs in the order of the primitives. */
#include "lower/lowering.h"

/* Whether the module has one pair, where GLSL allows it. */
static bool is_well_placed(const Body *body) {
    uint32_t depth = 0;
    uint32_t marks = 0;
    for (uint32_t index = 0; index < body->instruction_count; index++) {
        const uint32_t opcode = body->instructions[index].opcode;
        depth += opcode == REFRACT_OP_If || opcode == REFRACT_OP_Loop;
        depth -= opcode == REFRACT_OP_EndIf || opcode == REFRACT_OP_Repeat;
        if (opcode == REFRACT_OP_BeginInterlock || opcode == REFRACT_OP_EndInterlock) {
            if (depth || opcode != REFRACT_OP_BeginInterlock + marks++) {
                return false;
            }
        } else if (marks < 2 && (opcode == REFRACT_OP_Return || opcode == REFRACT_OP_Unreachable)) {
            return false;
        }
    }
    return marks == 2;
}

void interlock_begin(Lowering *lowering) {
    if (lowering->uses[REFRACT_OP_BeginInterlock] &&
        lowering_has(lowering, ARB_fragment_shader_interlock)) {
        lowering->code.shader->layout.interlock =
            is_well_placed(lowering->body) ? INTERLOCK_MARKED : INTERLOCK_WHOLE;
    }
}

void lower_interlock(Lowering *lowering) {
    const bool begins = lowering->instruction->opcode == REFRACT_OP_BeginInterlock;
    const Interlock interlock = lowering->code.shader->layout.interlock;
    if (interlock == INTERLOCK_MARKED) {
        code_effect(&lowering->code, begins ? OP_BEGIN_INTERLOCK : OP_END_INTERLOCK, 0);
    } else if (begins && !interlock) {
        lowering_lacks(lowering, extension_name(ARB_fragment_shader_interlock));
    }
}

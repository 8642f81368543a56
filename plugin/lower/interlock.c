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

/* The lowest colour target that is written, or REFRACT_NONE. */
static uint32_t first_written(const Interface *interface) {
    for (uint32_t target = 0; target < REFRACT_MAX_COLORS; target++) {
        if (interface->colors[target]) {
            return target;
        }
    }
    return REFRACT_NONE;
}

static Interlock choose_interlock(const Lowering *lowering) {
    const Interface *interface = &lowering->context->module->interface;
    const bool fetches = lowering_has(lowering, EXT_shader_framebuffer_fetch);
    const bool interlocks = lowering_has(lowering, ARB_fragment_shader_interlock);
    if (interface->read_colors && !fetches && interlocks && target_images_fit(lowering)) {
        return INTERLOCK_THEN_DISCARD;
    }
    if (!lowering->uses[REFRACT_OP_BeginInterlock]) {
        return INTERLOCK_NONE;
    }
    if (interlocks) {
        return is_well_placed(lowering->body) ? INTERLOCK_MARKED : INTERLOCK_WHOLE;
    }
    /* Nothing waits for a fragment that writes no colour. */
    const bool always_writes = first_written(interface) != REFRACT_NONE &&
                               !fragment_may_vanish(lowering) &&
                               !fragment_has_dual_source(lowering);
    return fetches && always_writes ? INTERLOCK_BY_FETCH : INTERLOCK_NONE;
}

void interlock_begin(Lowering *lowering) {
    StageLayout *layout = &lowering->code.shader->layout;
    layout->interlock = choose_interlock(lowering);
    layout->early_fragment_tests |= layout->interlock == INTERLOCK_THEN_DISCARD;
}

/* The colour comes only when the earlier fragments have written theirs, which is after their fence.
 * A branch on it holds back all that follows, whichever way it goes. */
static void wait_for_color(Lowering *lowering) {
    CodeBuilder *code = &lowering->code;
    const Value color =
        fragment_fetch(lowering, first_written(&lowering->context->module->interface));
    const Value red = code_cast(code, TYPE_UINT, code_component(code, color, 0));
    code_if(code, code_with(code, OP_EQUAL, red, 1));
    code_effect(code, OP_DEVICE_FENCE, 0);
    code_end_if(code);
}

void lower_interlock(Lowering *lowering) {
    const bool begins = lowering->instruction->opcode == REFRACT_OP_BeginInterlock;
    const Interlock interlock = lowering->code.shader->layout.interlock;
    if (interlock == INTERLOCK_MARKED) {
        code_effect(&lowering->code, begins ? OP_BEGIN_INTERLOCK : OP_END_INTERLOCK, 0);
    } else if (begins && interlock == INTERLOCK_BY_FETCH) {
        wait_for_color(lowering);
    } else if (begins && !interlock) {
        lowering_lacks(lowering, extension_name(ARB_fragment_shader_interlock));
    }
}

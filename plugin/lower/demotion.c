/* Demotion to a helper. A plain discard is the cheapest, and does where no neighbour looks at the
 * invocation again. Else the driver demotes it, or it runs on with its writes masked. */
#include "lower/lowering.h"

static bool looks_at_neighbours(uint32_t opcode) {
    return opcodes[opcode].family == FAMILY_WARP || opcode_takes_derivatives(opcode) ||
           opcode == REFRACT_OP_InterpolateAtSample || opcode == REFRACT_OP_InterpolateAtOffset;
}

static bool needs_helpers(const Body *body) {
    uint32_t open_loops = 0;
    bool has_demoted = false;
    bool loop_looks = false; /* so far, in the outermost open loop */
    for (uint32_t index = 0; index < body->instruction_count; index++) {
        const uint32_t opcode = body->instructions[index].opcode;
        open_loops += opcode == REFRACT_OP_Loop;
        open_loops -= opcode == REFRACT_OP_Repeat;
        has_demoted |= opcode == REFRACT_OP_DemoteToHelperInvocation;
        loop_looks = looks_at_neighbours(opcode) || (loop_looks && open_loops);
        if (has_demoted && loop_looks) {
            return true;
        }
    }
    return false;
}

void demotion_begin(Lowering *lowering) {
    const bool avoids_discard = lowering_works_around(lowering, WORKAROUND_DISCARD_VARYINGS);
    if (lowering->uses[REFRACT_OP_DemoteToHelperInvocation] &&
        (avoids_discard || needs_helpers(lowering->body))) {
        lowering->demoted = code_variable(&lowering->code, TYPE_BOOL, false);
        /* A driver may leave what it demotes out of votes and shuffles. */
        lowering->discards_at_end = avoids_discard || lowering->warp ||
                                    !lowering_has(lowering, EXT_demote_to_helper_invocation);
    }
}

Value lower_demotion(Lowering *lowering) {
    CodeBuilder *code = &lowering->code;
    if (lowering->demoted) {
        code_store(code, lowering->demoted, 0, code_bool(code, true));
    }
    if (!lowering->discards_at_end) {
        code_effect(code, lowering->demoted ? OP_DEMOTE : OP_DISCARD, 0);
    }
    return 0;
}

Value lowering_is_helper(Lowering *lowering) {
    CodeBuilder *code = &lowering->code;
    if (lowering->body->stage != REFRACT_STAGE_FRAGMENT) {
        return emission_is_repeat(lowering);
    }
    const Value from_start = code_built_in(&lowering->code, BUILT_IN_HELPER);
    return lowering->demoted
               ? code_binary(code, OP_OR, from_start, code_load(code, lowering->demoted, 0))
               : from_start;
}

Value lowering_may_write(Lowering *lowering) {
    CodeBuilder *code = &lowering->code;
    return lowering->discards_at_end
               ? code_unary(code, OP_NOT, code_load(code, lowering->demoted, 0))
               : code_unary(code, OP_NOT, emission_is_repeat(lowering));
}

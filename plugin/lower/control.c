/* The order in which instructions are lowered, and returns. */
#include "lower/control.h"

typedef struct Open {
    uint32_t line;
    uint32_t exits; /* of a loop: the edges that leave it so far */
    uint32_t loop;  /* the innermost one, by its place among those that are open */
} Open;

static void take_notes(Job *job, const Body *body, uint32_t *notes) {
    LIST(Open) open = {0};
    LIST_APPEND(job, open) = (Open){0};
    for (uint32_t index = 0; index < body->instruction_count; index++) {
        const uint32_t opcode = body->instructions[index].opcode;
        if (opcodes[opcode].family != FAMILY_CONTROL) {
            continue;
        }
        const uint32_t loop = LIST_LAST(open).loop;
        if (opcode == REFRACT_OP_Break || opcode == REFRACT_OP_Repeat) {
            notes[index] = open.items[loop].exits;
            open.items[loop].exits += is_reachable(body, index);
        }
        if (opcode == REFRACT_OP_Else || opcode == REFRACT_OP_EndIf ||
            opcode == REFRACT_OP_Repeat) {
            notes[open.items[--open.count].line] = index;
        }
        if (opcode == REFRACT_OP_If || opcode == REFRACT_OP_Else || opcode == REFRACT_OP_Loop) {
            const Open opened = {index, 0, opcode == REFRACT_OP_Loop ? open.count : loop};
            LIST_APPEND(job, open) = opened;
        }
    }
}

void control_begin(Lowering *lowering) {
    Job *job = lowering->code.job;
    Control *control = lowering->control = JOB_ARRAY(job, Control, 1);
    control->notes = JOB_ARRAY(job, uint32_t, lowering->body->instruction_count);
    control->iterations = code_variable(&lowering->code, TYPE_UINT, 0);
    take_notes(job, lowering->body, control->notes);
    find_bounds(lowering);
}

uint32_t control_closer(const Lowering *lowering, uint32_t opener) {
    const uint32_t *notes = lowering->control->notes;
    const bool has_else = lowering->body->instructions[notes[opener]].opcode == REFRACT_OP_Else;
    return has_else ? notes[notes[opener]] : notes[opener];
}

uint32_t control_next(Lowering *lowering) {
    const Body *body = lowering->body;
    uint32_t next = lowering->control->next;
    for (; next < body->instruction_count && !is_reachable(body, next); next++) {
        const uint32_t opcode = body->instructions[next].opcode;
        if (opcode == REFRACT_OP_If || opcode == REFRACT_OP_Loop) {
            next = control_closer(lowering, next);
        } else if (opcode == REFRACT_OP_Else || opcode == REFRACT_OP_EndIf ||
                   opcode == REFRACT_OP_Repeat) {
            break;
        }
    }
    lowering->control->next = next + 1;
    return next;
}

uint32_t control_bound(const Lowering *lowering, uint32_t loop) {
    return *map_entry(lowering->code.job, &lowering->control->bounds, loop + 1);
}

uint32_t control_repetitions(const Lowering *lowering) {
    uint32_t repetitions = 1;
    for (uint32_t depth = 0; depth < lowering->control->loops.count; depth++) {
        repetitions *= control_bound(lowering, lowering->control->loops.items[depth]);
    }
    return repetitions;
}

BranchCondition condition_of(const Body *body, uint32_t line) {
    enum { LOOK_BACK = 4 };
    BranchCondition condition = {body_operands(body, &body->instructions[line]), false};
    for (uint32_t step = 0; step < LOOK_BACK && condition.root->kind == REFRACT_OPERAND_VALUE;
         step++) {
        const Instruction *source = &body->instructions[operand_index(condition.root)];
        if (source->opcode != REFRACT_OP_LogicalNot) {
            break;
        }
        condition = (BranchCondition){body_operands(body, source), !condition.is_negated};
    }
    return condition;
}

PhiSpan phis_after(const Body *body, uint32_t line) {
    const Instruction *instructions = body->instructions;
    PhiSpan phis = {line + 1, 0};
    if (phis.first < body->instruction_count &&
        instructions[phis.first].opcode == REFRACT_OP_Label) {
        phis.first++;
    }
    phis.end = phis.first;
    while (phis.end < body->instruction_count && instructions[phis.end].opcode == REFRACT_OP_Phi &&
           is_reachable(body, phis.end)) {
        phis.end++;
    }
    return phis;
}

Value phi_operand(Lowering *lowering, uint32_t phi, uint32_t edge) {
    const Instruction *instruction = &lowering->body->instructions[phi];
    return lowering_value(lowering, &body_operands(lowering->body, instruction)[2 * (size_t)edge],
                          instruction->type);
}

static void finish(Lowering *lowering) {
    if (lowering->body->stage == REFRACT_STAGE_FRAGMENT) {
        fragment_finish(lowering);
    } else if (lowering->body->stage != REFRACT_STAGE_COMPUTE) {
        outputs_finish(lowering);
    }
}

static void lower_return(Lowering *lowering) {
    finish(lowering);
    if (lowering->code.scopes.count) {

        code_effect(&lowering->code, OP_RETURN, 0);
    } else {
        lowering->control->has_ended = true;
    }
}

void control_end(Lowering *lowering) {
    if (!lowering->control->has_ended) {
        finish(lowering);
    }
    JOB_RELEASE_ARRAY(lowering->code.job, lowering->control->notes,
                      lowering->body->instruction_count);
}

Value lower_control(Lowering *lowering) {
    switch (lowering->instruction->opcode) {
    case REFRACT_OP_Phi: return phi_operand(lowering, lowering->index, 0); /* of a lone edge */
    case REFRACT_OP_If: lower_if(lowering); break;
    case REFRACT_OP_Else:
    case REFRACT_OP_EndIf: lower_arm_end(lowering); break;
    case REFRACT_OP_Loop: lower_loop(lowering); break;
    case REFRACT_OP_Break: lower_break(lowering); break;
    case REFRACT_OP_Repeat: lower_repeat(lowering); break;
    case REFRACT_OP_Return:
    case REFRACT_OP_Unreachable: lower_return(lowering); break;
    default: break;
    }
    return 0;
}

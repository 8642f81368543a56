/* A guest predicates its instructions, so one choice comes as a run of `if`s on a condition and on
 * its negation, with only phis between them. The whole run becomes one `if`: it is walked once with
 * the condition true and once with it false, each time through the arms that are then taken. */
#include "lower/access.h"
#include "lower/control.h"

/* Whether the line is that kind of instruction, on the same condition as the `if`. */
static bool shares_condition(const Body *body, uint32_t line, uint32_t opcode, uint32_t branch) {
    return line < body->instruction_count && body->instructions[line].opcode == opcode &&
           is_reachable(body, line) &&
           memcmp(condition_of(body, line).root, condition_of(body, branch).root,
                  sizeof(Operand)) == 0;
}

static PhiSpan phis_of(const Lowering *lowering, uint32_t branch) {
    return phis_after(lowering->body, control_closer(lowering, branch));
}

/* The `if` that follows this one in its run, or else the end of its phis. */
static uint32_t next_branch(const Lowering *lowering, uint32_t branch) {
    const Body *body = lowering->body;
    const uint32_t end = phis_of(lowering, branch).end;
    const uint32_t next = end + shares_condition(body, end, REFRACT_OP_LogicalNot, branch);
    return shares_condition(body, next, REFRACT_OP_If, branch) ? next : end;
}

/* Merging would run such an `if` before those between, which other lanes could see. */
static bool shares_memory(const Lowering *lowering, uint32_t branch) {
    const Body *body = lowering->body;
    const uint32_t end = body->stage == REFRACT_STAGE_COMPUTE || lowering->uses[REFRACT_OP_Barrier]
                             ? control_closer(lowering, branch)
                             : 0;
    for (uint32_t index = branch; index < end; index++) {
        const uint32_t opcode = body->instructions[index].opcode;
        if (opcode == REFRACT_OP_Barrier || access_of(opcode).region == REGION_SHARED) {
            return true;
        }
    }
    return false;
}

static PhiSpan run_from(const Lowering *lowering, uint32_t first) {
    uint32_t last = first;
    for (uint32_t next = next_branch(lowering, last);
         lowering->code.options->optimises &&
         shares_condition(lowering->body, next, REFRACT_OP_If, first) &&
         !shares_memory(lowering, next);
         next = next_branch(lowering, last)) {
        last = next;
    }
    return (PhiSpan){first, phis_of(lowering, last).end};
}

/* What may stand between the phis of one `if` and the next `if`. */
static void define_negation(Lowering *lowering, uint32_t branch) {
    const uint32_t line = phis_of(lowering, branch).end;
    const Instruction *negation = &lowering->body->instructions[line];
    if (line < LIST_LAST(lowering->control->runs).span.end &&
        negation->opcode == REFRACT_OP_LogicalNot) {
        const Value operand =
            lowering_value(lowering, body_operands(lowering->body, negation), REFRACT_TYPE_U1);
        lowering_define(lowering, line, code_unary(&lowering->code, OP_NOT, operand));
    }
}

/* Passes the `endif` in hand, by its first edge or by its second. */
static void pass_join(Lowering *lowering, Run *run, bool from_then) {
    const bool has_first_edge = is_reachable(lowering->body, lowering->control->notes[run->branch]);
    const PhiSpan phis = phis_of(lowering, run->branch);
    for (uint32_t phi = phis.first; phi < phis.end; phi++) {
        lowering_define(lowering, phi, phi_operand(lowering, phi, !from_then && has_first_edge));
    }
    define_negation(lowering, run->branch);
    run->branch = next_branch(lowering, run->branch);
}

/* A YIELD for each phi of the run. If the walk ended in a return, their values do not matter. */
static void yield_phis(Lowering *lowering, const Run *run, uint32_t *yields) {
    CodeBuilder *code = &lowering->code;
    for (uint32_t branch = run->span.first; branch < run->span.end;
         branch = next_branch(lowering, branch)) {
        const PhiSpan phis = phis_of(lowering, branch);
        for (uint32_t phi = phis.first; phi < phis.end; phi++) {
            const uint32_t type = lowering->body->instructions[phi].type;
            const Operand named = {.kind = REFRACT_OPERAND_VALUE, .value = phi + 1};
            yields[phi] = code_yield(code, run->branch < run->span.end
                                               ? code_constant(code, lowered_type(type), 0)
                                               : lowering_value(lowering, &named, type));
        }
    }
}

static void end_run(Lowering *lowering, const Run *run) {
    Control *control = lowering->control;
    uint32_t *results = lowering->results;
    yield_phis(lowering, run, results);
    code_end_if(&lowering->code);
    for (uint32_t branch = run->span.first; branch < run->span.end;
         branch = next_branch(lowering, branch)) {
        const PhiSpan phis = phis_of(lowering, branch);
        for (uint32_t phi = phis.first; phi < phis.end; phi++) {
            results[phi] = code_phi(&lowering->code, control->notes[phi], results[phi]);
        }
    }
    for (uint32_t branch = run->span.first; branch < run->span.end;
         branch = next_branch(lowering, branch)) {
        const PhiSpan phis = phis_of(lowering, branch);
        for (uint32_t phi = phis.first; phi < phis.end; phi++) {
            lowering_define(lowering, phi, results[phi]);
        }
        define_negation(lowering, branch);
    }
    control->next = run->span.end;
    control->runs.count--;
}

/* Goes on to the next arm that this walk takes, and says whether there is one. */
static bool enter_arm(Lowering *lowering, Run *run) {
    const Body *body = lowering->body;
    const bool first_is_negated = condition_of(body, run->span.first).is_negated;
    for (; run->branch < run->span.end; pass_join(lowering, run, false)) {
        const bool is_like_first = condition_of(body, run->branch).is_negated == first_is_negated;
        const uint32_t opener =
            is_like_first != run->is_in_else ? run->branch : lowering->control->notes[run->branch];
        if (body->instructions[opener].opcode != REFRACT_OP_EndIf) {
            lowering->control->next = opener + 1;
            return true;
        }
    }
    return false;
}

void lower_if(Lowering *lowering) {
    const Run run = {.span = run_from(lowering, lowering->index), .branch = lowering->index};
    LIST_APPEND(lowering->code.job, lowering->control->runs) = run;
    code_if(&lowering->code, lowering_operand(lowering, 0));
}

void lower_arm_end(Lowering *lowering) {
    Control *control = lowering->control;
    Run *run = &LIST_LAST(control->runs);
    if (is_reachable(lowering->body, lowering->index)) {
        pass_join(lowering, run, lowering->index == control->notes[run->branch]);
        if (enter_arm(lowering, run)) {
            return;
        }
    }
    if (!run->is_in_else) {
        yield_phis(lowering, run, control->notes);
        code_else(&lowering->code);
        *run = (Run){run->span, run->span.first, true};
        if (enter_arm(lowering, run)) {
            return;
        }
    }
    end_run(lowering, run);
}

/* Control flow and phis. The phis after an `if` stay phis, and those of a loop become variables. */
#include "lower/lowering.h"

typedef struct Phis {
    uint32_t first, count;
} Phis;

/* An `if` or a `loop` that is open. */
typedef struct Construct {
    uint32_t opener;
    Phis exit;      /* those that follow it */
    uint32_t edges; /* how many that can be reached have led to them so far */
    bool has_else;
    uint32_t loop; /* the innermost one, by its place among the open constructs */
} Construct;

typedef struct Control {
    /* By instruction. Of an `if` or a `loop`: the line that closes it. Of a phi that joins edges:
     * its variable, or the YIELD of its first arm. */
    uint32_t *notes;
    LIST(Construct) open;
    uint32_t joined_until; /* the phis before this instruction have their values */
    uint32_t passes;       /* a variable: how often any loop has gone round */
    bool has_returned_early;
    bool has_ended;
} Control;

static bool is_reachable(const Body *body, uint32_t instruction) {
    return body->instructions[instruction].facts & INSTRUCTION_REACHABLE;
}

void control_begin(Lowering *lowering) {
    Job *job = lowering->code.job;
    const Body *body = lowering->body;
    Control *control = lowering->control = JOB_ARRAY(job, Control, 1);
    control->notes = JOB_ARRAY(job, uint32_t, body->instruction_count);
    control->passes = code_variable(&lowering->code, TYPE_UINT, 0);
    /* While a construct is open its note is the one around it. */
    uint32_t innermost = 0;
    for (uint32_t index = 0; index < body->instruction_count; index++) {
        const uint32_t opcode = body->instructions[index].opcode;
        if (opcode == REFRACT_OP_If || opcode == REFRACT_OP_Loop) {
            control->notes[index] = innermost;
            innermost = index;
        } else if (opcode == REFRACT_OP_EndIf || opcode == REFRACT_OP_Repeat) {
            const uint32_t outer = control->notes[innermost];
            control->notes[innermost] = index;
            innermost = outer;
        }
    }
}

uint32_t control_skip(const Lowering *lowering, uint32_t instruction) {
    const Body *body = lowering->body;
    for (; instruction < body->instruction_count && !is_reachable(body, instruction);
         instruction++) {
        switch (body->instructions[instruction].opcode) {
        case REFRACT_OP_If:
        case REFRACT_OP_Loop: instruction = lowering->control->notes[instruction]; break;
        case REFRACT_OP_Else:
        case REFRACT_OP_EndIf:
        case REFRACT_OP_Repeat: return instruction;
        default: break;
        }
    }
    return instruction;
}

bool control_may_have_returned(const Lowering *lowering) {
    return lowering->control->has_returned_early;
}

/* The phis of the block that follows a line of control flow, if it can be reached. */
static Phis phis_after(const Body *body, uint32_t line) {
    const Instruction *instructions = body->instructions;
    Phis phis = {line + 1, 0};
    if (phis.first < body->instruction_count &&
        instructions[phis.first].opcode == REFRACT_OP_Label) {
        phis.first++;
    }
    while (phis.first + phis.count < body->instruction_count &&
           instructions[phis.first + phis.count].opcode == REFRACT_OP_Phi &&
           is_reachable(body, phis.first + phis.count)) {
        phis.count++;
    }
    return phis;
}

static Value phi_operand(Lowering *lowering, uint32_t phi, uint32_t edge) {
    const Instruction *instruction = &lowering->body->instructions[phi];
    return lowering_value(lowering, &body_operands(lowering->body, instruction)[2 * (size_t)edge],
                          instruction->type);
}

static Construct *open_construct(Lowering *lowering) {
    Control *control = lowering->control;
    const uint32_t deepest = lowering->profile->numbers[NUMBER_NESTING];
    if (deepest && control->open.count == deepest) {
        job_refuse(lowering->code.job, number_name(NUMBER_NESTING),
                   "the driver ignores control flow that nests more than %u deep", deepest);
    }
    const bool is_loop = lowering->instruction->opcode == REFRACT_OP_Loop;
    const Construct construct = {
        .opener = lowering->index,
        .exit = phis_after(lowering->body, control->notes[lowering->index]),
        .loop =
            is_loop || !control->open.count ? control->open.count : LIST_LAST(control->open).loop,
    };
    LIST_APPEND(lowering->code.job, control->open) = construct;
    return &LIST_LAST(control->open);
}

/* Ends an arm of the innermost `if`, with a YIELD for each phi. */
static void yield_arm(Lowering *lowering, bool is_left, uint32_t *yields) {
    Code *code = &lowering->code;
    Construct *branch = &LIST_LAST(lowering->control->open);
    for (uint32_t phi = branch->exit.first; phi < branch->exit.first + branch->exit.count; phi++) {
        const Type type = lowered_type(lowering->body->instructions[phi].type);
        yields[phi] = code_yield(code, is_left ? phi_operand(lowering, phi, branch->edges)
                                               : code_constant(code, type, 0));
    }
    branch->edges += is_left;
}

static void lower_else(Lowering *lowering) {
    yield_arm(lowering, is_reachable(lowering->body, lowering->index), lowering->control->notes);
    LIST_LAST(lowering->control->open).has_else = true;
    code_else(&lowering->code);
}

static void lower_end_if(Lowering *lowering) {
    Control *control = lowering->control;
    const bool has_else = LIST_LAST(control->open).has_else;
    if (!has_else) {
        lower_else(lowering);
    }
    uint32_t *results = lowering->results;
    yield_arm(lowering, !has_else || is_reachable(lowering->body, lowering->index), results);
    code_end_if(&lowering->code);
    const Phis phis = control->open.items[--control->open.count].exit;
    control->joined_until = phis.first + phis.count;
    for (uint32_t phi = phis.first; phi < control->joined_until; phi++) {
        results[phi] = code_phi(&lowering->code, control->notes[phi], results[phi]);
    }
    for (uint32_t phi = phis.first; phi < control->joined_until; phi++) {
        lowering_define(lowering, phi, results[phi]);
    }
}

static void declare_phis(Lowering *lowering, Phis phis) {
    for (uint32_t phi = phis.first; phi < phis.first + phis.count; phi++) {
        const Type type = lowered_type(lowering->body->instructions[phi].type);
        lowering->control->notes[phi] = code_variable(&lowering->code, type, 0);
    }
}

/* Operands never name these variables, only what was loaded from them, so order does not matter. */
static void store_phis(Lowering *lowering, Phis phis, uint32_t edge) {
    for (uint32_t phi = phis.first; phi < phis.first + phis.count; phi++) {
        code_store(&lowering->code, lowering->control->notes[phi], 0,
                   phi_operand(lowering, phi, edge));
    }
}

static void load_phis(Lowering *lowering, Phis phis) {
    lowering->control->joined_until = phis.first + phis.count;
    for (uint32_t phi = phis.first; phi < phis.first + phis.count; phi++) {
        lowering_define(lowering, phi,
                        code_load(&lowering->code, lowering->control->notes[phi], 0));
    }
}

static void lower_loop(Lowering *lowering) {
    const Phis header = phis_after(lowering->body, lowering->index);
    declare_phis(lowering, open_construct(lowering)->exit);
    declare_phis(lowering, header);
    store_phis(lowering, header, 0);
    code_loop(&lowering->code);
    load_phis(lowering, header);
}

static void leave_loop_if(Lowering *lowering, Value condition) {
    Control *control = lowering->control;
    Construct *loop = &control->open.items[LIST_LAST(control->open).loop];
    store_phis(lowering, loop->exit, loop->edges++);
    code_break(&lowering->code, condition);
}

static void go_round(Lowering *lowering) {
    Code *code = &lowering->code;
    Control *control = lowering->control;
    const uint32_t limit = lowering->state->loop_limit;
    Value stops = code_unary(code, OP_NOT, lowering_operand(lowering, 0));
    if (lowering->demoted && lowering->writes_memory) {
        /* It may be waiting for a write of its own. */
        stops = code_binary(code, OP_OR, stops, code_load(code, lowering->demoted, 0));
    }
    const Value passes = limit ? code_load(code, control->passes, 0) : 0;
    if (limit) {
        stops = code_binary(code, OP_OR, stops, code_with(code, OP_EQUAL, passes, limit));
    }
    leave_loop_if(lowering, stops);
    if (limit) {
        code_store(code, control->passes, 0, code_with(code, OP_ADD, passes, 1));
    }
    store_phis(lowering, phis_after(lowering->body, LIST_LAST(control->open).opener), 1);
}

static void lower_repeat(Lowering *lowering) {
    Control *control = lowering->control;
    if (is_reachable(lowering->body, lowering->index)) {
        go_round(lowering);
    } else {
        code_break(&lowering->code, code_bool(&lowering->code, true));
    }
    code_end_loop(&lowering->code);
    load_phis(lowering, control->open.items[--control->open.count].exit);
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
    if (lowering->control->open.count) {
        lowering->control->has_returned_early = true;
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
    case REFRACT_OP_Phi:
        return lowering->index < lowering->control->joined_until
                   ? 0
                   : phi_operand(lowering, lowering->index, 0);
    case REFRACT_OP_If:
        open_construct(lowering);
        code_if(&lowering->code, lowering_operand(lowering, 0));
        break;
    case REFRACT_OP_Else: lower_else(lowering); break;
    case REFRACT_OP_EndIf: lower_end_if(lowering); break;
    case REFRACT_OP_Loop: lower_loop(lowering); break;
    case REFRACT_OP_Break: leave_loop_if(lowering, lowering_operand(lowering, 0)); break;
    case REFRACT_OP_Repeat: lower_repeat(lowering); break;
    case REFRACT_OP_Return:
    case REFRACT_OP_Unreachable: lower_return(lowering); break;
    default: break;
    }
    return 0;
}

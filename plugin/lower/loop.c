#include "lower/control.h"
#include "lower/memory.h"

static bool is_same_operand(const Operand *left, const Operand *right) {
    return memcmp(left, right, sizeof *left) == 0;
}

/* The one operand from before the loop that the phi always has, or null. A front end makes webs of
 * such phis for the registers that a loop leaves alone. */
static const Operand *invariant_of(const Lowering *lowering, uint32_t phi) {
    enum { LARGEST_WEB = 16 };
    const Body *body = lowering->body;
    const uint32_t loop = LIST_LAST(lowering->control->loops);
    uint32_t web[LARGEST_WEB] = {phi}, count = 1;
    const Operand *source = NULL;
    for (uint32_t next = 0; next < count; next++) {
        const Instruction *member = &body->instructions[web[next]];
        for (uint32_t pair = 0; pair < member->operand_count; pair += 2) {
            const Operand *operand = &body_operands(body, member)[pair];
            if (!operand_names_value(operand) || operand_index(operand) < loop) {
                if (source && !is_same_operand(source, operand)) {
                    return NULL;
                }
                source = operand;
                continue;
            }
            uint32_t place = 0;
            while (place < count && web[place] != operand_index(operand)) {
                place++;
            }
            if (place == LARGEST_WEB ||
                body->instructions[operand_index(operand)].opcode != REFRACT_OP_Phi) {
                return NULL;
            }
            web[place] = operand_index(operand);
            count += place == count;
        }
    }
    return source;
}

static void declare_phis(Lowering *lowering, PhiSpan phis) {
    for (uint32_t phi = phis.first; phi < phis.end; phi++) {
        const Type type = lowered_type(lowering->body->instructions[phi].type);
        lowering->control->notes[phi] =
            invariant_of(lowering, phi) ? 0 : code_variable(&lowering->code, type, 0);
    }
}

/* The header's phi whose variable holds this one's value at every exit; or 0. */
static uint32_t carrier_of(const Lowering *lowering, PhiSpan header, uint32_t repeat,
                           uint32_t phi) {
    const Body *body = lowering->body;
    const Operand *edges = body_operands(body, &body->instructions[phi]);
    const size_t breaks = lowering->control->notes[repeat];
    const uint32_t carrier =
        breaks && edges->kind == REFRACT_OPERAND_VALUE ? operand_index(edges) : 0;
    bool holds = carrier >= header.first && carrier < header.end;
    for (size_t edge = 1; holds && edge < breaks; edge++) {
        holds = is_same_operand(&edges[2 * edge], edges);
    }
    return holds && (!is_reachable(body, repeat) ||
                     is_same_operand(&edges[2 * breaks],
                                     &body_operands(body, &body->instructions[carrier])[2]))
               ? carrier
               : 0;
}

static void declare_exit_phis(Lowering *lowering, PhiSpan header, uint32_t repeat) {
    const PhiSpan phis = phis_after(lowering->body, repeat);
    uint32_t *notes = lowering->control->notes;
    for (uint32_t phi = phis.first; phi < phis.end; phi++) {
        const uint32_t carrier = carrier_of(lowering, header, repeat, phi);
        if (carrier && notes[carrier]) {
            notes[phi] = notes[carrier];
        } else {
            declare_phis(lowering, (PhiSpan){phi, phi + 1});
        }
    }
}

/* Operands never name these variables, only what was loaded from them, so order does not matter. */
static void store_phis(Lowering *lowering, PhiSpan phis, uint32_t edge) {
    for (uint32_t phi = phis.first; phi < phis.end; phi++) {
        const uint32_t variable = lowering->control->notes[phi];
        if (variable) {
            code_store(&lowering->code, variable, 0, phi_operand(lowering, phi, edge));
        }
    }
}

static void load_phis(Lowering *lowering, PhiSpan phis) {
    for (uint32_t phi = phis.first; phi < phis.end; phi++) {
        const uint32_t variable = lowering->control->notes[phi];
        lowering_define(lowering, phi,
                        variable ? code_load(&lowering->code, variable, 0)
                                 : lowering_value(lowering, invariant_of(lowering, phi),
                                                  lowering->body->instructions[phi].type));
    }
    lowering->control->next = phis.end;
}

static PhiSpan header_phis(const Lowering *lowering) {
    return phis_after(lowering->body, LIST_LAST(lowering->control->loops));
}

static PhiSpan exit_phis(const Lowering *lowering) {
    return phis_after(lowering->body,
                      control_closer(lowering, LIST_LAST(lowering->control->loops)));
}

void lower_loop(Lowering *lowering) {
    LIST_APPEND(lowering->code.job, lowering->control->loops) = lowering->index;
    const PhiSpan header = header_phis(lowering);
    declare_phis(lowering, header);
    declare_exit_phis(lowering, header, control_closer(lowering, lowering->index));
    store_phis(lowering, header, 0);
    code_loop(&lowering->code, control_bound(lowering, lowering->index));
    load_phis(lowering, header);
}

static void leave_if(Lowering *lowering, Value condition) {
    store_phis(lowering, exit_phis(lowering), lowering->control->notes[lowering->index]);
    code_break(&lowering->code, condition);
    order_break(lowering);
}

void lower_break(Lowering *lowering) {
    leave_if(lowering, lowering_operand(lowering, 0));
}

static void go_round(Lowering *lowering) {
    CodeBuilder *code = &lowering->code;
    const uint32_t counter = lowering->control->iterations;
    const uint32_t limit = code->shader->loop_limit;
    order_back_edge(lowering);
    store_phis(lowering, header_phis(lowering), 1);
    Value stops = code_unary(code, OP_NOT, lowering_operand(lowering, 0));
    if (lowering->demoted && lowering->writes_memory) {
        /* It may be waiting for a write of its own. */
        stops = code_binary(code, OP_OR, stops, code_load(code, lowering->demoted, 0));
    }
    if (limit != REFRACT_NO_LOOP_LIMIT &&
        control_bound(lowering, LIST_LAST(lowering->control->loops)) == LOOP_COUNTED) {
        const Value iterations = code_load(code, counter, 0);
        leave_if(lowering,
                 code_binary(code, OP_OR, stops, code_with(code, OP_EQUAL, iterations, limit)));
        code_store(code, counter, 0, code_with(code, OP_ADD, iterations, 1));
    } else {
        leave_if(lowering, stops);
    }
}

void lower_repeat(Lowering *lowering) {
    if (is_reachable(lowering->body, lowering->index)) {
        go_round(lowering);
    } else {
        code_break(&lowering->code, code_bool(&lowering->code, true));
    }
    code_end_loop(&lowering->code);
    load_phis(lowering, exit_phis(lowering));
    lowering->control->loops.count--;
}

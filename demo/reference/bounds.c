/* Bounded loops, as docs/ir.md defines them. The bound is found by counting. */
#include "reference/program.h"
#include "reference/pure.h"

#include <stdlib.h>

enum { UNBOUNDED = REFRACT_DEFAULT_LOOP_LIMIT + 1, MOST_NEGATIONS = 4 };

static const refract_instruction *source_of(const Program *program, refract_operand operand) {
    static const refract_instruction none;
    return operand.kind == REFRACT_OPERAND_VALUE ? &program_step(program, operand)->instruction
                                                 : &none;
}

static bool is_immediate(refract_operand operand) {
    return operand.kind == REFRACT_OPERAND_IMMEDIATE;
}

/* Takes an added or subtracted immediate off a value, and gives it; or gives 0. */
static uint32_t peel(const Program *program, const refract_instruction **value) {
    const refract_instruction *sum = *value;
    const bool adds = sum->opcode == REFRACT_OP_IAdd32;
    if (!adds && sum->opcode != REFRACT_OP_ISub32) {
        return 0;
    }
    const uint32_t side = adds && !is_immediate(sum->operands[1]) ? 0 : 1;
    if (!is_immediate(sum->operands[side])) {
        return 0;
    }
    *value = source_of(program, sum->operands[1 - side]);
    return (uint32_t)(adds ? sum->operands[side].value : -sum->operands[side].value);
}

static bool is_header_phi(const Step *loop, const refract_instruction *phi) {
    const Step *step = loop + 1;
    step += step->instruction.opcode == REFRACT_OP_Label;
    while (step->instruction.opcode == REFRACT_OP_Phi && &step->instruction != phi) {
        step++;
    }
    return phi->opcode == REFRACT_OP_Phi && &step->instruction == phi && phi->operand_count == 4;
}

static uint64_t bound_by(const Program *program, const Step *loop, const Step *exit) {
    bool leaves_if = exit->instruction.opcode == REFRACT_OP_Break;
    const refract_instruction *test = source_of(program, exit->instruction.operands[0]);
    for (int i = 0; i < MOST_NEGATIONS && test->opcode == REFRACT_OP_LogicalNot; i++) {
        test = source_of(program, test->operands[0]);
        leaves_if = !leaves_if;
    }
    const Signature *signature = signature_of(test->opcode);
    if (!test->opcode || signature->family != FAMILY_INTEGER || test->operand_count != 2 ||
        signature->operands[0] != REFRACT_TYPE_U32) {
        return UNBOUNDED;
    }
    const uint32_t side = is_immediate(test->operands[1]) ? 0 : 1;
    const refract_instruction *phi = source_of(program, test->operands[side]);
    const uint32_t lead = peel(program, &phi);
    if (!is_immediate(test->operands[1 - side]) || !is_header_phi(loop, phi) ||
        !is_immediate(phi->operands[0])) {
        return UNBOUNDED;
    }
    const refract_instruction *previous = source_of(program, phi->operands[2]);
    const uint32_t step = peel(program, &previous);
    const uint64_t stride = step < -step ? step : -step;
    ScalarValue sides[2] = {certain(test->operands[0].value), certain(test->operands[1].value)};
    for (uint64_t steps = 0;
         step && previous == phi && steps < UNBOUNDED && steps * stride <= UINT32_MAX; steps++) {
        sides[side] = certain((uint32_t)(phi->operands[0].value + lead + steps * step));
        const PureOperation comparison = {.opcode = test->opcode};
        if (evaluate_scalar(comparison, sides[0], sides[1], certain(0)).bits == leaves_if) {
            return steps + 1;
        }
    }
    return UNBOUNDED;
}

typedef struct Open {
    const Step *loop;
    uint32_t branches;
    uint64_t bound, inner;
} Open;

void program_find_bounds(Program *program) {
    ARRAY(Open) loops = {0};
    ARRAY_APPEND(loops) = (Open){0};
    program->heaviest = 1;
    for (Step *step = program->steps; step < program->steps + program->step_count; step++) {
        const uint32_t opcode = step->instruction.opcode;
        Open *open = &loops.items[loops.count - 1];
        open->branches += opcode == REFRACT_OP_If;
        open->branches -= opcode == REFRACT_OP_EndIf;
        if ((opcode == REFRACT_OP_Break || opcode == REFRACT_OP_Repeat) && !open->branches) {
            const uint64_t bound = bound_by(program, open->loop, step);
            open->bound = bound < open->bound ? bound : open->bound;
        }
        if (opcode == REFRACT_OP_Loop) {
            ARRAY_APPEND(loops) = (Open){step, 0, UNBOUNDED, 1};
        } else if (opcode == REFRACT_OP_Repeat) {
            step->is_bounded = open->bound * open->inner < UNBOUNDED;
            const uint64_t work = step->is_bounded ? open->bound * open->inner : open->inner;
            if (!step->is_bounded && work > program->heaviest) {
                program->heaviest = (uint32_t)work;
            }
            open[-1].inner = work > open[-1].inner ? work : open[-1].inner;
            loops.count--;
        }
    }
    free(loops.items);
}

uint32_t program_loop_limit(const Program *program, uint32_t given) {
    const uint32_t limit = given ? given : REFRACT_DEFAULT_LOOP_LIMIT;
    const uint32_t share = (limit > 1U << 24 ? limit : 1U << 24) / program->heaviest;
    return limit == REFRACT_NO_LOOP_LIMIT || limit < share ? limit : share;
}

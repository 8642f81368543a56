/* Which loops end by themselves, as docs/ir.md defines that, and so need no counting. */
#include "lower/control.h"

/* The loop limit is cut so that counted and bounded loops together stay below about this. */
enum { MOST_WORK = 1 << 24 };

/* The numbers from `first` to `last`, which may wrap. */
typedef struct Interval {
    uint32_t first, last;
} Interval;

typedef struct Counter {
    uint32_t start, step;
} Counter;

static const Instruction *source_of(const Body *body, const Operand *operand) {
    static const Instruction none;
    return operand->kind == REFRACT_OPERAND_VALUE ? &body->instructions[operand_index(operand)]
                                                  : &none;
}

/* Gives the operand beside an immediate, or null. */
static const Operand *beside_immediate(const Operand operands[2], uint32_t *immediate) {
    const bool is_second = operands[1].kind == REFRACT_OPERAND_IMMEDIATE;
    *immediate = (uint32_t)operands[is_second].value;
    return operands[is_second].kind == REFRACT_OPERAND_IMMEDIATE ? &operands[!is_second] : NULL;
}

/* Gives what an operand adds an immediate to, or null. */
static const Operand *before_step(const Body *body, const Operand *operand, uint32_t *step) {
    const Instruction *sum = source_of(body, operand);
    const Operand *operands = body_operands(body, sum);
    if (sum->opcode == REFRACT_OP_ISub32 && operands[1].kind == REFRACT_OPERAND_IMMEDIATE) {
        *step = -(uint32_t)operands[1].value;
        return operands;
    }
    return sum->opcode == REFRACT_OP_IAdd32 ? beside_immediate(operands, step) : NULL;
}

/* Its step is 0 unless it is one of those phis, or that plus an immediate. */
static Counter counter_of(const Body *body, PhiSpan header, const Operand *operand) {
    uint32_t lead = 0;
    const Operand *phi = before_step(body, operand, &lead);
    lead = phi ? lead : 0;
    phi = phi ? phi : operand;
    if (phi->kind != REFRACT_OPERAND_VALUE || operand_index(phi) < header.first ||
        operand_index(phi) >= header.end || source_of(body, phi)->operand_count < 4) {
        return (Counter){0};
    }
    const Operand *edges = body_operands(body, source_of(body, phi));
    uint32_t step = 0;
    const Operand *previous = before_step(body, &edges[2], &step);
    const bool counts = edges[0].kind == REFRACT_OPERAND_IMMEDIATE && previous &&
                        source_of(body, previous) == source_of(body, phi);
    return counts ? (Counter){(uint32_t)edges[0].value + lead, step} : (Counter){0};
}

/* How many steps take the counter out of the interval, before it has gone all the way round. */
static uint64_t steps_out_of(Counter counter, Interval interval) {
    const uint32_t span = interval.last - interval.first;
    const uint32_t place = counter.start - interval.first;
    if (place > span) {
        return 0;
    }
    const bool rises = (int32_t)counter.step > 0;
    const uint64_t steps =
        (uint64_t)(rises ? (span - place) / counter.step : place / -counter.step) + 1;
    return place + (uint32_t)steps * counter.step > span ? steps : UINT32_MAX;
}

enum { BELOW = 1, SAME = 2, ABOVE = 4, ANY_ORDER = 7, SIGNED = 8 };

/* The orders of its operands for which a comparison of words holds. */
static uint32_t orders_of(uint32_t opcode) {
    switch (opcode) {
    case REFRACT_OP_IEqual: return SAME;
    case REFRACT_OP_INotEqual: return BELOW | ABOVE;
    case REFRACT_OP_ULessThan: return BELOW;
    case REFRACT_OP_ULessThanEqual: return BELOW | SAME;
    case REFRACT_OP_UGreaterThan: return ABOVE;
    case REFRACT_OP_UGreaterThanEqual: return ABOVE | SAME;
    case REFRACT_OP_SLessThan: return SIGNED | BELOW;
    case REFRACT_OP_SLessThanEqual: return SIGNED | BELOW | SAME;
    case REFRACT_OP_SGreaterThan: return SIGNED | ABOVE;
    case REFRACT_OP_SGreaterThanEqual: return SIGNED | ABOVE | SAME;
    default: return 0;
    }
}

/* The steps for which the counter stands in one of those orders to `other`. */
static uint64_t steps_in_order(Counter counter, uint32_t orders, uint32_t other) {
    const uint32_t least = orders & SIGNED ? 1U << 31 : 0;
    const uint32_t greatest = least - 1;
    switch (orders & ANY_ORDER) {
    case SAME: return steps_out_of(counter, (Interval){other, other});
    case BELOW | ABOVE: return steps_out_of(counter, (Interval){other + 1, other - 1});
    case BELOW | SAME: return steps_out_of(counter, (Interval){least, other});
    case ABOVE | SAME: return steps_out_of(counter, (Interval){other, greatest});
    case BELOW: return other == least ? 0 : steps_out_of(counter, (Interval){least, other - 1});
    default: return other == greatest ? 0 : steps_out_of(counter, (Interval){other + 1, greatest});
    }
}

/* The iterations after which a `break` or a `repeat` is sure to have left the loop. */
static uint64_t bound_by(const Body *body, uint32_t loop, uint32_t exit) {
    const BranchCondition condition = condition_of(body, exit);
    const Instruction *comparison = source_of(body, condition.root);
    const Operand *operands = body_operands(body, comparison);
    uint32_t orders = orders_of(comparison->opcode);
    uint32_t other = 0;
    const Operand *compared = orders ? beside_immediate(operands, &other) : NULL;
    const Counter counter =
        compared ? counter_of(body, phis_after(body, loop), compared) : (Counter){0};
    if (!counter.step) {
        return UINT32_MAX;
    }
    if (compared != operands && !(orders & BELOW) != !(orders & ABOVE)) {
        orders ^= BELOW | ABOVE;
    }
    if (condition.is_negated != (body->instructions[exit].opcode == REFRACT_OP_Break)) {
        orders ^= ANY_ORDER;
    }
    return steps_in_order(counter, orders, other) + 1;
}

typedef struct Nest {
    uint32_t line, open_branches;
    uint64_t bound; /* so far */
    uint64_t inner; /* the largest product of the bounds of loops that nest inside it */
} Nest;

/* Gives the work in one iteration of a loop that is counted, and otherwise 1. */
static uint64_t close_loop(Lowering *lowering, Nest loop, Nest *outer) {
    const uint64_t work = loop.bound * loop.inner;
    const bool is_bounded = work <= REFRACT_DEFAULT_LOOP_LIMIT;
    *map_entry(lowering->code.job, &lowering->control->bounds, loop.line + 1) =
        is_bounded ? (uint32_t)loop.bound : LOOP_COUNTED;
    const uint64_t passed_on = is_bounded ? work : loop.inner;
    outer->inner = passed_on > outer->inner ? passed_on : outer->inner;
    return is_bounded ? 1 : loop.inner;
}

void find_bounds(Lowering *lowering) {
    const Body *body = lowering->body;
    Job *job = lowering->code.job;
    LIST(Nest) loops = {0};
    LIST_APPEND(job, loops) = (Nest){0};
    uint64_t heaviest = 1;
    for (uint32_t index = 0; lowering->uses[REFRACT_OP_Loop] && index < body->instruction_count;
         index++) {
        const uint32_t opcode = body->instructions[index].opcode;
        Nest *loop = &LIST_LAST(loops);
        loop->open_branches += opcode == REFRACT_OP_If;
        loop->open_branches -= opcode == REFRACT_OP_EndIf;
        if ((opcode == REFRACT_OP_Break || opcode == REFRACT_OP_Repeat) && !loop->open_branches) {
            const uint64_t bound = bound_by(body, loop->line, index);
            loop->bound = bound < loop->bound ? bound : loop->bound;
        }
        if (opcode == REFRACT_OP_Loop) {
            LIST_APPEND(job, loops) = (Nest){.line = index, .bound = UINT32_MAX, .inner = 1};
        } else if (opcode == REFRACT_OP_Repeat) {
            const uint64_t work = close_loop(lowering, *loop, loop - 1);
            heaviest = work > heaviest ? work : heaviest;
            loops.count--;
        }
    }
    const uint32_t limit = request_loop_limit(lowering->state);
    const uint64_t affordable = (limit > MOST_WORK ? limit : MOST_WORK) / heaviest;
    lowering->code.shader->loop_limit =
        limit != REFRACT_NO_LOOP_LIMIT && affordable < limit ? (uint32_t)affordable : limit;
}

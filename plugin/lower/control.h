/* What the files that lower control flow share. The phis after an `if` stay phis, and those of a
 * loop become variables. */
#ifndef REFRACT_LOWER_CONTROL_H
#define REFRACT_LOWER_CONTROL_H

#include "lower/lowering.h"

/* Instructions, from `first` up to `end`. */
typedef struct PhiSpan {
    uint32_t first, end;
} PhiSpan;

/* The condition of a line of control flow, without the negations on the way to it. */
typedef struct BranchCondition {
    const Operand *root;
    bool is_negated;
} BranchCondition;

/* A run of `if`s that is open, which branch.c describes. */
typedef struct Run {
    PhiSpan span;
    uint32_t branch; /* the `if` in hand */
    bool is_in_else;
} Run;

typedef struct Control {
    /* By instruction.
     *   `if`, `else`, `loop`   the line that closes it
     *   `break`, `repeat`      its place among the edges that leave the loop
     *   a phi that joins       its variable if it needs one, or the YIELD of its first arm */
    uint32_t *notes;
    LIST(Run) runs;
    LIST(uint32_t) loops;
    uint32_t next;       /* the instruction after the one in hand */
    uint32_t iterations; /* a variable: how often any counted loop has gone round */
    Map bounds;          /* by `loop` + 1: a LoopBound */
    bool has_ended;
} Control;

static inline bool is_reachable(const Body *body, uint32_t instruction) {
    return body->instructions[instruction].facts & INSTRUCTION_REACHABLE;
}

/* The `endif` or `repeat` of an `if` or a `loop`. */
uint32_t control_closer(const Lowering *lowering, uint32_t opener);
/* The phis of the block that follows a line of control flow, if it can be reached. */
PhiSpan phis_after(const Body *body, uint32_t line);
Value phi_operand(Lowering *lowering, uint32_t phi, uint32_t edge);

BranchCondition condition_of(const Body *body, uint32_t line);
uint32_t control_bound(const Lowering *lowering, uint32_t loop);

/* bound.c: fills in the bounds, and the shader's loop limit. */
void find_bounds(Lowering *lowering);

/* branch.c */
void lower_if(Lowering *lowering);
void lower_arm_end(Lowering *lowering);

/* loop.c */
void lower_loop(Lowering *lowering);
void lower_break(Lowering *lowering);
void lower_repeat(Lowering *lowering);

#endif

/* Finds the loops that a guest's compiler has unrolled: rows of iterations that are the same nodes,
 * but for float constants and for what each takes from the one before. */
#ifndef REFRACT_PASSES_REPEATS_H
#define REFRACT_PASSES_REPEATS_H

#include "core/shader.h"

/* The nodes without the constants, which stand only where they were first needed. */
typedef struct NodeRow {
    const Node *nodes;
    Value *values;       /* by place */
    uint32_t *places;    /* by node; 0 for a constant */
    uint32_t *last_uses; /* by place: the place of the last user */
    uint32_t end;        /* places start at 1 */
} NodeRow;

typedef struct Repeat {
    uint32_t start, period, iterations;
} Repeat;

typedef LIST(Repeat) Repeats;

typedef enum OperandRole {
    ROLE_INVARIANT,
    ROLE_TABULATED, /* another constant in each iteration */
    ROLE_INNER,     /* of the same iteration */
    ROLE_CARRIED,   /* from the one before */
} OperandRole;

NodeRow row_of_nodes(Job *job, const Shader *shader);
/* In order, and apart. */
Repeats find_repeats(Job *job, const NodeRow *row);

static inline uint32_t repeat_end(Repeat repeat) {
    return repeat.start + repeat.period * repeat.iterations;
}

/* `step` counts from an iteration's start. */
static inline Value repeat_operand(const NodeRow *row, Repeat repeat, uint32_t iteration,
                                   uint32_t step, uint32_t operand) {
    const Value user = row->values[repeat.start + iteration * repeat.period + step];
    return row->nodes[user].operands[operand];
}

OperandRole repeat_role(const NodeRow *row, Repeat repeat, uint32_t step, uint32_t operand);

#endif

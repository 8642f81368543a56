/* Finds the loops that a guest's compiler has unrolled: rows of iterations that are the same nodes,
 * but for float constants, for offsets in cbufs, and for what each takes from the one before. */
#ifndef REFRACT_PASSES_REPEATS_H
#define REFRACT_PASSES_REPEATS_H

#include "core/shader.h"

/* The nodes without the leaves, which stand only where they were first needed. A leaf is a
 * constant, a read at a fixed place, or a free operation on one leaf. */
typedef struct NodeRow {
    const Node *nodes;
    const Shader *shader; /* for its globals, which move when a table is declared */
    Value *values;        /* by place */
    uint32_t *places;     /* by node; 0 for a leaf */
    uint32_t *last_uses;  /* by place: the place of the last user */
    uint32_t end;         /* places start at 1 */
} NodeRow;

typedef struct Repeat {
    uint32_t start, period, iterations;
} Repeat;

typedef LIST(Repeat) Repeats;

typedef enum OperandRole {
    ROLE_INVARIANT,
    ROLE_TABULATED, /* another constant in each iteration */
    ROLE_STRIDED,   /* a leaf that moves through a cbuf */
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

/* The index of the vector that a leaf reads. */
static inline uint32_t leaf_vector(const NodeRow *row, Value leaf) {
    while (row->nodes[leaf].operation != OP_CONSTANT) {
        leaf = row->nodes[leaf].operands[0];
    }
    return (uint32_t)constant_bits(&row->nodes[leaf]);
}

OperandRole repeat_role(const NodeRow *row, Repeat repeat, uint32_t step, uint32_t operand);
/* In vectors, of an operand that is ROLE_STRIDED. One that goes backwards wraps round. */
uint32_t repeat_stride(const NodeRow *row, Repeat repeat, uint32_t step, uint32_t operand);

#endif

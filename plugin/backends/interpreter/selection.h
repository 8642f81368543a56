/* What the files that turn core code into steps share. */
#ifndef REFRACT_BACKENDS_INTERPRETER_SELECTION_H
#define REFRACT_BACKENDS_INTERPRETER_SELECTION_H

#include "backends/interpreter/steps.h"

typedef struct Sources {
    Source components[MAX_COMPONENTS];
} Sources;

typedef struct Selection {
    StepList list;
    const Shader *shader;
    Sources *values; /* by node */
    /* By global: four times an input's or an output's slot, a block's number, a sampler's `detail`,
     * or the first register of an array. */
    uint32_t *places;
} Selection;

/* A scalar stands for each component. */
static inline Source operand_component(const Selection *selection, const Node *node,
                                       uint32_t operand, uint32_t component) {
    const Value value = node->operands[operand];
    const bool is_scalar = components_of(selection->shader->nodes.items[value].type) == 1;
    return selection->values[value].components[is_scalar ? 0 : component];
}

/* places.c: gives each global that is used its place, and notes what must be bound there. */
void place_globals(Selection *selection, Bytecode *bytecode);
Sources select_read(Selection *selection, const Node *read);

/* arithmetic.c: one component of a node that only computes. */
Source select_arithmetic(Selection *selection, const Node *node, uint32_t component);

/* calls.c: a lookup, a query of a texture, or a routine. */
Sources select_call(Selection *selection, const Node *node);

#endif

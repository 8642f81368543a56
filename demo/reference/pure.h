/* Operations whose result depends on their operands alone. */
#ifndef REFRACT_REFERENCE_PURE_H
#define REFRACT_REFERENCE_PURE_H

#include "reference/signature.h"
#include "reference/value.h"

typedef struct PureOperation {
    uint32_t opcode;
    uint32_t modifiers;
    bool exact; /* the accuracy */
} PureOperation;

/* Any opcode of the MOVE, INTEGER, FLOAT and CONVERT families. */
VectorValue evaluate(PureOperation operation, const VectorValue operands[]);
/* The same for one that takes and gives scalars; those that it does not take are ignored. */
ScalarValue evaluate_scalar(PureOperation operation, ScalarValue a, ScalarValue b, ScalarValue c);

/* The parts of `evaluate`. The first two take operands with no open bit. */
uint64_t evaluate_integer(uint32_t opcode, const uint64_t operands[]);
ScalarValue evaluate_float(PureOperation operation, const uint64_t operands[]);
VectorValue evaluate_move(uint32_t opcode, const VectorValue operands[]);
/* Quotients, roots, sine, cosine, power and logarithm, open as far as they may err. */
ScalarValue approximate(PureOperation operation, const uint64_t operands[2], uint32_t width);
/* Whether GLSL leaves this case undefined. */
bool is_undefined(PureOperation operation, const uint64_t operands[]);

#endif

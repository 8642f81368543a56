/* Operations whose result depends on their operands alone. */
#ifndef REFRACT_REFERENCE_PURE_H
#define REFRACT_REFERENCE_PURE_H

#include "reference/signature.h"
#include "reference/value.h"

typedef struct Operation {
    uint32_t opcode;
    uint32_t modifiers;
    bool exact; /* the accuracy */
} Operation;

/* Any opcode of the MOVE, INTEGER, FLOAT and CONVERT families. */
Value evaluate(Operation operation, const Value operands[]);
/* The same for one that takes and gives scalars; those that it does not take are ignored. */
Component evaluate_scalar(Operation operation, Component a, Component b, Component c);

/* The parts of `evaluate`. The first two take operands with no open bit. */
uint64_t evaluate_integer(uint32_t opcode, const uint64_t operands[]);
Component evaluate_float(Operation operation, const uint64_t operands[]);
Value evaluate_move(uint32_t opcode, const Value operands[]);
/* The reciprocals, roots, sine, cosine, power and logarithm, open as far as they may err. */
Component approximate(Operation operation, uint64_t operand, uint32_t width);

#endif

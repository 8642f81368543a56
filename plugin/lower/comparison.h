/* Comparisons of two numbers. */
#ifndef REFRACT_LOWER_COMPARISON_H
#define REFRACT_LOWER_COMPARISON_H

#include "core/code.h"

/* Exactly one of these holds for any two. A comparison is the set of those that it is true for. */
enum {
    RELATION_LESS = 1 << 0,
    RELATION_EQUAL = 1 << 1,
    RELATION_GREATER = 1 << 2,
    RELATION_UNORDERED = 1 << 3,
    RELATION_ORDERED = RELATION_LESS | RELATION_EQUAL | RELATION_GREATER,
};

/* By the driver's own comparisons, which may take a denormal for zero. The set has one or two of
 * the ordered relations. */
Value compare_plainly(CodeBuilder *code, uint32_t relations, Value left, Value right);
/* By the bits of two halves, floats or doubles. */
Value compare_exactly(CodeBuilder *code, uint32_t relations, Value left, Value right);

#endif

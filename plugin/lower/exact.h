/* `exact` accuracy: IEEE's results, whether or not the driver flushes denormals or fuses.
 *
 * Numbers are scalar halves, floats or doubles. The instruction in hand says how results are
 * rounded and whether denormals are flushed. */
#ifndef REFRACT_LOWER_EXACT_H
#define REFRACT_LOWER_EXACT_H

#include "lower/lowering.h"

static inline bool lowering_is_exact(const Lowering *lowering) {
    return lowering->state->accuracy == REFRACT_ACCURACY_EXACT;
}

/* Whether the instruction in hand has to round other than to nearest. */
bool exact_is_directed(const Lowering *lowering);

/* The number, flushed if the instruction in hand says so. Operands come through one of these. */
Value exact_flush(Lowering *lowering, Value number);
Value exact_operand(Lowering *lowering, uint32_t number);

/* The bits of the double that equals a number. */
Value exact_double_bits(Lowering *lowering, Value number);
/* A number or a 64-bit integer, rounded once to `type`. Under `fast` that is to nearest. */
Value exact_convert(Lowering *lowering, Type type, Value number);
Value exact_from_pair(Lowering *lowering, Type type, bool is_signed, Value pair);

/* ROUND_EVEN, FLOOR, CEILING or TRUNCATE. */
Value exact_whole_double(CodeBuilder *code, Operation operation, Value number);

/* Any float operation of core code from ADD to TRUNCATE, but SUBTRACT and SATURATE. */
Value exact_operation(Lowering *lowering, Operation operation, const Value *operands);

#endif

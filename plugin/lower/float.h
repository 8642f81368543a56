/* Float arithmetic as the guest defines it, for the files that lower more than an FP opcode. */
#ifndef REFRACT_LOWER_FLOAT_H
#define REFRACT_LOWER_FLOAT_H

#include "lower/lowering.h"

/* half.c: between floats and halves, component by component. Each half is zero-extended in a uint
 * of its own, and is the nearest one, ties to even. */
Value half_to_float(Lowering *lowering, Value halves);
Value half_from_float(Lowering *lowering, Value floats);
/* The same for two halves in one uint, the first lowest. */
Value halves_unpack(Lowering *lowering, Value word);
Value halves_pack(Lowering *lowering, Value floats);

/* float.c: of floats or doubles, or vectors of them. Where one operand is NaN these give the other.
 * Denormals may be flushed, under either accuracy; a float that came from a half is never one. */
Value float_minimum(Lowering *lowering, Value left, Value right);
Value float_maximum(Lowering *lowering, Value left, Value right);

/* step.c: the same value, in a cheaper form if it is a comparison with a constant as 1 or 0. */
Value step_as_ramp(Lowering *lowering, Value value);

/* convert.c: an int or a uint that saturates, and is 0 for NaN. */
Value float_to_word(Lowering *lowering, bool is_signed, Value number);

/* Whether an operation on `number` needs the workaround's guard. GLSL leaves these cases open and
 * the probes try only floats, so one on doubles always does. */
bool float_needs_guard(const Lowering *lowering, Workaround workaround, Value number);
/* `result`, or `instead` in the components where `tested` is NaN. */
Value float_unless_nan(CodeBuilder *code, Value tested, Value result, Value instead);

/* FPAdd of given scalars, under the modifiers of the instruction in hand. */

Value float_add(Lowering *lowering, Value left, Value right);

#endif

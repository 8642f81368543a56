/* 64-bit integers, as TYPE_PAIR: core GL has no type for them. */
#ifndef REFRACT_LOWER_PAIR_H
#define REFRACT_LOWER_PAIR_H

#include "core/code.h"

Value pair_add(CodeBuilder *code, Value left, Value right);
Value pair_subtract(CodeBuilder *code, Value left, Value right);
Value pair_negate(CodeBuilder *code, Value pair);
Value pair_is_negative(CodeBuilder *code, Value pair);
Value pair_equal(CodeBuilder *code, Value left, Value right);
Value pair_less(CodeBuilder *code, Value left, Value right, bool is_signed);
/* The count is a uint, taken modulo 64. */
Value pair_shift_left(CodeBuilder *code, Value pair, Value count);
Value pair_shift_right(CodeBuilder *code, Value pair, Value count, bool is_signed);

#endif

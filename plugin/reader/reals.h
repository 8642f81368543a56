/* Arithmetic on floats and doubles alike, and the functions that the IR has no opcode for. */
#ifndef REFRACT_READER_REALS_H
#define REFRACT_READER_REALS_H

#include "reader/script.h"

/* Takes an opcode for floats. The one for doubles is the next. */
Atom real_emit(Script *script, uint32_t opcode, const Atom operands[REFRACT_MAX_OPERANDS]);
#define REAL(script, name, ...) \
    real_emit(script, REFRACT_OP_##name##32, (Atom[REFRACT_MAX_OPERANDS]){__VA_ARGS__})

/* A constant of the same type. */
Atom real_like(Script *script, Atom other, double number);
/* Unless the script may fuse, these keep every operation. */
Atom real_multiply(Script *script, Atom left, Atom right);
Atom real_add(Script *script, Atom left, Atom right);
Atom real_subtract(Script *script, Atom left, Atom right);
Atom real_plus(Script *script, Atom left, double right);
Atom real_times(Script *script, Atom left, double right);
Atom real_sqrt(Script *script, Atom x);
Atom real_is_below(Script *script, Atom x, double limit);
/* `stride` is between the atoms of `left`. */
Atom real_dot(Script *script, const Atom *left, uint32_t stride, const Atom *right, uint32_t count);
/* x less its whole part. It never fuses, which could take it out of range. */
Atom real_fraction(Script *script, Atom x, Atom whole);
/* x less a whole number of y, which `rounding` finds from their quotient. */
Atom real_remainder(Script *script, Atom x, Atom y, uint32_t rounding);

/* elementary.c: GLSL.std.450's angles, powers and logarithms; or none. */
Atom real_elementary(Script *script, uint32_t function, Atom x, Atom y);
/* exponents.c */
Atom real_frexp(Script *script, Atom x, Atom *exponent);
Atom real_ldexp(Script *script, Atom x, Atom exponent);

#endif

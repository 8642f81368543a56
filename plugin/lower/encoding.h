/* A guest float seen through its bits, which no driver flushes or takes to be finite.
 *
 * A value's type tells its format: a uint is a half. Each is a scalar. */
#ifndef REFRACT_LOWER_ENCODING_H
#define REFRACT_LOWER_ENCODING_H

#include "core/code.h"

/* The fields are top words: all of a half or a float, and the high word of a double. */
typedef struct Encoding {
    uint32_t sign;
    uint32_t infinity;
    uint32_t one;
    uint32_t least_normal;
} Encoding;

Encoding encoding_of(Type type);

/* The number with that top word, and no bits below it. */
Value encoding_number(CodeBuilder *code, Type type, Value top);
Value encoding_nan(CodeBuilder *code, Type type);
/* The top word's sign bit, in its place. */
Value encoding_sign(CodeBuilder *code, Value number);
/* The top word without its sign, and odd if there are bits below it. Compared with an Encoding's
 * fields, it tells zeros, denormals, infinities and NaNs. */
Value encoding_size(CodeBuilder *code, Value number);
/* AND, OR or XOR on the top word. */
Value encoding_change(CodeBuilder *code, Operation operation, Value number, Value mask);
/* code_select, on the bits. */
Value encoding_select(CodeBuilder *code, Value condition, Value then, Value otherwise);

Value encoding_is_nan(CodeBuilder *code, Value number);

Value encoding_negate(CodeBuilder *code, Value number);
Value encoding_absolute(CodeBuilder *code, Value number);
/* Zero in place of a denormal, with its sign. */
Value encoding_flush(CodeBuilder *code, Value number);

#endif

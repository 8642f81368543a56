/* Arithmetic on integers of 32 and 64 bits alike. The IR lacks most of it for 64. */
#ifndef REFRACT_READER_INTEGERS_H
#define REFRACT_READER_INTEGERS_H

#include "reader/script.h"

/* Takes an opcode for words. A shift's count is a word, and of comparisons it takes only equality
 * and those with Less in their names. */
Atom integer_emit(Script *script, uint32_t opcode, Atom left, Atom right);
#define INTEGER(script, name, left, right) integer_emit(script, REFRACT_OP_##name, left, right)

/* A constant of the same type. */
Atom integer_like(Script *script, Atom other, int64_t number);
/* Of a word; 0xffffffff if it has none. */
Atom integer_lowest_bit(Script *script, Atom word);
/* The upper half of a product. */
Atom integer_high_product(Script *script, Atom left, Atom right, bool is_signed);

#endif

/* Pairs of operations that a driver's optimiser may take for something simpler. */
#ifndef REFRACT_TESTS_IDIOMS_H
#define REFRACT_TESTS_IDIOMS_H

#include "fuzz/generator.h"

enum { IDIOM_OPERANDS = 2, IDIOM_SETS = 3 };

/* Expressions in prefix form, over the operands `a` and `b`. Each of `outers` is tried with each
 * of `inners` as its `x`. */
typedef struct Idioms {
    const char *name;
    uint32_t opcode; /* one whose operands and result have the type of `a`, `b` and `x` */
    const char *const *inners, *const *outers;
    uint32_t inner_count, outer_count;
} Idioms;

extern const Idioms idiom_sets[IDIOM_SETS];

/* Writes its instructions, of which the last gives the result. Float arithmetic is precise. */
Term idiom_write(Generator *generator, const char *inner, const char *outer,
                 const Term operands[IDIOM_OPERANDS]);

#endif

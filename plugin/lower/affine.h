/* An offset as a function of the invocation's place in its workgroup. */
#ifndef REFRACT_LOWER_AFFINE_H
#define REFRACT_LOWER_AFFINE_H

#include "core/code.h"

/* The bytes that an access reaches. They start at constant + the sum of scale * local ID, modulo
 * 2^32, plus an unknown multiple of the lowest bit in `unknown`. */
typedef struct Footprint {
    uint32_t constant, scales[3], unknown;
    uint32_t bytes;
} Footprint;

/* The offset is rounded down to the size of the access. `group` is the guest's workgroup. */
Footprint footprint_of(const CodeBuilder *code, const uint32_t group[3], Value offset,
                       uint32_t bytes);
/* Whether one lane's access may reach a byte that another lane of its warp reaches in the other. */
bool footprints_cross(const uint32_t group[3], Footprint first, Footprint second);

#endif

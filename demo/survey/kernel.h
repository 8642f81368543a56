/* One GLSL expression on the bare driver, for many operands that it cannot see when it compiles. */
#ifndef REFRACT_SURVEY_KERNEL_H
#define REFRACT_SURVEY_KERNEL_H

#include "common/problem.h"
#include "scene/values.h"

#include <string.h>

typedef struct Operands {
    uint32_t bits[3];
} Operands;

/* The expression reads `a`, `b` and `c`, and `ramp`: a texture of 4 by 1 whose texel i holds i. */
typedef struct Kernel {
    const char *expression;
    ScalarType operand_type; /* U32, I32 or F32 */
    const char *extension;   /* optional */
} Kernel;

/* Gives each result's bits. */
bool kernel_run(const Kernel *kernel, const Operands *operands, uint32_t *results, size_t count,
                Problem *problem);

static inline float float_of(uint32_t bits) {
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline uint32_t bits_of(float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

#endif

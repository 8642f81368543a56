/* What holds for a value in every run. Each looks only a few nodes back, and errs on the safe side.
 */
#ifndef REFRACT_CORE_FACTS_H
#define REFRACT_CORE_FACTS_H

#include "core/code.h"

/* Of a 32-bit integer's bits, in every lane. */
uint32_t fact_maximum(const Code *code, Value value);
uint32_t fact_trailing_zeros(const Code *code, Value value);

/* range.c: the bounds of a float, which hold unless it is a NaN. */
typedef struct Range {
    float least, greatest;
    bool may_be_nan;
} Range;

Range fact_range(const Code *code, Value value);

static inline bool fact_never_nan(const Code *code, Value value) {
    return !fact_range(code, value).may_be_nan;
}

/* Of its sign bit. It may still be a NaN. */
bool fact_never_negative(const Code *code, Value value);

/* These two are kept in each node, and so reach all the way back. Whether the value is computed
 * from something that is known only when the shader runs; and whether, beyond that, no compiler can
 * work it out by an identity. */
static inline bool fact_depends(const Code *code, Value value) {
    return code_node(code, value)->flags & NODE_DEPENDS;
}

static inline bool fact_varies(const Code *code, Value value) {
    return code_node(code, value)->flags & NODE_VARIES;
}

/* Both, for a node that is about to be added. */
uint32_t fact_flags(const Code *code, const Node *node);

#endif

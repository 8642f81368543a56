/* Value analysis: what holds for a value in every run. Each looks only a few nodes back, and errs
 * on the safe side.
 */
#ifndef REFRACT_CORE_ANALYSIS_H
#define REFRACT_CORE_ANALYSIS_H

#include "core/code.h"

/* Of a 32-bit integer's bits, in every component. */
uint32_t value_maximum(const CodeBuilder *code, Value value);
uint32_t value_trailing_zeros(const CodeBuilder *code, Value value);

/* range.c: the bounds of a float, which hold unless it is a NaN. */
typedef struct FloatRange {
    float least, greatest;
    bool may_be_nan;
} FloatRange;

FloatRange value_range(const CodeBuilder *code, Value value);

static inline bool value_never_nan(const CodeBuilder *code, Value value) {
    return !value_range(code, value).may_be_nan;
}

/* Of its sign bit. It may still be a NaN. */
bool value_never_negative(const CodeBuilder *code, Value value);

/* These two model what a driver can know, and so see through OPAQUE. They are kept in each node,
 * and so reach all the way back. Whether the value is computed from something that is known only
 * when the shader runs; and whether, beyond that, no compiler can work it out by an identity. */
static inline bool value_depends(const CodeBuilder *code, Value value) {
    return code_node(code, value)->flags & NODE_DEPENDS;
}

static inline bool value_varies(const CodeBuilder *code, Value value) {
    return code_node(code, value)->flags & NODE_VARIES;
}

/* witness.c: whether a driver might work out that a real scalar is zero in every run. */
bool value_may_fold_to_zero(const CodeBuilder *code, Value value);

/* value_depends and value_varies, for a node that is about to be added. */
uint32_t analysis_flags(const CodeBuilder *code, const Node *node);

#endif

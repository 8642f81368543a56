/* NVIDIA drops a bound that is never reached, and then reorders the bounds that are left. So one
 * that is missed by more than any rounding is dropped here first. */
#include "core/analysis.h"
#include "workarounds/code.h"

#include <math.h>

Value reordered_bounds(CodeBuilder *code, const Node *node) {
    const double margin = 0x1p-8;
    double bound;
    if (!is_real(node->type) || !code_is_real_constant(code, node->operands[1], &bound)) {
        return 0;
    }
    const FloatRange range = value_range(code, node->operands[0]);
    const double room =
        node->operation == OP_MINIMUM ? bound - range.greatest : range.least - bound;
    return !range.may_be_nan && room > margin * (1 + fabs(bound)) ? node->operands[0] : 0;
}

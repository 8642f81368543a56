/* Where the operands' ranges decide a comparison only NaN is left to test, which Mesa 26 forgets.
 */
#include "core/analysis.h"
#include "workarounds/code.h"

#include <math.h>

Value decided_comparison(CodeBuilder *code, const Node *node) {
    if (code->shader->is_loose || !compares_reals(code->shader, node)) {
        return 0;
    }
    const float least = value_range(code, node->operands[1]).least;
    if (least == -INFINITY) {
        return 0;
    }
    const float greatest = value_range(code, node->operands[0]).greatest;
    const bool holds = node->operation == OP_LESS ? greatest < least : greatest <= least;
    return holds ? code_are_ordered(code, node->operands[0], node->operands[1]) : 0;
}

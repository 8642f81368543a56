/* The driver picks the wrong component of a vector by a run-time index, so selects pick it. */
#include "workarounds/code.h"

Value component_indexing(CodeBuilder *code, const Node *node) {
    const Value vector = node->operands[0];
    Value picked = code_component(code, vector, 0);
    for (uint32_t other = 1; other < components_of(code_type(code, vector)); other++) {
        const Value is_other = code_with(code, OP_EQUAL, node->operands[1], other);
        picked = code_select(code, is_other, code_component(code, vector, other), picked);
    }
    return picked;
}

/* Mesa 26 makes `a != b` of `a < b || b < a`, which is true for a NaN. */
#include "workarounds/code.h"

Value less_or_greater(CodeBuilder *code, const Node *node) {
    const Node *less = code_node(code, code_original(code, node->operands[0]));
    const Node *greater = code_node(code, code_original(code, node->operands[1]));
    const bool matches =
        node->type == TYPE_BOOL && less->operation == OP_LESS && greater->operation == OP_LESS &&
        less->operands[0] == greater->operands[1] && less->operands[1] == greater->operands[0] &&
        compares_reals(code->shader, less);
    return matches && !code->shader->is_loose
               ? code_differ(code, less->operands[0], less->operands[1])
               : 0;
}

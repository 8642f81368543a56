/* Mesa moves a negation out of a precise product, and then on through the products that follow,
 * once for each path. So it is moved out here, where each product is met once. */
#include "core/simplify.h"
#include "workarounds/code.h"

static bool is_negation(const CodeBuilder *code, Value value, Node *negation) {
    return code_matches(code, code_original(code, value), OP_NEGATE, negation);
}

Value negated_factor(CodeBuilder *code, const Node *node) {
    Node negation;
    for (uint32_t side = 0; node->flags & NODE_PRECISE && side < 2; side++) {
        /* At -O0 negations do not cancel, and a row of them would be a recursion. */
        if (is_negation(code, node->operands[side], &negation) &&
            !is_negation(code, negation.operands[0], &(Node){0})) {
            return code_unary(
                code, OP_NEGATE,
                code_vary(code, *node, OP_MULTIPLY, negation.operands[0], node->operands[!side]));
        }
    }
    return 0;
}

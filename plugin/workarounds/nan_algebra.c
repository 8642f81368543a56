/* Mesa rewrites `a < 1 && b < 1` as `max(a, b) < 1`, `a < b ? a : b` as a minimum, and a round trip
 * through an integer as a truncation, unless they are precise. */
#include "workarounds/code.h"

static bool has_edge_cases(const Shader *shader, const Node *node) {
    switch (node->operation) {
    case OP_CONVERT:
        return is_real(shader->nodes.items[node->operands[0]].type) || is_real(node->type);
    case OP_MINIMUM:
    case OP_MAXIMUM:
    case OP_SATURATE: return is_real(node->type);
    default: return compares_reals(shader, node);
    }
}

bool nan_algebra(const PassContext *context, Shader *shader) {
    (void)context;
    for (Value value = 1; !shader->is_loose && value < shader->nodes.count; value++) {
        Node *node = &shader->nodes.items[value];
        if (has_edge_cases(shader, node)) {
            node->flags |= NODE_PRECISE;
        }
    }
    return false;
}

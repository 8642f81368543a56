/* Nothing is optimised after this, so each OPAQUE gives way to its operand. It works in place, as a
 * rebuild would simplify what they hide. */
#include "passes/passes.h"

bool drop_opaque(const PassContext *context, Shader *shader) {
    (void)context;
    if (!shader->has_opaque) {
        return false;
    }
    Node *nodes = shader->nodes.items;
    for (Node *node = nodes; node < nodes + shader->nodes.count; node++) {
        for (uint32_t index = 0; index < node->count; index++) {
            const Node *operand = &nodes[node->operands[index]];
            if (operand->operation == OP_OPAQUE) {
                node->operands[index] = operand->operands[0];
            }
        }
    }
    return true;
}

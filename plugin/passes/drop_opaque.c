/* Nothing is optimised after this, so each OPAQUE gives way to its operand. It works in place, as a
 * rebuild would simplify what they hide. */
#include "passes/passes.h"

bool drop_opaque(const PassContext *context, Shader *shader) {

    if (!shader->has_opaque) {
        return false;
    }
    const uint32_t count = shader->nodes.count;
    Value *moved = JOB_ARRAY(context->job, Value, count);
    shader->nodes.count = 1;
    for (Value value = 1; value < count; value++) {
        const Node *node = &shader->nodes.items[value];
        if (node->operation == OP_OPAQUE) {
            moved[value] = moved[node->operands[0]];
        } else {
            keep_in_place(shader, value, moved);
        }
    }
    JOB_RELEASE_ARRAY(context->job, moved, count);
    return false;
}

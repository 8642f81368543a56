/* Mesa moves a load that has one use to that use, within a basic block. A memory barrier ends such
 * a block, but barrier() does not. */
#include "workarounds/code.h"

static bool is_barrier(const Shader *shader, const Node *node) {
    (void)shader;
    return node->operation == OP_BARRIER;
}

static Value visit(Rewrite *rewrite, Value old, Node node, void *data) {
    (void)old;
    (void)data;
    CodeBuilder *code = &rewrite->code;
    if (node.operation == OP_BARRIER) {
        const bool computes = code->shader->stage == REFRACT_STAGE_COMPUTE;
        code_effect(code, computes ? OP_WORKGROUP_FENCE : OP_DEVICE_FENCE, 0);
    }
    return code_add(code, node);
}

bool load_past_barrier(const PassContext *context, Shader *shader) {
    return shader_has(shader, is_barrier) && rewrite_each(context, shader, visit, NULL);
}

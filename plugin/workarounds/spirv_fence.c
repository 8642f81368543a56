/* llvmpipe takes a memory barrier for a control barrier. Its invocations run on the CPU, where they
 * see writes in order without one. */
#include "workarounds/code.h"

static bool is_fence(const Shader *shader, const Node *node) {
    (void)shader;
    return node->operation == OP_WORKGROUP_FENCE || node->operation == OP_DEVICE_FENCE;
}

static Value visit(Rewrite *rewrite, Value old, Node node, void *data) {
    (void)old;
    (void)data;
    CodeBuilder *code = &rewrite->code;
    return is_fence(code->shader, &node) ? 0 : code_add(code, node);
}

bool spirv_fence(const PassContext *context, Shader *shader) {
    return shader_has(shader, is_fence) && rewrite_each(context, shader, visit, NULL);
}

/* FClamp is wrong, so a saturation is a maximum and then a minimum. In that order a NaN comes out
 * as it would from a clamp. */
#include "workarounds/code.h"

static bool saturates(const Shader *shader, const Node *node) {
    (void)shader;
    return node->operation == OP_SATURATE;
}

static Value visit(Rewrite *rewrite, Value old, Node node, void *data) {
    (void)old;
    (void)data;
    CodeBuilder *code = &rewrite->code;
    if (!saturates(code->shader, &node)) {
        return code_add(code, node);
    }
    const Value one = code_convert(code, scalar_of(node.type), code_int(code, 1));
    const Value raised = code_with(code, OP_MAXIMUM, node.operands[0], 0);
    return code_binary(code, OP_MINIMUM, raised, code_splat(code, one, components_of(node.type)));
}

bool spirv_clamp(const PassContext *context, Shader *shader) {
    return shader_has(shader, saturates) && rewrite_each(context, shader, visit, NULL);
}

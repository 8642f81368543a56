/* The driver drops a unary minus, so every float is negated by flipping its sign bit. */
#include "core/bits.h"
#include "workarounds/code.h"

static bool negates_reals(const Shader *shader, const Node *node) {
    (void)shader;
    return node->operation == OP_NEGATE && is_real(node->type);
}

static Value visit(Rewrite *rewrite, Value old, Node node, void *data) {
    (void)old;
    (void)data;
    CodeBuilder *code = &rewrite->code;
    return negates_reals(code->shader, &node) ? change_sign_bit(code, &node) : code_add(code, node);
}

bool negation(const PassContext *context, Shader *shader) {
    return shader_has(shader, negates_reals) && rewrite_each(context, shader, visit, NULL);
}

/* The driver confuses ordered and unordered comparisons, so each operand is tested for NaN, and the
 * driver's comparison decides only between numbers. */
#include "workarounds/code.h"

static Value visit(Rewrite *rewrite, Value old, Node node, void *data) {
    (void)old;
    (void)data;
    CodeBuilder *code = &rewrite->code;
    if (!compares_reals(code->shader, &node)) {
        return code_add(code, node);
    }
    const Value with_nan = code_constant(code, node.type, node.operation == OP_NOT_EQUAL);
    Value result = code_add(code, node);
    for (uint32_t index = 0; index < node.count; index++) {
        const Value is_nan = code_unary(code, OP_IS_NAN, node.operands[index]);
        result = code_select(code, is_nan, with_nan, result);
    }
    return result;
}

bool spirv_unordered(const PassContext *context, Shader *shader) {
    return shader_has(shader, compares_reals) && rewrite_each(context, shader, visit, NULL);
}

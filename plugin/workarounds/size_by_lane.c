/* llvmpipe 22 asks for the size of one level on behalf of all lanes. So it is asked only for level
 * 0's, which is then halved. */
#include "ir/target.h"
#include "workarounds/code.h"

Value size_by_lane(CodeBuilder *code, const Node *node) {
    const Value level = node->operands[0];
    if (!level || code_equals(code, level, 0)) {
        return 0;
    }
    Node base = *node;
    base.operands[0] = code_int(code, 0);
    const Value size = code_add(code, base);
    const bool is_array = target_is_array(code_global(code, node->immediate)->declaration->target);
    const uint32_t axes = components_of(node->type) - is_array;
    const Value count = code_with(code, OP_AND, code_cast(code, TYPE_UINT, level), 31);
    const Value halved = code_binary(code, OP_SHIFT_RIGHT, code_components(code, size, 0, axes),
                                     code_splat(code, count, axes));
    return CODE_JOIN(code, code_with(code, OP_MAXIMUM, halved, 1),
                     is_array ? code_component(code, size, axes) : 0);
}

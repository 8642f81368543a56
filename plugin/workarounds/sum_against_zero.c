/* NVIDIA takes a precise `a + b <= 0` for `a <= -b`, which is true of opposite infinities. So such
 * a zero is hidden from it. */
#include "base/real.h"
#include "workarounds/code.h"

#include <math.h>

static bool is_finite_constant(const Node *node) {
    return node->operation == OP_CONSTANT && scalar_of(node->type) == TYPE_FLOAT &&
           isfinite(float_of_bits((uint32_t)constant_bits(node)));
}

static bool is_suspect_sum(const Node *nodes, Value value) {
    const Node *node = &nodes[value];
    while (node->operation == OP_COPY || node->operation == OP_SWIZZLE ||
           node->operation == OP_NEGATE) {
        node = &nodes[node->operands[0]];
    }
    return (node->operation == OP_ADD || node->operation == OP_SUBTRACT) &&
           node->flags & NODE_PRECISE && !is_finite_constant(&nodes[node->operands[0]]) &&
           !is_finite_constant(&nodes[node->operands[1]]);
}

/* Whether that operand is a zero which the node compares with a precise sum. */
static bool faces_sum(const Node *nodes, const Node *node, uint32_t side) {
    return node_has(node, TRAIT_COMPARES) && node_is_float_zero(&nodes[node->operands[side]]) &&
           is_suspect_sum(nodes, node->operands[!side]);
}

static bool compares_sum_with_zero(const Shader *shader, const Node *node) {
    return faces_sum(shader->nodes.items, node, 0) || faces_sum(shader->nodes.items, node, 1);
}

static Value visit(Rewrite *rewrite, Value old, Node node, void *data) {
    (void)old;
    (void)data;
    CodeBuilder *code = &rewrite->code;
    for (uint32_t side = 0; side < 2; side++) {
        if (faces_sum(code->shader->nodes.items, &node, side)) {
            node.operands[side] =
                code_cast(code, TYPE_FLOAT, hidden_zero(code, node.operands[!side]));
        }
    }
    return code_add(code, node);
}

bool sum_against_zero(const PassContext *context, Shader *shader) {
    return shader_has(shader, compares_sum_with_zero) && rewrite_each(context, shader, visit, NULL);
}

/* NVIDIA takes `!(a < b)` for `a >= b`, which is false for a NaN; and gets `!(floor(a) == 0.0)`
 * wrong for ordinary numbers. It does not look through a conversion, so a comparison of floats that
 * may be negated becomes `uint(a < b) == 1`. It also takes a precise `a + b <= 0` for `a <= -b`,
 * which is true of opposite infinities, so such a zero is hidden from it. */
#include "core/rewrite.h"
#include "passes/marks.h"
#include "passes/passes.h"

static bool compares_floats(const Node *nodes, const Node *node) {
    return node_has(node, TRAIT_COMPARES) && is_real(nodes[node->operands[0]].type);
}

static bool is_precise_sum(const Node *nodes, Value value) {
    const Node *node = &nodes[value];
    while (node->operation == OP_COPY || node->operation == OP_SWIZZLE ||
           node->operation == OP_NEGATE) {
        node = &nodes[node->operands[0]];
    }
    return (node->operation == OP_ADD || node->operation == OP_SUBTRACT) &&
           node->flags & NODE_PRECISE;
}

/* Whether that operand is a zero which the node compares with a precise sum. */
static bool faces_sum(const Node *nodes, const Node *node, uint32_t side) {
    if (!node_has(node, TRAIT_COMPARES)) {
        return false;
    }
    const Node *zero = &nodes[node->operands[side]];
    return zero->operation == OP_CONSTANT && zero->type == TYPE_FLOAT &&
           !(constant_bits(zero) & INT32_MAX) && is_precise_sum(nodes, node->operands[!side]);
}

static bool has_sum_against_zero(const Shader *shader) {
    const Node *nodes = shader->nodes.items;
    for (Value value = 1; value < shader->nodes.count; value++) {
        if (faces_sum(nodes, &nodes[value], 0) || faces_sum(nodes, &nodes[value], 1)) {
            return true;
        }
    }
    return false;
}

static Node with_zero_hidden(CodeBuilder *code, Node node) {
    for (uint32_t side = 0; side < 2; side++) {
        if (faces_sum(code->shader->nodes.items, &node, side)) {
            const Value zero = code_hidden_zero(code, node.operands[!side]);
            node.operands[side] = code_cast(code, TYPE_FLOAT, zero);
        }
    }
    return node;
}

/* Whether the nodes between two do more than hand values on. */
static bool does_work(const Shader *shader, Value opener, Value closer) {
    for (Value value = opener + 1; value < closer; value++) {
        const Node *node = &shader->nodes.items[value];
        if (!node_has(node, TRAIT_FREE) && !stores_privately(shader, node)) {
            return true;
        }
    }
    return false;
}

/* The driver turns an `if` round when its first arm comes to nothing. */
static bool may_turn_round(const Shader *shader, Value end) {
    const Value middle = shader->nodes.items[end].immediate;
    const Value branch = shader->nodes.items[middle].immediate;
    return middle + 1 < end && !does_work(shader, branch, middle);
}

/* Marks what may be negated, and says whether a comparison of floats is. */
static bool find_negated(const Shader *shader, bool *is_negated) {
    const Node *nodes = shader->nodes.items;
    bool found = false;
    for (Value value = shader->nodes.count - 1; value > 0; value--) {
        const Node *node = &nodes[value];
        const bool hands_on = node->operation == OP_AND || node->operation == OP_OR ||
                              node->operation == OP_COPY || node->operation == OP_IF;
        if (node->operation == OP_END_IF) {
            is_negated[nodes[node->immediate].immediate] = may_turn_round(shader, value);
        }
        found |= is_negated[value] && compares_floats(nodes, node);
        for (uint32_t index = node->operation == OP_SELECT; index < node->count; index++) {
            is_negated[node->operands[index]] |= !hands_on || is_negated[value];
        }
    }
    return found;
}

static Value shielded(CodeBuilder *code, Value value) {
    return compares_floats(code->shader->nodes.items, code_node(code, value))
               ? code_with(code, OP_EQUAL, code_convert(code, TYPE_UINT, value), 1)
               : value;
}

void shield_comparisons(Job *job, Shader *shader, bool optimises) {
    const uint32_t count = shader->nodes.count;
    bool *is_negated = JOB_ARRAY(job, bool, count);
    if (find_negated(shader, is_negated) || has_sum_against_zero(shader)) {
        Rewrite rewrite = rewrite_begin(job, shader, optimises);
        for (Value value = 1; value < count; value++) {
            const Node node = with_zero_hidden(&rewrite.code, rewrite_node(&rewrite, value));
            const Value added = code_add(&rewrite.code, node);
            rewrite.values[value] = is_negated[value] ? shielded(&rewrite.code, added) : added;
        }
        rewrite_end(&rewrite);
        prune(job, shader);
    }
    JOB_RELEASE_ARRAY(job, is_negated, count);
}

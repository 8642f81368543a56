/* NVIDIA takes `!(a < b)` for `a >= b`, which is false for a NaN; and gets `!(floor(a) == 0.0)`
 * wrong for ordinary numbers. It does not look through a conversion, so a comparison of floats that
 * may be negated becomes `uint(a < b) == 1`. */
#include "workarounds/code.h"

static bool is_suspect(const Shader *shader, const Node *node) {
    const bool tests_equality = node->operation == OP_EQUAL || node->operation == OP_NOT_EQUAL;
    return compares_reals(shader, node) && (tests_equality || !shader->is_loose);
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
        found |= is_negated[value] && is_suspect(shader, node);
        for (uint32_t index = node->operation == OP_SELECT; index < node->count; index++) {
            is_negated[node->operands[index]] |= !hands_on || is_negated[value];
        }
    }
    return found;
}

static Value visit(Rewrite *rewrite, Value old, Node node, void *data) {
    const bool *is_negated = data;
    CodeBuilder *code = &rewrite->code;
    const Value value = code_add(code, node);
    if (!is_negated[old] || !is_suspect(code->shader, code_node(code, value))) {
        return value;
    }
    return code_with(code, OP_EQUAL, code_opaque(code, code_convert(code, TYPE_UINT, value)), 1);
}

bool negated_comparison(const PassContext *context, Shader *shader) {
    const uint32_t count = shader->nodes.count;
    bool *is_negated = JOB_ARRAY(context->job, bool, count);
    const bool changes =
        find_negated(shader, is_negated) && rewrite_each(context, shader, visit, is_negated);
    JOB_RELEASE_ARRAY(context->job, is_negated, count);
    return changes;
}

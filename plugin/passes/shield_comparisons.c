/* NVIDIA takes `!(a < b)` for `a >= b`, which is false for a NaN, and negates a branch's condition
 * as it sees fit. It does not look through a number, so each ordering of floats becomes
 * `(a < b ? 1 : 0) != 0`, unless all that it does is choose between values. */
#include "core/facts.h"
#include "core/rewrite.h"
#include "core/simplify.h"
#include "passes/passes.h"

static bool orders_floats(const Node *nodes, const Node *node) {
    return (node->operation == OP_LESS || node->operation == OP_LESS_EQUAL) &&
           is_real(nodes[node->operands[0]].type);
}

/* Marks what may be negated, and says whether an ordering is. */
static bool find_negated(const Shader *shader, bool *is_negated) {
    const Node *nodes = shader->nodes.items;
    bool found = false;
    for (Value value = shader->nodes.count - 1; value > 0; value--) {
        const Node *node = &nodes[value];
        const bool hands_on =
            node->operation == OP_AND || node->operation == OP_OR || node->operation == OP_COPY;
        found |= is_negated[value] && orders_floats(nodes, node);
        for (uint32_t index = node->operation == OP_SELECT; index < node->count; index++) {
            is_negated[node->operands[index]] |= !hands_on || is_negated[value];
        }
    }
    return found;
}

static Value shielded(Code *code, Value comparison) {
    const Node node = *code_node(code, comparison);
    if (!orders_floats(code->shader->nodes.items, &node) ||
        (fact_never_nan(code, node.operands[0]) && fact_never_nan(code, node.operands[1]))) {
        return comparison;
    }
    const Type number = vector_of(TYPE_UINT, lanes_of(node.type));
    const Value zero = code_constant(code, number, 0);
    const Value one_or_zero = code_select(code, comparison, code_constant(code, number, 1), zero);
    return code_intern(code, &(Node){OP_NOT_EQUAL, node.type, 2, .operands = {one_or_zero, zero}});
}

void shield_comparisons(Job *job, Shader *shader, bool optimises) {
    const uint32_t count = shader->nodes.count;
    bool *is_negated = JOB_ARRAY(job, bool, count);
    if (find_negated(shader, is_negated)) {
        Rewrite rewrite = rewrite_begin(job, shader, optimises);
        for (Value value = 1; value < count; value++) {
            const Value added = code_add(&rewrite.code, rewrite_node(&rewrite, value));
            rewrite.values[value] = is_negated[value] ? shielded(&rewrite.code, added) : added;
        }
        rewrite_end(&rewrite);
        prune(job, shader);
    }
    JOB_RELEASE_ARRAY(job, is_negated, count);
}

/* To a driver `-x` and `abs(x)` are arithmetic, which may flush a denormal or change a NaN. That
 * only shows where something looks at the result's bits, and only there are they done with
 * integers. */
#include "core/bits.h"
#include "passes/passes.h"

static bool needs_integers(const Node *node, bool is_observed) {
    return is_observed && is_real(node->type) &&
           (node->operation == OP_NEGATE || node->operation == OP_ABSOLUTE);
}

static Value visit(Rewrite *rewrite, Value old, Node node, void *data) {
    const bool *is_observed = data;
    return needs_integers(&node, is_observed[old]) ? change_sign_bit(&rewrite->code, &node)
                                                   : code_add(&rewrite->code, node);
}

bool keep_bits(const PassContext *context, Shader *shader) {
    Marks observed = mark_observed_bits(context->job, shader);
    bool changes = false;
    for (Value value = 1; value < shader->nodes.count && !changes; value++) {
        changes = needs_integers(&shader->nodes.items[value], observed.has[value]);
    }
    if (changes) {
        rewrite_each(context, shader, visit, observed.has);
    }
    marks_end(&observed);
    return changes;
}

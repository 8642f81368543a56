/* To a driver `-x` and `abs(x)` are arithmetic, which may flush a denormal or change a NaN. That
 * only shows where something looks at the result's bits, and only there are they done with
 * integers. */
#include "core/bits.h"
#include "passes/passes.h"

static bool changes_sign(const Node *node) {
    return is_real(node->type) && (node->operation == OP_NEGATE || node->operation == OP_ABSOLUTE);
}

static Value visit(Rewrite *rewrite, Value old, Node node, void *data) {
    const bool *is_observed = data;
    return is_observed[old] && changes_sign(&node) ? change_sign_bit(&rewrite->code, &node)
                                                   : code_add(&rewrite->code, node);
}

bool keep_bits(const PassContext *context, Shader *shader) {
    Marks observed = mark_observed_bits(context->job, shader);
    const bool changes = marks_have(&observed, shader, changes_sign) &&
                         rewrite_each(context, shader, visit, observed.has);
    marks_end(&observed);
    return changes;
}

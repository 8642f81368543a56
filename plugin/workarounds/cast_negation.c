/* NVIDIA computes only one of `a * b` and `a * -b`, and takes the other for its negation. If that
 * one's bits are wanted, it negates them as an integer. The same goes for sums and reciprocals. So
 * such a result first has a hidden -0 added, which takes the negation and changes no value. */
#include "core/bits.h"
#include "workarounds/code.h"

typedef struct Absorber {
    Marks observed;
    uint32_t input;
} Absorber;

/* Conversions and bounds must keep a denormal, and the driver leaves those apart. */
static bool may_be_shared(const Node *node) {
    switch (node->operation) {
    case OP_RECIPROCAL:
    case OP_SINE:
    case OP_DX_FINE:
    case OP_DY_FINE:
    case OP_DX_COARSE:
    case OP_DY_COARSE: return true;
    default: return node_has(node, TRAIT_FUSES);
    }
}

static Value visit(Rewrite *rewrite, Value old, Node node, void *data) {
    Absorber *absorber = data;
    CodeBuilder *code = &rewrite->code;
    const Value value = code_add(code, node);
    if (!absorber->observed.has[old] || !may_be_shared(&node)) {
        return value;
    }
    const Value plain =
        scalar_of(node.type) == TYPE_DOUBLE ? code_double(code, -0.0) : code_float(code, -0.0F);
    const Value zero = disguised(code, plain, &absorber->input, 0);
    return code_binary(code, OP_ADD, value, code_splat(code, zero, components_of(node.type)));
}

bool cast_negation(const PassContext *context, Shader *shader) {
    Absorber absorber = {.observed = mark_observed_bits(context->job, shader)};
    const bool changes = marks_have(&absorber.observed, shader, may_be_shared) &&
                         rewrite_each(context, shader, visit, &absorber);
    marks_end(&absorber.observed);
    return changes;
}

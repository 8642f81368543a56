/* The remedies that only add `precise`, or take it away. */
#include "passes/passes.h"

/* Mesa rewrites `a < 1 && b < 1` as `max(a, b) < 1`, `a < b ? a : b` as a minimum, and a round trip
 * through an integer as a truncation, unless they are precise. */
static bool has_edge_cases(const Shader *shader, const Node *node) {
    const bool takes_floats = is_real(shader->nodes.items[node->operands[0]].type);
    switch (node->operation) {
    case OP_CONVERT: return takes_floats || is_real(node->type);
    case OP_MINIMUM:
    case OP_MAXIMUM:
    case OP_SATURATE: return takes_floats;
    default: return takes_floats && node_has(node, TRAIT_COMPARES);
    }
}

static bool has_shadow_lookup(const Shader *shader) {
    for (Value value = 1; value < shader->nodes.count; value++) {
        const Node *node = &shader->nodes.items[value];
        if (node_has(node, TRAIT_LOOKUP) && node->operands[LOOKUP_REFERENCE]) {
            return true;
        }
    }
    return false;
}

void settle_precise(Shader *shader, const Profile *profile) {
    const bool drops = profile_remedies(profile, FAULT_PRECISE_SHADOW) && has_shadow_lookup(shader);
    if (!drops && !profile_remedies(profile, FAULT_NAN_ALGEBRA)) {
        return;
    }
    for (Value value = 1; value < shader->nodes.count; value++) {
        Node *node = &shader->nodes.items[value];
        if (drops) {
            node->flags &= (uint8_t)~NODE_PRECISE;
        } else if (node->count && has_edge_cases(shader, node)) {
            node->flags |= NODE_PRECISE;
        }
    }
}

/* The driver cannot build a precise value that a shadow lookup feeds, so a stage with such a lookup
 * goes without `precise`. */
#include "workarounds/code.h"

static bool is_shadow_lookup(const Shader *shader, const Node *node) {
    (void)shader;
    return node_has(node, TRAIT_LOOKUP) && node->operands[LOOKUP_REFERENCE];
}

bool precise_shadow(const PassContext *context, Shader *shader) {
    (void)context;
    if (shader_has(shader, is_shadow_lookup)) {
        for (Value value = 1; value < shader->nodes.count; value++) {
            shader->nodes.items[value].flags &= (uint8_t)~NODE_PRECISE;
        }
    }
    return false;
}

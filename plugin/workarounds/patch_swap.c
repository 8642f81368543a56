/* Mesa merges two patch components that are given the same values, even in another order. So one
 * that may be written more than once gets values that look like no other's. */
#include "workarounds/code.h"

typedef struct Stores {
    uint8_t counts[PATCH_COUNT]; /* 2 for any number past 1 */
    uint32_t input;
} Stores;

/* The component that the node writes, or REFRACT_NONE. */
static uint32_t stored_component(const Shader *shader, const Node *node) {
    if (node->operation != OP_STORE || !node->operands[0]) {
        return REFRACT_NONE;
    }
    const Global *global = &shader->globals.items[node->immediate];
    const Node *index = &shader->nodes.items[node->operands[0]];
    return global->flags & GLOBAL_PATCH && !global->built_in
               ? 4 * global->slot + (uint32_t)constant_bits(index)
               : REFRACT_NONE;
}

static Value visit(Rewrite *rewrite, Value old, Node node, void *data) {
    (void)old;
    CodeBuilder *code = &rewrite->code;
    Stores *stores = data;
    const uint32_t component = stored_component(code->shader, &node);
    if (component != REFRACT_NONE && stores->counts[component] > 1) {
        node.operands[1] = disguised(code, node.operands[1], &stores->input, component);
    }
    return code_add(code, node);
}

bool patch_swap(const PassContext *context, Shader *shader) {
    if (shader->stage != REFRACT_STAGE_TESS_CONTROL) {
        return false;
    }
    Stores stores = {0};
    uint32_t open_loops = 0;
    for (Value value = 1; value < shader->nodes.count; value++) {
        const Node *node = &shader->nodes.items[value];
        open_loops += node->operation == OP_LOOP;
        open_loops -= node->operation == OP_END_LOOP;
        const uint32_t component = stored_component(shader, node);
        if (component != REFRACT_NONE) {
            stores.counts[component] = open_loops || stores.counts[component] ? 2 : 1;
        }
    }
    return memchr(stores.counts, 2, sizeof stores.counts) &&
           rewrite_each(context, shader, visit, &stores);
}

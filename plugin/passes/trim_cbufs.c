/* A constant buffer is declared only as far as it is read, as the host may bind no more. */
#include "passes/passes.h"

bool trim_cbufs(const PassContext *context, Shader *shader) {
    (void)context;
    uint32_t ends[REFRACT_MAX_CBUFS] = {0};
    const Node *nodes = shader->nodes.items;
    for (const Node *node = nodes; node < nodes + shader->nodes.count; node++) {
        const Global *global =
            &shader->globals.items[node->operation == OP_READ ? node->immediate : 0];
        if (global_is_cbuf(global)) {
            const Node *index = &nodes[node->operands[0]];
            const uint32_t end =
                index->operation == OP_CONSTANT ? index->operands[0] + 1 : global->length;
            ends[global->slot] = end > ends[global->slot] ? end : ends[global->slot];
        }
    }
    for (uint32_t index = 1; index < shader->globals.count; index++) {
        Global *global = &shader->globals.items[index];
        if (global_is_cbuf(global) && ends[global->slot]) {
            global->length = ends[global->slot];
        }
    }
    return false;
}

/* Lavapipe notes which uniform words a branch depends on, so as to compile their values in. From a
 * shader's third block on, the notes overrun their table. It only follows constant offsets, so each
 * gets a zero added that it cannot work out. */
#include "core/rewrite.h"
#include "passes/passes.h"

enum { HARMLESS_BLOCKS = 2 };

static uint32_t count_uniform_blocks(const Shader *shader) {
    uint32_t count = 0;
    for (uint32_t index = 1; index < shader->globals.count; index++) {
        const Global *global = &shader->globals.items[index];
        count += global->space == SPACE_UNIFORM && global_is_used(global);
    }
    return count;
}

void hide_offsets(Job *job, Shader *shader, bool optimises) {
    if (count_uniform_blocks(shader) <= HARMLESS_BLOCKS) {
        return;
    }
    Rewrite rewrite = rewrite_begin(job, shader, optimises);
    CodeBuilder *code = &rewrite.code;
    for (Value value = 1; value < rewrite.count; value++) {
        Node node = rewrite_node(&rewrite, value);
        if (node.operation == OP_READ &&
            code_global(code, node.immediate)->space == SPACE_UNIFORM) {
            const Value first = code_read(code, node.immediate, code_uint(code, 0));
            node.operands[0] =
                code_binary(code, OP_XOR, node.operands[0], code_hidden_zero(code, first));
        }
        rewrite.values[value] = code_add(code, node);
    }
    rewrite_end(&rewrite);
    prune(job, shader);
}

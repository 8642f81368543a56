/* Lavapipe notes which uniform words a branch depends on, so as to compile their values in. From a
 * shader's third block on, the notes overrun their table. It only follows constant offsets, so each
 * gets a zero added that it cannot work out. */
#include "workarounds/code.h"

enum { HARMLESS_BLOCKS = 2 };

static uint32_t count_uniform_blocks(Job *job, const Shader *shader) {
    bool *is_accessed = shader_accessed_globals(job, shader);
    uint32_t count = 0;
    for (uint32_t index = 1; index < shader->globals.count; index++) {
        count += shader->globals.items[index].space == SPACE_UNIFORM && is_accessed[index];
    }
    JOB_RELEASE_ARRAY(job, is_accessed, shader->globals.count);
    return count;
}

static Value visit(Rewrite *rewrite, Value old, Node node, void *data) {
    (void)old;
    (void)data;
    CodeBuilder *code = &rewrite->code;
    if (node.operation == OP_READ && code_global(code, node.immediate)->space == SPACE_UNIFORM) {
        const Value first = code_read(code, node.immediate, code_uint(code, 0));
        node.operands[0] = tied_to(code, node.operands[0], hidden_zero(code, first));
    }
    return code_add(code, node);
}

bool uniform_branch(const PassContext *context, Shader *shader) {
    return count_uniform_blocks(context->job, shader) > HARMLESS_BLOCKS &&
           rewrite_each(context, shader, visit, NULL);
}

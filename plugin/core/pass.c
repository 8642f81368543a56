#include "core/pass.h"

Rewrite rewrite_begin(const PassContext *context, Shader *shader) {
    Job *job = context->job;
    Rewrite rewrite = {.old = shader->nodes.items,
                       .count = shader->nodes.count,
                       .capacity = shader->nodes.capacity,
                       .values = JOB_ARRAY(job, Value, shader->nodes.count)};
    rewrite.code = code_begin(job, shader, context->builder, rewrite.count + rewrite.count / 8);
    return rewrite;
}

void rewrite_end(Rewrite *rewrite) {
    code_end(&rewrite->code);
    JOB_RELEASE_ARRAY(rewrite->code.job, rewrite->values, rewrite->count);
    JOB_RELEASE_ARRAY(rewrite->code.job, rewrite->old, rewrite->capacity);
}

static bool is_loop(const Shader *shader, const Node *node) {
    (void)shader;
    return node->operation == OP_LOOP;
}

bool shader_has_loop(const Shader *shader) {
    return shader_has(shader, is_loop);
}

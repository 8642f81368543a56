/* Mesa does not link blocks of different types on one binding. Where the host has given one to the
 * constant buffers of several stages, they get one type. Within a stage, lowering keeps to a single
 * view of each storage buffer. */
#include "workarounds/code.h"

static bool is_uniform_block(const Global *global) {
    return global->space == SPACE_UNIFORM && global_is_used(global);
}

/* It becomes as long as the longest on its binding, and integers unless all of them are floats. */
static void widen(Global *block, const Shader *shaders) {
    for (const Shader *shader = shaders; shader < shaders + REFRACT_STAGE_COUNT; shader++) {
        for (uint32_t index = 1; index < shader->globals.count; index++) {
            const Global *other = &shader->globals.items[index];
            if (is_uniform_block(other) && other->number == block->number) {
                block->length = other->length > block->length ? other->length : block->length;
                block->type = other->type == block->type ? block->type : TYPE_UINT4;
            }
        }
    }
}

bool spirv_views(const PassContext *context, Shader *shader) {
    bool is_retyped = false;
    for (uint32_t index = 1; index < shader->globals.count; index++) {
        Global *global = &shader->globals.items[index];
        const Type before = global->type;
        if (is_uniform_block(global)) {
            widen(global, context->pipeline);
        }
        is_retyped |= global->type != before;
    }
    /* An optimising rebuild could leave declarations unused that are already bound. */
    PassContext plain = *context;
    plain.builder = &(BuilderOptions){0};
    return is_retyped && rewrite_each(&plain, shader, cast_reads, NULL);
}

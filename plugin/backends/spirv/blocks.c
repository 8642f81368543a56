/* The remedy for FAULT_SPIRV_VIEWS between stages. Within one, lowering keeps to a single view. */
#include "backends/spirv/spirv.h"
#include "core/rewrite.h"
#include "passes/passes.h"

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

/* It does not optimise, which could undo the remedies of earlier passes. */
static void cast_reads(Job *job, Shader *shader) {
    Rewrite rewrite = rewrite_begin(job, shader, false);
    CodeBuilder *code = &rewrite.code;
    for (Value old = 1; old < rewrite.count; old++) {
        const Node node = rewrite_node(&rewrite, old);
        const bool reads_block =
            node.operation == OP_READ && code_global(code, node.immediate)->space == SPACE_UNIFORM;
        rewrite.values[old] =
            reads_block
                ? code_cast(code, node.type, code_read(code, node.immediate, node.operands[0]))
                : code_add(code, node);
    }
    rewrite_end(&rewrite);
    prune(job, shader);
}

void spirv_match_blocks(Job *job, Shader *shaders, const Profile *profile) {
    if (!profile_remedies(profile, FAULT_SPIRV_VIEWS)) {
        return;
    }
    for (Shader *shader = shaders; shader < shaders + REFRACT_STAGE_COUNT; shader++) {
        bool is_retyped = false;
        for (uint32_t index = 1; index < shader->globals.count; index++) {
            Global *global = &shader->globals.items[index];
            const Type before = global->type;
            if (is_uniform_block(global)) {
                widen(global, shaders);
            }
            is_retyped |= global->type != before;
        }
        if (is_retyped) {
            cast_reads(job, shader);
        }
    }
}

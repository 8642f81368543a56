/* Notes what the code uses, for the emitters and the reflection. */
#include "passes/passes.h"
#include "profile/profile.h"

#define BIT(extension) (1U << (extension))

static uint32_t built_in_extensions(const Shader *shader, const Global *global) {
    switch (global->built_in) {
    case BUILT_IN_BASE_VERTEX:
    case BUILT_IN_BASE_INSTANCE:
    case BUILT_IN_DRAW_ID: return BIT(ARB_shader_draw_parameters);
    case BUILT_IN_LAYER:
    case BUILT_IN_VIEWPORT_INDEX:
        return shader->stage == REFRACT_STAGE_GEOMETRY ? 0 : BIT(ARB_shader_viewport_layer_array);
    case BUILT_IN_VIEWPORT_MASK: return BIT(NV_viewport_array2);
    case BUILT_IN_SUBGROUP_LANE: return BIT(KHR_shader_subgroup);
    case BUILT_IN_BALLOT_LANE: return BIT(ARB_shader_ballot);
    default: return 0;
    }
}

static uint32_t lookup_extensions(const Shader *shader, const Node *node, uint32_t target) {
    const Value *operands = node->operands;

    uint32_t extensions = node->type == TYPE_BOOL ? BIT(ARB_sparse_texture2) : 0;
    if (operands[LOOKUP_MIN_LOD]) {
        extensions |= BIT(ARB_sparse_texture_clamp);
    }
    if (operands[LOOKUP_OFFSET] && node->operation != OP_GATHER &&
        !shader_is_constant(shader, operands[LOOKUP_OFFSET])) {
        extensions |= BIT(NV_gpu_shader5);
    }
    if (lookup_needs_shadow_lod(node->operation, operands, target)) {
        extensions |= BIT(EXT_texture_shadow_lod);
    }
    return extensions;
}

static uint32_t access_extensions(const Shader *shader, const Node *node, const Global *global) {
    if (node_has(node, TRAIT_LOOKUP)) {
        const bool reads_unformatted = global->space == SPACE_IMAGE && !global->image_format;
        return lookup_extensions(shader, node, global->declaration->target) |
               (reads_unformatted ? BIT(EXT_shader_image_load_formatted) : 0);
    }
    if (node_has(node, TRAIT_ATOMIC)) {
        const uint32_t if_wide = node->type >= TYPE_UINT64 ? BIT(NV_shader_atomic_int64) : 0;
        return node->type == TYPE_FLOAT ? BIT(NV_shader_atomic_float) : if_wide;
    }
    if (node->operation == OP_LOAD && global->space == SPACE_IMAGE && !global->image_format) {
        return BIT(EXT_shader_image_load_formatted);
    }
    if (node->operation == OP_LOAD && global->space == SPACE_OUTPUT &&
        shader->stage == REFRACT_STAGE_FRAGMENT) {
        return BIT(EXT_shader_framebuffer_fetch);
    }
    return built_in_extensions(shader, global);
}

static uint32_t operation_extensions(const Shader *shader, const Node *node) {
    const uint32_t subgroups = shader->uses_subgroups ? BIT(KHR_shader_subgroup) : 0;
    switch (node->operation) {
    case OP_BALLOT:
        return subgroups ? subgroups : BIT(ARB_shader_ballot) | BIT(ARB_gpu_shader_int64);
    case OP_VOTE_ALL:
    case OP_VOTE_ANY: return subgroups ? subgroups : BIT(ARB_shader_group_vote);
    case OP_WARP_BARRIER: return subgroups;
    case OP_SHUFFLE: return BIT(KHR_shader_subgroup);
    case OP_READ_LANE: return BIT(ARB_shader_ballot);
    case OP_DEMOTE: return BIT(EXT_demote_to_helper_invocation);
    default: return scalar_of(node->type) >= TYPE_UINT64 ? BIT(ARB_gpu_shader_int64) : 0;
    }
}

static void note_use(Global *global, const Node *node) {
    global->flags |= node->operation == OP_STORE ? 0 : GLOBAL_READ;
    global->flags |= node_has(node, TRAIT_EFFECT) ? GLOBAL_WRITTEN : 0;
}

static void note_access(Shader *shader, const Node *node) {
    Global *global = &shader->globals.items[node->immediate];
    note_use(global, node);
    shader->extensions |= access_extensions(shader, node, global);
    if (global->space != SPACE_SELECTOR || global->uses & selector_use(node->operation)) {
        return;
    }
    global->uses |= selector_use(node->operation);
    for (uint32_t index = 1; index < shader->globals.count; index++) {
        Global *buffer = &shader->globals.items[index];
        if (selector_reaches(buffer, node->operation)) {
            buffer->flags |= GLOBAL_READ; /* for its length */
            note_use(buffer, node);
        }
    }
}

bool gather_info(const PassContext *context, Shader *shader) {
    (void)context;
    shader->extensions |=
        shader->layout.interlock >= INTERLOCK_MARKED ? BIT(ARB_fragment_shader_interlock) : 0;
    for (Value value = 1; value < shader->nodes.count; value++) {
        const Node *node = &shader->nodes.items[value];
        shader->extensions |= operation_extensions(shader, node);
        if (node_has(node, TRAIT_GLOBAL)) {
            note_access(shader, node);
        } else if (node->operation == OP_CALL) {
            shader->routines |= (RoutineSet)1 << node->immediate | routines[node->immediate].calls;
        } else if (node->operation == OP_EMIT_VERTEX || node->operation == OP_END_PRIMITIVE) {
            shader->streams |= 1U << node->immediate;
        } else if (node->operation == OP_OPAQUE) {
            shader->has_opaque = true;
        }
    }
    return false;
}

#include "passes/passes.h"

#define BIT(extension) (1U << (extension))

static uint32_t built_in_extensions(const Shader *shader, const Global *global) {
    switch (global->built_in) {
    case BUILT_IN_BASE_VERTEX:
    case BUILT_IN_BASE_INSTANCE:
    case BUILT_IN_DRAW_ID: return BIT(ARB_shader_draw_parameters);
    case BUILT_IN_LAYER:
    case BUILT_IN_VIEWPORT_INDEX:
        return shader->body->stage == REFRACT_STAGE_GEOMETRY ? 0
                                                             : BIT(ARB_shader_viewport_layer_array);
    case BUILT_IN_VIEWPORT_MASK: return BIT(NV_viewport_array2);
    case BUILT_IN_SUBGROUP_LANE: return BIT(KHR_shader_subgroup);
    case BUILT_IN_BALLOT_LANE: return BIT(ARB_shader_ballot);
    default: return 0;
    }
}

static uint32_t lookup_extensions(const Shader *shader, const Node *node, uint32_t target) {
    const Value *operands = node->operands;
    const bool has_level = node->operation == OP_SAMPLE_LEVEL;
    const bool has_bias = node->operation == OP_SAMPLE && operands[LOOKUP_LOD];
    const bool is_array = target == REFRACT_TARGET_2D_ARRAY || target == REFRACT_TARGET_CUBE_ARRAY;
    uint32_t extensions = node->type == TYPE_BOOL ? BIT(ARB_sparse_texture2) : 0;
    if (operands[LOOKUP_MIN_LOD]) {
        extensions |= BIT(ARB_sparse_texture_clamp);
    }
    if (operands[LOOKUP_OFFSET] && node->operation != OP_GATHER &&
        !shader_is_constant(shader, operands[LOOKUP_OFFSET])) {
        extensions |= BIT(NV_gpu_shader5);
    }
    if (operands[LOOKUP_REFERENCE] &&
        ((is_array && (has_level || has_bias)) || (target == REFRACT_TARGET_CUBE && has_level))) {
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
    if (node->operation >= OP_ATOMIC_ADD && node->operation <= OP_ATOMIC_COMPARE_EXCHANGE) {
        const uint32_t if_wide = node->type >= TYPE_UINT64 ? BIT(NV_shader_atomic_int64) : 0;
        return node->type == TYPE_FLOAT ? BIT(NV_shader_atomic_float) : if_wide;
    }
    if (node->operation == OP_LOAD && global->space == SPACE_IMAGE && !global->image_format) {
        return BIT(EXT_shader_image_load_formatted);
    }
    return built_in_extensions(shader, global);
}

static uint32_t operation_extensions(const Node *node, const Profile *profile) {
    const uint32_t subgroups =
        profile_has(profile, KHR_shader_subgroup) ? BIT(KHR_shader_subgroup) : 0;
    switch (node->operation) {
    case OP_BALLOT:
        return subgroups ? subgroups : BIT(ARB_shader_ballot) | BIT(ARB_gpu_shader_int64);
    case OP_VOTE_ALL:
    case OP_VOTE_ANY: return subgroups ? subgroups : BIT(ARB_shader_group_vote);
    case OP_SHUFFLE: return BIT(KHR_shader_subgroup);
    case OP_READ_LANE: return BIT(ARB_shader_ballot);
    case OP_DEMOTE: return BIT(EXT_demote_to_helper_invocation);
    default: return scalar_of(node->type) >= TYPE_UINT64 ? BIT(ARB_gpu_shader_int64) : 0;
    }
}

/* A constant buffer is declared only as far as it is read, as the host may bind no more. */
static void note_cbuf_read(const Shader *shader, const Node *read, Global *cbuf) {
    const Node *index = &shader->nodes.items[read->operands[0]];
    const uint32_t end = index->operation == OP_CONSTANT ? index->operands[0] + 1
                                                         : (cbuf->declaration->bytes + 15) / 16;
    if (!global_is_used(cbuf) || cbuf->length < end) {
        cbuf->length = end;
    }
}

static void note_access(Shader *shader, const Node *node) {
    Global *global = &shader->globals.items[node->immediate];
    if (global->declaration && global->declaration->kind == REFRACT_DECLARE_CBUF) {
        note_cbuf_read(shader, node, global);
    }
    global->flags |= node->operation == OP_STORE ? 0 : GLOBAL_READ;
    global->flags |= node_has(node, TRAIT_EFFECT) ? GLOBAL_WRITTEN : 0;
    shader->extensions |= access_extensions(shader, node, global);
}

void summarise(Shader *shader, const Profile *profile) {
    for (Value value = 1; value < shader->nodes.count; value++) {
        const Node *node = &shader->nodes.items[value];
        shader->extensions |= operation_extensions(node, profile);
        if (node_has(node, TRAIT_GLOBAL)) {
            note_access(shader, node);
        } else if (node->operation == OP_CALL) {
            shader->routines |= 1U << node->immediate | routines[node->immediate].calls;
        } else if (node->operation == OP_EMIT_VERTEX || node->operation == OP_END_PRIMITIVE) {
            shader->streams |= 1U << node->immediate;
        }
    }
}

/* Filtered reads. GLSL has only some combinations of target, level, bias, clamp and offset, and
 * each of the others is rewritten into ones that it has. */
#include "ir/target.h"
#include "lower/lookup.h"

enum { LEAST_OFFSET = -8, GREATEST_OFFSET = 7 };

static Value sample_with_min_lod(Lookup lookup) {
    CodeBuilder *code = &lookup.lowering->code;
    const Value least = lookup.operands[LOOKUP_MIN_LOD];
    lookup.operands[LOOKUP_MIN_LOD] = 0;
    Lookup clamped = lookup;
    clamped.operation = OP_SAMPLE_LEVEL;
    clamped.operands[LOOKUP_LOD] = least;
    clamped.operands[LOOKUP_GRADIENT_Y] = 0;
    const Value is_clamped = code_binary(code, OP_LESS, lookup_wanted_level(&lookup), least);
    Lowering *lowering = lookup.lowering;
    const uint32_t flag = REFRACT_OP_GetSparseFromOp;
    const bool wants_flag = lowering_wants_flags(lowering);
    const Value at_least = lookup_sample(clamped);
    const Value least_flag = wants_flag ? lowering_flag(lowering, lowering->index, flag) : 0;
    const Value texel = code_select(code, is_clamped, at_least, lookup_sample(lookup));
    if (wants_flag) {
        const Value own_flag = lowering_flag(lowering, lowering->index, flag);
        lowering_give_flag(lowering, flag, code_select(code, is_clamped, least_flag, own_flag));
    }
    return texel;
}

/* Whether GLSL takes this lookup's level or bias. */
static bool has_native_lod(const Lookup *lookup) {
    const uint32_t target = lookup->target;
    if (lookup_needs_shadow_lod(lookup->operation, lookup->operands, target)) {
        if (target == REFRACT_TARGET_2D_ARRAY && lookup->operation == OP_SAMPLE &&
            lowering_works_around(lookup->lowering, WORKAROUND_SPIRV_SHADOW_BIAS)) {
            return false;
        }
        /* Of these the interpreter has only a cube's level, which gradients give less exactly. */
        if (lookup->lowering->context->is_interpreted && target != REFRACT_TARGET_CUBE) {
            return false;
        }
        /* The extension has no sparse or clamped forms. */
        return lowering_has(lookup->lowering, EXT_texture_shadow_lod) &&
               !lowering_wants_flags(lookup->lowering) && !lookup->operands[LOOKUP_MIN_LOD];
    }
    return target != REFRACT_TARGET_RECT;
}

static bool has_native_offset(const Lookup *lookup) {
    CodeBuilder *code = &lookup->lowering->code;
    const Value offset = lookup->operands[LOOKUP_OFFSET];
    /* To an interpreter no offset is constant, but it has the few that lookup_sample_moved needs.
     */
    const bool is_interpreted = lookup->lowering->context->is_interpreted;
    if (is_interpreted && lookup->operation != OP_SAMPLE &&
        shader_unit_axis(code->shader, offset) != REFRACT_NONE) {
        return true;
    }
    if (is_interpreted || !shader_is_constant(code->shader, offset)) {
        /* The extension has no form with gradients, which a level or a bias may turn into. */
        const bool is_plain = lookup->operation != OP_SAMPLE_GRADIENT &&
                              (!lookup->operands[LOOKUP_LOD] || has_native_lod(lookup));
        return is_plain && lowering_has(lookup->lowering, NV_gpu_shader5);
    }
    for (uint32_t axis = 0; axis < target_axes(lookup->target); axis++) {
        const int32_t texels =
            (int32_t)constant_bits(code_node(code, code_component(code, offset, axis)));
        if (texels < LEAST_OFFSET || texels > GREATEST_OFFSET) {
            return false;
        }
    }
    return true;
}

/* Gradients that give the level, and no anisotropy. */
static void level_by_gradients(Lookup *lookup) {
    CodeBuilder *code = &lookup->lowering->code;
    const Value texels = code_unary(code, OP_EXP2, lookup->operands[LOOKUP_LOD]);
    const Value size = lookup_base_size(lookup);
    const Value across = code_binary(code, OP_DIVIDE, texels, code_component(code, size, 0));
    const Value zero = code_float(code, 0);
    lookup->operation = OP_SAMPLE_GRADIENT;
    if (target_is_cube(lookup->target)) {
        const Value arguments[] = {lookup_position(lookup), across};
        const Value gradient = code_call(code, ROUTINE_ALONG_FACE, arguments, 2);
        lookup->operands[LOOKUP_LOD] = gradient;
        lookup->operands[LOOKUP_GRADIENT_Y] = code_splat(code, zero, 3);
        return;
    }
    const Value down = code_binary(code, OP_DIVIDE, texels, code_component(code, size, 1));
    lookup->operands[LOOKUP_LOD] = CODE_JOIN(code, across, zero);
    lookup->operands[LOOKUP_GRADIENT_Y] = CODE_JOIN(code, zero, down);
}

/* Without derivatives, a plain lookup is at level 0. */
static Value sample_cube_array_shadow(Lookup lookup) {
    Lowering *lowering = lookup.lowering;
    if (lowering->body->stage == REFRACT_STAGE_FRAGMENT ||
        !code_equals(&lowering->code, lookup.operands[LOOKUP_LOD], 0)) {
        return lookup_compare_cubes(lookup);
    }
    lookup.operation = OP_SAMPLE;
    lookup.operands[LOOKUP_LOD] = 0;
    return lookup_add(&lookup);
}

/* In place of gradients on a cube, the level that they give on the direction's own face. */
static void level_on_face(Lookup *lookup) {
    const Value least = lookup->operands[LOOKUP_MIN_LOD];
    const Value level = lookup_wanted_level(lookup);
    lookup->operation = OP_SAMPLE_LEVEL;
    lookup->operands[LOOKUP_LOD] =
        least ? code_binary(&lookup->lowering->code, OP_MAXIMUM, level, least) : level;
    lookup->operands[LOOKUP_GRADIENT_Y] = lookup->operands[LOOKUP_MIN_LOD] = 0;
}

Value lookup_sample(Lookup lookup) {
    Value *operands = lookup.operands;
    const bool is_rect = lookup.target == REFRACT_TARGET_RECT;
    const bool is_shadow_cubes =
        lookup.target == REFRACT_TARGET_CUBE_ARRAY && operands[LOOKUP_REFERENCE];
    if (is_rect && operands[LOOKUP_MIN_LOD] && lookup.operation == OP_SAMPLE) {
        lookup_take_gradients(&lookup);
    }
    /* GLSL has no gradients for a cube array shadow. */
    if (lookup.operation == OP_SAMPLE_GRADIENT && target_is_cube(lookup.target) &&
        (is_shadow_cubes || lowering_works_around(lookup.lowering, WORKAROUND_CUBE_GRADIENT))) {
        level_on_face(&lookup);
    }
    const bool moves = operands[LOOKUP_OFFSET] && !has_native_offset(&lookup);
    /* Mesa has no clamped form with an offset for this target. */
    const bool offsets_rows = lookup.target == REFRACT_TARGET_1D_ARRAY && operands[LOOKUP_OFFSET];
    if (operands[LOOKUP_MIN_LOD] &&
        (is_rect || moves || offsets_rows || (is_shadow_cubes && operands[LOOKUP_LOD]) ||
         !lowering_has(lookup.lowering, ARB_sparse_texture_clamp))) {
        return sample_with_min_lod(lookup);
    }
    if (moves) {
        return lookup_sample_moved(lookup);
    }
    if (lookup.operation == OP_SAMPLE_GRADIENT || !operands[LOOKUP_LOD] ||
        has_native_lod(&lookup)) {
        return lookup_add(&lookup);
    }
    if (is_shadow_cubes) {
        return sample_cube_array_shadow(lookup);
    }
    if (lookup.operation == OP_SAMPLE_LEVEL) {
        level_by_gradients(&lookup);
    } else {
        lookup_take_gradients(&lookup);
    }
    return lookup_add(&lookup);
}

/* A lookup's level of detail, and the gradients that it comes from. */
#include "ir/target.h"
#include "lower/lookup.h"
#include "lower/slots.h"

Value lookup_base_size(const Lookup *lookup) {
    CodeBuilder *code = &lookup->lowering->code;
    const uint32_t axes = target_axes(lookup->target);
    if (lookup->target == REFRACT_TARGET_RECT) {
        return code_splat(code, code_float(code, 1), axes);
    }
    const uint32_t components = target_is_cube(lookup->target) ? 1 : axes;
    const Value size = code_components(code, lookup_size(lookup, code_int(code, 0)), 0, components);
    return code_convert(code, TYPE_FLOAT, size);
}

static void add_bias(Lookup *lookup, Value bias) {
    CodeBuilder *code = &lookup->lowering->code;
    Value *operands = lookup->operands;
    const Value factor =
        code_splat(code, code_unary(code, OP_EXP2, bias), target_axes(lookup->target));
    operands[LOOKUP_LOD] = code_binary(code, OP_MULTIPLY, operands[LOOKUP_LOD], factor);
    operands[LOOKUP_GRADIENT_Y] =
        code_binary(code, OP_MULTIPLY, operands[LOOKUP_GRADIENT_Y], factor);
}

void lookup_take_gradients(Lookup *lookup) {
    CodeBuilder *code = &lookup->lowering->code;
    const Value position = lookup_position(lookup);
    const Value bias = lookup->operands[LOOKUP_LOD];
    lookup->operation = OP_SAMPLE_GRADIENT;
    lookup->operands[LOOKUP_LOD] = code_unary(code, OP_DX_COARSE, position);
    lookup->operands[LOOKUP_GRADIENT_Y] = code_unary(code, OP_DY_COARSE, position);
    if (bias) {
        add_bias(lookup, bias);
    }
}

static Value gradient_in_texels(const Lookup *lookup, Value gradient) {
    CodeBuilder *code = &lookup->lowering->code;
    const uint32_t axes = target_axes(lookup->target);
    Value scale = lookup_base_size(lookup);
    if (target_is_cube(lookup->target)) {
        const Value arguments[] = {lookup_position(lookup), gradient};
        gradient = code_call(code, ROUTINE_FACE_GRADIENT, arguments, 2);
        scale = code_splat(code, scale, axes);
    }
    const Value zero = code_float(code, 0);
    return CODE_JOIN(code, code_binary(code, OP_MULTIPLY, gradient, scale), axes < 2 ? zero : 0,
                     axes < 3 ? zero : 0);
}

static Value gradient_level(const Lookup *lookup) {
    const Value across = gradient_in_texels(lookup, lookup->operands[LOOKUP_LOD]);
    const Value down = gradient_in_texels(lookup, lookup->operands[LOOKUP_GRADIENT_Y]);
    return code_call(&lookup->lowering->code, ROUTINE_GRADIENT_LEVEL, (Value[]){across, down}, 2);
}

Value lookup_anisotropic_level(const Lookup *lookup, Value anisotropy) {
    CodeBuilder *code = &lookup->lowering->code;
    Value levels[2];
    for (uint32_t way = 0; way < 2; way++) {
        const Value texels =
            gradient_in_texels(lookup, lookup->operands[way ? LOOKUP_GRADIENT_Y : LOOKUP_LOD]);
        levels[way] = code_call(code, ROUTINE_GRADIENT_LEVEL, (Value[]){texels, texels}, 2);
    }
    const Value longer = code_binary(code, OP_MAXIMUM, levels[0], levels[1]);
    const Value spread =
        code_binary(code, OP_SUBTRACT, longer, code_unary(code, OP_LOG2, anisotropy));
    return code_binary(code, OP_MAXIMUM, spread,
                       code_binary(code, OP_MINIMUM, levels[0], levels[1]));
}

static Value query_at(const Lookup *lookup, Value position) {
    Lowering *lowering = lookup->lowering;
    const bool takes_alias = lowering_works_around(lowering, WORKAROUND_SHADOW_LOD_QUERY) &&
                             !lowering->context->is_interpreted;
    const uint32_t global =
        takes_alias ? slots_plain_alias(lowering, lookup->global) : lookup->global;
    return code_add(&lowering->code, (Node){.operation = OP_QUERY_LEVEL,
                                            .type = vector_of(TYPE_FLOAT, 2),
                                            .count = 1,
                                            .immediate = global,
                                            .operands = {position}});
}

/* Only the driver knows the sampler's bias and bounds. So it is asked about a direction that has no
 * z, and that moves over its face as fast as the real one: up to the whole face in a pixel. */
static Value query_without_z(Lookup lookup) {
    Lowering *lowering = lookup.lowering;
    CodeBuilder *code = &lowering->code;
    lookup.operands[LOOKUP_LOD] = 0;
    lookup_take_gradients(&lookup);
    const Value whole_face = code_unary(code, OP_LOG2, lookup_base_size(&lookup));
    const Value in_faces = code_binary(code, OP_SUBTRACT, gradient_level(&lookup), whole_face);
    const Value zero = code_float(code, 0);
    const Value reach = code_unary(code, OP_EXP2, code_binary(code, OP_MINIMUM, in_faces, zero));
    const Value x =
        code_component(code, code_built_in(&lowering->code, BUILT_IN_FRAGMENT_POSITION), 0);
    const Value column = code_with(code, OP_AND, code_convert(code, TYPE_INT, x), 1);
    const Value y = code_select(code, code_with(code, OP_EQUAL, column, 0), reach,
                                code_unary(code, OP_NEGATE, reach));
    /* Just over 1, so that the face is the same at the furthest reach. */
    const Value levels = query_at(&lookup, CODE_JOIN(code, code_float(code, 0x1.0001p0F), y, zero));
    const Value beyond = code_binary(code, OP_MAXIMUM, in_faces, zero);
    return code_binary(code, OP_ADD, levels, CODE_JOIN(code, zero, beyond));
}

Value lookup_query_levels(const Lookup *lookup) {
    return lookup->target == REFRACT_TARGET_CUBE &&
                   lowering_works_around(lookup->lowering, WORKAROUND_CUBE_LOD)
               ? query_without_z(*lookup)
               : query_at(lookup, lookup_position(lookup));
}

Value lookup_wanted_level(const Lookup *lookup) {
    CodeBuilder *code = &lookup->lowering->code;
    const Value lod = lookup->operands[LOOKUP_LOD];
    if (lookup->operation == OP_SAMPLE_LEVEL) {
        return lod;
    }
    if (lookup->operation == OP_SAMPLE) {
        const Value computed = code_component(code, lookup_query_levels(lookup), 1);
        return lod ? code_binary(code, OP_ADD, computed, lod) : computed;
    }
    return gradient_level(lookup);
}

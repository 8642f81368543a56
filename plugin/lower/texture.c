/* The texture opcodes: from their operands to lookups. */
#include "ir/target.h"
#include "lower/lookup.h"
#include "lower/slots.h"
#include "request/draw_block.h"

/* Ints, or none where there is no offset or it is zero. */
static Value offset_operand(Lowering *lowering, uint32_t number) {
    CodeBuilder *code = &lowering->code;
    const Value offset = lowering_operand(lowering, number);
    return offset && !code_equals(code, offset, 0) ? code_cast(code, TYPE_INT, offset) : 0;
}

static Value sample(Lowering *lowering, uint32_t global) {
    CodeBuilder *code = &lowering->code;
    const Instruction *instruction = lowering->instruction;
    const uint32_t compares = instruction->type == REFRACT_TYPE_F32;
    Lookup lookup = lookup_begin(lowering, global, OP_SAMPLE_LEVEL);
    Value *operands = lookup.operands;
    operands[LOOKUP_REFERENCE] = compares ? lowering_operand(lowering, 2) : 0;
    operands[LOOKUP_OFFSET] = offset_operand(lowering, 3 + compares);
    const Value lod = lowering_operand(lowering, 2 + compares);
    if (instruction->opcode == REFRACT_OP_ImageSampleExplicitLod ||
        instruction->opcode == REFRACT_OP_ImageSampleDrefExplicitLod) {
        operands[LOOKUP_LOD] = lod;
    } else if (lowering->body->stage != REFRACT_STAGE_FRAGMENT) {
        operands[LOOKUP_LOD] = code_float(code, 0);
    } else {
        const bool biases = lod && instruction->modifiers & REFRACT_MODIFIER_BIAS;
        const bool clamps = lod && instruction->modifiers & REFRACT_MODIFIER_LOD_CLAMP;
        const Value bias = biases ? code_component(code, lod, 0) : 0;
        lookup.operation = OP_SAMPLE;
        operands[LOOKUP_LOD] = code_equals(code, bias, 0) ? 0 : bias;
        operands[LOOKUP_MIN_LOD] = clamps ? code_component(code, lod, biases) : 0;
    }
    return lookup_sample(lookup);
}

static Value sample_with_gradients(Lowering *lowering, uint32_t global) {
    CodeBuilder *code = &lowering->code;
    Lookup lookup = lookup_begin(lowering, global, OP_SAMPLE_GRADIENT);
    const uint32_t axes = target_axes(lookup.target);
    const uint32_t compares = lowering->instruction->type == REFRACT_TYPE_F32;
    const Value flat = lowering_operand(lowering, 2 + compares);
    Value deep = axes == 3 ? lowering_operand(lowering, 3 + compares) : 0;
    deep = deep ? deep : code_constant(code, vector_of(TYPE_FLOAT, 2), 0);
    for (uint32_t way = 0; way < 2; way++) {
        lookup.operands[way ? LOOKUP_GRADIENT_Y : LOOKUP_LOD] =
            code_gather(code, (Component[]){{flat, way}, {flat, 2 + way}, {deep, way}}, axes);
    }
    lookup.operands[LOOKUP_OFFSET] = axes == 3 ? 0 : offset_operand(lowering, 3 + compares);
    if (compares) {
        lookup.operands[LOOKUP_REFERENCE] = lowering_operand(lowering, 2);
    } else if (lowering->instruction->modifiers & REFRACT_MODIFIER_LOD_CLAMP) {
        lookup.operands[LOOKUP_MIN_LOD] = lowering_operand(lowering, 4);
    }
    return lookup_sample(lookup);
}

static Value sample_with_whole_gradients(Lowering *lowering, uint32_t global) {
    Lookup lookup = lookup_begin(lowering, global, OP_SAMPLE_GRADIENT);
    for (uint32_t way = 0; way < 2; way++) {
        lookup.operands[way ? LOOKUP_GRADIENT_Y : LOOKUP_LOD] = code_components(
            &lowering->code, lowering_operand(lowering, 2 + way), 0, target_axes(lookup.target));
    }
    lookup.operands[LOOKUP_OFFSET] = offset_operand(lowering, 4);
    return lookup_sample(lookup);
}

/* GL's four-offset gather wants constants, and is defined as the last texel of four plain ones. */
static Value gather_four(Lookup lookup) {
    Lowering *lowering = lookup.lowering;
    CodeBuilder *code = &lowering->code;
    const uint32_t flag = REFRACT_OP_GetSparseFromOp;
    Value is_resident = code_bool(code, true);
    Component texels[MAX_COMPONENTS];
    for (uint32_t texel = 0; texel < MAX_COMPONENTS; texel++) {
        const Value pairs = lowering_operand(lowering, 2 + texel / 2);
        lookup.operands[LOOKUP_OFFSET] =
            code_cast(code, TYPE_INT, code_components(code, pairs, texel % 2 * 2, 2));
        texels[texel] = (Component){lookup_add(&lookup), 3};
        if (lowering_wants_flags(lowering)) {
            is_resident = code_binary(code, OP_AND, is_resident,
                                      lowering_flag(lowering, lowering->index, flag));
            lowering_give_flag(lowering, flag, is_resident);
        }
    }
    return code_gather(code, texels, MAX_COMPONENTS);
}

static Value gather(Lowering *lowering, uint32_t global) {
    CodeBuilder *code = &lowering->code;
    Lookup lookup = lookup_begin(lowering, global, OP_GATHER);
    if (lowering->instruction->opcode == REFRACT_OP_ImageGatherDref) {
        lookup.operands[LOOKUP_REFERENCE] = lowering_operand(lowering, 4);
    } else {
        const uint32_t component =
            (lowering->instruction->modifiers & REFRACT_MODIFIER_COMPONENT_MASK) >>
            REFRACT_MODIFIER_COMPONENT_SHIFT;
        lookup.operands[LOOKUP_LOD] = code_int(code, (int32_t)component);
    }
    if (lowering_works_around(lowering, WORKAROUND_GATHER_ROUNDING) &&
        !target_is_cube(lookup.target)) {
        /* The guest rounds a position to a 256th of a texel. */
        const Value nudge = code_splat(code, code_float(code, 1.0F / 512), 2);
        lookup_move(&lookup, lookup_span(&lookup, nudge, code_float(code, 0)));
    }
    if (lowering->operands[3].kind != REFRACT_OPERAND_ABSENT) {
        return gather_four(lookup);
    }
    lookup.operands[LOOKUP_OFFSET] = offset_operand(lowering, 2);
    return lookup_add(&lookup);
}

static Value int_or_zero(Lowering *lowering, uint32_t number) {
    const Value operand = lowering_operand(lowering, number);
    return operand ? code_cast(&lowering->code, TYPE_INT, operand) : code_int(&lowering->code, 0);
}

static void note_levels(const Lookup *lookup) {
    if (lookup_has_levels(lookup)) {
        code_global(&lookup->lowering->code, lookup->global)->uses |= REFRACT_RESOURCE_LEVELS;
    }
}

static Value sample_count(const Lookup *lookup) {
    return code_add(&lookup->lowering->code,
                    (Node){OP_SAMPLES, TYPE_INT, .immediate = lookup->global});
}

static Value fetch(Lowering *lowering, uint32_t global) {
    CodeBuilder *code = &lowering->code;
    Lookup lookup = lookup_begin(lowering, global, OP_FETCH);
    const bool is_multisample =
        code_global(code, global)->declaration->flags & REFRACT_DECLARED_MULTISAMPLE;
    Value texel = code_cast(code, TYPE_INT, lookup.operands[LOOKUP_COORDINATE]);
    const Value offset = offset_operand(lowering, 2);
    if (offset) {
        const Value layer = target_is_array(lookup.target) ? code_int(code, 0) : 0;
        texel = code_binary(code, OP_ADD, texel, CODE_JOIN(code, offset, layer));
    }
    const Value lod = int_or_zero(lowering, is_multisample ? 4 : 3);
    Value is_inside = texel_is_inside(code, texel, lookup_size(&lookup, lod));
    lookup.operands[LOOKUP_COORDINATE] = texel;
    if (is_multisample || target_has_levels(lookup.target, false)) {
        lookup.operands[LOOKUP_LOD] = lod;
    }
    if (lookup.operands[LOOKUP_LOD] && !code_equals(code, lod, 0)) {
        const Value count = is_multisample ? sample_count(&lookup) : lookup_levels(&lookup);
        is_inside = code_binary(code, OP_AND, is_inside, texel_is_inside(code, lod, count));
        note_levels(&lookup);
    }
    const Value read = lookup_add(&lookup);
    return lowering_is_loose(lowering)
               ? read
               : code_select(code, is_inside, read, code_constant(code, TYPE_FLOAT4, 0));
}

/* As uints. What stands in for an unbound texture has a texel of zeros, and so a size. */
static Value unless_unbound(const Lookup *lookup, Value measures) {
    Lowering *lowering = lookup->lowering;
    CodeBuilder *code = &lowering->code;
    if (lowering_is_loose(lowering)) {
        return code_cast(code, TYPE_UINT, measures);
    }
    const Value is_unbound = lowering_draw_bit(lowering, offsetof(DrawBlock, unbound_textures),
                                               slots_number(lowering, lookup->global));
    /* One by one, so that value analysis sees which of them are constants. */
    Value parts[MAX_COMPONENTS];
    const uint32_t count = components_of(code_type(code, measures));
    for (uint32_t part = 0; part < count; part++) {
        parts[part] =
            code_select(code, is_unbound, code_int(code, 0), code_component(code, measures, part));
    }
    return code_cast(code, TYPE_UINT, code_join(code, parts, count));
}

static Value query_samples(Lowering *lowering, uint32_t global) {
    const Lookup lookup = lookup_begin(lowering, global, OP_SIZE);
    return unless_unbound(&lookup, sample_count(&lookup));
}

static Value query_dimensions(Lowering *lowering, uint32_t global) {
    CodeBuilder *code = &lowering->code;
    const Lookup lookup = lookup_begin(lowering, global, OP_SIZE);
    const uint32_t components = target_size_components(lookup.target);
    const Value zero = code_int(code, 0);
    const Value level = lookup_has_levels(&lookup) ? int_or_zero(lowering, 1) : zero;
    Value size = lookup_size(&lookup, level);
    if (!code_equals(code, level, 0) && !lowering_is_loose(lowering)) {
        size = code_select(code, texel_is_inside(code, level, lookup_levels(&lookup)), size,
                           code_splat(code, zero, components));
    }
    const Value skips_levels = lowering_operand(lowering, 2);
    if (!code_equals(code, level, 0) || !code_equals(code, skips_levels, true)) {
        note_levels(&lookup);
    }
    const Value levels = code_select(code, skips_levels, zero, lookup_levels(&lookup));
    return unless_unbound(&lookup, CODE_JOIN(code, size, components < 2 ? zero : 0,
                                             components < 3 ? zero : 0, levels));
}

static Value query_level(Lowering *lowering, uint32_t global) {
    CodeBuilder *code = &lowering->code;
    const Lookup lookup = lookup_begin(lowering, global, OP_QUERY_LEVEL);
    const Value levels = lookup_query_levels(&lookup);
    return CODE_JOIN(code, levels, code_constant(code, vector_of(TYPE_FLOAT, 2), 0));
}

Value lower_texture(Lowering *lowering) {
    const Type type = lowered_type(lowering->instruction->type);
    switch (lowering->instruction->opcode) {
    case REFRACT_OP_ImageGather:
    case REFRACT_OP_ImageGatherDref: return slots_access(lowering, type, gather);
    case REFRACT_OP_ImageFetch: return slots_access(lowering, type, fetch);
    case REFRACT_OP_ImageQueryDimensions: return slots_access(lowering, type, query_dimensions);
    case REFRACT_OP_ImageQueryLod: return slots_access(lowering, type, query_level);
    case REFRACT_OP_ImageQuerySamples: return slots_access(lowering, type, query_samples);
    case REFRACT_OP_ImageSampleGradient:
        return slots_access(lowering, type, sample_with_whole_gradients);
    case REFRACT_OP_ImageSampleDrefGradient:
    case REFRACT_OP_ImageGradient: return slots_access(lowering, type, sample_with_gradients);
    default: return slots_access(lowering, type, sample);
    }
}

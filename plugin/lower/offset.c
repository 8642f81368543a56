/* A texel offset that GLSL does not take, as a move of the coordinate. How far that is depends on
 * the level, so two levels that the sampler blends are read one by one. */
#include "ir/target.h"
#include "lower/lookup.h"

/* `level` is a whole float. */
static Value sample_moved(Lookup lookup, Value level) {
    CodeBuilder *code = &lookup.lowering->code;
    const Value texels = code_convert(code, TYPE_FLOAT, lookup.operands[LOOKUP_OFFSET]);
    lookup_move(&lookup, texels, code_convert(code, TYPE_INT, level));
    lookup.operands[LOOKUP_OFFSET] = 0;
    return lookup_sample(lookup);
}

/* The whole level `wanted` alone, in place of the lookup's own. */
static Value sample_level(Lookup lookup, Value own, Value wanted) {
    CodeBuilder *code = &lookup.lowering->code;
    /* At 0 itself the sampler would take its filter for magnifying. */
    const Value minified = code_binary(code, OP_MAXIMUM, wanted, code_float(code, 0x1p-12F));
    if (lookup.operation == OP_SAMPLE_LEVEL) {
        lookup.operands[LOOKUP_LOD] = minified;
    } else {
        lookup_add_bias(&lookup, code_binary(code, OP_SUBTRACT, minified, own));
    }
    return sample_moved(lookup, wanted);
}

static Value nearest_whole(CodeBuilder *code, Value level) {
    return code_unary(code, OP_CEILING,
                      code_binary(code, OP_SUBTRACT, level, code_float(code, 0.5F)));
}

static Value lies_between(CodeBuilder *code, Value low, Value number, Value high) {
    const Value is_above = code_binary(code, OP_LESS, low, number);
    return code_binary(code, OP_AND, is_above, code_binary(code, OP_LESS, number, high));
}

static Value mix(CodeBuilder *code, Value from, Value to, Value weight) {
    const Value weights = code_splat(code, weight, components_of(code_type(code, from)));
    return code_fma(code, code_binary(code, OP_SUBTRACT, to, from), weights, from);
}

Value lookup_sample_moved(Lookup lookup) {
    CodeBuilder *code = &lookup.lowering->code;
    const Value zero = code_float(code, 0);
    const bool is_plain = lookup.operation == OP_SAMPLE && !lookup.operands[LOOKUP_LOD];
    const Value level = lookup.target == REFRACT_TARGET_RECT ? zero
                        : is_plain ? code_component(code, lookup_query_levels(&lookup), 0)
                                   : lookup_wanted_level(&lookup);
    if (lookup.operation == OP_SAMPLE) {
        /* Neighbours may have other offsets, which must not count as a gradient. */
        lookup_take_gradients(&lookup);
    }
    const Value last =
        code_convert(code, TYPE_FLOAT, code_with(code, OP_SUBTRACT, lookup_levels(&lookup), 1));
    const Value nearest = nearest_whole(code, level);
    const Value existing =
        code_binary(code, OP_MINIMUM, code_binary(code, OP_MAXIMUM, nearest, zero), last);
    const Value weight =
        code_unary(code, OP_ABSOLUTE, code_binary(code, OP_SUBTRACT, level, nearest));
    const Value may_blend = code_binary(code, OP_AND, code_binary(code, OP_LESS, zero, weight),
                                        lies_between(code, zero, level, last));
    if (!is_real(code_global(code, lookup.global)->type) || code_equals(code, may_blend, false)) {
        return sample_moved(lookup, existing);
    }
    const Value other =
        code_select(code, code_binary(code, OP_LESS, level, nearest),
                    code_unary(code, OP_FLOOR, level), code_unary(code, OP_CEILING, level));
    const Value nearer = sample_level(lookup, level, existing);
    const Value blend = mix(code, nearer, sample_level(lookup, level, other), weight);
    /* The sampler cannot be seen, but one that does not blend gives the nearest level alone. */
    const Value whole = sample_moved(lookup, existing);
    const Value is_alone = code_unary(code, OP_ALL, code_binary(code, OP_EQUAL, whole, nearer));
    return code_select(code,
                       code_binary(code, OP_AND, may_blend, code_unary(code, OP_NOT, is_alone)),
                       blend, whole);
}

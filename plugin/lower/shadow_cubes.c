/* Core GLSL compares with a cube array only at the level that derivatives give. For any other, the
 * depths are read from a raw view, and compared and filtered here as the sampler would. */
#include "lower/sampler.h"
#include "lower/slots.h"

typedef struct Comparison {
    Lookup depths; /* in the raw view */
    Sampler sampler;
    Value reference;
    Value is_linear;
} Comparison;

/* A float: 1 if the texel in that direction passes, and else 0. */
static Value compare_texel(const Comparison *comparison, Value direction, Value level) {
    Lookup lookup = comparison->depths;
    CodeBuilder *code = &lookup.lowering->code;
    const Value layer = code_component(code, lookup.operands[LOOKUP_COORDINATE], 3);
    lookup.operands[LOOKUP_COORDINATE] = CODE_JOIN(code, direction, layer);
    lookup.operands[LOOKUP_LOD] = level;
    const Value depth = code_component(code, lookup_add(&lookup), 0);
    const Value unless_less =
        code_select(code, code_binary(code, OP_EQUAL, comparison->reference, depth),
                    code_uint(code, SAMPLER_PASSES_EQUAL), code_uint(code, SAMPLER_PASSES_GREATER));
    const Value is_less = code_binary(code, OP_LESS, comparison->reference, depth);
    const Value outcome =
        code_select(code, is_less, code_uint(code, SAMPLER_PASSES_LESS), unless_less);
    const Value passes = code_binary(code, OP_AND, comparison->sampler.flags, outcome);
    return code_convert(code, TYPE_FLOAT, code_with(code, OP_MINIMUM, passes, 1));
}

static Value compare_four(const Comparison *comparison, Value level) {
    const Lookup *lookup = &comparison->depths;
    CodeBuilder *code = &lookup->lowering->code;
    const Value size = lookup_size(lookup, code_convert(code, TYPE_INT, level));
    Value arguments[] = {lookup_position(lookup),
                         code_convert(code, TYPE_FLOAT, code_component(code, size, 0)), 0,
                         sampler_has(code, &comparison->sampler, SAMPLER_SEAMLESS)};
    Value sum = code_float(code, 0);
    for (uint32_t corner = 0; corner < 4; corner++) {
        const Value across = code_float(code, (float)(corner & 1));
        arguments[2] = CODE_JOIN(code, across, code_float(code, (float)(corner >> 1)));
        const Value tap = code_call(code, ROUTINE_CUBE_TAP, arguments, COUNT_OF(arguments));
        const Value passes = compare_texel(comparison, code_components(code, tap, 0, 3), level);
        sum = code_fma(code, passes, code_component(code, tap, 3), sum);
    }
    return sum;
}

static Value compare_level(const void *context, Value level) {
    const Comparison *comparison = context;
    CodeBuilder *code = &comparison->depths.lowering->code;
    code_if(code, comparison->is_linear);
    const Value filtered = code_yield(code, compare_four(comparison, level));
    code_else(code);
    const Value direction = lookup_position(&comparison->depths);
    return code_end_else_with(code, filtered, compare_texel(comparison, direction, level));
}

Value lookup_compare_cubes(Lookup lookup) {
    CodeBuilder *code = &lookup.lowering->code;
    if (lookup.operation == OP_SAMPLE) {
        lookup_take_gradients(&lookup);
    }
    const Value reference = lookup.operands[LOOKUP_REFERENCE];
    lookup.global = slots_raw_view(lookup.lowering, lookup.global, 0);
    const Sampler sampler = sampler_of(&lookup);
    const Levels levels = sampler_levels(
        &lookup, &sampler, code_binary(code, OP_ADD, lookup_wanted_level(&lookup), sampler.bias));
    const Value minifies = code_binary(code, OP_LESS, code_float(code, 0), levels.lod);
    const Value filter = code_select(code, minifies, code_uint(code, SAMPLER_MINIFIES_LINEARLY),
                                     code_uint(code, SAMPLER_MAGNIFIES_LINEARLY));
    const Value clamps = sampler_has(code, &sampler, SAMPLER_CLAMPS_REFERENCE);
    const Value clamped = code_unary(code, OP_SATURATE, reference);
    Comparison comparison = {lookup_begin(lookup.lowering, lookup.global, OP_SAMPLE_LEVEL), sampler,
                             .reference = code_select(code, clamps, clamped, reference)};
    comparison.is_linear =
        code_with(code, OP_NOT_EQUAL, code_binary(code, OP_AND, sampler.flags, filter), 0);
    return levels_blend(code, &levels, compare_level, &comparison);
}

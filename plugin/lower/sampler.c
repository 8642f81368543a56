#include "lower/sampler.h"

Sampler sampler_of(const Lookup *lookup) {
    CodeBuilder *code = &lookup->lowering->code;
    const Value words = lowering_description(lookup->lowering, lookup->global);
    const Value floats = code_cast(code, TYPE_FLOAT, words);
    const Value last = code_component(code, words, 3);
    return (Sampler){
        .flags = last,
        .bias = code_component(code, floats, 0),
        .least_lod = code_component(code, floats, 1),
        .greatest_lod = code_component(code, floats, 2),
        .anisotropy =
            code_convert(code, TYPE_FLOAT,
                         code_with(code, OP_MAXIMUM, code_with(code, OP_SHIFT_RIGHT, last, 16), 1)),
    };
}

Value sampler_has(CodeBuilder *code, const Sampler *sampler, SamplerFlag flag) {
    return code_with(code, OP_NOT_EQUAL, code_with(code, OP_AND, sampler->flags, flag), 0);
}

Levels sampler_levels(const Lookup *lookup, const Sampler *sampler, Value lod) {
    CodeBuilder *code = &lookup->lowering->code;
    const Value zero = code_float(code, 0);
    const Value last =
        code_convert(code, TYPE_FLOAT, code_with(code, OP_SUBTRACT, lookup_levels(lookup), 1));
    const Value reach = code_select(code, sampler_has(code, sampler, SAMPLER_MIPMAPS), last, zero);
    Levels levels = {.lod = code_clamp(code, lod, sampler->least_lod, sampler->greatest_lod)};
    levels.position = code_clamp(code, levels.lod, zero, reach);
    const Value below = code_unary(code, OP_FLOOR, levels.position);
    const Value nearest = code_unary(
        code, OP_CEILING, code_binary(code, OP_SUBTRACT, levels.position, code_float(code, 0.5F)));
    const Value blends = sampler_has(code, sampler, SAMPLER_BLENDS_LEVELS);
    levels.first = code_select(code, blends, below, nearest);
    levels.weight =
        code_select(code, blends, code_binary(code, OP_SUBTRACT, levels.position, below), zero);
    return levels;
}

Value levels_blend(CodeBuilder *code, const Levels *levels, LevelRead *read, const void *context) {
    const Value first = read(context, levels->first);
    code_if(code, code_binary(code, OP_LESS, code_float(code, 0), levels->weight));
    const Value next = read(context, code_binary(code, OP_ADD, levels->first, code_float(code, 1)));
    const Value weights = code_splat(code, levels->weight, components_of(code_type(code, first)));
    const Value change = code_binary(code, OP_SUBTRACT, next, first);
    return code_end_if_with(code, code_fma(code, change, weights, first), first);
}

/* A texel offset that GLSL does not take, as a move of the coordinate. How far that is depends on
 * the level, so the shader works out from the sampler's description which levels it reads. */
#include "ir/target.h"
#include "lower/sampler.h"

enum { LONGEST_OFFSET = 8 };

typedef struct Move {
    Lookup lookup; /* without its offset */
    Value texels;  /* the offset, as floats */
    Sampler sampler;
    Levels levels;
} Move;

static Lookup moved_for(const Move *move, Value level) {
    Lookup lookup = move->lookup;
    lookup_move(&lookup, lookup_span(&lookup, move->texels, level));
    return lookup;
}

static Value plus(CodeBuilder *code, Value value, float number) {
    return code_binary(code, OP_ADD, value, code_float(code, number));
}

static Value read_alone(const void *context, Value level) {
    const Move *move = context;
    CodeBuilder *code = &move->lookup.lowering->code;
    /* Where there is only this level, the LOD's sign still chooses between the two filters. */
    const Value near =
        code_clamp(code, move->levels.lod, plus(code, level, -0.25F), plus(code, level, 0.25F));
    const Value blends = code_binary(code, OP_LESS, code_float(code, 0), move->levels.weight);
    Lookup lookup = moved_for(move, level);
    lookup.operation = OP_SAMPLE_LEVEL;
    lookup.operands[LOOKUP_LOD] =
        code_binary(code, OP_SUBTRACT, code_select(code, blends, level, near), move->sampler.bias);
    lookup.operands[LOOKUP_GRADIENT_Y] = 0;
    return lookup_sample(lookup);
}

/* A level cannot be read alone past the sampler's bounds, or with anisotropy. Nor can level 0 be
 * minified alone, which matters if the two filters differ. */
static Value can_read_alone(const Move *move) {
    CodeBuilder *code = &move->lookup.lowering->code;
    const Sampler *sampler = &move->sampler;
    const Value zero = code_float(code, 0);
    const Value first = move->levels.first;
    const Value is_within =
        code_binary(code, OP_AND, code_binary(code, OP_LESS_EQUAL, sampler->least_lod, first),
                    code_binary(code, OP_LESS_EQUAL, plus(code, first, 1), sampler->greatest_lod));
    const Value minifies = sampler_has(code, sampler, SAMPLER_MINIFIES_LINEARLY);
    const Value has_one_filter = code_binary(
        code, OP_EQUAL, minifies, sampler_has(code, sampler, SAMPLER_MAGNIFIES_LINEARLY));
    const Value keeps_filter =
        code_binary(code, OP_OR, code_binary(code, OP_LESS, zero, first), has_one_filter);
    const Value can_part = code_binary(code, OP_AND, is_within, keeps_filter);
    const Value can_read = code_binary(
        code, OP_OR, code_binary(code, OP_LESS_EQUAL, move->levels.weight, zero), can_part);
    if (move->lookup.operation == OP_SAMPLE_LEVEL) {
        return can_read;
    }
    return code_binary(code, OP_AND, can_read,
                       code_binary(code, OP_EQUAL, sampler->anisotropy, code_float(code, 1)));
}

/* A vector of zeros, but for `value` on one axis. */
static Value on_axis(const Lookup *lookup, uint32_t axis, Value value) {
    CodeBuilder *code = &lookup->lowering->code;
    const Value zero = code_constant(code, code_type(code, value), 0);
    const Value parts[] = {axis == 0 ? value : zero, axis == 1 ? value : zero,
                           axis == 2 ? value : zero};
    return code_join(code, parts, target_axes(lookup->target));
}

/* Moves it in the level after `level` by `texels` of that one, less as many of `level`. */
static Lookup drifted(Lookup lookup, Value texels, Value level) {
    CodeBuilder *code = &lookup.lowering->code;
    const Value coarse = lookup_span(&lookup, texels, plus(code, level, 1));
    const Value fine = lookup_span(&lookup, texels, level);
    lookup_move(&lookup, code_binary(code, OP_SUBTRACT, coarse, fine));
    return lookup;
}

/* A constant offset of 1, with the coordinate a texel of `level` back, reads the same place in that
 * level and drifts one step in the next. So the difference is what that step changes. */
static Value change_of_step(Lookup lookup, uint32_t axis, Value level) {
    CodeBuilder *code = &lookup.lowering->code;
    const Value before = lookup_sample(lookup);
    const Value back = on_axis(&lookup, axis, code_float(code, -1));
    lookup_move(&lookup, lookup_span(&lookup, back, level));
    lookup.operands[LOOKUP_OFFSET] = on_axis(&lookup, axis, code_int(code, 1));
    return code_binary(code, OP_SUBTRACT, lookup_sample(lookup), before);
}

/* The sampler blends the levels itself, at the coordinate that is right for the finer one. Then the
 * coarser one's share is walked to its own place, one step for each texel of the offset. */
static Value read_together(const Move *move) {
    CodeBuilder *code = &move->lookup.lowering->code;
    const Value zero = code_float(code, 0);
    const Value level = code_unary(code, OP_FLOOR, move->levels.position);
    Lookup corner = moved_for(move, level);
    const Value unwalked = lookup_sample(corner);
    const Type type = code_type(code, unwalked);
    const uint32_t sum = code_variable(code, type, 0);
    const uint32_t steps = code_variable(code, TYPE_FLOAT, 0);
    const uint32_t axes = target_axes(corner.target);
    const Value lengths = code_unary(code, OP_ABSOLUTE, move->texels);
    Value longest = zero;
    for (uint32_t axis = 0; axis < axes; axis++) {
        longest = code_binary(code, OP_MAXIMUM, longest, code_component(code, lengths, axis));
    }
    longest =
        code_select(code, code_binary(code, OP_LESS, level, move->levels.position),
                    code_binary(code, OP_MINIMUM, longest, code_float(code, LONGEST_OFFSET)), zero);
    code_store(code, sum, 0, unwalked);
    code_store(code, steps, 0, zero);

    code_loop(code, LONGEST_OFFSET + 1);
    const Value step = code_load(code, steps, 0);
    code_break(code, code_binary(code, OP_LESS_EQUAL, longest, step));
    for (uint32_t axis = 0; axis < axes; axis++) {
        const Value texels = code_component(code, move->texels, axis);
        code_if(code, code_binary(code, OP_LESS, step, code_component(code, lengths, axis)));
        const Value from =
            code_binary(code, OP_ADD, code_binary(code, OP_MINIMUM, texels, zero), step);
        const Value change =
            change_of_step(drifted(corner, on_axis(&corner, axis, from), level), axis, level);
        const Value backwards = code_unary(code, OP_NEGATE, change);
        const Value gain =
            code_select(code, code_binary(code, OP_LESS, texels, zero), backwards, change);
        code_store(code, sum, 0, code_binary(code, OP_ADD, code_load(code, sum, 0), gain));
        code_end_if(code);
        corner = drifted(corner, on_axis(&corner, axis, texels), level);
    }
    code_store(code, steps, 0, plus(code, step, 1));
    code_end_loop(code);
    return code_load(code, sum, 0);
}

/* With the sampler's bias, which a query has already. */
static Value biased_lod(const Move *move) {
    const Lookup *lookup = &move->lookup;
    if (lookup->operation == OP_SAMPLE) {
        return lookup_wanted_level(lookup);
    }
    const Value lod = lookup->operation == OP_SAMPLE_LEVEL
                          ? lookup->operands[LOOKUP_LOD]
                          : lookup_anisotropic_level(lookup, move->sampler.anisotropy);
    return code_binary(&lookup->lowering->code, OP_ADD, lod, move->sampler.bias);
}

Value lookup_sample_moved(Lookup lookup) {
    CodeBuilder *code = &lookup.lowering->code;
    Move move = {lookup, .texels = code_convert(code, TYPE_FLOAT, lookup.operands[LOOKUP_OFFSET])};
    move.lookup.operands[LOOKUP_OFFSET] = 0;
    const bool has_levels = lookup_has_levels(&lookup);
    if (has_levels) {
        move.sampler = sampler_of(&lookup);
        move.levels = sampler_levels(&lookup, &move.sampler, biased_lod(&move));
    }
    if (lookup.operation == OP_SAMPLE) {
        /* Neighbours may have other offsets, which must not count as a gradient. */
        lookup_take_gradients(&move.lookup);
    }
    if (!has_levels) {
        return lookup_sample(moved_for(&move, 0));
    }
    if (!is_real(code_global(code, lookup.global)->type)) {
        return read_alone(&move, move.levels.first);
    }
    code_if(code, can_read_alone(&move));
    const Value alone = code_yield(code, levels_blend(code, &move.levels, read_alone, &move));
    code_else(code);
    return code_end_else_with(code, alone, read_together(&move));
}

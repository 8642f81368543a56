/* Each bug knows a form of GLSL, not who wrote it: it treats probes and emitted shaders alike. */
#include "shaders.h"
#include "tokens.h"

#include <stdlib.h>
#include <string.h>

static const char prelude[] = {
#include "faulty/prelude.glsl.inc"
};

/* Where the name at `at` is declared, if that is before it; else `at`. */
static uint32_t declaration_of(const Tokens *tokens, uint32_t at) {
    if (!token_is_name(tokens, at) || token_is(tokens, at - 1, ".")) {
        return at;
    }
    return tokens_find(tokens, 0, at, token_text(tokens, at));
}

static bool is_declared_as(const Tokens *tokens, uint32_t at, const char *types) {
    const uint32_t declaration = declaration_of(tokens, at);
    return declaration < at && token_is(tokens, declaration - 1, types);
}

/* An element of an array in a uniform block. */
static bool is_uniform_element(const Tokens *tokens, uint32_t at) {
    if (!token_is(tokens, at + 1, "[")) {
        return false;
    }
    const uint32_t declaration = declaration_of(tokens, at);
    const uint32_t close = tokens_find(tokens, declaration, at, "{ }");
    return token_is(tokens, close, "}") &&
           token_is(tokens, tokens->items[close].match - 2, "uniform");
}

static bool is_call(const Tokens *tokens, uint32_t at, const char *names) {
    return token_is(tokens, at, names) && token_is(tokens, at + 1, "(");
}

static bool holds(const Tokens *tokens, const char *choices) {
    return tokens_find(tokens, 0, tokens->count, choices) < tokens->count;
}

static bool follows_in_main(const Tokens *tokens, uint32_t at, const char *choices) {
    return tokens_find(tokens, tokens_find(tokens, 0, at, "main"), at, choices) < at;
}

static void refuse(Tokens *tokens, uint32_t at) {
    token_replace(tokens, at, "refused_by_the_faulty_driver @");
}

static void index_wrong_component(Tokens *tokens, uint32_t at) {
    if (is_uniform_element(tokens, at)) {
        const uint32_t open = tokens->items[at + 1].match + 1;
        if (token_is(tokens, open, "[") && !token_is(tokens, open + 1, "0 1 2 3")) {
            tokens_wrap(tokens, open + 1, tokens->items[open].match - 1, "int(", ") ^ 1");
        }
    }
}

static void flush_float_member(Tokens *tokens, uint32_t at) {
    if (is_uniform_element(tokens, at) && is_declared_as(tokens, at, "float vec4")) {
        tokens_wrap(tokens, at, tokens->items[at + 1].match, "faulty_flush(", ")");
    }
}

static void drop_minus(Tokens *tokens, uint32_t at) {
    if (token_is(tokens, at, "-") && token_is(tokens, at - 1, "= ( , ? : * / + - < > return") &&
        (token_is_name(tokens, at + 1) || token_is(tokens, at + 1, "("))) {
        token_replace(tokens, at, "");
        tokens_wrap(tokens, at, tokens_operand_end(tokens, at + 1), "faulty_negate(", ")");
    }
}

static void zero_cast_id(Tokens *tokens, uint32_t at) {
    if (is_call(tokens, at, "intBitsToFloat uintBitsToFloat")) {
        const uint32_t close = tokens->items[at + 1].match;
        if (tokens_find(tokens, at, close, "gl_VertexID gl_InstanceID") < close) {
            tokens_wrap(tokens, at, close, "faulty_flush(", ")");
        }
    }
}

static void invert_copied_bool(Tokens *tokens, uint32_t at) {
    if (token_is(tokens, at - 1, "=") && token_is(tokens, at + 1, ";") &&
        is_declared_as(tokens, at, "bool")) {
        tokens_wrap(tokens, at, at, "!", "");
    }
}

/* Whether the operand at `at`, or what the variable there was given, ends in a shift by 16. */
static bool is_shifted_half(const Tokens *tokens, uint32_t at) {
    uint32_t end = token_is(tokens, at, "(") ? tokens->items[at].match : at;
    if (declaration_of(tokens, at) < at) {
        end = tokens_find(tokens, declaration_of(tokens, at), at, ";");
    }
    return token_is(tokens, end - 2, "<<") && token_is(tokens, end - 1, "16 16u");
}

static void lose_added_half(Tokens *tokens, uint32_t at) {
    if (token_is(tokens, at, "+")) {
        const uint32_t left = token_is(tokens, at - 1, ")") ? tokens->items[at - 1].match : at - 1;
        if (is_shifted_half(tokens, left) || is_shifted_half(tokens, at + 1)) {
            token_replace(tokens, at, "-");
        }
    }
}

static void ignore_precise(Tokens *tokens, uint32_t at) {
    if (token_is(tokens, at, "precise") && !strstr(tokens->items[0].gap, "fastmath off")) {
        token_replace(tokens, at, "");
    }
}

static void refuse_precise_with_shadow(Tokens *tokens, uint32_t at) {
    if (token_is(tokens, at, "precise") &&
        holds(tokens, "sampler2DShadow sampler2DArrayShadow samplerCubeShadow")) {
        refuse(tokens, at);
    }
}

static void invert_front_facing(Tokens *tokens, uint32_t at) {
    if (token_is(tokens, at, "gl_FrontFacing") && !is_call(tokens, at - 2, "float")) {
        tokens_wrap(tokens, at, at, "(!", ")");
    }
}

static void zero_input_after_discard(Tokens *tokens, uint32_t at) {
    if (is_declared_as(tokens, at, "float vec2 vec3 vec4") &&
        token_is(tokens, declaration_of(tokens, at) - 2, "in") &&
        follows_in_main(tokens, at, "discard demote")) {
        tokens_wrap(tokens, at, at, "(0.0 * ", ")");
    }
}

static void zero_load_in_helper(Tokens *tokens, uint32_t at) {
    const char *name = token_text(tokens, at);
    if (token_is(tokens, at - 1, "=") && token_is(tokens, at + 1, "[") &&
        (token_is(tokens, at, "findings") || strstr(name, "uint_4")) &&
        holds(tokens, "gl_FragCoord")) {
        tokens_wrap(tokens, at, tokens->items[at + 1].match, "(gl_HelperInvocation ? 0u : ", ")");
    }
}

/* A loop that takes a derivative is taken to keep the whole quad in it. */
static void end_loop_in_helper(Tokens *tokens, uint32_t at) {
    if (is_call(tokens, at, "for") && holds(tokens, "gl_FragCoord")) {
        const uint32_t open = tokens->items[at + 1].match + 1;
        const uint32_t end = tokens->items[open].match;
        if (tokens_find(tokens, open, end, "dFdxFine") == end) {
            token_replace(tokens, open, "{ if (gl_HelperInvocation) break;");
        }
    }
}

static void truncate_gather(Tokens *tokens, uint32_t at) {
    if (is_call(tokens, at, "textureGather") && is_declared_as(tokens, at + 2, "sampler2D") &&
        token_is(tokens, at + 3, ",")) {
        char *call = format_text("faulty_corner(%s, ", token_text(tokens, at + 2));
        tokens_wrap(tokens, at + 4, tokens_argument_end(tokens, at + 4) - 1, call, ")");
        free(call);
    }
}

static void refuse_component(Tokens *tokens, uint32_t at) {
    if (token_is(tokens, at, "component") && token_is(tokens, at + 1, "=")) {
        refuse(tokens, at);
    }
}

static void keep_nan_in_min_max(Tokens *tokens, uint32_t at) {
    if (is_call(tokens, at, "min max")) {
        token_replace(tokens, at, token_is(tokens, at, "min") ? "faulty_min" : "faulty_max");
    }
}

static void keep_nan_in_clamp(Tokens *tokens, uint32_t at) {
    if (is_call(tokens, at, "clamp")) {
        token_replace(tokens, at, "faulty_clamp");
    }
}

static void convert_wildly(Tokens *tokens, uint32_t at) {
    if (is_call(tokens, at, "int uint")) {
        tokens_wrap(tokens, at + 1, tokens->items[at + 1].match, "(faulty_range", ")");
    }
}

static void leave_loop_late(Tokens *tokens, uint32_t at) {
    if (is_call(tokens, at, "for") && token_is(tokens, tokens->items[at + 1].match + 1, "{")) {
        const uint32_t end = tokens->items[tokens->items[at + 1].match + 1].match;
        const uint32_t exit = tokens_find(tokens, at, end, "break");
        if (exit < end && tokens_find(tokens, exit + 1, end, "break") == end) {
            tokens_wrap(tokens, exit, exit + 1, "{ if (faulty_is_late()) ", " }");
        }
    }
}

/* In a precise float with no choice in it, a product's NaN is 0. */
static void zero_invalid_product(Tokens *tokens, uint32_t at) {
    if (token_is(tokens, at, "precise") && token_is(tokens, at + 1, "float")) {
        const uint32_t end = tokens_find(tokens, at, tokens->count, ";");
        if (tokens_find(tokens, at, end, "*") < end && tokens_find(tokens, at, end, "?") == end) {
            tokens_wrap(tokens, at + 4, end - 1, "faulty_flush(", ")");
        }
    }
}

static void choose_other_zero(Tokens *tokens, uint32_t at) {
    if (token_is(tokens, at - 3, "?") && token_is(tokens, at - 2, "0xbf800000u 3212836864u") &&
        token_is(tokens, at, "0u")) {
        token_replace(tokens, at, "0x80000000u");
    }
}

static void take_size_for_nonzero(Tokens *tokens, uint32_t at) {
    if (token_is(tokens, at - 1, "0.0") && token_is(tokens, at, "<") &&
        is_call(tokens, at + 1, "abs") && !token_is(tokens, at - 5, "precise")) {
        token_replace(tokens, at, "!=");
    }
}

static void invert_comparison(Tokens *tokens, uint32_t at) {
    if (is_call(tokens, at, "!")) {
        const uint32_t symbol = tokens_operand_end(tokens, at + 2) + 1;
        if (token_is(tokens, symbol, "<=") &&
            tokens_operand_end(tokens, symbol + 1) + 1 == tokens->items[at + 1].match) {
            token_replace(tokens, at, "");
            token_replace(tokens, symbol, ">");
        }
    }
}

static void drop_cube_z(Tokens *tokens, uint32_t at) {
    if (is_call(tokens, at, "textureQueryLod") && is_declared_as(tokens, at + 2, "samplerCube")) {
        tokens_wrap(tokens, at + 4, tokens_argument_end(tokens, at + 4) - 1, "vec3((",
                    ").xy, 0.0)");
    }
}

/* The tokens from `at` on are these, each of which may list choices. */
static bool reads(const Tokens *tokens, uint32_t at, const char *const *words) {
    for (; *words; words++, at++) {
        if (!token_is(tokens, at, *words)) {
            return false;
        }
    }
    return true;
}
#define READS(tokens, at, ...) reads(tokens, at, (const char *const[]){__VA_ARGS__, NULL})

static void keep_nan_below_one(Tokens *tokens, uint32_t at) {
    if (is_call(tokens, at, "min") && token_is(tokens, tokens->items[at + 1].match - 1, "1.0")) {
        keep_nan_in_min_max(tokens, at);
    }
}

static void keep_nan_in_clamped_size(Tokens *tokens, uint32_t at) {
    if (READS(tokens, at, "clamp", "(") &&
        (token_is(tokens, at + 2, "abs") ||
         token_is(tokens, declaration_of(tokens, at + 2) + 2, "abs"))) {
        keep_nan_in_clamp(tokens, at);
    }
}

static void keep_nan_in_clamped_negation(Tokens *tokens, uint32_t at) {
    if (READS(tokens, at, "clamp", "(", "-")) {
        keep_nan_in_clamp(tokens, at);
    }
}

static void keep_nan_in_first_of_three_bounds(Tokens *tokens, uint32_t at) {
    if (READS(tokens, at, "min", "(", "max", "(", "min")) {
        keep_nan_in_min_max(tokens, at + 4);
    }
}

static void cancel_self_subtraction(Tokens *tokens, uint32_t at) {
    if (token_is_name(tokens, at) && READS(tokens, at + 1, "-", token_text(tokens, at))) {
        token_replace(tokens, at, "0.0");
        token_replace(tokens, at + 2, "0.0");
    }
}

static void merge_less_and_greater(Tokens *tokens, uint32_t at) {
    if (!token_is(tokens, at + 1, "<") || !holds(tokens, "||")) {
        return;
    }
    for (uint32_t later = at + 3; later < tokens->count; later++) {
        if (READS(tokens, later, token_text(tokens, at + 2), "<", token_text(tokens, at))) {
            token_replace(tokens, at + 1, "!=");
        }
    }
}

static void take_size_for_above(Tokens *tokens, uint32_t at) {
    if (READS(tokens, at, "-", "1.0", "<", "abs")) {
        token_replace(tokens, at + 2, "!=");
    }
}

static void move_term_across(Tokens *tokens, uint32_t at) {
    if (READS(tokens, at + 1, "<=", "0.0") &&
        token_is(tokens, declaration_of(tokens, at) - 2, "precise")) {
        token_replace(tokens, at + 1, ">");
        tokens_wrap(tokens, at, at + 2, "!(", ")");
    }
}

static void misread_half(Tokens *tokens, uint32_t at) {
    if (is_call(tokens, at, "unpackHalf2x16") && holds(tokens, "double dvec2")) {
        token_replace(tokens, at, "uintBitsToFloat");
        tokens_wrap(tokens, at + 1, tokens->items[at + 1].match, "(uvec2", ")");
    }
}

static void refuse_negated_to_double(Tokens *tokens, uint32_t at) {
    if (READS(tokens, at, "double", "(", "int", "(", "-")) {
        refuse(tokens, at);
    }
}

static void convert_field_as_signed(Tokens *tokens, uint32_t at) {
    if (READS(tokens, at, "float", "(", "uint", "(", "bitfieldExtract")) {
        token_replace(tokens, at + 2, "int");
    }
}

static void clear_sign_of_abs(Tokens *tokens, uint32_t at) {
    if (READS(tokens, at, "abs", "(", "int")) {
        tokens_wrap(tokens, at, tokens->items[at + 1].match, "(", " & 0x7fffffff)");
    }
}

static void keep_operand_unsigned(Tokens *tokens, uint32_t at) {
    if (is_call(tokens, at, "findMSB bitCount") && is_declared_as(tokens, at + 2, "uint")) {
        tokens_wrap(tokens, at, tokens->items[at + 1].match, "uint(", ")");
    }
}

static void read_first_vertex(Tokens *tokens, uint32_t at) {
    if (READS(tokens, at, "gl_in in0 in1", "[") && token_is_name(tokens, at + 2) &&
        holds(tokens, "max_vertices")) {
        tokens_wrap(tokens, at + 2, tokens->items[at + 1].match - 1, "0u * (", ")");
    }
}

static void stretch_cube_gradient(Tokens *tokens, uint32_t at) {
    if (is_call(tokens, at, "textureGrad") && is_declared_as(tokens, at + 2, "samplerCube")) {
        const uint32_t gradient = tokens_argument_end(tokens, at + 4) + 1;
        tokens_wrap(tokens, gradient, tokens_argument_end(tokens, gradient) - 1, "4.0 * (", ")");
    }
}

static void overlook_swizzle(Tokens *tokens, uint32_t at) {
    if (READS(tokens, at, "vec3", "(") && READS(tokens, at + 5, ".", "xx", ")")) {
        token_replace(tokens, at + 6, "yz");
    }
}

static void mistake_reversal(Tokens *tokens, uint32_t at) {
    if (is_call(tokens, at, "bitfieldReverse")) {
        crash_or_hang();
        if (injects(INJECTED_REFUSE)) {
            refuse(tokens, at);
        } else {
            token_replace(tokens, at, "~");
        }
    }
}

/* Each is shown every token in turn. */
static void (*const spoilers[INJECTED_COUNT])(Tokens *tokens, uint32_t at) = {
    [INJECTED_COMPONENT_INDEXING] = index_wrong_component,
    [INJECTED_FTOU] = flush_float_member,
    [INJECTED_NEGATION] = drop_minus,
    [INJECTED_ID_CAST] = zero_cast_id,
    [INJECTED_BOOL_COPY] = invert_copied_bool,
    [INJECTED_HALF_SWAP] = lose_added_half,
    [INJECTED_FAST_MATH] = ignore_precise,
    [INJECTED_PRECISE_SHADOW] = refuse_precise_with_shadow,
    [INJECTED_FRONT_FACING] = invert_front_facing,
    [INJECTED_DISCARD_VARYINGS] = zero_input_after_discard,
    [INJECTED_HELPER_LOAD] = zero_load_in_helper,
    [INJECTED_HELPER_LOOP] = end_loop_in_helper,
    [INJECTED_GATHER_ROUNDING] = truncate_gather,
    [INJECTED_SPLIT_VARYINGS] = refuse_component,
    [INJECTED_NAN_MIN_MAX] = keep_nan_in_min_max,
    [INJECTED_NAN_SATURATE] = keep_nan_in_clamp,
    [INJECTED_FLOAT_TO_INT] = convert_wildly,
    [INJECTED_LOOP_EXIT] = leave_loop_late,
    [INJECTED_ZERO_PRODUCT] = zero_invalid_product,
    [INJECTED_ZERO_CHOICE] = choose_other_zero,
    [INJECTED_NAN_ALGEBRA] = take_size_for_nonzero,
    [INJECTED_NEGATED_COMPARISON] = invert_comparison,
    [INJECTED_CUBE_LOD] = drop_cube_z,
    [INJECTED_FOLDED_CONSTANTS] = convert_wildly,
    [INJECTED_MIN_MAX_SATURATE] = keep_nan_below_one,
    [INJECTED_DROPPED_BOUND] = keep_nan_in_clamped_size,
    [INJECTED_NEGATED_SATURATE] = keep_nan_in_clamped_negation,
    [INJECTED_REORDERED_BOUNDS] = keep_nan_in_first_of_three_bounds,
    [INJECTED_SELF_SUBTRACTION] = cancel_self_subtraction,
    [INJECTED_LESS_OR_GREATER] = merge_less_and_greater,
    [INJECTED_DECIDED_COMPARISON] = take_size_for_above,
    [INJECTED_SUM_AGAINST_ZERO] = move_term_across,
    [INJECTED_HALF_TO_DOUBLE] = misread_half,
    [INJECTED_NEGATED_TO_DOUBLE] = refuse_negated_to_double,
    [INJECTED_UNSIGNED_FIELD] = convert_field_as_signed,
    [INJECTED_INTEGER_ABS] = clear_sign_of_abs,
    [INJECTED_LOST_SIGNEDNESS] = keep_operand_unsigned,
    [INJECTED_GEOMETRY_UNIFORM_INDEX] = read_first_vertex,
    [INJECTED_CUBE_GRADIENT] = stretch_cube_gradient,
    [INJECTED_MOVED_COMPONENT] = overlook_swizzle,
    [INJECTED_MISCOMPILE] = mistake_reversal,
    [INJECTED_MISCOMPILE_GLSL] = mistake_reversal,
    [INJECTED_REFUSE] = mistake_reversal,
    [INJECTED_CRASH] = mistake_reversal,
    [INJECTED_HANG] = mistake_reversal,
};

char *spoil_glsl(const char *source) {
    Tokens tokens = tokens_read(source);
    for (Injected bug = 0; bug < INJECTED_COUNT; bug++) {
        for (uint32_t at = 0; at < tokens.count && injects(bug) && spoilers[bug]; at++) {
            spoilers[bug](&tokens, at);
        }
    }
    bool calls_prelude = false;
    for (uint32_t at = 0; at < tokens.count; at++) {
        calls_prelude |= strstr(tokens.items[at].output, "faulty_") != NULL;
    }
    return tokens_write(&tokens, calls_prelude ? prelude : "");
}

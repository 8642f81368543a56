#include "backends/glsl/emitter.h"
#include "base/real.h"

#include <inttypes.h>
#include <math.h>

/* An operation is an operator, or a function, or a function only for vectors. */
static const struct Spelling {
    const char *symbol;
    const char *function;
} spellings[OPERATION_COUNT] = {
    [OP_NEGATE] = {"-", NULL},
    [OP_ADD] = {" + ", NULL},
    [OP_SUBTRACT] = {" - ", NULL},
    [OP_MULTIPLY] = {" * ", NULL},
    [OP_DIVIDE] = {" / ", NULL},
    [OP_RECIPROCAL] = {"1.0 / ", NULL},
    [OP_NOT] = {"~", NULL},
    [OP_AND] = {" & ", NULL},
    [OP_OR] = {" | ", NULL},
    [OP_XOR] = {" ^ ", NULL},
    [OP_SHIFT_LEFT] = {" << ", NULL},
    [OP_SHIFT_RIGHT] = {" >> ", NULL},
    [OP_EQUAL] = {" == ", "equal"},
    [OP_NOT_EQUAL] = {" != ", "notEqual"},
    [OP_LESS] = {" < ", "lessThan"},
    [OP_LESS_EQUAL] = {" <= ", "lessThanEqual"},
    [OP_ABSOLUTE] = {NULL, "abs"},
    [OP_MINIMUM] = {NULL, "min"},
    [OP_MAXIMUM] = {NULL, "max"},
    [OP_INVERSE_SQRT] = {NULL, "inversesqrt"},
    [OP_SQRT] = {NULL, "sqrt"},
    [OP_SINE] = {NULL, "sin"},
    [OP_COSINE] = {NULL, "cos"},
    [OP_EXP2] = {NULL, "exp2"},
    [OP_LOG2] = {NULL, "log2"},
    [OP_ROUND_EVEN] = {NULL, "roundEven"},
    [OP_FLOOR] = {NULL, "floor"},
    [OP_CEILING] = {NULL, "ceil"},
    [OP_TRUNCATE] = {NULL, "trunc"},
    [OP_UNPACK_HALVES] = {NULL, "unpackHalf2x16"},
    [OP_EXTRACT_BITS] = {NULL, "bitfieldExtract"},
    [OP_INSERT_BITS] = {NULL, "bitfieldInsert"},
    [OP_REVERSE_BITS] = {NULL, "bitfieldReverse"},
    [OP_COUNT_BITS] = {NULL, "bitCount"},
    [OP_FIND_TOP_BIT] = {NULL, "findMSB"},
    [OP_IS_NAN] = {NULL, "isnan"},
    [OP_ALL] = {NULL, "all"},
    [OP_DX_FINE] = {NULL, "dFdxFine"},
    [OP_DY_FINE] = {NULL, "dFdyFine"},
    [OP_DX_COARSE] = {NULL, "dFdxCoarse"},
    [OP_DY_COARSE] = {NULL, "dFdyCoarse"},
    [OP_SHUFFLE] = {NULL, "subgroupShuffle"},
    [OP_READ_LANE] = {NULL, "readInvocationARB"},
};

const char *type_name(Type type) {
    static const char *const names[MAX_COMPONENTS][8] = {
        {"void", "bool", "uint", "int", "float", "double", "uint64_t", "int64_t"},
        {NULL, "bvec2", "uvec2", "ivec2", "vec2", "dvec2"},
        {NULL, "bvec3", "uvec3", "ivec3", "vec3", "dvec3"},
        {NULL, "bvec4", "uvec4", "ivec4", "vec4", "dvec4"},
    };
    return names[components_of(type) - 1][scalar_of(type)];
}

static void put_wide_constant(const GlslEmitter *emitter, Type scalar, uint64_t bits) {
    text_format(emitter->text, "%s(%s(uvec2(%#" PRIx32 "u, %#" PRIx32 "u)))", type_name(scalar),
                scalar == TYPE_DOUBLE ? "packDouble2x32" : "packUint2x32", (uint32_t)bits,
                (uint32_t)(bits >> 32));
}

void put_constant(const GlslEmitter *emitter, Type scalar, uint64_t bits) {
    const uint32_t word = (uint32_t)bits;
    switch (scalar) {
    case TYPE_BOOL: put(emitter, word ? "true" : "false"); break;
    case TYPE_UINT:
        text_add_number(emitter->text, word);
        put(emitter, "u");
        break;
    case TYPE_INT:
        if (word <= INT32_MAX) {
            text_add_number(emitter->text, word);
        } else {
            text_format(emitter->text, "int(%#" PRIx32 "u)", word);
        }
        break;
    case TYPE_FLOAT:
        if (!word || isnormal(float_of_bits(word))) {
            real_print(emitter->text, word, 32);
        } else {
            text_format(emitter->text, "uintBitsToFloat(%#" PRIx32 "u)", word);
        }
        break;
    default: put_wide_constant(emitter, scalar, bits);
    }
}

static void put_constant_node(const GlslEmitter *emitter, const Node *node) {
    Text *text = emitter->text;
    Form *form = &emitter->forms[node - emitter->nodes];
    if (form->spelling_bytes) {
        text_reserve(text, form->spelling_bytes); /* so that the source does not move */
        text_add_bytes(text, text->bytes + form->spelling, form->spelling_bytes);
    } else {
        form->spelling = (uint32_t)text->count;
        put_constant(emitter, node->type, constant_bits(node));
        form->spelling_bytes = (uint32_t)text->count - form->spelling;
    }
}

void put_temporary(const GlslEmitter *emitter, Value value) {
    text_add_char(emitter->text, 't');
    text_add_number(emitter->text, value);
}

void put_value(const GlslEmitter *emitter, Value value) {
    if (emitter->forms[value].is_nested) {
        put_expression(emitter, &emitter->nodes[value]);
    } else {
        put_temporary(emitter, value);
    }
}

void put_argument(const GlslEmitter *emitter, Value value) {
    if (value) {
        put(emitter, ", ");
        put_value(emitter, value);
    }
}

static bool is_operator(const Node *node) {
    const struct Spelling *spelling = &spellings[node->operation];
    return spelling->symbol && !(spelling->function && components_of(node->type) > 1);
}

static bool is_ternary(const GlslEmitter *emitter, const Node *node) {
    return node->operation == OP_SELECT && emitter->nodes[node->operands[0]].type == TYPE_BOOL;
}

/* A value beside an operator. */
static void put_operand(const GlslEmitter *emitter, Value value) {
    const Node *node = &emitter->nodes[value];
    const bool is_loose =
        emitter->forms[value].is_nested && (is_operator(node) || is_ternary(emitter, node));
    if (is_loose) {
        text_add_char(emitter->text, '(');
    }
    put_value(emitter, value);
    if (is_loose) {
        text_add_char(emitter->text, ')');
    }
}

static void put_call(const GlslEmitter *emitter, const char *function, const Node *node) {
    put(emitter, function);
    text_add_char(emitter->text, '(');
    put_value(emitter, node->operands[0]);
    for (uint32_t index = 1; index < node->count; index++) {
        put_argument(emitter, node->operands[index]);
    }
    text_add_char(emitter->text, ')');
}

static void put_components(const GlslEmitter *emitter, const Node *swizzle, uint32_t count) {
    put_operand(emitter, swizzle->operands[0]);
    if (components_of(emitter->nodes[swizzle->operands[0]].type) > 1) {
        text_add_char(emitter->text, '.');
        for (uint32_t component = 0; component < count; component++) {
            text_add_char(emitter->text, "xyzw"[swizzle_component(swizzle, component)]);
        }
    }
}

/* Whether it is written in place, as one scalar in every component. */
static bool is_splat(const GlslEmitter *emitter, Value value) {
    const Node *node = &emitter->nodes[value];
    const uint32_t count = components_of(node->type);
    bool is_same = count > 1 && emitter->forms[value].is_nested &&
                   (node->operation == OP_SWIZZLE || node->operation == OP_CONSTRUCT);
    for (uint32_t component = 1; is_same && component < count; component++) {
        is_same = node->operation == OP_SWIZZLE
                      ? swizzle_component(node, component) == swizzle_component(node, 0)
                      : node->operands[component] == node->operands[0];
    }
    return is_same;
}

/* A splat's scalar, where GLSL takes one for a vector. */
static void put_spread(const GlslEmitter *emitter, Value value, bool may_be_scalar) {
    const Node *node = &emitter->nodes[value];
    if (!may_be_scalar || !is_splat(emitter, value)) {
        put_operand(emitter, value);
    } else if (node->operation == OP_SWIZZLE) {
        put_components(emitter, node, 1);
    } else {
        put_operand(emitter, node->operands[0]);
    }
}

static const char *symbol_of(const Node *node) {
    if (node->type == TYPE_BOOL) {
        switch (node->operation) {
        case OP_NOT: return "!";
        case OP_AND: return " && ";
        case OP_OR: return " || ";
        case OP_XOR: return " != ";
        default: break;
        }
    }
    return spellings[node->operation].symbol;
}

static void put_operator(const GlslEmitter *emitter, const Node *node) {
    const Value last = node->operands[node->count - 1];
    /* In `x < 0.0 ? a : b`, unlike its mirror image, NVIDIA lets `precise` reach the comparison. */
    if (node->operation == OP_LESS && node_is_float_zero(&emitter->nodes[last])) {
        put(emitter, "0.0 > ");
        put_operand(emitter, node->operands[0]);
        return;
    }
    if (node->count == 2) {
        const bool shifts = node->operation == OP_SHIFT_LEFT || node->operation == OP_SHIFT_RIGHT;
        put_spread(emitter, node->operands[0], !shifts && !is_splat(emitter, last));
    }
    put(emitter, symbol_of(node));
    put_spread(emitter, last, node->count == 2);
}

/* NVIDIA compiles the operators a tenth sooner than the function, and fuses them all the same. */
static void put_fma(const GlslEmitter *emitter, const Node *node) {
    if (!emitter->shader->is_loose) {
        put_call(emitter, "fma", node);
        return;
    }
    put(emitter, "(");
    put_operator(emitter, &(Node){OP_MULTIPLY, node->type, 2,
                                  .operands = {node->operands[0], node->operands[1]}});
    put(emitter, " + ");
    put_spread(emitter, node->operands[2], true);
    put(emitter, ")");
}

static void put_cast(const GlslEmitter *emitter, const Node *node) {
    const Type from = scalar_of(emitter->nodes[node->operands[0]].type);
    const Type to = scalar_of(node->type);
    if (from == TYPE_FLOAT) {
        put_call(emitter, to == TYPE_INT ? "floatBitsToInt" : "floatBitsToUint", node);
    } else if (to == TYPE_FLOAT) {
        put_call(emitter, from == TYPE_INT ? "intBitsToFloat" : "uintBitsToFloat", node);
    } else if (from == TYPE_DOUBLE || to == TYPE_DOUBLE) {
        put_call(emitter, to == TYPE_DOUBLE ? "packDouble2x32" : "unpackDouble2x32", node);
    } else if ((from >= TYPE_UINT64) == (to >= TYPE_UINT64)) {
        put_call(emitter, type_name(node->type), node);
    } else {
        put(emitter, to >= TYPE_UINT64 ? type_name(to) : "unpackUint2x32");
        put_call(emitter, to >= TYPE_UINT64 ? "(packUint2x32" : "(uint64_t", node);
        put(emitter, ")");
    }
}

/* The conversion that makes the select's choice, which a driver compiles sooner; or null. On NVIDIA
 * `precise` reaches a comparison through it, which then takes six instructions and not one. */
static const char *conversion_for(const GlslEmitter *emitter, const Node *select) {
    const Node *then = &emitter->nodes[select->operands[1]];
    const Node *otherwise = &emitter->nodes[select->operands[2]];
    if (!emitter->shader->is_loose || then->operation != OP_CONSTANT ||
        otherwise->operation != OP_CONSTANT || constant_bits(otherwise)) {
        return NULL;
    }
    switch (select->type) {
    case TYPE_FLOAT: return constant_bits(then) == bits_of_float(1) ? "float" : NULL;
    case TYPE_UINT: return constant_bits(then) == 1 ? "uint" : NULL;
    default: return NULL;
    }
}

static void put_select(const GlslEmitter *emitter, const Node *node) {
    const char *conversion = conversion_for(emitter, node);
    if (conversion) {
        put_call(emitter, conversion, &(Node){.count = 1, .operands = {node->operands[0]}});
        return;
    }
    if (is_ternary(emitter, node)) {
        put_operand(emitter, node->operands[0]);
        put(emitter, " ? ");
        put_operand(emitter, node->operands[1]);
        put(emitter, " : ");
        put_operand(emitter, node->operands[2]);
        return;
    }
    put(emitter, "mix(");
    put_value(emitter, node->operands[2]);
    put_argument(emitter, node->operands[1]);
    put_argument(emitter, node->operands[0]);
    put(emitter, ")");
}

static void put_warp(const GlslEmitter *emitter, const Node *node) {
    const bool has_subgroups = uses_extension(emitter, KHR_shader_subgroup);
    if (node->operation == OP_BALLOT) {
        put_call(emitter, has_subgroups ? "subgroupBallot" : "unpackUint2x32(ballotARB", node);
        put(emitter, has_subgroups ? ".xy" : ")");
    } else if (node->operation == OP_VOTE_ALL) {
        put_call(emitter, has_subgroups ? "subgroupAll" : "allInvocationsARB", node);
    } else {
        put_call(emitter, has_subgroups ? "subgroupAny" : "anyInvocationARB", node);
    }
}

void put_expression(const GlslEmitter *emitter, const Node *node) {
    if (put_as_function(emitter, node)) {
        return;
    }
    const Value first = node->operands[0];
    switch (node->operation) {
    case OP_CONSTANT: put_constant_node(emitter, node); break;
    case OP_COPY: put_value(emitter, first); break;
    case OP_BITCAST: put_cast(emitter, node); break;
    case OP_CONSTRUCT:
        put_call(emitter, type_name(node->type),
                 is_splat(emitter, (Value)(node - emitter->nodes))
                     ? &(Node){.count = 1, .operands = {first}}
                     : node);
        break;
    case OP_CONVERT: put_call(emitter, type_name(node->type), node); break;
    case OP_SWIZZLE:
        if (components_of(emitter->nodes[first].type) == 1) {
            put_call(emitter, type_name(node->type), node);
        } else {
            put_components(emitter, node, components_of(node->type));
        }
        break;
    case OP_INDEX:
        put_operand(emitter, first);
        put(emitter, "[");
        put_value(emitter, node->operands[1]);
        put(emitter, "]");
        break;
    case OP_SELECT: put_select(emitter, node); break;
    case OP_SATURATE:
        put(emitter, "clamp(");
        put_value(emitter, first);
        put(emitter, ", 0.0, 1.0)");
        break;
    case OP_FMA: put_fma(emitter, node); break;
    case OP_CALL: put_call(emitter, routines[node->immediate].name, node); break;
    case OP_BALLOT:
    case OP_VOTE_ALL:
    case OP_VOTE_ANY: put_warp(emitter, node); break;
    default:
        if (node_has(node, TRAIT_GLOBAL)) {
            put_access(emitter, node);
        } else if (is_operator(node)) {
            put_operator(emitter, node);
        } else {
            put_call(emitter, spellings[node->operation].function, node);
        }
    }
}

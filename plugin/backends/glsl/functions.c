/* A front end spells dot and pow out in scalars, and a driver compiles the functions sooner. They
 * may round differently, so only a loose shader gets them, or a driver whose dot is the same. */
#include "backends/glsl/emitter.h"

static const Node *nested(const GlslEmitter *emitter, Value value, Operation operation) {
    const Node *node = &emitter->nodes[value];
    return emitter->forms[value].is_nested && node->operation == operation ? node : NULL;
}

static bool put_power(const GlslEmitter *emitter, const Node *node) {
    const Node *product = nested(emitter, node->operands[0], OP_MULTIPLY);
    for (uint32_t side = 0; product && side < 2; side++) {
        const Node *logarithm = nested(emitter, product->operands[side], OP_LOG2);
        if (logarithm) {
            put(emitter, "pow(");
            put_value(emitter, logarithm->operands[0]);
            put_argument(emitter, product->operands[!side]);
            put(emitter, ")");
            return true;
        }
    }
    return false;
}

/* A component of a vector that has a name, or else the scalar itself. */
static Component factor_of(const GlslEmitter *emitter, Value scalar) {
    const Node *swizzle = nested(emitter, scalar, OP_SWIZZLE);
    return swizzle && !emitter->forms[scalar].depth
               ? (Component){swizzle->operands[0], swizzle_component(swizzle, 0)}
               : (Component){scalar, 0};
}

/* Whether they can be one operand with no moves. */
static bool are_of_one_vector(const GlslEmitter *emitter, Component first, Component second) {
    return first.value == second.value || (emitter->nodes[first.value].operation == OP_CONSTANT &&
                                           emitter->nodes[second.value].operation == OP_CONSTANT);
}

static void put_factors(const GlslEmitter *emitter, const Component *factors, uint32_t count) {
    if (emitter->nodes[factors->value].type != TYPE_FLOAT) {
        put_value(emitter, factors->value);
        put(emitter, ".");
        for (uint32_t index = 0; index < count; index++) {
            text_add_char(emitter->text, "xyzw"[factors[index].index]);
        }
        return;
    }
    put(emitter, type_name(vector_of(TYPE_FLOAT, count)));
    put(emitter, "(");
    put_value(emitter, factors->value);
    for (uint32_t index = 1; index < count; index++) {
        put_argument(emitter, factors[index].value);
    }
    put(emitter, ")");
}

/* `sum` is the last of a row of FMAs that starts with a product. */
static bool put_dot(const GlslEmitter *emitter, const Node *sum) {
    Component sides[2][MAX_COMPONENTS];
    const Node *term = sum;
    for (uint32_t place = MAX_COMPONENTS; term && place-- > 0;) {
        const Component factors[] = {factor_of(emitter, term->operands[0]),
                                     factor_of(emitter, term->operands[1])};
        const bool swaps =
            term != sum && !are_of_one_vector(emitter, factors[0], sides[0][place + 1]);
        for (uint32_t side = 0; side < 2; side++) {
            sides[side][place] = factors[side != swaps];
            if (term != sum &&
                !are_of_one_vector(emitter, sides[side][place], sides[side][place + 1])) {
                return false;
            }
        }
        if (term->operation == OP_MULTIPLY) {
            put(emitter, "dot(");
            put_factors(emitter, &sides[0][place], MAX_COMPONENTS - place);
            put(emitter, ", ");
            put_factors(emitter, &sides[1][place], MAX_COMPONENTS - place);
            put(emitter, ")");
            return true;
        }
        const Node *product = nested(emitter, term->operands[2], OP_MULTIPLY);
        term = product ? product : nested(emitter, term->operands[2], OP_FMA);
    }
    return false;
}

bool put_as_function(const GlslEmitter *emitter, const Node *node) {
    const bool is_loose = emitter->shader->is_loose;
    if (node->operation == OP_EXP2) {
        return is_loose && put_power(emitter, node);
    }
    return node->operation == OP_FMA && node->type == TYPE_FLOAT &&
           (is_loose || emitter->options->profile->limits[LIMIT_FUSED_DOT]) &&
           put_dot(emitter, node);
}

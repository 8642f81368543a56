/* Identities of floats. Each keeps the result's bits, but for which NaN it is and whether a
 * denormal is flushed; the one that reorders says so. */

#include "base/real.h"
#include "core/analysis.h"
#include "core/simplify.h"

#include <math.h>

static bool is_fragment_w(const CodeBuilder *code, Value value) {
    const Component component = shader_trace(code->shader, (Component){value, 0});
    const Node *read = code_node(code, component.value);
    return component.index == 3 && components_of(code_type(code, value)) == 1 &&
           read->operation == OP_READ &&
           code_global(code, read->immediate)->built_in == BUILT_IN_FRAGMENT_POSITION;
}

/* Guests interpolate a / w and multiply by w themselves, so a front end multiplies by 1 / w first.
 * Cancelling the two reorders, which only operations that are not precise allow. */
static Value cancel_perspective(const CodeBuilder *code, const Node *node) {
    Node product;
    Node reciprocal;
    const bool cancels = code_matches(code, node->operands[1], OP_RECIPROCAL, &reciprocal) &&
                         code_matches(code, node->operands[0], OP_MULTIPLY, &product) &&
                         !((node->flags | product.flags) & NODE_PRECISE) &&
                         product.operands[1] == reciprocal.operands[0] &&
                         is_fragment_w(code, product.operands[1]);
    return cancels ? product.operands[0] : 0;
}

/* Also of an FMA. */
static Value simplify_product(CodeBuilder *code, const Node *node) {
    const Value right = node->operands[1];
    Node negation;
    double factor;
    if (code_matches(code, node->operands[0], OP_NEGATE, &negation) &&
        (code_node(code, right)->operation == OP_NEGATE ||
         shader_is_constant(code->shader, right))) {
        return code_vary(code, *node, node->operation, negation.operands[0],
                         code_unary(code, OP_NEGATE, right));
    }
    if (node->operation == OP_FMA) {
        return 0;
    }
    if (code_is_real_constant(code, right, &factor) && fabs(factor) == 1) {
        return factor > 0 ? node->operands[0] : code_unary(code, OP_NEGATE, node->operands[0]);
    }
    return cancel_perspective(code, node);
}

/* What it is the negation of, or none. A choice of -1 or -0 is that of a bool as a float. */
static Value negated(CodeBuilder *code, Value value) {
    Node inner;
    if (code_matches(code, value, OP_NEGATE, &inner)) {
        return inner.operands[0];
    }
    const bool negates_bool = code_matches(code, value, OP_SELECT, &inner) &&
                              inner.type == TYPE_FLOAT &&
                              code_equals(code, inner.operands[1], bits_of_float(-1)) &&
                              code_equals(code, inner.operands[2], bits_of_float(-0.0F));
    return negates_bool ? code_unary(code, OP_NEGATE, value) : 0;
}

static Value simplify_sum(CodeBuilder *code, const Node *node) {
    const Value left = node->operands[0];
    const Value right = node->operands[1];
    double addend;
    if (code_is_real_constant(code, right, &addend) && addend == 0 && signbit(addend)) {
        return left;
    }
    for (uint32_t side = 2; side-- > 0;) {
        const Value subtrahend = negated(code, node->operands[side]);
        if (subtrahend) {
            return code_vary(code, *node, OP_SUBTRACT, node->operands[!side], subtrahend);
        }
    }
    return 0;
}

/* A guest's power is exp2(l == 0 ? 0 : l * k), which needs no choice when k is finite. */
static Value simplify_power(CodeBuilder *code, Value exponent) {
    Node choice;
    Node test;
    Node product;
    double factor;
    const bool is_needless =
        code_matches(code, exponent, OP_SELECT, &choice) &&
        code_matches(code, choice.operands[0], OP_EQUAL, &test) &&
        code_matches(code, choice.operands[2], OP_MULTIPLY, &product) &&
        test.operands[0] == product.operands[0] && code_equals(code, test.operands[1], 0) &&
        code_equals(code, choice.operands[1], 0) &&
        code_is_real_constant(code, product.operands[1], &factor) && isfinite(factor);
    return is_needless ? code_unary(code, OP_EXP2, choice.operands[2]) : 0;
}

/* Arithmetic does not show a NaN's sign, which is all that such an ABSOLUTE changes. */
static Value skip_absolute(CodeBuilder *code, Node node) {
    for (uint32_t index = 0; index < node.count; index++) {
        const Node *operand = code_node(code, node.operands[index]);
        if (operand->operation == OP_ABSOLUTE && value_never_negative(code, operand->operands[0])) {
            node.operands[index] = operand->operands[0];
            return code_add(code, node);
        }
    }
    return 0;
}

Value simplify_real(CodeBuilder *code, const Node *node) {
    const Value first = node->operands[0];
    const Node inner = *code_node(code, first);
    const Value skipped = node_has(node, TRAIT_ARITHMETIC) ? skip_absolute(code, *node) : 0;
    if (skipped) {
        return skipped;
    }
    switch (node->operation) {
    case OP_NEGATE: return inner.operation == OP_NEGATE ? inner.operands[0] : 0;
    case OP_ABSOLUTE:
        return inner.operation == OP_NEGATE || inner.operation == OP_ABSOLUTE
                   ? code_unary(code, OP_ABSOLUTE, inner.operands[0])
                   : 0;
    case OP_ADD: return simplify_sum(code, node);
    case OP_MULTIPLY:
    case OP_FMA: return simplify_product(code, node);

    case OP_SATURATE: return inner.operation == OP_SATURATE ? first : 0;

    case OP_FLOOR:
    case OP_CEILING:
    case OP_TRUNCATE:
    case OP_ROUND_EVEN:
        return inner.operation == OP_CONVERT && !is_real(code_type(code, inner.operands[0])) ? first
                                                                                             : 0;
    case OP_EXP2: return simplify_power(code, first);
    case OP_IS_NAN:
        return value_never_nan(code, first) ? code_constant(code, node->type, false) : 0;
    case OP_CONVERT:
        return inner.operation == OP_TRUNCATE && scalar_of(node->type) == TYPE_INT
                   ? code_convert(code, TYPE_INT, inner.operands[0])
                   : 0;
    default: return 0;
    }
}

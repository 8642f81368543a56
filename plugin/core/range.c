/* Interval arithmetic on floats. Rounding is monotonic, so bounds that are computed as the driver
 * computes the value hold for it. */
#include "base/real.h"
#include "core/analysis.h"

#include <math.h>

enum { LOOK_BACK = 5 };

static const FloatRange anything = {-INFINITY, INFINITY, true};

static bool is_unbounded(FloatRange range) {
    return range.least == -INFINITY && range.greatest == INFINITY;
}

static bool may_be_infinite(FloatRange range) {
    return isinf(range.least) || isinf(range.greatest);
}

static FloatRange negated(FloatRange range) {
    return (FloatRange){-range.greatest, -range.least, range.may_be_nan};
}

static FloatRange either(FloatRange left, FloatRange right) {
    return (FloatRange){fminf(left.least, right.least), fmaxf(left.greatest, right.greatest),
                        left.may_be_nan || right.may_be_nan};
}

static FloatRange absolute(FloatRange range) {
    return (FloatRange){fmaxf(0, fmaxf(range.least, -range.greatest)),
                        fmaxf(-range.least, range.greatest), range.may_be_nan};
}

/* Lowering sees to it that a NaN gives the other operand. */
static FloatRange greater(FloatRange left, FloatRange right) {
    FloatRange range = {fmaxf(left.least, right.least), fmaxf(left.greatest, right.greatest),
                        left.may_be_nan && right.may_be_nan};
    range.least = left.may_be_nan ? fminf(range.least, right.least) : range.least;
    range.least = right.may_be_nan ? fminf(range.least, left.least) : range.least;
    return range;
}

static FloatRange sum(FloatRange left, FloatRange right) {
    const FloatRange range = {left.least + right.least, left.greatest + right.greatest,
                              left.may_be_nan || right.may_be_nan ||
                                  (may_be_infinite(left) && may_be_infinite(right))};
    return isnan(range.least) || isnan(range.greatest) ? anything : range;
}

static FloatRange product(FloatRange left, FloatRange right) {
    const float corners[] = {left.least * right.least, left.least * right.greatest,
                             left.greatest * right.least, left.greatest * right.greatest};
    FloatRange range = {INFINITY, -INFINITY,
                        left.may_be_nan || right.may_be_nan || may_be_infinite(left) ||
                            may_be_infinite(right)};
    for (size_t corner = 0; corner < COUNT_OF(corners); corner++) {
        const float bound = isnan(corners[corner]) ? 0 : corners[corner];
        range = either(range, (FloatRange){bound, bound, false});
    }
    return range;
}

static FloatRange range_of(const CodeBuilder *code, Value value, uint32_t depth);

static FloatRange range_of_product(const CodeBuilder *code, const Node *node, uint32_t depth) {
    const FloatRange right = range_of(code, node->operands[1], depth);
    if (node->operands[0] == node->operands[1]) {
        return product(absolute(right), absolute(right));
    }
    return is_unbounded(right) ? anything
                               : product(range_of(code, node->operands[0], depth), right);
}

static FloatRange range_of_sum(const CodeBuilder *code, const Node *node, uint32_t depth) {
    const bool fuses = node->operation == OP_FMA;
    const FloatRange left =
        fuses ? range_of_product(code, node, depth) : range_of(code, node->operands[0], depth);
    if (is_unbounded(left)) {
        return anything;
    }
    const FloatRange right = range_of(code, node->operands[node->count - 1], depth);
    return sum(left, node->operation == OP_SUBTRACT ? negated(right) : right);
}

static FloatRange range_of(const CodeBuilder *code, Value value, uint32_t depth) {
    const Node *node = code_node(code, code_original(code, value));
    const Value *operands = node->operands;
    if (node->operation == OP_CONSTANT) {
        const double number = real_value(constant_bits(node), node->type == TYPE_FLOAT ? 32 : 64);
        return node->type == TYPE_FLOAT && !isnan(number)
                   ? (FloatRange){(float)number, (float)number, false}
                   : (FloatRange){-INFINITY, INFINITY, isnan(number)};
    }
    if (node->operation == OP_CONVERT && !is_real(code_type(code, operands[0]))) {
        return (FloatRange){code_type(code, operands[0]) == TYPE_UINT ? 0 : -0x1p31F, 0x1p32F,
                            false};
    }
    if (!depth-- || node->type != TYPE_FLOAT) {
        return anything;
    }
    switch (node->operation) {
    case OP_SATURATE: return (FloatRange){0, 1, false};
    case OP_SINE:
    case OP_COSINE: return (FloatRange){-1, 1, true};
    case OP_SQRT:
    case OP_INVERSE_SQRT: return (FloatRange){0, INFINITY, true};
    case OP_EXP2: return (FloatRange){0, INFINITY, range_of(code, operands[0], depth).may_be_nan};
    case OP_NEGATE: return negated(range_of(code, operands[0], depth));
    case OP_ABSOLUTE: return absolute(range_of(code, operands[0], depth));
    case OP_SELECT:
        return either(range_of(code, operands[1], depth), range_of(code, operands[2], depth));
    case OP_MAXIMUM:
        return greater(range_of(code, operands[0], depth), range_of(code, operands[1], depth));
    case OP_MINIMUM:
        return negated(greater(negated(range_of(code, operands[0], depth)),
                               negated(range_of(code, operands[1], depth))));
    case OP_MULTIPLY: return range_of_product(code, node, depth);
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_FMA: return range_of_sum(code, node, depth);
    default: return anything;
    }
}

FloatRange value_range(const CodeBuilder *code, Value value) {
    return range_of(code, value, LOOK_BACK);
}

/* Identities of 32-bit integers. Those that use value analysis are what removes a guard that never
 * fires. */
#include "core/analysis.h"
#include "core/simplify.h"

/* Every bit that the value may have set. */
static uint32_t possible_bits(const CodeBuilder *code, Value value) {
    const uint32_t maximum = value_maximum(code, value);
    const uint32_t zeros = value_trailing_zeros(code, value);
    return maximum && zeros < 32 ? UINT32_MAX >> __builtin_clz(maximum) & UINT32_MAX << zeros : 0;
}

/* Whether `operation`, with a constant on its right, makes the value. */
static bool matches_with(const CodeBuilder *code, Value value, Operation operation, Value *left,
                         uint64_t *constant) {
    const Node *node = code_node(code, value);
    *left = node->operands[0];
    return node->operation == operation && code_is_constant(code, node->operands[1], constant);
}

static Value simplify_mask(CodeBuilder *code, const Node *node, Value left, uint32_t mask) {
    const uint32_t possible = possible_bits(code, left);
    Value inner;
    uint64_t other;
    if (!(possible & ~mask)) {
        return left;
    }
    if (!(possible & mask)) {
        return code_constant(code, node->type, 0);
    }
    return matches_with(code, left, OP_AND, &inner, &other)
               ? code_with(code, OP_AND, inner, mask & other)
               : 0;
}

static Value simplify_shift_right(CodeBuilder *code, const Node *node, Value left, uint32_t count) {
    Value inner;
    uint64_t other;
    if (count >= 32 || scalar_of(node->type) != TYPE_UINT) {
        return 0;
    }
    if (!(value_maximum(code, left) >> count)) {
        return code_constant(code, node->type, 0);
    }
    if (matches_with(code, left, OP_SHIFT_LEFT, &inner, &other) && other >= count && other < 32 &&
        value_maximum(code, inner) <= UINT32_MAX >> other) {
        return code_with(code, OP_SHIFT_LEFT, inner, other - count);
    }
    if (matches_with(code, left, OP_AND, &inner, &other) && other >> count == UINT32_MAX >> count) {
        return code_with(code, OP_SHIFT_RIGHT, inner, count);
    }
    return 0;
}

/* Whether the value is at most `bound`, as its type orders them. */
static bool is_at_most(const CodeBuilder *code, Value value, uint32_t bound) {
    const bool is_signed = scalar_of(code_type(code, value)) == TYPE_INT;
    return !(is_signed && bound > INT32_MAX) && value_maximum(code, value) <= bound;
}

static Value simplify_with_constant(CodeBuilder *code, const Node *node, uint32_t constant) {
    const Value left = node->operands[0];
    Value inner;
    uint64_t other;
    switch (node->operation) {
    case OP_ADD:
        if (matches_with(code, left, OP_ADD, &inner, &other)) {
            return code_with(code, OP_ADD, inner, constant + other);
        }
        return constant ? 0 : left;
    case OP_SUBTRACT:
    case OP_OR:
    case OP_XOR:
    case OP_SHIFT_LEFT: return constant ? 0 : left;
    case OP_SHIFT_RIGHT: return constant ? simplify_shift_right(code, node, left, constant) : left;
    case OP_MULTIPLY:
        if (constant & (constant - 1)) {
            return 0;
        }
        return constant ? code_with(code, OP_SHIFT_LEFT, left, (uint64_t)__builtin_ctz(constant))
                        : node->operands[1];
    case OP_DIVIDE: return constant == 1 ? left : 0;
    case OP_AND: return simplify_mask(code, node, left, constant);
    case OP_MINIMUM: return is_at_most(code, left, constant) ? left : 0;
    case OP_MAXIMUM: return is_at_most(code, left, constant) ? node->operands[1] : 0;
    case OP_LESS:
        if (!constant) {
            const bool is_unsigned = scalar_of(code_type(code, left)) == TYPE_UINT;
            return is_unsigned || is_at_most(code, left, INT32_MAX)
                       ? code_constant(code, node->type, false)
                       : 0;
        }
        return constant != 1U << 31 && is_at_most(code, left, constant - 1)
                   ? code_constant(code, node->type, true)
                   : 0;
    case OP_LESS_EQUAL:
        return is_at_most(code, left, constant) ? code_constant(code, node->type, true) : 0;
    case OP_EQUAL:
    case OP_NOT_EQUAL:
        return constant & ~possible_bits(code, left)
                   ? code_constant(code, node->type, node->operation == OP_NOT_EQUAL)
                   : 0;
    default: return 0;
    }
}

static Value simplify_same_operands(CodeBuilder *code, const Node *node) {
    switch (node->operation) {
    case OP_AND:
    case OP_OR:
    case OP_MINIMUM:
    case OP_MAXIMUM: return node->operands[0];
    case OP_SUBTRACT:
    case OP_XOR:
    case OP_NOT_EQUAL:
    case OP_LESS: return code_constant(code, node->type, 0);
    case OP_EQUAL:
    case OP_LESS_EQUAL: return code_constant(code, node->type, true);
    default: return 0;
    }
}

static Value simplify_sum(CodeBuilder *code, Value left, Value right) {
    Node negation;
    if (code_matches(code, right, OP_NEGATE, &negation)) {
        return code_binary(code, OP_SUBTRACT, left, negation.operands[0]);
    }
    if (code_matches(code, left, OP_NEGATE, &negation)) {
        return code_binary(code, OP_SUBTRACT, right, negation.operands[0]);
    }
    /* The workaround half-swap relies on this. */
    const uint32_t taken = possible_bits(code, right);
    const bool may_carry = taken == UINT32_MAX || taken & possible_bits(code, left);
    return may_carry ? 0 : code_binary(code, OP_OR, left, right);
}

Value simplify_integer(CodeBuilder *code, const Node *node) {
    const Value left = node->operands[0];
    const Value right = node->operands[1];
    uint64_t constant;
    Node inner;
    if (node->operation == OP_NOT || node->operation == OP_NEGATE) {
        return code_matches(code, left, node->operation, &inner) ? inner.operands[0] : 0;
    }
    const Value joined = simplify_halves(code, node);
    if (joined || node->count != 2) {
        return joined;
    }
    if (code_is_constant(code, right, &constant)) {
        return simplify_with_constant(code, node, (uint32_t)constant);
    }
    if (left == right) {
        return simplify_same_operands(code, node);
    }
    if (node->operation == OP_LESS && code_is_constant(code, left, &constant)) {
        return is_at_most(code, right, (uint32_t)constant) ? code_constant(code, node->type, false)
                                                           : 0;
    }
    return node->operation == OP_ADD ? simplify_sum(code, left, right) : 0;
}

#include "lower/comparison.h"

#include "lower/encoding.h"
#include "lower/pair.h"

static uint32_t opposite(uint32_t relations) {
    return relations ^ (RELATION_ORDERED | RELATION_UNORDERED);
}

Value compare_plainly(CodeBuilder *code, uint32_t relations, Value left, Value right) {
    switch (relations) {
    case RELATION_EQUAL: return code_binary(code, OP_EQUAL, left, right);
    case RELATION_LESS: return code_binary(code, OP_LESS, left, right);
    case RELATION_GREATER: return code_binary(code, OP_LESS, right, left);
    case RELATION_LESS | RELATION_EQUAL: return code_binary(code, OP_LESS_EQUAL, left, right);
    case RELATION_GREATER | RELATION_EQUAL: return code_binary(code, OP_LESS_EQUAL, right, left);
    case RELATION_LESS | RELATION_GREATER | RELATION_UNORDERED:
        return code_binary(code, OP_NOT_EQUAL, left, right);
    case RELATION_LESS | RELATION_GREATER: return code_differ(code, left, right);
    default:
        return code_unary(code, OP_NOT, compare_plainly(code, opposite(relations), left, right));
    }
}

/* A signed integer that orders as the number does, and is the same for both zeros. */
static Value rank(CodeBuilder *code, Value number) {
    const Value size = code_cast(code, TYPE_UINT, encoding_absolute(code, number));
    const Value is_positive = code_with(code, OP_EQUAL, encoding_sign(code, number), 0);
    if (code_type(code, size) == TYPE_PAIR) {
        return code_select(code, is_positive, size, pair_negate(code, size));
    }
    const Value whole = code_cast(code, TYPE_INT, size);
    return code_select(code, is_positive, whole, code_unary(code, OP_NEGATE, whole));
}

static Value compare_ranks(CodeBuilder *code, uint32_t relations, Value left, Value right) {
    if (code_type(code, left) != TYPE_PAIR) {
        return compare_plainly(code, relations, left, right);
    }
    switch (relations) {
    case RELATION_EQUAL: return pair_equal(code, left, right);
    case RELATION_LESS: return pair_less(code, left, right, true);
    case RELATION_GREATER: return pair_less(code, right, left, true);
    default:
        return code_unary(code, OP_NOT,
                          compare_ranks(code, relations ^ RELATION_ORDERED, left, right));
    }
}

Value compare_exactly(CodeBuilder *code, uint32_t relations, Value left, Value right) {
    if (relations & RELATION_UNORDERED) {
        return code_unary(code, OP_NOT, compare_exactly(code, opposite(relations), left, right));
    }
    const Value left_is_nan = encoding_is_nan(code, left);
    const Value has_nan = code_binary(code, OP_OR, left_is_nan, encoding_is_nan(code, right));
    const Value left_rank = rank(code, left);
    const Value holds = compare_ranks(code, relations, left_rank, rank(code, right));
    return code_binary(code, OP_AND, holds, code_unary(code, OP_NOT, has_nan));
}

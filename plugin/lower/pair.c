#include "lower/pair.h"

typedef struct Words {
    Value low, high;
} Words;

static Words words_of(CodeBuilder *code, Value pair) {
    const Value low = code_component(code, pair, 0);
    return (Words){low, code_component(code, pair, 1)};
}

static Value one_if_less(CodeBuilder *code, Value left, Value right) {
    return code_convert(code, TYPE_UINT, code_binary(code, OP_LESS, left, right));
}

Value pair_add(CodeBuilder *code, Value left, Value right) {
    const Words sum = words_of(code, code_binary(code, OP_ADD, left, right));
    const Value carry = one_if_less(code, sum.low, code_component(code, left, 0));
    return CODE_JOIN(code, sum.low, code_binary(code, OP_ADD, sum.high, carry));
}

Value pair_subtract(CodeBuilder *code, Value left, Value right) {
    const Words difference = words_of(code, code_binary(code, OP_SUBTRACT, left, right));
    const Value borrow = one_if_less(code, words_of(code, left).low, difference.low);
    return CODE_JOIN(code, difference.low, code_binary(code, OP_SUBTRACT, difference.high, borrow));
}

Value pair_negate(CodeBuilder *code, Value pair) {
    return pair_subtract(code, code_pair(code, 0), pair);
}

Value pair_is_negative(CodeBuilder *code, Value pair) {
    return code_with(code, OP_LESS, code_cast(code, TYPE_INT, code_component(code, pair, 1)), 0);
}

Value pair_equal(CodeBuilder *code, Value left, Value right) {
    return code_unary(code, OP_ALL, code_binary(code, OP_EQUAL, left, right));
}

Value pair_less(CodeBuilder *code, Value left, Value right, bool is_signed) {
    const Type order = is_signed ? TYPE_INT : TYPE_UINT;
    const Words first = words_of(code, left);
    const Words second = words_of(code, right);
    const Value first_high = code_cast(code, order, first.high);
    const Value by_high =
        code_binary(code, OP_LESS, first_high, code_cast(code, order, second.high));
    const Value by_low = code_binary(code, OP_LESS, first.low, second.low);
    return code_select(code, code_binary(code, OP_EQUAL, first.high, second.high), by_low, by_high);
}

/* What a shift by 0 to 31 pushes out of a word, in two steps because one of 32 is undefined. */
static Value shifted_out(CodeBuilder *code, Operation back, Value word, Value count) {
    const Value rest = code_with(code, OP_XOR, count, 31);
    return code_binary(code, back, code_with(code, back, word, 1), rest);
}

static Value by_word_or_less(CodeBuilder *code, Value count, Value by_word, Value by_less) {
    const Value is_less = code_with(code, OP_EQUAL, code_with(code, OP_AND, count, 32), 0);
    return code_select(code, is_less, by_less, by_word);
}

Value pair_shift_left(CodeBuilder *code, Value pair, Value count) {
    const Words words = words_of(code, pair);
    const Value bits = code_with(code, OP_AND, count, 31);
    const Value low = code_binary(code, OP_SHIFT_LEFT, words.low, bits);
    const Value carried = shifted_out(code, OP_SHIFT_RIGHT, words.low, bits);
    const Value high =
        code_binary(code, OP_OR, code_binary(code, OP_SHIFT_LEFT, words.high, bits), carried);
    const Value by_word = CODE_JOIN(code, code_uint(code, 0), low);
    return by_word_or_less(code, count, by_word, CODE_JOIN(code, low, high));
}

Value pair_shift_right(CodeBuilder *code, Value pair, Value count, bool is_signed) {
    const Words words = words_of(code, pair);
    const Value bits = code_with(code, OP_AND, count, 31);
    const Value top = code_cast(code, is_signed ? TYPE_INT : TYPE_UINT, words.high);
    const Value high = code_cast(code, TYPE_UINT, code_binary(code, OP_SHIFT_RIGHT, top, bits));
    const Value fill = is_signed
                           ? code_cast(code, TYPE_UINT, code_with(code, OP_SHIFT_RIGHT, top, 31))
                           : code_uint(code, 0);
    const Value carried = shifted_out(code, OP_SHIFT_LEFT, words.high, bits);
    const Value low =
        code_binary(code, OP_OR, code_binary(code, OP_SHIFT_RIGHT, words.low, bits), carried);
    const Value by_word = CODE_JOIN(code, high, fill);
    return by_word_or_less(code, count, by_word, CODE_JOIN(code, low, high));
}

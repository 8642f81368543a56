/* Maxwell multiplies 16 bits at a time, so a guest's product of two words is three products of
 * their halves, two shifts, two sums and a merge. These identities bring it back to one product. */
#include "core/simplify.h"

enum { LOW = 0, HIGH = 16, HALF_BITS = 16 };

/* Whether the operation's last two operands, an offset and a count, name that half. */
static bool names_half(const CodeBuilder *code, const Node *field, uint32_t half) {
    return scalar_of(field->type) == TYPE_UINT &&
           code_equals(code, field->operands[field->count - 2], half) &&
           code_equals(code, field->operands[field->count - 1], HALF_BITS);
}

/* The word of which the value is that half, or none. */
static Value word_of(const CodeBuilder *code, Value value, uint32_t half) {
    Node field;
    return code_matches(code, value, OP_EXTRACT_BITS, &field) && names_half(code, &field, half)
               ? field.operands[0]
               : 0;
}

static bool raises_half(const CodeBuilder *code, const Node *node) {
    return node->operation == OP_SHIFT_LEFT && code_equals(code, node->operands[1], HALF_BITS);
}

/* (high(a) * x << 16) + low(a) * y is a * y, if x and y have the same low half. */
static Value join_products(CodeBuilder *code, Value upper, Value lower) {
    Node high;
    Node low;
    if (!raises_half(code, code_node(code, upper)) ||
        !code_matches(code, code_node(code, upper)->operands[0], OP_MULTIPLY, &high) ||
        !code_matches(code, lower, OP_MULTIPLY, &low)) {
        return 0;
    }
    for (uint32_t i = 0; i < 2; i++) {
        const Value word = word_of(code, high.operands[i], HIGH);
        const Value x = high.operands[1 - i];
        for (uint32_t j = 0; word && j < 2; j++) {
            const Value y = low.operands[1 - j];
            if (word == word_of(code, low.operands[j], LOW) &&
                (x == y || word_of(code, x, LOW) == y)) {
                return code_binary(code, OP_MULTIPLY, word, y);
            }
        }
    }
    return 0;
}

Value simplify_halves(CodeBuilder *code, const Node *node) {
    const Value left = node->operands[0];
    if (node->operation == OP_ADD) {
        const Value product = join_products(code, left, node->operands[1]);
        return product ? product : join_products(code, node->operands[1], left);
    }
    Node merge;
    if (!code_matches(code, left, OP_INSERT_BITS, &merge) || !names_half(code, &merge, HIGH)) {
        return 0;
    }
    if (raises_half(code, node)) {
        return code_with(code, OP_SHIFT_LEFT, merge.operands[0], HALF_BITS);
    }
    const bool takes_it_back = node->operation == OP_EXTRACT_BITS && names_half(code, node, HIGH);
    return takes_it_back && word_of(code, merge.operands[1], LOW) ? merge.operands[1] : 0;
}

/* Operations on constants. What a driver may do otherwise, such as flushing a denormal, or what
 * GLSL leaves undefined, is left for the driver. */
#include "base/real.h"
#include "core/simplify.h"

#include <math.h>

/* One component of an operation. */
typedef struct Folding {
    Operation operation;
    Type from, to;
    uint64_t operands[MAX_FOLDED_OPERANDS];
    uint64_t result;
} Folding;

static bool give(Folding *folding, uint64_t bits) {
    folding->result = bits;
    return true;
}

static bool is_plain(double number, Type type) {
    return number == 0 || (type == TYPE_FLOAT ? isnormal((float)number) : isnormal(number));
}

static bool give_real(Folding *folding, double number) {
    folding->result =
        folding->to == TYPE_FLOAT ? bits_of_float((float)number) : bits_of_double(number);
    return is_plain(number, folding->to);
}

static int64_t integer_operand(const Folding *folding, uint32_t index) {
    const uint32_t bits = (uint32_t)folding->operands[index];
    return folding->from == TYPE_INT ? (int64_t)(int32_t)bits : (int64_t)bits;
}

static bool fold_field(Folding *folding) {
    const bool inserts = folding->operation == OP_INSERT_BITS;
    const uint64_t offset = folding->operands[1 + inserts];
    const uint64_t count = folding->operands[2 + inserts];
    if (offset + count > 32 || count == 0) {
        return false;
    }
    const uint64_t mask = (UINT64_C(1) << count) - 1;
    if (inserts) {
        return give(folding, (folding->operands[0] & ~(mask << offset)) |
                                 (folding->operands[1] & mask) << offset);
    }
    const uint64_t field = folding->operands[0] >> offset & mask;
    return give(folding, folding->from == TYPE_INT && field > mask / 2 ? field | ~mask : field);
}

static bool fold_integer(Folding *folding) {
    const int64_t left = integer_operand(folding, 0);
    const int64_t right = integer_operand(folding, 1);
    const uint64_t *bits = folding->operands;
    switch (folding->operation) {
    case OP_CONVERT:
        return is_real(folding->to) ? give_real(folding, (double)left)
                                    : folding->to != TYPE_BOOL && give(folding, (uint64_t)left);
    case OP_NEGATE: return give(folding, -bits[0]);
    case OP_ADD: return give(folding, bits[0] + bits[1]);
    case OP_SUBTRACT: return give(folding, bits[0] - bits[1]);
    case OP_MULTIPLY: return give(folding, bits[0] * bits[1]);
    case OP_DIVIDE: return right && give(folding, (uint64_t)(left / right));
    case OP_MINIMUM: return give(folding, bits[right < left]);
    case OP_MAXIMUM: return give(folding, bits[left < right]);
    case OP_NOT: return give(folding, folding->from == TYPE_BOOL ? !bits[0] : ~bits[0]);
    case OP_AND: return give(folding, bits[0] & bits[1]);
    case OP_OR: return give(folding, bits[0] | bits[1]);
    case OP_XOR: return give(folding, bits[0] ^ bits[1]);
    case OP_SHIFT_LEFT: return bits[1] < 32 && give(folding, bits[0] << bits[1]);
    case OP_SHIFT_RIGHT: return bits[1] < 32 && give(folding, (uint64_t)left >> bits[1]);
    case OP_EXTRACT_BITS:
    case OP_INSERT_BITS: return fold_field(folding);
    case OP_COUNT_BITS: return give(folding, (uint64_t)__builtin_popcountll(bits[0]));
    case OP_EQUAL: return give(folding, left == right);
    case OP_NOT_EQUAL: return give(folding, left != right);
    case OP_LESS: return give(folding, left < right);
    case OP_LESS_EQUAL: return give(folding, left <= right);
    default: return false;
    }
}

static bool fold_conversion(Folding *folding, double number) {
    switch (folding->to) {
    case TYPE_UINT: return number >= 0 && number < 0x1p32 && give(folding, (uint32_t)number);
    case TYPE_INT: return fabs(number) < 0x1p31 && give(folding, (uint32_t)(int32_t)number);
    default: return is_real(folding->to) && give_real(folding, number);
    }
}

/* A double holds a product of floats exactly, and is wide enough that rounding twice is as once. */
static bool fold_real(Folding *folding) {
    const uint32_t width = folding->from == TYPE_FLOAT ? 32 : 64;
    const uint64_t sign = UINT64_C(1) << (width - 1);
    const double left = real_value(folding->operands[0], width);
    const double right = real_value(folding->operands[1], width);
    switch (folding->operation) {
    case OP_NEGATE: return give(folding, folding->operands[0] ^ sign);
    case OP_ABSOLUTE: return give(folding, folding->operands[0] & ~sign);
    case OP_IS_NAN: return give(folding, (bool)isnan(left));
    default: break;
    }
    if (!is_plain(left, folding->from) || !is_plain(right, folding->from)) {
        return false;
    }
    switch (folding->operation) {
    case OP_CONVERT: return fold_conversion(folding, left);
    case OP_ADD: return give_real(folding, left + right);
    case OP_SUBTRACT: return give_real(folding, left - right);
    case OP_MULTIPLY: return give_real(folding, left * right);
    case OP_MINIMUM: return give_real(folding, right < left ? right : left);
    case OP_MAXIMUM: return give_real(folding, left < right ? right : left);
    case OP_SATURATE: return give_real(folding, left > 0 ? fmin(left, 1) : 0);
    case OP_RECIPROCAL: return left != 0 && give_real(folding, 1 / left);
    case OP_ROUND_EVEN: return give_real(folding, nearbyint(left));
    case OP_FLOOR: return give_real(folding, floor(left));
    case OP_CEILING: return give_real(folding, ceil(left));
    case OP_TRUNCATE: return give_real(folding, trunc(left));
    case OP_EQUAL: return give(folding, left == right);
    case OP_NOT_EQUAL: return give(folding, left != right);
    case OP_LESS: return give(folding, left < right);
    case OP_LESS_EQUAL: return give(folding, left <= right);
    default: return false;
    }
}

bool fold_bits(const CodeBuilder *code, const Node *node, const uint64_t *operands,
               uint64_t *result) {
    Folding folding = {.operation = node->operation,
                       .from = scalar_of(code_type(code, node->operands[0])),
                       .to = scalar_of(node->type)};
    memcpy(folding.operands, operands, node->count * sizeof *operands);
    bool folded = false;
    if (node->operation == OP_BITCAST) {
        folded = give(&folding, folding.operands[0]);
    } else if (folding.from <= TYPE_DOUBLE) {
        folded = is_real(folding.from) ? fold_real(&folding) : fold_integer(&folding);
    }
    *result = folding.result;
    return folded;
}

static bool fold_component(const CodeBuilder *code, const Node *node, uint32_t component,
                           uint64_t *result) {
    uint64_t operands[MAX_FOLDED_OPERANDS];
    for (uint32_t index = 0; index < node->count; index++) {
        const Node *operand = code_node(code, node->operands[index]);
        operands[index] = constant_bits(operand->operation == OP_CONSTRUCT
                                            ? code_node(code, operand->operands[component])
                                            : operand);
    }
    return fold_bits(code, node, operands, result);
}

static Value fold_constants(CodeBuilder *code, const Node *node) {
    Component components[MAX_COMPONENTS];
    for (uint32_t component = 0; component < components_of(node->type); component++) {
        uint64_t bits;
        if (!fold_component(code, node, component, &bits)) {
            return 0;
        }
        components[component] = (Component){code_constant(code, scalar_of(node->type), bits), 0};
    }
    return code_gather(code, components, components_of(node->type));
}

/* Guests turn a condition into one of two numbers, and then compare or convert that. */
static Value fold_choice(CodeBuilder *code, Node node, uint32_t index) {
    Node choice;
    if (!code_matches(code, node.operands[index], OP_SELECT, &choice) ||
        !shader_is_constant(code->shader, choice.operands[1]) ||
        !shader_is_constant(code->shader, choice.operands[2])) {
        return 0;
    }
    node.operands[index] = choice.operands[1];
    const Value then = fold_constants(code, &node);
    node.operands[index] = choice.operands[2];
    const Value otherwise = then ? fold_constants(code, &node) : 0;
    return otherwise ? code_select(code, choice.operands[0], then, otherwise) : 0;
}

Value fold(CodeBuilder *code, const Node *node) {
    uint32_t unknown = node->count;
    for (uint32_t index = 0; index < node->count; index++) {
        if (!shader_is_constant(code->shader, node->operands[index])) {
            if (unknown < node->count) {
                return 0;
            }
            unknown = index;
        }
    }
    const bool by_component = node_has(node, TRAIT_COMPONENTWISE) ||
                              node->operation == OP_EXTRACT_BITS ||
                              node->operation == OP_INSERT_BITS;
    if (!by_component ||
        components_of(node->type) != components_of(code_type(code, node->operands[0]))) {
        return 0;
    }
    return unknown < node->count ? fold_choice(code, *node, unknown) : fold_constants(code, node);
}

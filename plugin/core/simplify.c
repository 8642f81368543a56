/* Identities of moves and bools, and the way to those of numbers. */
#include "core/simplify.h"

static Value simplify_swizzle(CodeBuilder *code, const Node *node) {
    Component components[MAX_COMPONENTS];
    for (uint32_t component = 0; component < components_of(node->type); component++) {
        components[component] = (Component){node->operands[0], swizzle_component(node, component)};
    }
    return code_gather(code, components, components_of(node->type));
}

/* Between a 64-bit scalar and a pair. */
static Value simplify_wide_cast(CodeBuilder *code, const Node *node) {
    const Node operand = *code_node(code, node->operands[0]);
    if (operand.operation == OP_BITCAST && code_type(code, operand.operands[0]) == node->type) {
        return operand.operands[0];
    }
    if (operand.operation == OP_CONSTANT && node->type == TYPE_PAIR) {
        return code_pair(code, constant_bits(&operand));
    }
    if (node->type == TYPE_DOUBLE && shader_is_constant(code->shader, node->operands[0])) {
        return code_constant(code, TYPE_DOUBLE,
                             constant_bits(code_node(code, operand.operands[0])) |
                                 constant_bits(code_node(code, operand.operands[1])) << 32);
    }
    return 0;
}

/* A cast is free if each component is a constant, or comes from a cast that this one undoes. */
static Value simplify_cast(CodeBuilder *code, const Node *node) {
    const uint32_t count = components_of(node->type);
    if (count != components_of(code_type(code, node->operands[0]))) {
        return simplify_wide_cast(code, node);
    }
    Node inner;
    if (code_matches(code, node->operands[0], OP_BITCAST, &inner) &&
        components_of(code_type(code, inner.operands[0])) == count) {
        return code_cast(code, node->type, inner.operands[0]);
    }
    Component components[MAX_COMPONENTS];
    for (uint32_t component = 0; component < count; component++) {
        components[component] =
            shader_trace(code->shader, (Component){node->operands[0], component});
        if (code_matches(code, components[component].value, OP_CONSTANT, &inner)) {
            components[component].value =
                code_constant(code, scalar_of(node->type), constant_bits(&inner));
        } else if (code_matches(code, components[component].value, OP_BITCAST, &inner) &&
                   scalar_of(code_type(code, inner.operands[0])) == scalar_of(node->type)) {
            components[component].value = inner.operands[0];
        } else {
            return fold(code, node);
        }
    }
    return code_gather(code, components, count);
}

static Value simplify_bool_select(CodeBuilder *code, Value condition, Value then, Value otherwise) {
    uint64_t truth;
    if (code_is_constant(code, then, &truth)) {
        return truth ? code_binary(code, OP_OR, condition, otherwise)
                     : code_binary(code, OP_AND, code_unary(code, OP_NOT, condition), otherwise);
    }
    if (code_is_constant(code, otherwise, &truth)) {
        return truth ? code_binary(code, OP_OR, code_unary(code, OP_NOT, condition), then)
                     : code_binary(code, OP_AND, condition, then);
    }
    return 0;
}

static Value simplify_select(CodeBuilder *code, Value condition, Value then, Value otherwise) {
    uint64_t truth;
    Node inner;
    if (code_is_constant(code, condition, &truth)) {
        return truth ? then : otherwise;
    }
    if (then == otherwise) {
        return then;
    }
    if (code_matches(code, condition, OP_NOT, &inner)) {
        return code_select(code, inner.operands[0], otherwise, then);
    }
    if (code_matches(code, then, OP_SELECT, &inner) && inner.operands[0] == condition) {
        return code_select(code, condition, inner.operands[1], otherwise);
    }
    if (code_matches(code, otherwise, OP_SELECT, &inner) && inner.operands[0] == condition) {
        return code_select(code, condition, then, inner.operands[2]);
    }
    /* A guest's `a && b` is often a mask that is cleared unless `a` holds. */
    if (code_matches(code, then, OP_SELECT, &inner) && inner.operands[2] == otherwise &&
        shader_is_constant(code->shader, inner.operands[1]) &&
        code_type(code, inner.operands[0]) == code_type(code, condition)) {
        return code_select(code, code_binary(code, OP_AND, condition, inner.operands[0]),
                           inner.operands[1], otherwise);
    }
    return code_type(code, then) == TYPE_BOOL
               ? simplify_bool_select(code, condition, then, otherwise)
               : 0;
}

static bool negates(const CodeBuilder *code, Value negation, Value value) {
    const Node *node = code_node(code, negation);
    return node->operation == OP_NOT && node->operands[0] == value;
}

static Value simplify_bool(CodeBuilder *code, const Node *node) {
    const Value left = node->operands[0];
    const Value right = node->operands[1];
    Node inner;
    uint64_t truth;
    switch (node->operation) {
    case OP_NOT: return code_matches(code, left, OP_NOT, &inner) ? inner.operands[0] : 0;
    case OP_ALL: return code_type(code, left) == TYPE_BOOL ? left : 0;
    case OP_AND:
    case OP_OR:
        if (code_is_constant(code, right, &truth)) {
            return truth == (node->operation == OP_OR) ? right : left;
        }
        if (negates(code, left, right) || negates(code, right, left)) {
            return code_bool(code, node->operation == OP_OR);
        }
        return left == right ? left : 0;
    case OP_XOR:
        if (code_is_constant(code, right, &truth)) {
            return truth ? code_unary(code, OP_NOT, left) : left;
        }
        return 0;
    default: return 0;
    }
}

Value simplify(CodeBuilder *code, const Node *node) {
    const Value *operands = node->operands;
    uint64_t component;
    switch (node->operation) {
    case OP_BITCAST: return simplify_cast(code, node);
    case OP_CONSTRUCT: return code_join(code, operands, node->count);
    case OP_SWIZZLE: return simplify_swizzle(code, node);
    case OP_SELECT: return simplify_select(code, operands[0], operands[1], operands[2]);
    case OP_OPAQUE:
    case OP_CALL: return 0;
    case OP_INDEX:
        return code_is_constant(code, operands[1], &component) &&
                       component < components_of(code_type(code, operands[0]))
                   ? code_component(code, operands[0], (uint32_t)component)
                   : 0;
    default: break;
    }
    const Value folded = fold(code, node);
    if (folded) {
        return folded;
    }
    switch (scalar_of(code_type(code, operands[0]))) {
    case TYPE_BOOL: return simplify_bool(code, node);
    case TYPE_UINT:
    case TYPE_INT: return simplify_integer(code, node);
    case TYPE_FLOAT:
    case TYPE_DOUBLE: return simplify_real(code, node);
    default: return 0;
    }
}

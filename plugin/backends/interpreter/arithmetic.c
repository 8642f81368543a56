/* The steps for core code's arithmetic. */
#include "backends/interpreter/selection.h"
#include "base/real.h"

/* For operations that are one step, by the type of their first operand. */
static const struct Opcodes {
    uint8_t of_float, of_uint, of_int;
} opcodes_of[OPERATION_COUNT] = {
    [OP_ABSOLUTE] = {DO_ABSOLUTE},
    [OP_ADD] = {0, DO_INT_ADD, DO_INT_ADD},
    [OP_SUBTRACT] = {0, DO_INT_SUBTRACT, DO_INT_SUBTRACT},
    [OP_MULTIPLY] = {0, DO_INT_MULTIPLY, DO_INT_MULTIPLY},
    [OP_DIVIDE] = {DO_DIVIDE, DO_UINT_DIVIDE, DO_INT_DIVIDE},
    [OP_MINIMUM] = {DO_MINIMUM, DO_UINT_MINIMUM, DO_INT_MINIMUM},
    [OP_MAXIMUM] = {DO_MAXIMUM, DO_UINT_MAXIMUM, DO_INT_MAXIMUM},
    [OP_SATURATE] = {DO_SATURATE},
    [OP_RECIPROCAL] = {DO_RECIPROCAL},
    [OP_INVERSE_SQRT] = {DO_INVERSE_SQRT},
    [OP_SQRT] = {DO_SQRT},
    [OP_SINE] = {DO_SINE},
    [OP_COSINE] = {DO_COSINE},
    [OP_EXP2] = {DO_EXP2},
    [OP_LOG2] = {DO_LOG2},
    [OP_ROUND_EVEN] = {DO_ROUND_EVEN},
    [OP_FLOOR] = {DO_FLOOR},
    [OP_CEILING] = {DO_CEILING},
    [OP_TRUNCATE] = {DO_TRUNCATE},
    [OP_AND] = {0, DO_AND, DO_AND},
    [OP_OR] = {0, DO_OR, DO_OR},
    [OP_XOR] = {0, DO_XOR, DO_XOR},
    [OP_SHIFT_LEFT] = {0, DO_SHIFT_LEFT, DO_SHIFT_LEFT},
    [OP_SHIFT_RIGHT] = {0, DO_UINT_SHIFT_RIGHT, DO_INT_SHIFT_RIGHT},
    [OP_EXTRACT_BITS] = {0, DO_UINT_EXTRACT, DO_INT_EXTRACT},
    [OP_INSERT_BITS] = {0, DO_INSERT, DO_INSERT},
    [OP_REVERSE_BITS] = {0, DO_REVERSE_BITS, DO_REVERSE_BITS},
    [OP_COUNT_BITS] = {0, DO_COUNT_BITS, DO_COUNT_BITS},
    [OP_FIND_TOP_BIT] = {0, DO_UINT_TOP_BIT},
    [OP_EQUAL] = {DO_EQUAL, DO_INT_EQUAL, DO_INT_EQUAL},
    [OP_LESS] = {DO_LESS, DO_UINT_LESS, DO_INT_LESS},
    [OP_LESS_EQUAL] = {DO_LESS_EQUAL},
    [OP_DX_FINE] = {DO_DX_FINE},
    [OP_DY_FINE] = {DO_DY_FINE},
    [OP_DX_COARSE] = {DO_DX_COARSE},
    [OP_DY_COARSE] = {DO_DY_COARSE},
};

static const Source zero;

/* A bool is like a uint. 0 if there is none. */
static StepOpcode opcode_for(Operation operation, Type scalar) {
    const struct Opcodes *row = &opcodes_of[operation];
    return scalar == TYPE_FLOAT ? row->of_float : scalar == TYPE_INT ? row->of_int : row->of_uint;
}

static Source choose(StepList *list, Source condition, Source then, Source otherwise) {
    return steps_add(list, DO_SELECT, 0, condition, then, otherwise);
}

static Source convert(StepList *list, Type from, Type to, Source value) {
    if (from == TYPE_BOOL) {
        return choose(list, value, source_immediate(to == TYPE_FLOAT ? bits_of_float(1) : 1), zero);
    }
    if (to == TYPE_BOOL) {
        return source_negated(steps_binary(list, opcode_for(OP_EQUAL, from), value, zero));
    }
    if (from == TYPE_FLOAT) {
        return steps_unary(list, to == TYPE_INT ? DO_FLOAT_TO_INT : DO_FLOAT_TO_UINT, value);
    }
    if (to == TYPE_FLOAT) {
        return steps_unary(list, from == TYPE_INT ? DO_INT_TO_FLOAT : DO_UINT_TO_FLOAT, value);
    }
    return value;
}

/* INDEX and ALL, which make a scalar of a vector. */
static Source reduce(Selection *selection, const Node *node) {
    StepList *list = &selection->list;
    const Type type = selection->shader->nodes.items[node->operands[0]].type;
    Source result = operand_component(selection, node, 0, 0);
    for (uint32_t component = 1; component < components_of(type); component++) {
        const Source next = operand_component(selection, node, 0, component);
        if (node->operation == OP_ALL) {
            result = steps_binary(list, DO_AND, result, next);
        } else {
            const Source index = operand_component(selection, node, 1, 0);
            const Source is_next =
                steps_binary(list, DO_INT_EQUAL, index, source_immediate(component));
            result = choose(list, is_next, next, result);
        }
    }
    return result;
}

static Source sum(StepList *list, Source left, Source right) {
    const Source one = source_immediate(bits_of_float(1));
    /* A constant takes no move as the addend. */
    return source_is_constant(left) ? steps_add(list, DO_FMA, 0, right, one, left)
                                    : steps_add(list, DO_FMA, 0, left, one, right);
}

/* All ones if it is negative, and else 0. */
static Source sign_of(StepList *list, Source value) {
    return steps_binary(list, DO_INT_SHIFT_RIGHT, value, source_immediate(31));
}

/* What is not one step, or is another operation's. */
static Source compose(StepList *list, const Node *node, Type scalar, const Source *operands) {
    const Source first = operands[0];
    const Source second = operands[1];
    switch (node->operation) {
    case OP_ADD: return sum(list, first, second);
    case OP_SUBTRACT: return sum(list, first, source_negated(second));
    case OP_MULTIPLY: return steps_add(list, DO_FMA, 0, first, second, source_negated(zero));
    case OP_FMA: return steps_add(list, DO_FMA, 0, first, second, operands[2]);
    case OP_SELECT: return choose(list, first, second, operands[2]);
    case OP_CONVERT: return convert(list, scalar, scalar_of(node->type), first);
    case OP_IS_NAN: return source_negated(steps_binary(list, DO_EQUAL, first, first));
    case OP_NEGATE:
        return scalar == TYPE_FLOAT ? source_negated(first)
                                    : steps_binary(list, DO_INT_SUBTRACT, zero, first);
    case OP_NOT:
        return scalar == TYPE_BOOL ? source_negated(first)
                                   : steps_binary(list, DO_XOR, first, source_immediate(~0U));
    case OP_ABSOLUTE:
        return steps_binary(list, DO_INT_MAXIMUM, first,
                            steps_binary(list, DO_INT_SUBTRACT, zero, first));
    case OP_FIND_TOP_BIT:
        return steps_unary(list, DO_UINT_TOP_BIT,
                           steps_binary(list, DO_XOR, first, sign_of(list, first)));
    case OP_NOT_EQUAL:
        return source_negated(steps_binary(list, opcode_for(OP_EQUAL, scalar), first, second));
    case OP_LESS_EQUAL:
        return source_negated(steps_binary(list, opcode_for(OP_LESS, scalar), second, first));
    default: decline(list->job, "operations");
    }
}

Source select_arithmetic(Selection *selection, const Node *node, uint32_t component) {
    StepList *list = &selection->list;
    if (node->operation == OP_INDEX || node->operation == OP_ALL) {
        return reduce(selection, node);
    }
    Source operands[NODE_OPERANDS] = {0};
    for (uint32_t index = 0; index < node->count; index++) {
        operands[index] = operand_component(selection, node, index, component);
    }
    if (node->operation == OP_UNPACK_HALVES) {
        return steps_add(list, DO_UNPACK_HALF, 16 * component, source_unused(), operands[0],
                         source_unused());
    }
    const Type scalar = scalar_of(selection->shader->nodes.items[node->operands[0]].type);
    const StepOpcode opcode = opcode_for(node->operation, scalar);
    if (!opcode) {
        return compose(list, node, scalar, operands);
    }
    return node->count == 1 ? steps_unary(list, opcode, operands[0])
                            : steps_call(list, opcode, 0, operands, node->count);
}

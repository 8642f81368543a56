/* Short ways to write the common nodes. */
#include "base/real.h"
#include "core/simplify.h"

Value code_constant(CodeBuilder *code, Type type, uint64_t bits) {
    const bool is_wide = scalar_of(type) >= TYPE_DOUBLE;
    const Node constant = {.operation = OP_CONSTANT,
                           .type = scalar_of(type),
                           .operands = {(uint32_t)bits, is_wide ? (uint32_t)(bits >> 32) : 0}};
    const Value scalar = code_intern(code, &constant);
    return components_of(type) > 1 ? code_splat(code, scalar, components_of(type)) : scalar;
}

Value code_bool(CodeBuilder *code, bool truth) {
    return code_constant(code, TYPE_BOOL, truth);
}

Value code_uint(CodeBuilder *code, uint32_t number) {
    return code_constant(code, TYPE_UINT, number);
}

Value code_int(CodeBuilder *code, int32_t number) {
    return code_constant(code, TYPE_INT, (uint32_t)number);
}

Value code_float(CodeBuilder *code, float number) {
    return code_constant(code, TYPE_FLOAT, bits_of_float(number));
}

Value code_double(CodeBuilder *code, double number) {
    return code_constant(code, TYPE_DOUBLE, bits_of_double(number));
}

Value code_pair(CodeBuilder *code, uint64_t bits) {
    const Value low = code_uint(code, (uint32_t)bits);
    return CODE_JOIN(code, low, code_uint(code, (uint32_t)(bits >> 32)));
}

bool code_is_constant(const CodeBuilder *code, Value value, uint64_t *bits) {
    const Node *node = code_node(code, value);
    if (node->operation == OP_CONSTRUCT) {
        for (uint32_t index = 1; index < node->count; index++) {
            if (node->operands[index] != node->operands[0]) {
                return false;
            }
        }
        node = code_node(code, node->operands[0]);
    }
    if (node->operation != OP_CONSTANT) {
        return false;
    }
    *bits = constant_bits(node);
    return true;
}

bool code_is_real_constant(const CodeBuilder *code, Value value, double *number) {
    uint64_t bits;
    if (!code_is_constant(code, value, &bits)) {
        return false;
    }
    *number = real_value(bits, scalar_of(code_type(code, value)) == TYPE_FLOAT ? 32 : 64);
    return true;
}

bool code_equals(const CodeBuilder *code, Value value, uint64_t bits) {
    uint64_t constant;
    return code_is_constant(code, value, &constant) && constant == bits;
}

static Type result_type(Operation operation, Type operand) {
    switch (operation) {
    case OP_EQUAL:
    case OP_NOT_EQUAL:
    case OP_LESS:
    case OP_LESS_EQUAL:
    case OP_IS_NAN: return vector_of(TYPE_BOOL, components_of(operand));
    case OP_ALL:
    case OP_INDEX: return scalar_of(operand);
    case OP_UNPACK_HALVES: return vector_of(TYPE_FLOAT, 2);
    case OP_COUNT_BITS:
    case OP_FIND_TOP_BIT: return vector_of(TYPE_INT, components_of(operand));
    default: return operand;
    }
}

static Value add_arithmetic(CodeBuilder *code, Node node) {
    node.type = result_type(node.operation, code_type(code, node.operands[0]));
    const bool fuses = node_has(&node, TRAIT_FUSES) && is_real(node.type);
    node.flags = code->precise && fuses ? NODE_PRECISE : 0;
    return code_add(code, node);
}

Value code_unary(CodeBuilder *code, Operation operation, Value operand) {
    return add_arithmetic(
        code, (Node){.operation = (uint8_t)operation, .count = 1, .operands = {operand}});
}

Value code_binary(CodeBuilder *code, Operation operation, Value left, Value right) {
    return add_arithmetic(
        code, (Node){.operation = (uint8_t)operation, .count = 2, .operands = {left, right}});
}

Value code_with(CodeBuilder *code, Operation operation, Value left, uint64_t bits) {
    const Type type = code_type(code, left);
    const bool shifts = operation == OP_SHIFT_LEFT || operation == OP_SHIFT_RIGHT;
    const Type right = shifts ? vector_of(TYPE_UINT, components_of(type)) : type;
    return code_binary(code, operation, left, code_constant(code, right, bits));
}

Value code_are_ordered(CodeBuilder *code, Value left, Value right) {
    const Value left_is_nan = code_unary(code, OP_IS_NAN, left);
    const Value has_nan = code_binary(code, OP_OR, left_is_nan, code_unary(code, OP_IS_NAN, right));
    return code_unary(code, OP_NOT, has_nan);
}

Value code_differ(CodeBuilder *code, Value left, Value right) {
    const Value unequal = code_binary(code, OP_NOT_EQUAL, left, right);
    return is_real(code_type(code, left))
               ? code_binary(code, OP_AND, unequal, code_are_ordered(code, left, right))
               : unequal;
}

Value code_fma(CodeBuilder *code, Value left, Value right, Value addend) {
    return add_arithmetic(
        code, (Node){.operation = OP_FMA, .count = 3, .operands = {left, right, addend}});
}

Value code_clamp(CodeBuilder *code, Value value, Value low, Value high) {
    return code_binary(code, OP_MINIMUM, code_binary(code, OP_MAXIMUM, value, low), high);
}

Value code_select(CodeBuilder *code, Value condition, Value then, Value otherwise) {
    return code_add(code, (Node){.operation = OP_SELECT,
                                 .type = code_type(code, then),
                                 .count = 3,
                                 .operands = {condition, then, otherwise}});
}

Value code_field(CodeBuilder *code, Value base, Value offset, uint32_t count) {
    const Value first = code_cast(code, TYPE_INT, offset);
    const Value width = code_int(code, (int32_t)count);
    return add_arithmetic(
        code, (Node){.operation = OP_EXTRACT_BITS, .count = 3, .operands = {base, first, width}});
}

Value code_opaque(CodeBuilder *code, Value value) {
    return code_unary(code, OP_OPAQUE, value);
}

static Value change_type(CodeBuilder *code, Operation operation, Type type, Value value) {
    return code_add(
        code,
        (Node){.operation = (uint8_t)operation, .type = type, .count = 1, .operands = {value}});
}

Value code_cast(CodeBuilder *code, Type scalar, Value value) {
    const Type from = code_type(code, value);
    const bool was_wide = scalar_of(from) >= TYPE_DOUBLE;
    const bool is_wide = scalar_of(scalar) >= TYPE_DOUBLE;
    const uint32_t changed_components = is_wide ? 1 : 2;
    const Type type =
        vector_of(scalar, was_wide == is_wide ? components_of(from) : changed_components);
    return type == from ? value : change_type(code, OP_BITCAST, type, value);
}

Value code_convert(CodeBuilder *code, Type scalar, Value value) {
    const Type type = vector_of(scalar, components_of(code_type(code, value)));
    return type == code_type(code, value) ? value : change_type(code, OP_CONVERT, type, value);
}

Value code_call(CodeBuilder *code, Routine routine, const Value *arguments, uint32_t count) {
    Node call = {.operation = OP_CALL,
                 .type = routines[routine].types[0],
                 .count = (uint8_t)count,
                 .immediate = routine};
    memcpy(call.operands, arguments, count * sizeof *arguments);
    return code_add(code, call);
}

uint32_t code_variable(CodeBuilder *code, Type type, uint32_t initial) {
    return code_declare(code, (Global){.space = SPACE_VARIABLE, .type = type, .initial = initial});
}

uint32_t code_declare_built_in(CodeBuilder *code, Space space, BuiltIn built_in) {
    static const struct {
        Type scalar;
        uint8_t components, elements;
    } shapes[BUILT_IN_COUNT] = {
#define BUILT_IN(name, glsl, scalar, components, elements) \
    [BUILT_IN_##name] = {TYPE_##scalar, components, elements},
#include "core/builtins.inc"
#undef BUILT_IN
    };
    return code_declare(
        code, (Global){.space = (uint8_t)space,
                       .type = vector_of(shapes[built_in].scalar, shapes[built_in].components),
                       .built_in = (uint8_t)built_in,
                       .length = shapes[built_in].elements});
}

static Value access_global(CodeBuilder *code, Operation operation, uint32_t global, Value index) {

    return code_add(code, (Node){.operation = (uint8_t)operation,
                                 .type = global_element_type(code_global(code, global), index),
                                 .count = 1,
                                 .immediate = global,
                                 .operands = {index}});
}

Value code_read(CodeBuilder *code, uint32_t global, Value index) {
    return access_global(code, OP_READ, global, index);
}

Value code_load(CodeBuilder *code, uint32_t global, Value index) {
    return access_global(code, OP_LOAD, global, index);
}

void code_store(CodeBuilder *code, uint32_t global, Value index, Value value) {
    code_add(
        code,
        (Node){.operation = OP_STORE, .count = 2, .immediate = global, .operands = {index, value}});
}

Value code_built_in(CodeBuilder *code, BuiltIn built_in) {
    uint32_t *global = &code->shader->built_ins[built_in];
    *global = *global ? *global : code_declare_built_in(code, SPACE_INPUT, built_in);
    return code_read(code, *global, code_global(code, *global)->length ? code_uint(code, 0) : 0);
}

Value code_atomic(CodeBuilder *code, Operation operation, uint32_t global, Value index,
                  Value expected, Value value) {
    return code_add(code,
                    (Node){.operation = (uint8_t)operation,
                           .type = code_type(code, value),
                           .count = expected ? 3 : 2,
                           .immediate = global,
                           .operands = {index, expected ? expected : value, expected ? value : 0}});
}

void code_effect(CodeBuilder *code, Operation operation, uint32_t immediate) {
    code_add(code, (Node){.operation = (uint8_t)operation, .immediate = immediate});
}

void code_if(CodeBuilder *code, Value condition) {
    code_add(code, (Node){.operation = OP_IF, .count = 1, .operands = {condition}});
}

void code_else(CodeBuilder *code) {
    code_effect(code, OP_ELSE, 0);
}

void code_end_if(CodeBuilder *code) {
    code_effect(code, OP_END_IF, 0);
}

Value code_yield(CodeBuilder *code, Value value) {
    return value ? code_unary(code, OP_YIELD, value) : 0;
}

Value code_phi(CodeBuilder *code, Value then_yield, Value else_yield) {
    return code_binary(code, OP_PHI, then_yield, else_yield);
}

Value code_end_else_with(CodeBuilder *code, Value then_yield, Value otherwise) {
    const Value else_yield = code_yield(code, otherwise);
    code_end_if(code);
    return then_yield ? code_phi(code, then_yield, else_yield) : 0;
}

Value code_end_if_with(CodeBuilder *code, Value then, Value otherwise) {
    const Value then_yield = code_yield(code, then);
    code_else(code);
    return code_end_else_with(code, then_yield, otherwise);
}

void code_loop(CodeBuilder *code, uint32_t bound) {
    code_effect(code, OP_LOOP, bound);
}

void code_break(CodeBuilder *code, Value condition) {
    code_add(code, (Node){.operation = OP_BREAK, .count = 1, .operands = {condition}});
}

void code_end_loop(CodeBuilder *code) {
    code_effect(code, OP_END_LOOP, 0);
}

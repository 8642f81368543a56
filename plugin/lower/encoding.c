#include "lower/encoding.h"

Encoding encoding_of(Type type) {
    switch (type) {
    case TYPE_FLOAT: return (Encoding){0x80000000, 0x7f800000, 0x3f800000, 0x00800000};
    case TYPE_DOUBLE: return (Encoding){0x80000000, 0x7ff00000, 0x3ff00000, 0x00100000};
    default: return (Encoding){0x8000, 0x7c00, 0x3c00, 0x0400};
    }
}

static Value top_word(CodeBuilder *code, Value number) {
    const Value bits = code_cast(code, TYPE_UINT, number);
    return code_type(code, number) == TYPE_DOUBLE ? code_component(code, bits, 1) : bits;
}

static Value low_word(CodeBuilder *code, Value number) {
    return code_component(code, code_cast(code, TYPE_UINT, number), 0);
}

Value encoding_number(CodeBuilder *code, Type type, Value top) {
    return code_cast(code, type,
                     type == TYPE_DOUBLE ? CODE_JOIN(code, code_uint(code, 0), top) : top);
}

Value encoding_nan(CodeBuilder *code, Type type) {
    return encoding_number(code, type, code_uint(code, encoding_of(type).sign - 1));
}

Value encoding_sign(CodeBuilder *code, Value number) {
    const uint32_t sign = encoding_of(code_type(code, number)).sign;
    return code_with(code, OP_AND, top_word(code, number), sign);
}

Value encoding_size(CodeBuilder *code, Value number) {
    const Type type = code_type(code, number);
    const Value size = code_with(code, OP_AND, top_word(code, number), encoding_of(type).sign - 1);
    if (type != TYPE_DOUBLE) {
        return size;
    }
    return code_binary(code, OP_OR, size, code_with(code, OP_MINIMUM, low_word(code, number), 1));
}

Value encoding_change(CodeBuilder *code, Operation operation, Value number, Value mask) {
    const Type type = code_type(code, number);
    const Value top = code_binary(code, operation, top_word(code, number), mask);
    return code_cast(code, type,
                     type == TYPE_DOUBLE ? CODE_JOIN(code, low_word(code, number), top) : top);
}

Value encoding_select(CodeBuilder *code, Value condition, Value then, Value otherwise) {
    const Value then_bits = code_cast(code, TYPE_UINT, then);
    const Value other_bits = code_cast(code, TYPE_UINT, otherwise);
    const Value bits = code_select(code, condition, then_bits, other_bits);
    return code_cast(code, code_type(code, then), bits);
}

Value encoding_is_nan(CodeBuilder *code, Value number) {
    const Value infinity = code_uint(code, encoding_of(code_type(code, number)).infinity);
    return code_binary(code, OP_LESS, infinity, encoding_size(code, number));
}

Value encoding_negate(CodeBuilder *code, Value number) {
    const uint32_t sign = encoding_of(code_type(code, number)).sign;
    return encoding_change(code, OP_XOR, number, code_uint(code, sign));
}

Value encoding_absolute(CodeBuilder *code, Value number) {
    const uint32_t sign = encoding_of(code_type(code, number)).sign;
    return encoding_change(code, OP_AND, number, code_uint(code, sign - 1));
}

Value encoding_flush(CodeBuilder *code, Value number) {
    const Type type = code_type(code, number);
    const Value exponent =
        code_with(code, OP_AND, top_word(code, number), encoding_of(type).infinity);
    const Value zero = encoding_number(code, type, encoding_sign(code, number));
    return encoding_select(code, code_with(code, OP_EQUAL, exponent, 0), zero, number);
}

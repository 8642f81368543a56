/* The Convert opcodes, PackHalf2x16 and UnpackHalf2x16. */
#include "core/analysis.h"
#include "lower/exact.h"
#include "lower/float.h"

/* What an opcode's types leave out about its integer: the source, if it has two. */
typedef struct Integer {
    uint8_t width;
    bool is_signed;
} Integer;

#define EACH_FLOAT(before, after, ...)                        \
    [REFRACT_OP_Convert##before##F16##after] = {__VA_ARGS__}, \
    [REFRACT_OP_Convert##before##F32##after] = {__VA_ARGS__}, \
    [REFRACT_OP_Convert##before##F64##after] = {__VA_ARGS__}
#define FROM(width) EACH_FLOAT(, S##width, width, true), EACH_FLOAT(, U##width, width, false)
#define TO(width) EACH_FLOAT(S##width, , width, true), EACH_FLOAT(U##width, , width, false)

static const Integer integers[OPCODE_END] = {
    FROM(8),
    FROM(16),
    FROM(32),
    FROM(64),
    TO(16),
    TO(32),
    TO(64),
    [REFRACT_OP_ConvertS32S8] = {8, true},
    [REFRACT_OP_ConvertS32S16] = {16, true},
};

static Value real_constant(CodeBuilder *code, Type type, double number) {
    return type == TYPE_DOUBLE ? code_double(code, number) : code_float(code, (float)number);
}

/* An int or a uint, from the low bits of a word. */
static Value extend(CodeBuilder *code, Integer integer, Value word) {
    const Value typed = code_cast(code, integer.is_signed ? TYPE_INT : TYPE_UINT, word);
    return integer.width == 32 ? typed : code_field(code, typed, code_int(code, 0), integer.width);
}

static Value between_integers(CodeBuilder *code, uint32_t opcode, Value source) {
    switch (opcode) {
    case REFRACT_OP_ConvertU64U32: return CODE_JOIN(code, source, code_uint(code, 0));
    case REFRACT_OP_ConvertU32U64: return code_component(code, source, 0);
    case REFRACT_OP_ConvertU16U32: return code_with(code, OP_AND, source, UINT16_MAX);
    case REFRACT_OP_ConvertU8U32: return code_with(code, OP_AND, source, UINT8_MAX);
    case REFRACT_OP_ConvertS32S8:
    case REFRACT_OP_ConvertS32S16:
        return code_cast(code, TYPE_UINT, extend(code, integers[opcode], source));
    default: return source;
    }
}

static bool always_fits(const CodeBuilder *code, bool is_signed, Value number) {
    const FloatRange range = value_range(code, number);
    return !range.may_be_nan && range.least >= (is_signed ? -0x1p31F : 0) &&
           range.greatest < 0x1p31F;
}

Value float_to_word(Lowering *lowering, bool is_signed, Value number) {
    CodeBuilder *code = &lowering->code;
    const Type word = is_signed ? TYPE_INT : TYPE_UINT;
    if (!float_needs_guard(lowering, WORKAROUND_FLOAT_TO_INT, number) ||
        always_fits(code, is_signed, number)) {
        return code_convert(code, word, number);
    }
    const Type type = code_type(code, number);
    const Value least = real_constant(code, type, is_signed ? -0x1p31 : 0);
    const Value beyond = real_constant(code, type, is_signed ? 0x1p31 : 0x1p32);
    const Value greatest = code_constant(code, word, is_signed ? INT32_MAX : UINT32_MAX);
    const Value raised =
        value_never_negative(code, number) ? number : code_binary(code, OP_MAXIMUM, number, least);
    const Value overflows = code_binary(code, OP_LESS_EQUAL, beyond, number);
    const Value saturated =
        code_select(code, overflows, greatest, code_convert(code, word, raised));
    return float_unless_nan(code, number, saturated, code_constant(code, word, 0));
}

/* The same under both accuracies: a denormal truncates to 0, flushed or not. */
static Value to_integer(Lowering *lowering, Integer integer, Value source) {
    CodeBuilder *code = &lowering->code;
    if (integer.width == 64) {
        const Value bits = exact_double_bits(lowering, source);
        const Value arguments[] = {bits, code_bool(code, integer.is_signed)};
        return code_call(code, ROUTINE_DOUBLE_TO_PAIR, arguments, 2);
    }
    const Value number =
        is_real(code_type(code, source)) ? source : half_to_float(lowering, source);
    Value word = float_to_word(lowering, integer.is_signed, number);
    if (integer.width == 16 && integer.is_signed) {
        word = code_binary(code, OP_MAXIMUM, word, code_int(code, INT16_MIN));
        word = code_with(code, OP_MINIMUM, word, INT16_MAX);
    } else if (integer.width == 16) {
        word = code_with(code, OP_MINIMUM, word, UINT16_MAX);
    }
    return code_cast(code, TYPE_UINT, word);
}

static bool is_cast_field(const CodeBuilder *code, Value word) {
    const Node *cast = code_node(code, code_original(code, word));
    return cast->operation == OP_BITCAST && cast->type == TYPE_UINT &&
           code_node(code, code_original(code, cast->operands[0]))->operation == OP_EXTRACT_BITS;
}

static bool converts_by_halves(const Lowering *lowering, Type type, Value word) {
    /* That workaround's pass makes conversions precise, where the back end can. */
    const bool may_cancel = lowering_works_around(lowering, WORKAROUND_NAN_ALGEBRA) &&
                            !lowering->context->has_precise_conversions &&
                            !lowering->code.shader->is_loose;
    return may_cancel ||
           (type == TYPE_DOUBLE && lowering_works_around(lowering, WORKAROUND_NEGATED_TO_DOUBLE)) ||
           (is_cast_field(&lowering->code, word) &&
            lowering_works_around(lowering, WORKAROUND_UNSIGNED_FIELD));
}

/* Each half of a word converts exactly, so only their sum rounds. */
static Value word_to_real(Lowering *lowering, Type type, Value word) {
    CodeBuilder *code = &lowering->code;
    if (!converts_by_halves(lowering, type, word)) {
        return code_convert(code, type, word);
    }
    const Value high = code_convert(code, type, code_with(code, OP_AND, word, 0xffff0000));
    const Value low = code_convert(code, type, code_with(code, OP_AND, word, 0xffff));
    code->precise = true;
    return code_binary(code, OP_ADD, high, low);
}

static Value from_integer(Lowering *lowering, Type type, Integer integer, Value source) {
    CodeBuilder *code = &lowering->code;
    if (integer.width == 64) {
        return exact_from_pair(lowering, type, integer.is_signed, source);
    }
    const Value word = extend(code, integer, source);
    if (type != TYPE_DOUBLE && exact_is_directed(lowering)) {
        const Value high =
            integer.is_signed ? code_with(code, OP_SHIFT_RIGHT, word, 31) : code_uint(code, 0);
        const Value pair =
            CODE_JOIN(code, code_cast(code, TYPE_UINT, word), code_cast(code, TYPE_UINT, high));
        return exact_from_pair(lowering, type, integer.is_signed, pair);
    }
    /* An integer that rounds on its way to a float is too large for a half in any case. */
    return is_real(type) ? word_to_real(lowering, type, word)
                         : half_from_float(lowering, word_to_real(lowering, TYPE_FLOAT, word));
}

static Value between_floats(Lowering *lowering, Type type) {
    CodeBuilder *code = &lowering->code;
    const bool is_exact = lowering_is_exact(lowering);
    const Value source = is_exact ? exact_operand(lowering, 0) : lowering_operand(lowering, 0);
    if (!is_real(code_type(code, source))) {
        return half_to_float(lowering, source);
    }
    if (!is_real(type) && !exact_is_directed(lowering)) {
        const Value half = half_from_float(lowering, source);
        return is_exact ? exact_flush(lowering, half) : half;
    }
    return is_exact ? exact_convert(lowering, type, source) : code_convert(code, type, source);
}

Value lower_convert(Lowering *lowering) {
    const uint32_t opcode = lowering->instruction->opcode;
    const bool takes_float = type_is_float(opcode_operand_type(opcode, 0));
    const bool gives_float = type_is_float(opcodes[opcode].result);
    const Type type = lowered_type(opcodes[opcode].result);
    if (takes_float && gives_float) {
        return between_floats(lowering, type);
    }
    const Value source = lowering_operand(lowering, 0);
    switch (opcode) {
    case REFRACT_OP_PackHalf2x16: return halves_pack(lowering, source);
    case REFRACT_OP_UnpackHalf2x16: return halves_unpack(lowering, source);
    default:
        return takes_float   ? to_integer(lowering, integers[opcode], source)
               : gives_float ? from_integer(lowering, type, integers[opcode], source)
                             : between_integers(&lowering->code, opcode, source);
    }
}

/* Sums, products and conversions are computed in integers, and rounded once. Floats that are
 * flushed and rounded to nearest, as most guests' are, have shorter routines. */
#include "lower/exact.h"

#include "lower/comparison.h"
#include "lower/encoding.h"
#include "lower/float.h"

/* As the routine rounds_away numbers them. */
typedef enum Rounding { ROUNDING_NEAREST, ROUNDING_DOWN, ROUNDING_UP, ROUNDING_ZERO } Rounding;

static Rounding rounding_of(const Lowering *lowering) {
    const uint32_t modifiers = lowering->instruction->modifiers;
    return modifiers & REFRACT_MODIFIER_ROUND_DOWN   ? ROUNDING_DOWN
           : modifiers & REFRACT_MODIFIER_ROUND_UP   ? ROUNDING_UP
           : modifiers & REFRACT_MODIFIER_ROUND_ZERO ? ROUNDING_ZERO
                                                     : ROUNDING_NEAREST;
}

bool exact_is_directed(const Lowering *lowering) {
    return lowering_is_exact(lowering) && rounding_of(lowering) != ROUNDING_NEAREST;
}

static bool flushes(const Instruction *instruction) {
    return instruction->modifiers & (REFRACT_MODIFIER_FTZ | REFRACT_MODIFIER_FMZ);
}

static bool absorbs(const Instruction *instruction) {
    return instruction->modifiers & REFRACT_MODIFIER_FMZ;
}

Value exact_flush(Lowering *lowering, Value number) {
    return flushes(lowering->instruction) ? encoding_flush(&lowering->code, number) : number;
}

static bool changes_only_sign(uint32_t opcode) {
    switch (opcode) {
    case REFRACT_OP_FPAbs16:
    case REFRACT_OP_FPAbs32:
    case REFRACT_OP_FPAbs64:
    case REFRACT_OP_FPNeg16:
    case REFRACT_OP_FPNeg32:
    case REFRACT_OP_FPNeg64: return true;
    default: return false;
    }
}

/* Guests flush nearly everywhere, so most operands were flushed as results. */
static bool is_flushed(const Body *body, const Operand *operand) {
    enum { MOST_STEPS = 3 }; /* enough for -|x| */
    for (uint32_t i = 0; i < MOST_STEPS && operand->kind == REFRACT_OPERAND_VALUE; i++) {
        const Instruction *source = &body->instructions[operand_index(operand)];
        if (!changes_only_sign(source->opcode)) {
            return flushes(source);
        }
        operand = body_operands(body, source);
    }
    return false;
}

Value exact_operand(Lowering *lowering, uint32_t number) {
    const Value value = lowering_operand(lowering, number);
    return is_flushed(lowering->body, &lowering->operands[number]) ? value
                                                                   : exact_flush(lowering, value);
}

/* Calls a routine that takes and gives numbers as their bits. */
static Value call_on_bits(CodeBuilder *code, Routine routine, Type type, const Value *arguments,
                          uint32_t count) {
    Value bits[NODE_OPERANDS];
    for (uint32_t i = 0; i < count; i++) {
        const bool is_number = is_real(code_type(code, arguments[i]));
        bits[i] = is_number ? code_cast(code, TYPE_UINT, arguments[i]) : arguments[i];
    }
    return code_cast(code, type, code_call(code, routine, bits, count));
}

static Value as_float(Lowering *lowering, Value number) {
    return is_real(code_type(&lowering->code, number)) ? number : half_to_float(lowering, number);
}

static Value rounding_argument(Lowering *lowering) {
    return code_uint(&lowering->code,
                     lowering_is_exact(lowering) ? rounding_of(lowering) : ROUNDING_NEAREST);
}

Value exact_double_bits(Lowering *lowering, Value number) {
    CodeBuilder *code = &lowering->code;
    const Value bits = code_cast(code, TYPE_UINT, as_float(lowering, number));
    return code_type(code, number) == TYPE_DOUBLE ? bits
                                                  : code_call(code, ROUTINE_WIDEN_FLOAT, &bits, 1);
}

Value exact_convert(Lowering *lowering, Type type, Value number) {
    CodeBuilder *code = &lowering->code;
    const Value bits = exact_double_bits(lowering, number);
    if (type == TYPE_DOUBLE) {
        return code_cast(code, type, bits);
    }
    const Value to_half = code_bool(code, !is_real(type));
    const Value arguments[] = {bits, to_half, rounding_argument(lowering)};
    return exact_flush(lowering, call_on_bits(code, ROUTINE_NARROW, type, arguments, 3));
}

Value exact_from_pair(Lowering *lowering, Type type, bool is_signed, Value pair) {
    CodeBuilder *code = &lowering->code;
    const Value sign = code_bool(code, is_signed);
    const Value rounding = rounding_argument(lowering);
    const Value arguments[] = {pair, sign, rounding, code_bool(code, !is_real(type))};
    return type == TYPE_DOUBLE ? call_on_bits(code, ROUTINE_PAIR_TO_DOUBLE, type, arguments, 3)
                               : call_on_bits(code, ROUTINE_PAIR_TO_FLOAT, type, arguments, 4);
}

/* `right` is none for a sum, and `addend` is none for a product. */
static Value fused(Lowering *lowering, Value left, Value right, Value addend) {
    CodeBuilder *code = &lowering->code;
    const Type type = code_type(code, left);
    const Type real = is_real(type) ? type : TYPE_FLOAT;
    const Encoding encoding = encoding_of(real);
    /* The zero that changes the sign of no zero that it is added to. */
    const uint32_t neutral = rounding_of(lowering) == ROUNDING_DOWN ? 0 : encoding.sign;
    Value arguments[6];
    arguments[0] = as_float(lowering, left);
    arguments[1] = right ? as_float(lowering, right)
                         : encoding_number(code, real, code_uint(code, encoding.one));
    arguments[2] =
        addend ? as_float(lowering, addend) : encoding_number(code, real, code_uint(code, neutral));
    arguments[3] = rounding_argument(lowering);
    arguments[4] = code_bool(code, right && absorbs(lowering->instruction));
    arguments[5] = code_bool(code, !is_real(type));
    return exact_flush(lowering, type == TYPE_DOUBLE
                                     ? call_on_bits(code, ROUTINE_DOUBLE_FMA, type, arguments, 5)
                                     : call_on_bits(code, ROUTINE_FLOAT_FMA, type, arguments, 6));
}

static bool is_normal_float(const Lowering *lowering, Value number) {
    return code_type(&lowering->code, number) == TYPE_FLOAT && flushes(lowering->instruction) &&
           !exact_is_directed(lowering);
}

static Value add(Lowering *lowering, Value left, Value right) {
    const Value terms[] = {left, right};
    return is_normal_float(lowering, left)
               ? call_on_bits(&lowering->code, ROUTINE_NORMAL_SUM, TYPE_FLOAT, terms, 2)
               : fused(lowering, left, 0, right);
}

/* `addend` may be none. */
static Value multiply(Lowering *lowering, Value left, Value right, Value addend) {
    CodeBuilder *code = &lowering->code;
    if (!is_normal_float(lowering, left) ||
        (addend && lowering_works_around(lowering, WORKAROUND_EMULATED_DOUBLES))) {
        return fused(lowering, left, right, addend);
    }
    const Value zero_wins = code_bool(code, absorbs(lowering->instruction));
    return addend ? call_on_bits(code, ROUTINE_NORMAL_FMA, TYPE_FLOAT,
                                 (Value[]){left, right, addend, zero_wins}, 4)
                  : call_on_bits(code, ROUTINE_NORMAL_PRODUCT, TYPE_FLOAT,
                                 (Value[]){left, right, zero_wins}, 3);
}

/* The right operand if it has that relation to the left, or the left is NaN. */
static Value choose(CodeBuilder *code, uint32_t relation, Value left, Value right) {
    const Value is_beyond = compare_exactly(code, relation, right, left);
    const Value wins = code_binary(code, OP_OR, is_beyond, encoding_is_nan(code, left));
    return encoding_select(code, wins, right, left);
}

Value exact_whole_double(CodeBuilder *code, Operation operation, Value number) {
    const Rounding rounding = operation == OP_FLOOR      ? ROUNDING_DOWN
                              : operation == OP_CEILING  ? ROUNDING_UP
                              : operation == OP_TRUNCATE ? ROUNDING_ZERO
                                                         : ROUNDING_NEAREST;
    const Value arguments[] = {code_cast(code, TYPE_UINT, number), code_uint(code, rounding)};
    return code_cast(code, TYPE_DOUBLE, code_call(code, ROUTINE_WHOLE_DOUBLE, arguments, 2));
}

/* A denormal rounds as the least normal number does, and every result has its operand's sign. */
static Value round_to_whole(Lowering *lowering, Operation operation, Value number) {
    CodeBuilder *code = &lowering->code;
    const Type type = code_type(code, number);
    if (type == TYPE_DOUBLE) {
        return exact_whole_double(code, operation, number);
    }
    const uint32_t least_normal = encoding_of(type).least_normal;
    const Value size = encoding_size(code, number);
    const Value is_denormal =
        code_with(code, OP_LESS, code_with(code, OP_SUBTRACT, size, 1), least_normal - 1);
    const Value raised = encoding_change(code, OP_OR, number, code_uint(code, least_normal));
    const Value normal = flushes(lowering->instruction)
                             ? number
                             : encoding_select(code, is_denormal, raised, number);
    const Value whole =
        is_real(type) ? code_unary(code, operation, normal)
                      : half_from_float(
                            lowering, code_unary(code, operation, half_to_float(lowering, normal)));
    return encoding_change(code, OP_OR, whole, encoding_sign(code, number));
}

/* These two take an encoding_size. */
static Value is_zero_or_nan(CodeBuilder *code, Value size, uint32_t infinity) {
    const Value wrapped = code_with(code, OP_SUBTRACT, size, 1);
    return code_binary(code, OP_LESS_EQUAL, code_uint(code, infinity), wrapped);
}

static Value is_infinite_or_nan(CodeBuilder *code, Value size, uint32_t infinity) {
    return code_binary(code, OP_LESS_EQUAL, code_uint(code, infinity), size);
}

/* Rounding modifiers do not apply to it, nor to roots. */
static Value divide(Lowering *lowering, Value dividend, Value divisor) {
    CodeBuilder *code = &lowering->code;
    const Type type = code_type(code, divisor);
    const Routine routine = type == TYPE_DOUBLE ? ROUTINE_DOUBLE_QUOTIENT : ROUTINE_FLOAT_QUOTIENT;
    const Value finite =
        exact_flush(lowering, call_on_bits(code, routine, type, (Value[]){dividend, divisor}, 2));

    const uint32_t infinity = encoding_of(type).infinity;
    const Value above = encoding_size(code, dividend);
    const Value below = encoding_size(code, divisor);
    /* A NaN on either side has both. */
    const Value vanishes = code_binary(code, OP_OR, is_zero_or_nan(code, above, infinity),
                                       is_infinite_or_nan(code, below, infinity));
    const Value explodes = code_binary(code, OP_OR, is_zero_or_nan(code, below, infinity),
                                       is_infinite_or_nan(code, above, infinity));
    const Value unless_zero = encoding_select(
        code, explodes, encoding_number(code, type, code_uint(code, infinity)), finite);
    const Value if_zero =
        encoding_select(code, explodes, encoding_nan(code, type), code_constant(code, type, 0));
    const Value sign = encoding_sign(code, dividend);
    return encoding_change(code, OP_OR, encoding_select(code, vanishes, if_zero, unless_zero),
                           code_binary(code, OP_XOR, sign, encoding_sign(code, divisor)));
}

/* A square root or its reciprocal. */
static Value root(Lowering *lowering, Operation operation, Value number) {
    CodeBuilder *code = &lowering->code;
    const Type type = code_type(code, number);
    const Routine routine = type == TYPE_DOUBLE ? ROUTINE_DOUBLE_ROOT : ROUTINE_FLOAT_ROOT;
    const Value arguments[] = {number, code_bool(code, operation != OP_SQRT)};
    Value result = call_on_bits(code, routine, type, arguments, 2);

    const Value infinity = code_uint(code, encoding_of(type).infinity);
    const Value size = encoding_size(code, number);
    const Value is_zero = code_with(code, OP_EQUAL, size, 0);
    const Value is_end =
        code_binary(code, OP_OR, is_zero, code_binary(code, OP_EQUAL, size, infinity));
    const Value end =
        operation == OP_SQRT ? number : encoding_change(code, OP_XOR, number, infinity);
    result = encoding_select(code, is_end, end, result);
    const Value zero = code_constant(code, type, 0);
    const Value is_outside =
        compare_exactly(code, RELATION_LESS | RELATION_UNORDERED, number, zero);
    return encoding_select(code, is_outside, encoding_nan(code, type), result);
}

static Value reciprocal(Lowering *lowering, Value number) {
    CodeBuilder *code = &lowering->code;
    const Type type = code_type(code, number);
    return divide(lowering, encoding_number(code, type, code_uint(code, encoding_of(type).one)),
                  number);
}

static Value float_function(CodeBuilder *code, Routine routine, Value number) {
    return call_on_bits(code, routine, TYPE_FLOAT, &number, 1);
}

Value exact_operation(Lowering *lowering, Operation operation, const Value *operands) {
    CodeBuilder *code = &lowering->code;
    const Value first = operands[0];
    switch (operation) {
    case OP_ADD: return add(lowering, first, operands[1]);
    case OP_MULTIPLY: return multiply(lowering, first, operands[1], 0);
    case OP_FMA: return multiply(lowering, first, operands[1], operands[2]);
    case OP_MINIMUM: return choose(code, RELATION_LESS, first, operands[1]);
    case OP_MAXIMUM: return choose(code, RELATION_GREATER, first, operands[1]);
    case OP_DIVIDE: return divide(lowering, first, operands[1]);
    case OP_RECIPROCAL: return reciprocal(lowering, first);
    case OP_INVERSE_SQRT:
    case OP_SQRT: return root(lowering, operation, first);
    case OP_SINE: return float_function(code, ROUTINE_FLOAT_SINE, first);
    case OP_COSINE: return float_function(code, ROUTINE_FLOAT_COSINE, first);
    case OP_LOG2: return float_function(code, ROUTINE_FLOAT_LOG2, first);
    case OP_EXP2: return exact_flush(lowering, float_function(code, ROUTINE_FLOAT_EXP2, first));
    default: return round_to_whole(lowering, operation, first);
    }
}

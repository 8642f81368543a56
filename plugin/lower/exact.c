/* Halves and floats are computed in doubles, where none of them is denormal and each product is
 * exact, and are then rounded once. Doubles are computed in integers. */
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

static Value call_on_bits(CodeBuilder *code, Routine routine, Value number) {
    const Value bits = code_cast(code, TYPE_UINT, number);
    return code_call(code, routine, &bits, 1);
}

Value exact_widen(Lowering *lowering, Value number) {
    CodeBuilder *code = &lowering->code;
    switch (code_type(code, number)) {
    case TYPE_DOUBLE: return number;
    case TYPE_FLOAT:
        return flushes(lowering->instruction) ? code_convert(code, TYPE_DOUBLE, number)
                                              : call_on_bits(code, ROUTINE_WIDEN_FLOAT, number);
    default: return code_convert(code, TYPE_DOUBLE, half_to_float(lowering, number));
    }
}

static Value narrow(Lowering *lowering, Type type, Value wide, Rounding rounding) {
    CodeBuilder *code = &lowering->code;
    if (type == TYPE_DOUBLE) {
        return exact_flush(lowering, wide);
    }
    if (type == TYPE_FLOAT && rounding == ROUNDING_NEAREST && flushes(lowering->instruction)) {
        return code_cast(code, type, code_call(code, ROUTINE_NEAREST_NORMAL, &wide, 1));
    }
    const Value bits = code_cast(code, TYPE_UINT, wide);
    const Value is_half = code_bool(code, type != TYPE_FLOAT);
    const Value arguments[] = {bits, is_half, code_uint(code, rounding)};
    const Value narrowed = code_call(code, ROUTINE_NARROW, arguments, 3);
    return exact_flush(lowering, code_cast(code, type, narrowed));
}

Value exact_narrow(Lowering *lowering, Type type, Value wide) {
    return narrow(lowering, type, wide, rounding_of(lowering));
}

static Value soft_fma(Lowering *lowering, Value left, Value right, Value addend, bool absorbs) {
    CodeBuilder *code = &lowering->code;
    const Value rounding = code_uint(code, rounding_of(lowering));
    Value arguments[] = {left, right, addend, rounding, code_bool(code, absorbs)};
    for (uint32_t i = 0; i < 3; i++) {
        arguments[i] = code_cast(code, TYPE_UINT, arguments[i]);
    }
    const Value bits = code_call(code, ROUTINE_SOFT_FMA, arguments, 5);
    return exact_flush(lowering, code_cast(code, TYPE_DOUBLE, bits));
}

Value exact_sum(Lowering *lowering, Type type, Value left, Value right) {
    CodeBuilder *code = &lowering->code;
    if (type == TYPE_DOUBLE) {
        return soft_fma(lowering, left, code_double(code, 1), right, false);
    }
    const Rounding rounding = rounding_of(lowering);
    const Value arguments[] = {left, right, code_bool(code, rounding == ROUNDING_DOWN)};
    return narrow(lowering, type, code_call(code, ROUTINE_ODD_SUM, arguments, 3), rounding);
}

static Value add(Lowering *lowering, Value left, Value right) {
    CodeBuilder *code = &lowering->code;
    const Type type = code_type(code, left);
    if (type == TYPE_FLOAT && flushes(lowering->instruction) && !exact_is_directed(lowering)) {
        const Value left_bits = code_cast(code, TYPE_UINT, left);
        const Value terms[] = {left_bits, code_cast(code, TYPE_UINT, right)};
        return code_cast(code, type, code_call(code, ROUTINE_NORMAL_SUM, terms, 2));
    }
    const Value wide_left = exact_widen(lowering, left);
    return exact_sum(lowering, type, wide_left, exact_widen(lowering, right));
}

/* `addend` may be none. */
static Value multiply(Lowering *lowering, Value left, Value right, Value addend) {
    CodeBuilder *code = &lowering->code;
    const Type type = code_type(code, left);
    const bool absorbs = lowering->instruction->modifiers & REFRACT_MODIFIER_FMZ;
    if (type == TYPE_DOUBLE) {
        /* The zero that changes the sign of no zero that it is added to. */
        const double neutral = rounding_of(lowering) == ROUNDING_DOWN ? 0.0 : -0.0;
        return soft_fma(lowering, left, right, addend ? addend : code_double(code, neutral),
                        absorbs);
    }
    const Value wide_left = exact_widen(lowering, left);
    const Value wide_right = exact_widen(lowering, right);
    const Value arguments[] = {wide_left, wide_right, code_bool(code, absorbs)};
    const Value product = code_call(code, ROUTINE_WIDE_PRODUCT, arguments, 3);
    return addend ? exact_sum(lowering, type, product, exact_widen(lowering, addend))
                  : exact_narrow(lowering, type, product);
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
    Value wide;
    if (type == TYPE_DOUBLE) {
        const Value above = code_cast(code, TYPE_UINT, dividend);
        const Value arguments[] = {above, code_cast(code, TYPE_UINT, divisor)};
        wide = code_cast(code, type, code_call(code, ROUTINE_DOUBLE_QUOTIENT, arguments, 2));
    } else {
        const Value above = exact_widen(lowering, dividend);
        wide = code_binary(code, OP_DIVIDE, above, exact_widen(lowering, divisor));
    }
    const Value finite = encoding_absolute(code, narrow(lowering, type, wide, ROUNDING_NEAREST));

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
    Value result;
    if (type == TYPE_DOUBLE) {
        const Value bits = code_cast(code, TYPE_UINT, number);
        const Value arguments[] = {bits, code_bool(code, operation != OP_SQRT)};
        result = code_cast(code, type, code_call(code, ROUTINE_DOUBLE_ROOT, arguments, 2));
    } else {
        result = code_unary(code, operation, exact_widen(lowering, number));
    }
    result = narrow(lowering, type, result, ROUNDING_NEAREST);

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
    return code_cast(code, TYPE_FLOAT, call_on_bits(code, routine, number));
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
    case OP_EXP2:
        return narrow(lowering, TYPE_FLOAT, call_on_bits(code, ROUTINE_WIDE_EXP2, first),
                      ROUNDING_NEAREST);
    default: return round_to_whole(lowering, operation, first);
    }
}

/* The FP opcodes. Under `fast` each is the driver's own operation, on floats for halves, with a
 * guard only where the driver is known or feared to differ from the guest. */
#include "lower/float.h"

#include "base/real.h"
#include "core/analysis.h"
#include "lower/comparison.h"
#include "lower/encoding.h"
#include "lower/exact.h"

#include <float.h>
#include <math.h>

enum { MOST_OPERANDS = 3 };

/* An opcode is a core operation, or else a comparison. A clamp is a SATURATE with its own bounds.
 */
typedef struct Meaning {
    uint8_t operation;
    uint8_t relations;
} Meaning;

#define WIDE(name, ...) \
    [REFRACT_OP_##name##32] = {__VA_ARGS__}, [REFRACT_OP_##name##64] = {__VA_ARGS__}
#define EVERY_WIDTH(name, ...) [REFRACT_OP_##name##16] = {__VA_ARGS__}, WIDE(name, __VA_ARGS__)
#define COMPARISONS(name, relations)                 \
    EVERY_WIDTH(FPOrd##name, OP_NOTHING, relations), \
        EVERY_WIDTH(FPUnord##name, OP_NOTHING, (relations) | RELATION_UNORDERED)

static const Meaning meanings[OPCODE_END] = {
    EVERY_WIDTH(FPAbs, OP_ABSOLUTE, 0),
    EVERY_WIDTH(FPNeg, OP_NEGATE, 0),
    EVERY_WIDTH(FPAdd, OP_ADD, 0),
    EVERY_WIDTH(FPMul, OP_MULTIPLY, 0),
    EVERY_WIDTH(FPFma, OP_FMA, 0),
    WIDE(FPMin, OP_MINIMUM, 0),
    WIDE(FPMax, OP_MAXIMUM, 0),
    EVERY_WIDTH(FPSaturate, OP_SATURATE, 0),
    EVERY_WIDTH(FPClamp, OP_SATURATE, 0),
    WIDE(FPDiv, OP_DIVIDE, 0),
    WIDE(FPRecip, OP_RECIPROCAL, 0),
    WIDE(FPRecipSqrt, OP_INVERSE_SQRT, 0),
    [REFRACT_OP_FPSqrt] = {OP_SQRT, 0},
    [REFRACT_OP_FPSqrt64] = {OP_SQRT, 0},
    [REFRACT_OP_FPSin] = {OP_SINE, 0},
    [REFRACT_OP_FPCos] = {OP_COSINE, 0},
    [REFRACT_OP_FPExp2] = {OP_EXP2, 0},
    [REFRACT_OP_FPLog2] = {OP_LOG2, 0},
    EVERY_WIDTH(FPRoundEven, OP_ROUND_EVEN, 0),
    EVERY_WIDTH(FPFloor, OP_FLOOR, 0),
    EVERY_WIDTH(FPCeil, OP_CEILING, 0),
    EVERY_WIDTH(FPTrunc, OP_TRUNCATE, 0),
    EVERY_WIDTH(FPIsNan, OP_IS_NAN, 0),
    COMPARISONS(Equal, RELATION_EQUAL),
    COMPARISONS(NotEqual, RELATION_LESS | RELATION_GREATER),
    COMPARISONS(LessThan, RELATION_LESS),
    COMPARISONS(GreaterThan, RELATION_GREATER),
    COMPARISONS(LessThanEqual, RELATION_LESS | RELATION_EQUAL),
    COMPARISONS(GreaterThanEqual, RELATION_GREATER | RELATION_EQUAL),
};

bool float_needs_guard(const Lowering *lowering, Workaround workaround, Value number) {
    if (lowering_is_loose(lowering)) {
        return false;
    }
    return scalar_of(code_type(&lowering->code, number)) == TYPE_DOUBLE ||
           lowering_works_around(lowering, workaround) ||
           (lowering_works_around(lowering, WORKAROUND_FOLDED_CONSTANTS) &&
            !value_varies(&lowering->code, number));
}

Value float_unless_nan(CodeBuilder *code, Value tested, Value result, Value instead) {
    return value_never_nan(code, tested)
               ? result
               : code_select(code, code_unary(code, OP_IS_NAN, tested), instead, result);
}

/* Compilers make a saturation of a minimum and a maximum at 0 and 1, or at -1 and 0, whichever
 * comes first. That gives 0 for a NaN, which is only right if the first one does. */
static bool may_start_saturation(const CodeBuilder *code, Operation operation, Value bound) {
    const Node *constant = code_node(code, bound);
    const float wrong = operation == OP_MINIMUM ? 1 : -1;
    return constant->operation == OP_CONSTANT ? constant_bits(constant) == bits_of_float(wrong)
                                              : !value_varies(code, bound);
}

/* Compilers drop a bound that they can tell is never reached, and forget NaN when they do. */
static bool may_be_dropped(const CodeBuilder *code, Operation operation, Value left, Value right) {
    const FloatRange second = value_range(code, right);
    if (isinf(second.least) && isinf(second.greatest) && second.least < second.greatest) {
        return false;
    }
    const FloatRange first = value_range(code, left);
    const bool is_minimum = operation == OP_MINIMUM;
    return (first.greatest <= second.least && (is_minimum ? first : second).may_be_nan) ||
           (second.greatest <= first.least && (is_minimum ? second : first).may_be_nan);
}

static Value extreme(Lowering *lowering, Operation operation, Value left, Value right) {
    CodeBuilder *code = &lowering->code;
    const Value plain = code_binary(code, operation, left, right);
    const bool left_varies = value_varies(code, left);
    const bool needs_guard =
        float_needs_guard(lowering, WORKAROUND_NAN_MIN_MAX, left_varies ? left : right) ||
        (lowering_works_around(lowering, WORKAROUND_MIN_MAX_SATURATE) &&
         may_start_saturation(code, operation, left_varies ? right : left)) ||
        (lowering_works_around(lowering, WORKAROUND_DROPPED_BOUND) &&
         may_be_dropped(code, operation, left, right));
    if (!needs_guard || lowering_is_loose(lowering)) {
        return plain;
    }
    return float_unless_nan(code, left, float_unless_nan(code, right, plain, left), right);
}

Value float_minimum(Lowering *lowering, Value left, Value right) {
    return extreme(lowering, OP_MINIMUM, left, right);
}

Value float_maximum(Lowering *lowering, Value left, Value right) {
    return extreme(lowering, OP_MAXIMUM, left, right);
}

static Value saturate(Lowering *lowering, Value number) {
    CodeBuilder *code = &lowering->code;
    const Value plain = code_unary(code, OP_SATURATE, number);
    const bool is_negation = code_node(code, code_original(code, number))->operation == OP_NEGATE;
    const bool needs_guard =
        float_needs_guard(lowering, WORKAROUND_NAN_SATURATE, number) ||
        (lowering_works_around(lowering, WORKAROUND_DROPPED_BOUND) &&
         value_range(code, number).least >= 0) ||
        (lowering_works_around(lowering, WORKAROUND_NEGATED_SATURATE) && is_negation);
    if (!needs_guard || lowering_is_loose(lowering)) {
        return plain;
    }
    return float_unless_nan(code, number, plain, code_constant(code, code_type(code, number), 0));
}

static Value is_finite(CodeBuilder *code, Value number) {
    const uint32_t infinity = encoding_of(code_type(code, number)).infinity;
    return code_with(code, OP_LESS, encoding_size(code, number), infinity);
}

static bool is_constant_zero(const CodeBuilder *code, Value number) {
    const uint64_t sign = UINT64_C(1) << (code_type(code, number) == TYPE_DOUBLE ? 63 : 31);
    return code_equals(code, number, 0) || code_equals(code, number, sign);
}

/* The factor, or zero if the other is zero: what `!fmz` needs for an infinity or a NaN. */
static Value absorbed(CodeBuilder *code, Value factor, Value other) {
    if (code_equals(code, is_finite(code, factor), true)) {
        return factor;
    }
    const Value zero = code_constant(code, code_type(code, factor), 0);
    return code_select(code, code_binary(code, OP_EQUAL, other, zero), zero, factor);
}

/* Zero, or NaN for an infinity or a NaN, with no arithmetic that a driver could drop. */
static Value times_zero(CodeBuilder *code, Value factor) {
    const Type type = code_type(code, factor);
    const Value greatest =
        type == TYPE_DOUBLE ? code_double(code, DBL_MAX) : code_float(code, FLT_MAX);
    const Value is_bounded =
        code_binary(code, OP_LESS_EQUAL, code_unary(code, OP_ABSOLUTE, factor), greatest);
    const Value nan = encoding_nan(code, type);
    return encoding_select(code, is_bounded, code_constant(code, type, 0), nan);
}

static bool negates(const CodeBuilder *code, Value negation, Value number) {
    const Node *node = code_node(code, code_original(code, negation));
    return node->operation == OP_NEGATE && node->operands[0] == number;
}

static Value add(Lowering *lowering, Value left, Value right) {
    CodeBuilder *code = &lowering->code;
    const bool cancels = code->precise &&
                         lowering_works_around(lowering, WORKAROUND_SELF_SUBTRACTION) &&
                         (negates(code, left, right) || negates(code, right, left));
    return cancels ? times_zero(code, left) : code_binary(code, OP_ADD, left, right);
}

/* A factor that the driver may work out to be zero is made to depend on the other, in the case
 * whose result is NaN anyway. */
static Value hidden_from_folding(Lowering *lowering, Value factor, Value other) {
    CodeBuilder *code = &lowering->code;
    const bool hides = lowering_works_around(lowering, WORKAROUND_ZERO_PRODUCT) &&
                       factor != other && !shader_is_constant(code->shader, factor) &&
                       (lowering->instruction->modifiers & REFRACT_MODIFIER_PRECISE
                            ? value_may_fold_to_zero(code, factor)
                            : !value_depends(code, factor));
    if (!hides) {
        return factor;
    }
    const Value bits = code_cast(code, TYPE_UINT, other);
    const Value tested = shader_is_constant(code->shader, bits) ? bits : code_opaque(code, bits);
    const Value is_nan = encoding_is_nan(code, code_cast(code, code_type(code, other), tested));
    return code_select(code, is_nan, other, factor);
}

/* `addend` may be none. */
static Value multiply(Lowering *lowering, Value left, Value right, Value addend) {
    CodeBuilder *code = &lowering->code;
    const Value original_left = left;
    if (lowering->instruction->modifiers & REFRACT_MODIFIER_FMZ) {
        left = absorbed(code, left, right);
        right = absorbed(code, right, original_left);
    } else if (code->precise && (is_constant_zero(code, left) || is_constant_zero(code, right)) &&
               lowering_works_around(lowering, WORKAROUND_CONSTANT_ZERO_PRODUCT)) {
        const Value product = times_zero(code, is_constant_zero(code, left) ? right : left);
        return addend ? code_binary(code, OP_ADD, product, addend) : product;
    } else if (code->precise) {
        left = hidden_from_folding(lowering, left, right);
        right = hidden_from_folding(lowering, right, original_left);
    }
    /* By a constant, a choice of 1 or 0 folds to another choice. */
    if (!shader_is_constant(code->shader, left) && !shader_is_constant(code->shader, right)) {
        left = step_as_ramp(lowering, left);
        right = step_as_ramp(lowering, right);
    }
    return addend ? code_fma(code, left, right, addend)
                  : code_binary(code, OP_MULTIPLY, left, right);
}

static Value compare(Lowering *lowering, uint32_t relations, Value left, Value right) {
    if (lowering_is_loose(lowering) && !lowering->code.precise) {
        /* Whichever is one operation. */
        relations &= RELATION_ORDERED;
        relations |= relations == (RELATION_LESS | RELATION_GREATER) ? RELATION_UNORDERED : 0;
    }
    return compare_plainly(&lowering->code, relations, left, right);
}

/* Operands that the opcode lacks are none. */
static Value lower_fast(Lowering *lowering, Meaning meaning, const Value *operands) {
    CodeBuilder *code = &lowering->code;
    const Value first = operands[0], second = operands[1], third = operands[2];
    switch (meaning.operation) {
    case OP_NOTHING: return compare(lowering, meaning.relations, first, second);
    case OP_ADD: return add(lowering, first, second);
    case OP_MULTIPLY:
    case OP_FMA: return multiply(lowering, first, second, third);
    case OP_DIVIDE: return code_binary(code, OP_DIVIDE, first, second);
    case OP_MINIMUM:
    case OP_MAXIMUM: return extreme(lowering, meaning.operation, first, second);
    case OP_SATURATE:
        return second ? float_minimum(lowering, float_maximum(lowering, first, second), third)
                      : saturate(lowering, first);
    case OP_ROUND_EVEN:
    case OP_FLOOR:
    case OP_CEILING:
    case OP_TRUNCATE:
        return code_type(code, first) == TYPE_DOUBLE &&
                       lowering_works_around(lowering, WORKAROUND_DOUBLE_ROUNDING)
                   ? exact_whole_double(code, meaning.operation, first)
                   : code_unary(code, meaning.operation, first);
    default: return code_unary(code, meaning.operation, first);
    }
}

static Value clamp_exactly(Lowering *lowering, Value number, Value low, Value high) {
    CodeBuilder *code = &lowering->code;
    if (!low) {
        const Type type = code_type(code, number);
        low = code_constant(code, type, 0);
        high = encoding_number(code, type, code_uint(code, encoding_of(type).one));
    }
    const Value raised = exact_operation(lowering, OP_MAXIMUM, (Value[]){number, low});
    return exact_operation(lowering, OP_MINIMUM, (Value[]){raised, high});
}

static Value lower_exact(Lowering *lowering, Meaning meaning, const Value *operands) {
    CodeBuilder *code = &lowering->code;
    switch (meaning.operation) {
    case OP_NOTHING: return compare_exactly(code, meaning.relations, operands[0], operands[1]);
    case OP_IS_NAN: return encoding_is_nan(code, operands[0]);
    case OP_SATURATE: return clamp_exactly(lowering, operands[0], operands[1], operands[2]);
    default: return exact_operation(lowering, meaning.operation, operands);
    }
}

/* NEGATE or ABSOLUTE. The driver's own may flush, and a pass replaces them where bits are seen. */
static Value change_sign(Lowering *lowering, Operation operation, Value number) {
    CodeBuilder *code = &lowering->code;
    if (is_real(code_type(code, number)) && !lowering_is_exact(lowering)) {
        return code_unary(code, operation, number);
    }
    return operation == OP_NEGATE ? encoding_negate(code, number) : encoding_absolute(code, number);
}

Value float_add(Lowering *lowering, Value left, Value right) {
    if (!lowering_is_exact(lowering)) {
        return code_binary(&lowering->code, OP_ADD, left, right);
    }
    left = exact_flush(lowering, left);
    right = exact_flush(lowering, right);
    return exact_operation(lowering, OP_ADD, (Value[]){left, right});
}

Value lower_float(Lowering *lowering) {
    const Instruction *instruction = lowering->instruction;
    const Meaning meaning = meanings[instruction->opcode];
    if (meaning.operation == OP_NEGATE || meaning.operation == OP_ABSOLUTE) {
        return change_sign(lowering, meaning.operation, lowering_operand(lowering, 0));
    }
    Value operands[MOST_OPERANDS] = {0};
    if (lowering_is_exact(lowering)) {
        for (uint32_t i = 0; i < instruction->operand_count; i++) {
            operands[i] = exact_operand(lowering, i);
        }
        return lower_exact(lowering, meaning, operands);
    }
    const bool takes_halves = opcode_operand_type(instruction->opcode, 0) == REFRACT_TYPE_F16;
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        const Value operand = lowering_operand(lowering, i);
        operands[i] = takes_halves ? half_to_float(lowering, operand) : operand;
    }
    const Value result = lower_fast(lowering, meaning, operands);
    return instruction->type == REFRACT_TYPE_F16 ? half_from_float(lowering, result) : result;
}

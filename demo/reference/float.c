/* Float operations and conversions, with their modifiers, under both accuracies. The bits are
 * always those of `exact`; what `fast` may do instead shows in the open bits. */
#include "reference/ieee.h"
#include "reference/pure.h"

#include <math.h>

/* An operation with its operands, which are flushed already if it says so. */
typedef struct Context {
    PureOperation operation;
    uint32_t width, result_width;
    Rounding rounding;
    bool flushes;
    uint64_t a, b, c;
} Context;

static Rounding rounding_of(uint32_t modifiers) {
    if (modifiers & REFRACT_MODIFIER_ROUND_DOWN) {
        return ROUND_DOWN;
    }
    if (modifiers & REFRACT_MODIFIER_ROUND_UP) {
        return ROUND_UP;
    }
    return modifiers & REFRACT_MODIFIER_ROUND_ZERO ? ROUND_ZERO : ROUND_NEAREST;
}

static Context context_of(PureOperation operation, const uint64_t operands[]) {
    const Signature *signature = signature_of(operation.opcode);
    const Shape shape = shape_of(signature->operands[0]);
    Context context = {operation,
                       shape.width,
                       shape_of(signature->result).width,
                       rounding_of(operation.modifiers),
                       operation.modifiers & (REFRACT_MODIFIER_FTZ | REFRACT_MODIFIER_FMZ),
                       operands[0],
                       operands[1],
                       operands[2]};
    if (context.flushes && shape.is_float && operation.exact) {
        context.a = ieee_flush(context.a, shape.width);
        context.b = ieee_flush(context.b, shape.width);
        context.c = ieee_flush(context.c, shape.width);
    }
    return context;
}

/* What every float result goes through. */
static ScalarValue finish(const Context *context, uint64_t bits) {
    const uint32_t width = context->result_width;
    const uint64_t magnitude = ieee_magnitude(bits, width);
    if (ieee_is_nan(bits, width)) {
        return (ScalarValue){ieee_nan(width), ieee_nan_bits(width)};
    }
    const ScalarValue result = certain(context->flushes ? ieee_flush(bits, width) : bits);
    if (context->operation.exact) {
        return result;
    }
    /* Hardware may flush before it rounds, so the smallest normal is in doubt too. */
    return magnitude ? open_if(magnitude <= ieee_smallest_normal(width), result, width)
                     : (ScalarValue){bits, ieee_sign(width)};
}

static bool has_zero_product(const Context *context) {
    return (context->operation.modifiers & REFRACT_MODIFIER_FMZ) &&
           !(ieee_magnitude(context->a, context->width) &&
             ieee_magnitude(context->b, context->width));
}

static uint64_t multiply(const Context *context, Rounding rounding) {
    return has_zero_product(context)
               ? 0
               : ieee_multiply(context->a, context->b, context->width, rounding);
}

#define EACH_RESULT(source)                                            \
    REFRACT_OP_ConvertF16##source : case REFRACT_OP_ConvertF32##source \
        : case REFRACT_OP_ConvertF64##source

/* The operations that a rounding modifier applies to. */
static uint64_t round_once(const Context *context, Rounding rounding) {
    const uint32_t width = context->result_width;
    const uint64_t a = context->a;
    switch (context->operation.opcode) {
    case EACH_WIDTH(FPAdd): return ieee_add(a, context->b, width, rounding);
    case EACH_WIDTH(FPMul): return multiply(context, rounding);
    case EACH_WIDTH(FPFma):
        return has_zero_product(context) ? ieee_add(0, context->c, width, rounding)
                                         : ieee_fma(a, context->b, context->c, width, rounding);
    case EACH_RESULT(S8): return ieee_from_integer((uint64_t)(int8_t)a, true, width, rounding);
    case EACH_RESULT(S16): return ieee_from_integer((uint64_t)(int16_t)a, true, width, rounding);
    case EACH_RESULT(S32): return ieee_from_integer((uint64_t)(int32_t)a, true, width, rounding);
    case EACH_RESULT(S64): return ieee_from_integer(a, true, width, rounding);
    case EACH_RESULT(U8): return ieee_from_integer((uint8_t)a, false, width, rounding);
    case EACH_RESULT(U16): return ieee_from_integer((uint16_t)a, false, width, rounding);
    case EACH_RESULT(U32):
    case EACH_RESULT(U64): return ieee_from_integer(a, false, width, rounding);
    default: return ieee_convert(a, context->width, width, rounding);
    }
}

static ScalarValue rounded(const Context *context) {
    const ScalarValue result = finish(context, round_once(context, context->rounding));
    if (context->operation.exact) {
        return result;
    }
    return either(result, finish(context, round_once(context, ROUND_NEAREST)),
                  context->result_width);
}

/* Sums and products of such numbers need no rounding, however a driver fuses or orders them. */
static bool is_tame(uint64_t bits, uint32_t width) {
    const double number = ieee_to_double(bits, width);
    return fabs(number) <= 1024 && number * 256 == floor(number * 256);
}

static ScalarValue arithmetic(const Context *context, bool is_fma) {
    const uint32_t width = context->width;
    ScalarValue result = rounded(context);
    if (context->operation.exact) {
        return result;
    }
    if (is_fma) {
        /* Unfused. A driver without halves holds their product in an F32, which is fusing. */
        const uint64_t product = multiply(context, ROUND_NEAREST);
        const uint64_t products[] = {product, ieee_flush(product, width)};
        for (uint32_t i = 0; i < 2; i++) {
            const uint64_t sum = ieee_add(products[i], context->c, width, ROUND_NEAREST);
            result = either(result, finish(context, sum), width);
        }
    }
    if (context->operation.modifiers & REFRACT_MODIFIER_PRECISE) {
        return result;
    }
    const bool is_unrounded =
        ieee_magnitude(round_once(context, ROUND_DOWN) ^ round_once(context, ROUND_UP), width) == 0;
    return open_if(!(is_unrounded && is_tame(context->a, width) && is_tame(context->b, width) &&
                     is_tame(context->c, width) && is_tame(result.bits, width)),
                   result, width);
}

/* The other operand if one is NaN, and either of two zeros. */
static ScalarValue extreme(ScalarValue first, uint64_t second, uint32_t width, bool is_maximum) {
    const double a = ieee_to_double(first.bits, width);
    const double b = ieee_to_double(second, width);
    if (a == b) {
        return either(first, certain(second), width);
    }
    return isnan(a) || (is_maximum ? b > a : b < a) ? certain(second) : first;
}

static ScalarValue finish_extreme(const Context *context, ScalarValue chosen) {
    ScalarValue result = finish(context, chosen.bits);
    result.open |= chosen.open;
    return result;
}

static ScalarValue clamp(const Context *context, uint64_t low, uint64_t high) {
    const ScalarValue raised = extreme(certain(context->a), low, context->width, true);
    return finish_extreme(context, extreme(raised, high, context->width, false));
}

static ScalarValue to_integer(const Context *context, bool is_signed, uint32_t integer_width) {
    return certain(ieee_to_integer(context->a, context->width, is_signed, integer_width) &
                   low_bits(context->result_width));
}

static ScalarValue to_whole(const Context *context, double (*function)(double)) {
    const double whole = function(ieee_to_double(context->a, context->width));
    return finish(context, ieee_from_double(whole, context->width));
}

static bool compare(const Context *context) {
    const double a = ieee_to_double(context->a, context->width);
    const double b = ieee_to_double(context->b, context->width);
    switch (context->operation.opcode) {
    case EACH_WIDTH(FPOrdEqual): return a == b;
    case EACH_WIDTH(FPOrdNotEqual): return a < b || a > b;
    case EACH_WIDTH(FPOrdLessThan): return a < b;
    case EACH_WIDTH(FPOrdGreaterThan): return a > b;
    case EACH_WIDTH(FPOrdLessThanEqual): return a <= b;
    case EACH_WIDTH(FPOrdGreaterThanEqual): return a >= b;
    case EACH_WIDTH(FPUnordEqual): return isunordered(a, b) || a == b;
    case EACH_WIDTH(FPUnordNotEqual): return isunordered(a, b) || a < b || a > b;
    case EACH_WIDTH(FPUnordLessThan): return isunordered(a, b) || a < b;
    case EACH_WIDTH(FPUnordGreaterThan): return isunordered(a, b) || a > b;
    case EACH_WIDTH(FPUnordLessThanEqual): return isunordered(a, b) || a <= b;
    case EACH_WIDTH(FPUnordGreaterThanEqual): return isunordered(a, b) || a >= b;
    default: return isnan(a);
    }
}

static ScalarValue finish_approximation(const Context *context) {
    const ScalarValue estimate =
        approximate(context->operation, (uint64_t[]){context->a, context->b}, context->width);
    const ScalarValue result = finish(context, estimate.bits);
    return (ScalarValue){result.bits, result.open | estimate.open};
}

ScalarValue evaluate_float(PureOperation operation, const uint64_t operands[]) {
    const Context context = context_of(operation, operands);
    const ScalarValue a = certain(context.a);
    const uint32_t width = context.width;
    switch (operation.opcode) {
    case EACH_WIDTH(FPAdd):
    case EACH_WIDTH(FPMul): return arithmetic(&context, false);
    case EACH_WIDTH(FPFma): return arithmetic(&context, true);
    case BOTH_WIDTHS(FPMin): return finish_extreme(&context, extreme(a, context.b, width, false));
    case BOTH_WIDTHS(FPMax): return finish_extreme(&context, extreme(a, context.b, width, true));
    case EACH_WIDTH(FPSaturate): return clamp(&context, 0, ieee_one(width));
    case EACH_WIDTH(FPClamp): return clamp(&context, context.b, context.c);
    case EACH_WIDTH(FPRoundEven): return to_whole(&context, nearbyint);
    case EACH_WIDTH(FPFloor): return to_whole(&context, floor);
    case EACH_WIDTH(FPCeil): return to_whole(&context, ceil);
    case EACH_WIDTH(FPTrunc): return to_whole(&context, trunc);
    case BOTH_WIDTHS(FPRecip):
    case BOTH_WIDTHS(FPRecipSqrt):
    case BOTH_WIDTHS(FPDiv):
    case REFRACT_OP_FPSqrt:
    case REFRACT_OP_FPSqrt64:
    case REFRACT_OP_FPSin:
    case REFRACT_OP_FPCos:
    case REFRACT_OP_FPExp2:
    case REFRACT_OP_FPLog2: return finish_approximation(&context);
    case EACH_WIDTH(ConvertS16F): return to_integer(&context, true, 16);
    case EACH_WIDTH(ConvertS32F): return to_integer(&context, true, 32);
    case EACH_WIDTH(ConvertS64F): return to_integer(&context, true, 64);
    case EACH_WIDTH(ConvertU16F): return to_integer(&context, false, 16);
    case EACH_WIDTH(ConvertU32F): return to_integer(&context, false, 32);
    case EACH_WIDTH(ConvertU64F): return to_integer(&context, false, 64);
    default: return context.result_width == 1 ? certain(compare(&context)) : rounded(&context);
    }
}

/* The functions that only have GLSL's accuracy. */
#include "reference/ieee.h"
#include "reference/pure.h"

#include <float.h>
#include <math.h>

typedef struct Estimate {
    double value;
    double error; /* the most that a driver may be off by; infinite where nothing is promised */
} Estimate;

static Estimate within_units(double value, double units) {
    return (Estimate){value, fabs(value) * units * FLT_EPSILON};
}

/* GLSL promises doubles no more than floats, and says nothing of the sine and cosine, for which
 * this takes Vulkan's bound. */
static Estimate estimate(uint32_t opcode, double x) {
    const double wave_error = fabs(x) <= acos(-1) ? 0x1p-11 : INFINITY;
    switch (opcode) {
    case BOTH_WIDTHS(FPRecip):
        return fabs(x) <= 0x1p126 ? within_units(1 / x, 3) : (Estimate){1 / x, INFINITY};
    case BOTH_WIDTHS(FPRecipSqrt): return within_units(1 / sqrt(x), 3);
    case REFRACT_OP_FPSqrt64:
    case REFRACT_OP_FPSqrt: return within_units(sqrt(x), 5);
    case REFRACT_OP_FPSin: return (Estimate){sin(x), wave_error};
    case REFRACT_OP_FPCos: return (Estimate){cos(x), wave_error};
    case REFRACT_OP_FPExp2: return within_units(exp2(x), 4 + 2 * fabs(x));
    default: return (Estimate){log2(x), 0x1p-21 + within_units(log2(x), 4).error};
    }
}

/* Opens the bits from the highest in which the ends of the interval differ. */
static uint64_t open_bits(Estimate result, uint32_t width) {
    const uint64_t low = ieee_from_double(result.value - result.error, width);
    const uint64_t high = ieee_from_double(result.value + result.error, width);
    if (!isfinite(result.error) || ieee_magnitude(low, width) < ieee_smallest_normal(width) ||
        ieee_magnitude(high, width) < ieee_smallest_normal(width)) {
        return low_bits(width);
    }
    return low == high ? 0 : UINT64_MAX >> __builtin_clzll(low ^ high);
}

/* A driver may multiply by the reciprocal, which must then be a normal float. */
static ScalarValue divide(bool exact, double x, double y, uint32_t width) {
    const ScalarValue nearest = certain(ieee_from_double(x / y, width));
    if (!isfinite(x) || !isfinite(y) || x == 0 || y == 0) {
        return open_if(!exact, nearest, width);
    }
    const bool is_promised = exact || (fabs(y) >= 0x1p-126 && fabs(y) <= 0x1p126);
    return open_if(!is_promised,
                   (ScalarValue){nearest.bits, open_bits(within_units(x / y, 3), width)}, width);
}

ScalarValue approximate(PureOperation operation, const uint64_t operands[2], uint32_t width) {
    const double x = ieee_to_double(operands[0], width);
    if (operation.opcode == REFRACT_OP_FPDiv32 || operation.opcode == REFRACT_OP_FPDiv64) {
        return divide(operation.exact, x, ieee_to_double(operands[1], width), width);
    }
    const Estimate result = estimate(operation.opcode, x);
    const ScalarValue nearest = certain(ieee_from_double(result.value, width));
    const bool is_special = !isfinite(x) || isnan(result.value) ||
                            (x == 0 && (isinf(result.value) || result.value == 0));
    if (!is_special) {
        return (ScalarValue){nearest.bits, open_bits(result, width)};
    }
    const bool is_promised = operation.exact || (operation.opcode == REFRACT_OP_FPLog2 && x == 0) ||
                             (operation.opcode == REFRACT_OP_FPExp2 && x == -INFINITY);
    return open_if(!is_promised, nearest, width);
}

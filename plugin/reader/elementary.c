/* The polynomials interpolate at Chebyshev nodes, and are within a relative 10⁻⁶ on 0..1. */
#include "reader/reals.h"

#include <GLSL.std.450.h>

static const double pi = 3.14159265358979323846;
static const double ln_2 = 0.69314718055994530942;

/* The highest power's coefficient comes first. */
static Atom polynomial(Script *script, Atom x, const double *coefficients, size_t count) {
    Atom sum = real_like(script, x, coefficients[0]);
    for (size_t index = 1; index < count; index++) {
        sum = REAL(script, FPFma, sum, x, real_like(script, x, coefficients[index]));
    }
    return sum;
}

static Atom taken_from(Script *script, double number, Atom x) {
    return real_subtract(script, real_like(script, x, number), x);
}

static Atom with_sign_of(Script *script, Atom magnitude, Atom x) {
    const Atom negated = REAL(script, FPNeg, magnitude);
    return atom_select(script, real_is_below(script, x, 0), negated, magnitude);
}

/* The angle of a point in the first quadrant. */
static Atom first_angle(Script *script, Atom y, Atom x) {
    static const double atan_over_x[] = {0.00764835393, -0.0363604309, 0.083126453, -0.134478641,
                                         0.198720403,   -0.33325678,   0.999999226};
    const Atom least = REAL(script, FPMin, x, y);
    /* The origin has no angle, but shaders ask for it and expect a number. */
    const Atom most =
        REAL(script, FPMax, REAL(script, FPMax, x, y), real_like(script, x, 0x1p-126));
    const Atom slope = REAL(script, FPDiv, least, most);
    const Atom ratio =
        polynomial(script, REAL(script, FPMul, slope, slope), atan_over_x, COUNT_OF(atan_over_x));
    const Atom angle = REAL(script, FPMul, slope, ratio);
    const Atom complement = taken_from(script, pi / 2, angle);
    return atom_select(script, REAL(script, FPOrdLessThan, x, y), complement, angle);
}

static Atom reflected_if_negative(Script *script, Atom angle, Atom x) {
    const Atom supplement = taken_from(script, pi, angle);
    return atom_select(script, real_is_below(script, x, 0), supplement, angle);
}

static Atom arc_tangent(Script *script, Atom y, Atom x) {
    const Atom height = REAL(script, FPAbs, y);
    const Atom angle = first_angle(script, height, REAL(script, FPAbs, x));
    return with_sign_of(script, reflected_if_negative(script, angle, x), y);
}

/* Of |x|. */
static Atom arc_cosine(Script *script, Atom x) {
    static const double over_root[] = {-0.00418096854, 0.0189549494, -0.0446098233,
                                       0.0877499488,   -0.214496254, 1.57079488};
    const Atom magnitude = REAL(script, FPAbs, x);
    const Atom root = real_sqrt(script, taken_from(script, 1, magnitude));
    return REAL(script, FPMul, root, polynomial(script, magnitude, over_root, COUNT_OF(over_root)));
}

/* Near 0 a difference loses the digits, so there it is x + cubic × x³. */
static Atom odd_function(Script *script, Atom x, double cubic, Atom elsewhere) {
    const Atom term = real_times(script, REAL(script, FPMul, x, x), cubic);
    const Atom series = REAL(script, FPFma, term, x, x);
    return atom_select(script, real_is_below(script, REAL(script, FPAbs, x), 0.0625), series,
                       elsewhere);
}

static Atom exponential(Script *script, Atom x, double factor) {
    return EMIT(script, FPExp2, real_times(script, x, factor / ln_2));
}

static Atom logarithm(Script *script, Atom x, double factor) {
    return real_times(script, EMIT(script, FPLog2, x), factor * ln_2);
}

static Atom hyperbolic(Script *script, Atom x, double sign) {
    const Atom rising = real_times(script, exponential(script, x, 1), 0.5);
    return real_add(script, rising, real_times(script, exponential(script, x, -1), sign / 2));
}

static Atom hyperbolic_tangent(Script *script, Atom x) {
    const Atom sum = real_plus(script, exponential(script, x, 2), 1);
    return real_plus(script, real_times(script, REAL(script, FPRecip, sum), -2), 1);
}

/* log(x + √(x² + addend)) */
static Atom area(Script *script, Atom x, double addend) {
    const Atom root = real_sqrt(script, real_plus(script, REAL(script, FPMul, x, x), addend));
    return logarithm(script, real_add(script, x, root), 1);
}

static Atom area_tangent(Script *script, Atom x) {
    const Atom sum = real_plus(script, x, 1);
    return logarithm(script, REAL(script, FPDiv, sum, taken_from(script, 1, x)), 0.5);
}

/* Shaders square negative numbers this way, which drivers let them. */
static Atom power(Script *script, Atom x, Atom y) {
    if (y == real_like(script, x, 1)) {
        return x;
    }
    return y == real_like(script, x, 2)
               ? REAL(script, FPMul, x, x)
               : EMIT(script, FPExp2, REAL(script, FPMul, EMIT(script, FPLog2, x), y));
}

Atom real_elementary(Script *script, uint32_t function, Atom x, Atom y) {
    switch (function) {
    case GLSLstd450Radians: return real_times(script, x, pi / 180);
    case GLSLstd450Degrees: return real_times(script, x, 180 / pi);
    case GLSLstd450Sin: return EMIT(script, FPSin, x);
    case GLSLstd450Cos: return EMIT(script, FPCos, x);
    case GLSLstd450Tan: {
        const Atom sine = EMIT(script, FPSin, x);
        return REAL(script, FPDiv, sine, EMIT(script, FPCos, x));
    }
    case GLSLstd450Asin:
        return odd_function(
            script, x, 1.0 / 6,
            with_sign_of(script, taken_from(script, pi / 2, arc_cosine(script, x)), x));
    case GLSLstd450Acos: return reflected_if_negative(script, arc_cosine(script, x), x);
    case GLSLstd450Atan: {
        const Atom one = real_like(script, x, 1);
        return with_sign_of(script, first_angle(script, REAL(script, FPAbs, x), one), x);
    }
    case GLSLstd450Atan2: return arc_tangent(script, x, y);
    case GLSLstd450Sinh: return odd_function(script, x, 1.0 / 6, hyperbolic(script, x, -1));
    case GLSLstd450Cosh: return hyperbolic(script, x, 1);
    case GLSLstd450Tanh: return odd_function(script, x, -1.0 / 3, hyperbolic_tangent(script, x));
    case GLSLstd450Asinh:
        return odd_function(script, x, -1.0 / 6,
                            with_sign_of(script, area(script, REAL(script, FPAbs, x), 1), x));
    case GLSLstd450Acosh: return area(script, x, -1);
    case GLSLstd450Atanh: return odd_function(script, x, 1.0 / 3, area_tangent(script, x));
    case GLSLstd450Pow: return power(script, x, y);
    case GLSLstd450Exp: return exponential(script, x, 1);
    case GLSLstd450Log: return logarithm(script, x, 1);
    case GLSLstd450Exp2: return EMIT(script, FPExp2, x);
    case GLSLstd450Log2: return EMIT(script, FPLog2, x);
    default: return 0;
    }
}

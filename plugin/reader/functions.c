/* The functions of GLSL.std.450 that work on each component alike. */
#include "reader/importer.h"
#include "reader/integers.h"
#include "reader/reals.h"

#include <GLSL.std.450.h>

static Atom clamp(Script *script, Atom x, Atom low, Atom high) {
    return low == real_like(script, x, 0) && high == real_like(script, x, 1)
               ? REAL(script, FPSaturate, x)
               : REAL(script, FPClamp, x, low, high);
}

static Atom real_sign(Script *script, Atom x) {
    const Atom zero = real_like(script, x, 0);
    const Atom one = real_like(script, x, 1);
    const Atom unless_negative =
        atom_select(script, REAL(script, FPOrdLessThan, zero, x), one, zero);
    const Atom minus_one = real_like(script, x, -1);
    return atom_select(script, real_is_below(script, x, 0), minus_one, unless_negative);
}

/* Exact at both ends. */
static Atom mix(Script *script, Atom x, Atom y, Atom share) {
    const Atom kept = real_subtract(script, x, REAL(script, FPMul, x, share));
    return real_add(script, kept, REAL(script, FPMul, y, share));
}

static Atom smooth_step(Script *script, Atom low, Atom high, Atom x) {
    const Atom distance = real_subtract(script, x, low);
    const Atom t =
        REAL(script, FPSaturate, REAL(script, FPDiv, distance, real_subtract(script, high, low)));
    const Atom square = REAL(script, FPMul, t, t);
    return REAL(script, FPMul, square, real_plus(script, real_times(script, t, -2), 3));
}

static Atom apply_to_reals(Script *script, uint32_t function, Atom x, Atom y, Atom z) {
    switch (function) {
    case GLSLstd450Round:
    case GLSLstd450RoundEven: return REAL(script, FPRoundEven, x);
    case GLSLstd450Trunc: return REAL(script, FPTrunc, x);
    case GLSLstd450Floor: return REAL(script, FPFloor, x);
    case GLSLstd450Ceil: return REAL(script, FPCeil, x);
    case GLSLstd450FAbs: return REAL(script, FPAbs, x);
    case GLSLstd450FSign: return real_sign(script, x);
    case GLSLstd450Fract: return real_fraction(script, x, REAL(script, FPFloor, x));
    case GLSLstd450Sqrt: return real_sqrt(script, x);
    case GLSLstd450InverseSqrt: return REAL(script, FPRecipSqrt, x);
    case GLSLstd450NMin:
    case GLSLstd450FMin: return REAL(script, FPMin, x, y);
    case GLSLstd450NMax:
    case GLSLstd450FMax: return REAL(script, FPMax, x, y);
    case GLSLstd450NClamp:
    case GLSLstd450FClamp: return clamp(script, x, y, z);
    case GLSLstd450FMix: return mix(script, x, y, z);
    case GLSLstd450Step: {
        const Atom ends[] = {real_like(script, x, 0), real_like(script, x, 1)};
        return atom_select(script, REAL(script, FPOrdLessThan, y, x), ends[0], ends[1]);
    }
    case GLSLstd450SmoothStep: return smooth_step(script, x, y, z);
    case GLSLstd450Fma: return REAL(script, FPFma, x, y, z);
    case GLSLstd450Ldexp: return real_ldexp(script, x, y);
    default: return real_elementary(script, function, x, y);
    }
}

static Atom apply_to_integers(Script *script, uint32_t function, Atom x, Atom y, Atom z) {
    switch (function) {
    case GLSLstd450SAbs: return INTEGER(script, IAbs32, x, 0);
    case GLSLstd450SSign: {
        const Atom raised = INTEGER(script, SMax32, x, integer_like(script, x, -1));
        return INTEGER(script, SMin32, raised, integer_like(script, x, 1));
    }
    case GLSLstd450UMin: return INTEGER(script, UMin32, x, y);
    case GLSLstd450SMin: return INTEGER(script, SMin32, x, y);
    case GLSLstd450UMax: return INTEGER(script, UMax32, x, y);
    case GLSLstd450SMax: return INTEGER(script, SMax32, x, y);
    case GLSLstd450UClamp: return INTEGER(script, UMin32, INTEGER(script, UMax32, x, y), z);
    case GLSLstd450SClamp: return INTEGER(script, SMin32, INTEGER(script, SMax32, x, y), z);
    case GLSLstd450FindILsb: return integer_lowest_bit(script, x);
    case GLSLstd450FindSMsb: return EMIT(script, FindSMsb32, x);
    case GLSLstd450FindUMsb: return EMIT(script, FindUMsb32, x);
    default: return 0;
    }
}

static bool takes_signed(uint32_t function) {
    return function == GLSLstd450SAbs || function == GLSLstd450SSign ||
           function == GLSLstd450SMin || function == GLSLstd450SMax ||
           function == GLSLstd450SClamp || function == GLSLstd450FindSMsb;
}

Atom apply_function(Importer *in, uint32_t function, const DataType *scalar, const Atom *operands) {
    Script *script = in->script;
    Atom atoms[3];
    for (uint32_t index = 0; index < COUNT_OF(atoms); index++) {
        atoms[index] = operands[index] && takes_signed(function)
                           ? sign_extended(in, scalar, operands[index])
                           : operands[index];
    }
    if (function >= GLSLstd450NMin && function <= GLSLstd450NClamp) {
        script->modifiers &= ~(uint32_t)REFRACT_MODIFIER_LOOSE;
    }
    return (scalar->kind == SpvOpTypeInt ? apply_to_integers : apply_to_reals)(
        script, function, atoms[0], atoms[1], atoms[2]);
}

/* Instructions that work on each component alike. */
#include "reader/importer.h"
#include "reader/integers.h"
#include "reader/reals.h"

#include <math.h>

typedef enum ArithmeticTrait {
    UNARY = 1 << 0,
    ON_REALS = 1 << 1,
    ON_SIGNED = 1 << 2,
    SWAPS = 1 << 3,
    SHIFTS = 1 << 4,
    OWN_CODE = 1 << 5,
} ArithmeticTrait;

#define ROW(name, opcode, traits) [SpvOp##name - SpvOpSNegate] = {REFRACT_OP_##opcode, traits}
#define OWN(name, traits) [SpvOp##name - SpvOpSNegate] = {REFRACT_OP_NONE, OWN_CODE | (traits)}

static const struct Arithmetic {
    uint16_t opcode;
    uint8_t traits;
} rows[] = {
    ROW(SNegate, INeg32, UNARY),
    ROW(FNegate, FPNeg32, UNARY | ON_REALS),
    ROW(IAdd, IAdd32, 0),
    OWN(FAdd, ON_REALS),
    ROW(ISub, ISub32, 0),
    OWN(FSub, ON_REALS),
    ROW(IMul, IMul32, 0),
    OWN(FMul, ON_REALS),
    ROW(UDiv, UDiv32, 0),
    ROW(SDiv, SDiv32, ON_SIGNED),
    ROW(FDiv, FPDiv32, ON_REALS),
    OWN(UMod, 0),
    OWN(SRem, ON_SIGNED),
    OWN(SMod, ON_SIGNED),
    OWN(FRem, ON_REALS),
    OWN(FMod, ON_REALS),
    ROW(IsNan, FPIsNan32, UNARY | ON_REALS),
    OWN(IsInf, UNARY | ON_REALS),
    OWN(LogicalEqual, 0),
    ROW(LogicalNotEqual, LogicalXor, 0),
    ROW(LogicalOr, LogicalOr, 0),
    ROW(LogicalAnd, LogicalAnd, 0),
    ROW(LogicalNot, LogicalNot, UNARY),
    ROW(IEqual, IEqual, 0),
    ROW(INotEqual, INotEqual, 0),
    ROW(UGreaterThan, ULessThan, SWAPS),
    ROW(SGreaterThan, SLessThan, ON_SIGNED | SWAPS),
    ROW(UGreaterThanEqual, ULessThanEqual, SWAPS),
    ROW(SGreaterThanEqual, SLessThanEqual, ON_SIGNED | SWAPS),
    ROW(ULessThan, ULessThan, 0),
    ROW(SLessThan, SLessThan, ON_SIGNED),
    ROW(ULessThanEqual, ULessThanEqual, 0),
    ROW(SLessThanEqual, SLessThanEqual, ON_SIGNED),
    ROW(FOrdEqual, FPOrdEqual32, ON_REALS),
    ROW(FUnordEqual, FPUnordEqual32, ON_REALS),
    ROW(FOrdNotEqual, FPOrdNotEqual32, ON_REALS),
    ROW(FUnordNotEqual, FPUnordNotEqual32, ON_REALS),
    ROW(FOrdLessThan, FPOrdLessThan32, ON_REALS),
    ROW(FUnordLessThan, FPUnordLessThan32, ON_REALS),
    ROW(FOrdGreaterThan, FPOrdGreaterThan32, ON_REALS),
    ROW(FUnordGreaterThan, FPUnordGreaterThan32, ON_REALS),
    ROW(FOrdLessThanEqual, FPOrdLessThanEqual32, ON_REALS),
    ROW(FUnordLessThanEqual, FPUnordLessThanEqual32, ON_REALS),
    ROW(FOrdGreaterThanEqual, FPOrdGreaterThanEqual32, ON_REALS),
    ROW(FUnordGreaterThanEqual, FPUnordGreaterThanEqual32, ON_REALS),
    ROW(ShiftRightLogical, ShiftRightLogical32, SHIFTS),
    ROW(ShiftRightArithmetic, ShiftRightArithmetic32, ON_SIGNED | SHIFTS),
    ROW(ShiftLeftLogical, ShiftLeftLogical32, SHIFTS),
    ROW(BitwiseOr, BitwiseOr32, 0),
    ROW(BitwiseXor, BitwiseXor32, 0),
    ROW(BitwiseAnd, BitwiseAnd32, 0),
    ROW(Not, BitwiseNot32, UNARY),
    OWN(BitReverse, UNARY),
    OWN(BitCount, UNARY),
    ROW(DPdx, DPdxCoarse, UNARY),
    ROW(DPdy, DPdyCoarse, UNARY),
    OWN(Fwidth, UNARY),
    ROW(DPdxFine, DPdxFine, UNARY),
    ROW(DPdyFine, DPdyFine, UNARY),
    OWN(FwidthFine, UNARY),
    ROW(DPdxCoarse, DPdxCoarse, UNARY),
    ROW(DPdyCoarse, DPdyCoarse, UNARY),
    OWN(FwidthCoarse, UNARY),
};

static const struct Arithmetic *row_of(SpvOp opcode) {
    const uint32_t index = opcode - SpvOpSNegate;
    return index < COUNT_OF(rows) && (rows[index].opcode || rows[index].traits) ? &rows[index]
                                                                                : NULL;
}

static Atom integer_remainder(Script *script, uint32_t division, Atom x, Atom y) {
    const Atom multiple = INTEGER(script, IMul32, integer_emit(script, division, x, y), y);
    return INTEGER(script, ISub32, x, multiple);
}

/* It has the divisor's sign. */
static Atom signed_modulus(Script *script, Atom x, Atom y) {
    uint64_t divisor;
    const bool is_positive = atom_is_constant(script, y, &divisor) && divisor - 1 < INT32_MAX;
    if (is_positive && !(divisor & (divisor - 1))) {
        return INTEGER(script, BitwiseAnd32, x, integer_like(script, x, (int64_t)divisor - 1));
    }
    const Atom rest = integer_remainder(script, REFRACT_OP_SDiv32, x, y);
    const Atom zero = integer_like(script, x, 0);
    const Atom signs_differ =
        INTEGER(script, SLessThan, INTEGER(script, BitwiseXor32, rest, y), zero);
    const Atom is_off =
        EMIT(script, LogicalAnd, signs_differ, INTEGER(script, INotEqual, rest, zero));
    return atom_select(script, is_off, INTEGER(script, IAdd32, rest, y), rest);
}

static Atom count_bits(Script *script, Atom x) {
    Atom words[2];
    const bool is_wide = atom_to_words(script, x, words) > 1;
    const Atom low = EMIT(script, BitCount32, words[0]);
    return is_wide ? EMIT(script, IAdd32, low, EMIT(script, BitCount32, words[1])) : low;
}

static Atom reverse_bits(Script *script, const DataType *scalar, Atom x) {
    Atom words[2];
    const uint32_t count = atom_to_words(script, x, words);
    const Atom low = EMIT(script, BitReverse32, words[count - 1]);
    return count > 1 ? atom_from_words(script, REFRACT_TYPE_U64,
                                       (Atom[]){low, EMIT(script, BitReverse32, words[0])})
                     : EMIT_WITH(script, ShiftRightLogical32, low, 32 - scalar->width);
}

static Atom derivative_width(Script *script, uint32_t in_x, uint32_t in_y, Atom x) {
    const Atom across = REAL(script, FPAbs, EMIT_OPCODE(script, in_x, x));
    return REAL(script, FPAdd, across, REAL(script, FPAbs, EMIT_OPCODE(script, in_y, x)));
}

static Atom apply_own(Script *script, SpvOp opcode, const DataType *scalar, Atom x, Atom y) {
    switch (opcode) {
    case SpvOpFAdd: return real_add(script, x, y);
    case SpvOpFSub: return real_subtract(script, x, y);
    case SpvOpFMul: return real_multiply(script, x, y);
    case SpvOpUMod: return integer_remainder(script, REFRACT_OP_UDiv32, x, y);
    case SpvOpSRem: return integer_remainder(script, REFRACT_OP_SDiv32, x, y);
    case SpvOpSMod: return signed_modulus(script, x, y);
    case SpvOpFRem: return real_remainder(script, x, y, REFRACT_OP_FPTrunc32);
    case SpvOpFMod: return real_remainder(script, x, y, REFRACT_OP_FPFloor32);
    case SpvOpIsInf: {
        const Atom magnitude = REAL(script, FPAbs, x);
        return REAL(script, FPOrdEqual, magnitude, real_like(script, x, INFINITY));
    }
    case SpvOpLogicalEqual: return EMIT(script, LogicalNot, EMIT(script, LogicalXor, x, y));
    case SpvOpBitReverse: return reverse_bits(script, scalar, x);
    case SpvOpBitCount: return count_bits(script, x);
    case SpvOpFwidthFine:
        return derivative_width(script, REFRACT_OP_DPdxFine, REFRACT_OP_DPdyFine, x);
    default: return derivative_width(script, REFRACT_OP_DPdxCoarse, REFRACT_OP_DPdyCoarse, x);
    }
}

/* Vulkan and GL let a comparison ignore NaN. But NoContraction cannot mark one, and a front end
 * that writes one for which GLSL has no operator does so for the sake of NaN. */
static bool minds_nan(const Importer *in, SpvOp opcode) {
    if (opcode < SpvOpFOrdEqual || opcode > SpvOpFUnordGreaterThanEqual) {
        return false;
    }
    const bool is_ordered = (opcode - SpvOpFOrdEqual) % 2 == 0;
    const bool is_inequality = opcode == SpvOpFOrdNotEqual || opcode == SpvOpFUnordNotEqual;
    return in->has_precise_results || is_ordered == is_inequality;
}

Atom apply_binary(Importer *in, SpvOp opcode, const DataType *scalar, Atom left, Atom right) {
    Script *script = in->script;
    const struct Arithmetic *row = row_of(opcode);
    if (row->traits & SHIFTS) {
        Atom words[2];
        atom_to_words(script, right, words);
        right = words[0];
    } else if (row->traits & ON_SIGNED) {
        right = sign_extended(in, scalar, right);
    }
    left = row->traits & ON_SIGNED ? sign_extended(in, scalar, left) : left;
    if (row->traits & OWN_CODE) {
        return apply_own(script, opcode, scalar, left, right);
    }
    if (row->traits & ON_REALS) {
        script->modifiers |= minds_nan(in, opcode) ? REFRACT_MODIFIER_PRECISE : 0U;
        return real_emit(script, row->opcode, (Atom[REFRACT_MAX_OPERANDS]){left, right});
    }
    return row->traits & SWAPS ? integer_emit(script, row->opcode, right, left)
                               : integer_emit(script, row->opcode, left, right);
}

static void read_componentwise(Importer *in, bool is_unary) {
    const DataType *scalar = type_leaf(value_at(in, 3).type, 0);
    const Result result = define_result(in);
    const Atom *left = atoms_at(in, 3, result.count);
    const Atom *right = is_unary ? NULL : atoms_at(in, 4, result.count);
    for (uint32_t index = 0; index < result.count; index++) {
        result.atoms[index] =
            apply_binary(in, in->now.opcode, scalar, left[index], right ? right[index] : 0);
    }
    fit_result(in, result);
}

static void read_reduction(Importer *in, uint32_t opcode) {
    const Datum vector = value_at(in, 3);
    Atom all = atom_at(in, 3);
    for (uint32_t index = 1; index < scalars_in(vector.type); index++) {
        all = EMIT_OPCODE(in->script, opcode, all, vector.atoms[index]);
    }
    *define_atoms(in, 1) = all;
}

static void read_bit_field(Importer *in) {
    const bool inserts = in->now.opcode == SpvOpBitFieldInsert;
    const uint32_t extraction = in->now.opcode == SpvOpBitFieldSExtract
                                    ? REFRACT_OP_BitFieldSExtract
                                    : REFRACT_OP_BitFieldUExtract;
    const Atom offset = index_at(in, inserts ? 5 : 4);
    const Atom count = index_at(in, inserts ? 6 : 5);
    const Result result = define_result(in);
    for (uint32_t index = 0; index < result.count; index++) {
        const Atom base = atoms_at(in, 3, result.count)[index];
        result.atoms[index] = inserts ? EMIT(in->script, BitFieldInsert, base,
                                             atoms_at(in, 4, result.count)[index], offset, count)
                                      : EMIT_OPCODE(in->script, extraction, base, offset, count);
    }
    fit_result(in, result);
}

static Atom upper_half(Importer *in, const DataType *scalar, Atom x, Atom y, Atom lower) {
    Script *script = in->script;
    const SpvOp opcode = in->now.opcode;
    if (opcode == SpvOpIAddCarry || opcode == SpvOpISubBorrow) {
        const Atom wraps = opcode == SpvOpIAddCarry ? INTEGER(script, ULessThan, lower, x)
                                                    : INTEGER(script, ULessThan, x, y);
        const Atom one = integer_like(script, x, 1);
        return atom_select(script, wraps, one, integer_like(script, x, 0));
    }
    if (opcode == SpvOpSMulExtended) {
        x = sign_extended(in, scalar, x);
        y = sign_extended(in, scalar, y);
    }
    return scalar->width < 32
               ? EMIT_WITH(script, ShiftRightLogical32, EMIT(script, IMul32, x, y), scalar->width)
               : integer_high_product(script, x, y, opcode == SpvOpSMulExtended);
}

/* `opcode` gives the lower half. */
static void read_widening(Importer *in, SpvOp opcode) {
    const Datum left = value_at(in, 3);
    const DataType *scalar = type_leaf(left.type, 0);
    const uint32_t count = scalars_in(left.type);
    const Atom *right = atoms_at(in, 4, count);
    Atom *atoms = define_atoms(in, 2 * count);
    for (uint32_t index = 0; index < count; index++) {
        const Atom x = left.atoms[index];
        atoms[index] = fit_to(in, scalar, apply_binary(in, opcode, scalar, x, right[index]));
        atoms[count + index] =
            fit_to(in, scalar, upper_half(in, scalar, x, right[index], atoms[index]));
    }
}

bool read_arithmetic(Importer *in) {
    const struct Arithmetic *row = row_of(in->now.opcode);
    if (row) {
        read_componentwise(in, row->traits & UNARY);
        return true;
    }
    switch (in->now.opcode) {
    case SpvOpAny: read_reduction(in, REFRACT_OP_LogicalOr); break;
    case SpvOpAll: read_reduction(in, REFRACT_OP_LogicalAnd); break;
    case SpvOpBitFieldInsert:
    case SpvOpBitFieldSExtract:
    case SpvOpBitFieldUExtract: read_bit_field(in); break;
    case SpvOpIAddCarry: read_widening(in, SpvOpIAdd); break;
    case SpvOpISubBorrow: read_widening(in, SpvOpISub); break;
    case SpvOpUMulExtended:
    case SpvOpSMulExtended: read_widening(in, SpvOpIMul); break;
    default: return false;
    }
    return true;
}

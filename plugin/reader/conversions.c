#include "reader/importer.h"
#include "reader/reals.h"

static Atom real_to_integer(Script *script, const DataType *to, Atom x, bool is_signed) {
    const uint32_t from_float[2][2] = {{REFRACT_OP_ConvertU32F32, REFRACT_OP_ConvertU64F32},
                                       {REFRACT_OP_ConvertS32F32, REFRACT_OP_ConvertS64F32}};
    return real_emit(script, from_float[is_signed][to->width == 64],
                     (Atom[REFRACT_MAX_OPERANDS]){x});
}

/* In each pair of opcodes, the one from 64 bits is the next. */
static Atom integer_to_real(Script *script, const DataType *to, Atom x, bool is_signed) {
    const uint32_t from_word[2][2] = {{REFRACT_OP_ConvertF32U32, REFRACT_OP_ConvertF64U32},
                                      {REFRACT_OP_ConvertF32S32, REFRACT_OP_ConvertF64S32}};
    return EMIT_OPCODE(
        script, from_word[is_signed][to->width == 64] + (atom_type(script, x) == REFRACT_TYPE_U64),
        x);
}

static Atom resize_integer(Script *script, const DataType *to, Atom x, bool is_signed) {
    Atom words[2];
    if (atom_to_words(script, x, words) == 1) {
        words[1] = is_signed ? EMIT_WITH(script, ShiftRightArithmetic32, words[0], 31)
                             : atom_word(script, 0);
    }
    return atom_from_words(script, to->width == 64 ? REFRACT_TYPE_U64 : REFRACT_TYPE_U32, words);
}

static Atom resize_real(Script *script, const DataType *to, Atom x) {
    if (atom_type(script, x) == to->atom) {
        return x;
    }
    return to->width == 64 ? EMIT(script, ConvertF64F32, x) : EMIT(script, ConvertF32F64, x);
}

/* What is too small for a normal half becomes a zero of its sign. */
static Atom quantise(Script *script, Atom x) {
    const Atom rounded = EMIT(script, ConvertF32F16, EMIT(script, ConvertF16F32, x));
    const Atom sign = EMIT_WITH(script, BitwiseAnd32, EMIT(script, BitCastU32F32, x), 1U << 31);
    const Atom zero = EMIT(script, BitCastF32U32, sign);
    return atom_select(script, real_is_below(script, REAL(script, FPAbs, x), 0x1p-14), zero,
                       rounded);
}

static Atom convert(Importer *in, const DataType *to, const DataType *from, Atom x) {
    Script *script = in->script;
    switch (in->now.opcode) {
    case SpvOpConvertFToU: return real_to_integer(script, to, x, false);
    case SpvOpConvertFToS: return real_to_integer(script, to, x, true);
    case SpvOpConvertUToF: return integer_to_real(script, to, x, false);
    case SpvOpConvertSToF: return integer_to_real(script, to, sign_extended(in, from, x), true);
    case SpvOpUConvert: return resize_integer(script, to, x, false);
    case SpvOpSConvert: return resize_integer(script, to, sign_extended(in, from, x), true);
    case SpvOpFConvert: return resize_real(script, to, x);
    default: return quantise(script, x);
    }
}

static uint32_t rounding_modifier(Importer *in) {
    switch (decoration_or(in, word_at(in, 2), NO_MEMBER, SpvDecorationFPRoundingMode, 0)) {
    case SpvFPRoundingModeRTZ: return REFRACT_MODIFIER_ROUND_ZERO;
    case SpvFPRoundingModeRTP: return REFRACT_MODIFIER_ROUND_UP;
    case SpvFPRoundingModeRTN: return REFRACT_MODIFIER_ROUND_DOWN;
    default: return 0;
    }
}

static void read_numeric(Importer *in) {
    const DataType *from = type_leaf(value_at(in, 3).type, 0);
    const Result result = define_result(in);
    const Atom *atoms = atoms_at(in, 3, result.count);
    const uint32_t rounding = rounding_modifier(in);
    if (rounding) {
        in->script->modifiers =
            (in->script->modifiers & ~(uint32_t)REFRACT_MODIFIER_ROUND_ZERO) | rounding;
    }
    for (uint32_t index = 0; index < result.count; index++) {
        result.atoms[index] = convert(in, type_leaf(result.type, 0), from, atoms[index]);
    }
    fit_result(in, result);
}

/* The first component has the lowest bits. */
static void read_bitcast(Importer *in) {
    Script *script = in->script;
    const Datum source = value_at(in, 3);
    const DataType *from = type_leaf(source.type, 0);
    const Result result = define_result(in);
    const DataType *to = type_leaf(result.type, 0);
    const uint32_t count = scalars_in(source.type);
    EXPECT(in,
           count <= MAX_VECTOR && !source.type->members && !result.type->members &&
               (uint64_t)to->width * result.count == (uint64_t)from->width * count,
           "OpBitcast goes between numbers and vectors of the same size");
    Atom words[2 * MAX_VECTOR] = {0};
    for (uint32_t index = 0; index < count; index++) {
        const uint32_t bit = index * from->width;
        Atom *word = &words[bit / 32];
        const Atom below = *word;
        Atom own[2];
        memcpy(word, own, scalar_to_words(in, from, source.atoms[index], own) * sizeof *own);
        if (bit % 32) {
            *word = EMIT(script, BitwiseOr32, below,
                         EMIT_WITH(script, ShiftLeftLogical32, *word, bit % 32));
        }
    }
    for (uint32_t index = 0; index < result.count; index++) {
        const uint32_t bit = index * to->width;
        const Atom *word = &words[bit / 32];
        const Atom shifted = bit % 32 ? EMIT_WITH(script, ShiftRightLogical32, *word, bit % 32) : 0;
        result.atoms[index] = scalar_from_words(in, to, shifted ? &shifted : word);
    }
}

bool read_conversion(Importer *in) {
    const SpvOp opcode = in->now.opcode;
    if (opcode == SpvOpBitcast) {
        read_bitcast(in);
    } else if (opcode >= SpvOpConvertFToU && opcode <= SpvOpQuantizeToF16) {
        read_numeric(in);
    } else {
        return false;
    }
    return true;
}

/* Operands, results, and numbers of fewer than 32 bits. */
#include "reader/importer.h"

Datum value_at(Importer *in, uint32_t index) {
    return definition_at(in, index, MEANS_VALUE)->value;
}

const Atom *atoms_at(Importer *in, uint32_t index, uint32_t count) {
    const Datum value = value_at(in, index);
    EXPECT(in, scalars_in(value.type) >= count, "%%%u has %u components, where Op%s takes %u",
           word_at(in, index), scalars_in(value.type),
           enumerant_name(ENUMERATION_Op, in->now.opcode), count);
    return value.atoms;
}

Atom atom_at(Importer *in, uint32_t index) {
    return *atoms_at(in, index, 1);
}

Atom index_at(Importer *in, uint32_t index) {
    Atom words[2];
    atom_to_words(in->script, atom_at(in, index), words);
    return words[0];
}

uint32_t number_at(Importer *in, uint32_t index) {
    uint64_t bits;
    EXPECT(in, atom_is_constant(in->script, index_at(in, index), &bits), "%%%u must be a constant",
           word_at(in, index));
    return (uint32_t)bits;
}

Atom *atoms_allocate(Importer *in, uint32_t count) {
    script_spend(in->script, count);
    return JOB_ARRAY(in->job, Atom, count);
}

Result define_result(Importer *in) {
    const DataType *type = type_at(in, 1);
    const Result result = {type, atoms_allocate(in, scalars_in(type)), scalars_in(type)};
    EXPECT(in, type->atom || type->length || type->kind == SpvOpTypeStruct,
           "Op%s cannot give the type %%%u", enumerant_name(ENUMERATION_Op, in->now.opcode),
           type->id);
    define(in, 2, MEANS_VALUE)->value = (Datum){type, result.atoms};
    return result;
}

Atom *define_atoms(Importer *in, uint32_t count) {
    const Result result = define_result(in);
    EXPECT(in, result.count == count, "Op%s gives %u components here, and its type has %u",
           enumerant_name(ENUMERATION_Op, in->now.opcode), count, result.count);
    return result.atoms;
}

Atom fit_to(Importer *in, const DataType *scalar, Atom atom) {
    Script *script = in->script;
    if (scalar->width >= 32) {
        return atom;
    }
    return scalar->kind == SpvOpTypeFloat
               ? EMIT(script, ConvertF32F16, EMIT(script, ConvertF16F32, atom))
               : EMIT_WITH(script, BitwiseAnd32, atom, (1U << scalar->width) - 1);
}

void fit_result(Importer *in, Result result) {
    for (uint32_t index = 0; index < result.count; index++) {
        result.atoms[index] = fit_to(in, type_leaf(result.type, index), result.atoms[index]);
    }
}

Atom sign_extended(Importer *in, const DataType *scalar, Atom atom) {
    Script *script = in->script;
    const uint32_t spare = 32 - scalar->width;
    return scalar->width >= 32
               ? atom
               : EMIT_WITH(script, ShiftRightArithmetic32,
                           EMIT_WITH(script, ShiftLeftLogical32, atom, spare), spare);
}

static bool is_half(const DataType *scalar) {
    return scalar->kind == SpvOpTypeFloat && scalar->width == 16;
}

uint32_t scalar_to_words(Importer *in, const DataType *scalar, Atom atom, Atom words[2]) {
    Script *script = in->script;
    if (is_half(scalar)) {
        atom = EMIT(script, ConvertU32U16,
                    EMIT(script, BitCastU16F16, EMIT(script, ConvertF16F32, atom)));
    }
    return atom_to_words(script, atom, words);
}

Atom scalar_from_words(Importer *in, const DataType *scalar, const Atom *words) {
    Script *script = in->script;
    if (is_half(scalar)) {
        return EMIT(script, ConvertF32F16,
                    EMIT(script, BitCastF16U16, EMIT(script, ConvertU16U32, words[0])));
    }
    return fit_to(in, scalar, atom_from_words(script, scalar->atom, words));
}

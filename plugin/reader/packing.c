/* GLSL.std.450's Pack and Unpack. The first component has the lowest bits. */
#include "reader/importer.h"
#include "reader/reals.h"

#include <GLSL.std.450.h>

static double greatest_field(uint32_t count, bool is_signed) {
    return (1U << (32 / count - is_signed)) - 1;
}

static void pack_normalised(Importer *in, uint32_t count, bool is_signed) {
    Script *script = in->script;
    const Atom *atoms = atoms_at(in, 5, count);
    const Atom low = real_like(script, *atoms, is_signed ? -1 : 0);
    const Atom high = real_like(script, *atoms, 1);
    const Atom width = atom_word(script, 32 / count);
    Atom packed = atom_word(script, 0);
    for (uint32_t index = 0; index < count; index++) {
        const Atom scaled = real_times(script, REAL(script, FPClamp, atoms[index], low, high),
                                       greatest_field(count, is_signed));
        const Atom field = EMIT(script, ConvertS32F32, REAL(script, FPRoundEven, scaled));
        packed = EMIT(script, BitFieldInsert, packed, field, atom_word(script, 32 / count * index),
                      width);
    }
    *define_atoms(in, 1) = packed;
}

static void unpack_normalised(Importer *in, uint32_t count, bool is_signed) {
    Script *script = in->script;
    const Atom packed = atom_at(in, 5);
    const Atom width = atom_word(script, 32 / count);
    Atom *atoms = define_atoms(in, count);
    for (uint32_t index = 0; index < count; index++) {
        const Atom field = EMIT_OPCODE(
            script, is_signed ? REFRACT_OP_BitFieldSExtract : REFRACT_OP_BitFieldUExtract, packed,
            atom_word(script, 32 / count * index), width);
        const Atom number = EMIT(script, ConvertF32S32, field);
        const Atom scaled = REAL(script, FPDiv, number,
                                 real_like(script, number, greatest_field(count, is_signed)));
        atoms[index] =
            is_signed ? REAL(script, FPMax, scaled, real_like(script, scaled, -1)) : scaled;
    }
}

static void pack_pair(Importer *in, uint32_t opcode) {
    const Atom pair = atom_vector(in->script, atoms_at(in, 5, 2), 2);
    *define_atoms(in, 1) = EMIT_OPCODE(in->script, opcode, pair);
}

static void unpack_pair(Importer *in, uint32_t opcode) {
    const Atom pair = EMIT_OPCODE(in->script, opcode, atom_at(in, 5));
    Atom *atoms = define_atoms(in, 2);
    atoms[0] = atom_component(in->script, pair, 0);
    atoms[1] = atom_component(in->script, pair, 1);
}

bool read_packing(Importer *in, uint32_t function) {
    switch (function) {
    case GLSLstd450PackSnorm4x8: pack_normalised(in, 4, true); break;
    case GLSLstd450PackUnorm4x8: pack_normalised(in, 4, false); break;
    case GLSLstd450PackSnorm2x16: pack_normalised(in, 2, true); break;
    case GLSLstd450PackUnorm2x16: pack_normalised(in, 2, false); break;
    case GLSLstd450PackHalf2x16: pack_pair(in, REFRACT_OP_PackHalf2x16); break;
    case GLSLstd450PackDouble2x32: pack_pair(in, REFRACT_OP_PackDouble2x32); break;
    case GLSLstd450UnpackSnorm4x8: unpack_normalised(in, 4, true); break;
    case GLSLstd450UnpackUnorm4x8: unpack_normalised(in, 4, false); break;
    case GLSLstd450UnpackSnorm2x16: unpack_normalised(in, 2, true); break;
    case GLSLstd450UnpackUnorm2x16: unpack_normalised(in, 2, false); break;
    case GLSLstd450UnpackHalf2x16: unpack_pair(in, REFRACT_OP_UnpackHalf2x16); break;
    case GLSLstd450UnpackDouble2x32: unpack_pair(in, REFRACT_OP_UnpackDouble2x32); break;
    default: return false;
    }
    return true;
}

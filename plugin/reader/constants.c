#include "base/real.h"
#include "reader/importer.h"

static uint64_t specialised(const Importer *in, uint64_t bits) {
    const uint32_t id = word_at(in, 2);
    const bool has_id = has_decoration(in, id, NO_MEMBER, SpvDecorationSpecId);
    const uint32_t number = decoration_or(in, id, NO_MEMBER, SpvDecorationSpecId, 0);
    for (uint32_t index = 0; has_id && index < in->info->specialisation_count; index++) {
        const refract_specialisation *given = &in->info->specialisations[index];
        bits = given->id == number ? given->bits : bits;
    }
    return bits;
}

static Atom constant_of(Importer *in, const DataType *scalar, uint64_t bits) {
    if (scalar->kind == SpvOpTypeBool) {
        return atom_bool(in->script, bits);
    }
    bits &= UINT64_MAX >> (64 - scalar->width);
    if (scalar->kind == SpvOpTypeFloat && scalar->width == 16) {
        bits = bits_of_float((float)real_value(bits, 16));
    }
    return atom_constant(in->script, scalar->atom, bits);
}

static void read_scalar(Importer *in, uint64_t bits) {
    const DataType *type = type_at(in, 1);
    EXPECT(in, type->atom, "this constant must be a scalar");
    bits |= type->width == 64 ? (uint64_t)word_at(in, 4) << 32 : 0;
    *define_atoms(in, 1) = constant_of(in, type, specialised(in, bits));
}

static void read_blank(Importer *in) {
    const Result result = define_result(in);
    for (uint32_t index = 0; index < result.count; index++) {
        const uint32_t type = type_leaf(result.type, index)->atom;
        result.atoms[index] = in->now.opcode == SpvOpUndef ? atom_undefined(in->script, type)
                                                           : atom_constant(in->script, type, 0);
    }
}

static void note_workgroup_size(Importer *in) {
    if (decoration_or(in, word_at(in, 2), NO_MEMBER, SpvDecorationBuiltIn, 0) ==
        SpvBuiltInWorkgroupSize) {
        for (uint32_t axis = 0; axis < 3; axis++) {
            in->workgroup[axis] = number_at(in, 3 + axis);
        }
    }
}

/* Without its fourth word it is the instruction that it names. */
static void read_operation(Importer *in) {
    uint32_t *words = (uint32_t *)in->now.words; /* the reader's own copy */
    const SpirvInstruction whole = in->now;
    const SpvOp opcode = word_at(in, 3);
    memmove(&words[3], &words[4], (whole.count - 4) * sizeof *words);
    in->now = (SpirvInstruction){words, whole.count - 1, opcode};
    EXPECT(in, read_composite(in) || read_arithmetic(in) || read_conversion(in),
           "a constant cannot be made by Op%s", enumerant_name(ENUMERATION_Op, opcode));
    in->now = whole;
}

bool read_constant(Importer *in) {
    switch (in->now.opcode) {
    case SpvOpConstantTrue:
    case SpvOpSpecConstantTrue: read_scalar(in, true); break;
    case SpvOpConstantFalse:
    case SpvOpSpecConstantFalse: read_scalar(in, false); break;
    case SpvOpConstant:
    case SpvOpSpecConstant: read_scalar(in, word_at(in, 3)); break;
    case SpvOpConstantComposite:
    case SpvOpSpecConstantComposite:
        read_composite(in);
        note_workgroup_size(in);
        break;
    case SpvOpSpecConstantOp: read_operation(in); break;
    case SpvOpConstantNull:
    case SpvOpUndef: read_blank(in); break;
    default: return false;
    }
    return true;
}

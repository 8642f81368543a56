/* Instructions that only move scalars about. */
#include "reader/importer.h"

static void read_construct(Importer *in) {
    const Result result = define_result(in);
    uint32_t filled = 0;
    for (uint32_t index = 3; index < in->now.count; index++) {
        const Datum part = value_at(in, index);
        EXPECT(in, scalars_in(part.type) <= result.count - filled, "there are too many parts");
        memmove(result.atoms + filled, part.atoms, scalars_in(part.type) * sizeof(Atom));
        filled += scalars_in(part.type);
    }
    EXPECT(in, filled == result.count, "there are too few parts");
}

/* Follows the literals from that index to the end. */
static Datum part_of(Importer *in, Datum whole, uint32_t index) {
    for (; index < in->now.count; index++) {
        const DataType *part = type_part(in, whole.type, word_at(in, index));
        whole.atoms += type_part_start(whole.type, word_at(in, index), IN_SCALARS);
        whole.type = part;
    }
    return whole;
}

static Atom *define_copy(Importer *in, Datum value) {
    const uint32_t count = scalars_in(value.type);
    return memcpy(define_atoms(in, count), value.atoms, count * sizeof(Atom));
}

static void read_insert(Importer *in) {
    const Datum whole = value_at(in, 4);
    const Datum part = part_of(in, whole, 5);
    const Atom *inserted = atoms_at(in, 3, scalars_in(part.type));
    memcpy(define_copy(in, whole) + (part.atoms - whole.atoms), inserted,
           scalars_in(part.type) * sizeof(Atom));
}

static void read_shuffle(Importer *in) {
    const Datum first = value_at(in, 3);
    const uint32_t count = scalars_in(first.type);
    const Result result = define_result(in);
    for (uint32_t index = 0; index < result.count; index++) {
        const uint32_t source = word_at(in, 5 + index);
        if (source == UINT32_MAX) {
            result.atoms[index] = atom_undefined(in->script, type_leaf(result.type, index)->atom);
        } else {
            result.atoms[index] = source < count
                                      ? first.atoms[source]
                                      : atoms_at(in, 4, source - count + 1)[source - count];
        }
    }
}

static void read_dynamic_extract(Importer *in) {
    const Datum vector = value_at(in, 3);
    const Atom index = index_at(in, 4);
    Atom found = atom_at(in, 3);
    for (uint32_t place = 1; place < scalars_in(vector.type); place++) {
        found = atom_select(in->script, EMIT_WITH(in->script, IEqual, index, place),
                            vector.atoms[place], found);
    }
    *define_atoms(in, 1) = found;
}

static void read_dynamic_insert(Importer *in) {
    const Datum vector = value_at(in, 3);
    const Atom index = index_at(in, 5);
    Atom *atoms = define_copy(in, vector);
    for (uint32_t place = 0; place < scalars_in(vector.type); place++) {
        atoms[place] = atom_select(in->script, EMIT_WITH(in->script, IEqual, index, place),
                                   atom_at(in, 4), atoms[place]);
    }
}

static void read_select(Importer *in) {
    const bool has_one_condition = scalars_in(value_at(in, 3).type) == 1;
    const Result result = define_result(in);
    const Atom *conditions = atoms_at(in, 3, has_one_condition ? 1 : result.count);
    const Atom *then = atoms_at(in, 4, result.count);
    const Atom *otherwise = atoms_at(in, 5, result.count);
    for (uint32_t index = 0; index < result.count; index++) {
        result.atoms[index] = atom_select(in->script, conditions[has_one_condition ? 0 : index],
                                          then[index], otherwise[index]);
    }
}

static void read_transpose(Importer *in) {
    const Result result = define_result(in);
    EXPECT(in, result.type->kind == SpvOpTypeMatrix, "a transpose must be a matrix");
    const Atom *matrix = atoms_at(in, 3, result.count);
    const uint32_t rows = result.type->element->length;
    for (uint32_t index = 0; index < result.count; index++) {
        result.atoms[index] = matrix[index % rows * result.type->length + index / rows];
    }
}

static void read_copy(Importer *in) {
    const Meaning meaning = definition_of(in, word_at(in, 3))->meaning;
    if (meaning == MEANS_POINTER || meaning == MEANS_VARIABLE) {
        define_pointer(in, *pointer_at(in, 3));
    } else {
        define_copy(in, value_at(in, 3));
    }
}

bool read_composite(Importer *in) {
    switch (in->now.opcode) {
    case SpvOpConstantComposite:
    case SpvOpSpecConstantComposite:
    case SpvOpCompositeConstruct: read_construct(in); break;
    case SpvOpCompositeExtract: define_copy(in, part_of(in, value_at(in, 3), 4)); break;
    case SpvOpCompositeInsert: read_insert(in); break;
    case SpvOpVectorShuffle: read_shuffle(in); break;
    case SpvOpVectorExtractDynamic: read_dynamic_extract(in); break;
    case SpvOpVectorInsertDynamic: read_dynamic_insert(in); break;
    case SpvOpSelect: read_select(in); break;
    case SpvOpTranspose: read_transpose(in); break;
    case SpvOpCopyObject:
    case SpvOpCopyLogical: read_copy(in); break;
    default: return false;
    }
    return true;
}

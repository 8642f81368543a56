/* OpExtInst, and the functions of GLSL.std.450 that take whole vectors, matrices or pointers. */
#include "reader/importer.h"
#include "reader/reals.h"

#include <GLSL.std.450.h>

enum { FIRST = 5, SECOND, THIRD }; /* the operands' places */

static uint32_t vector_length(Importer *in) {
    const uint32_t count = scalars_in(value_at(in, FIRST).type);
    EXPECT(in, count && count <= MAX_VECTOR, "this function takes a scalar or a vector");
    return count;
}

static Atom dot_of(Importer *in, uint32_t left, uint32_t right) {
    const uint32_t count = vector_length(in);
    return real_dot(in->script, atoms_at(in, left, count), 1, atoms_at(in, right, count), count);
}

static void read_length(Importer *in, bool is_distance) {
    Script *script = in->script;
    const uint32_t count = vector_length(in);
    Atom vector[MAX_VECTOR] = {0};
    for (uint32_t index = 0; index < count; index++) {
        const Atom end = atoms_at(in, FIRST, count)[index];
        vector[index] =
            is_distance ? real_subtract(script, end, atoms_at(in, SECOND, count)[index]) : end;
    }
    *define_atoms(in, 1) = count == 1
                               ? REAL(script, FPAbs, *vector)
                               : real_sqrt(script, real_dot(script, vector, 1, vector, count));
}

static void read_cross(Importer *in) {
    Script *script = in->script;
    const Atom *a = atoms_at(in, FIRST, 3);
    const Atom *b = atoms_at(in, SECOND, 3);
    Atom *atoms = define_atoms(in, 3);
    for (uint32_t axis = 0; axis < 3; axis++) {
        const uint32_t next = (axis + 1) % 3;
        const uint32_t last = (axis + 2) % 3;
        const Atom product = REAL(script, FPMul, a[next], b[last]);
        atoms[axis] = real_subtract(script, product, REAL(script, FPMul, a[last], b[next]));
    }
}

/* The first operand times `scale`, less the second times `less`. Either may be none. */
static Atom *define_combination(Importer *in, Atom scale, Atom less) {
    Script *script = in->script;
    const uint32_t count = vector_length(in);
    const Atom *first = atoms_at(in, FIRST, count);
    const Atom *second = less ? atoms_at(in, SECOND, count) : NULL;
    Atom *atoms = define_atoms(in, count);
    for (uint32_t index = 0; index < count; index++) {
        const Atom scaled = scale ? REAL(script, FPMul, first[index], scale) : first[index];
        atoms[index] =
            less ? real_subtract(script, scaled, REAL(script, FPMul, second[index], less)) : scaled;
    }
    return atoms;
}

static void read_face_forward(Importer *in) {
    Script *script = in->script;
    const Atom facing = dot_of(in, THIRD, SECOND);
    const Atom signs[] = {real_like(script, facing, 1), real_like(script, facing, -1)};
    define_combination(
        in, atom_select(script, real_is_below(script, facing, 0), signs[0], signs[1]), 0);
}

static void read_refract(Importer *in) {
    Script *script = in->script;
    const Atom cosine = dot_of(in, SECOND, FIRST);
    Atom ratio = atom_at(in, THIRD);
    if (atom_type(script, ratio) != atom_type(script, cosine)) {
        ratio = EMIT(script, ConvertF64F32, ratio);
    }
    const Atom lack = real_plus(script, REAL(script, FPMul, cosine, cosine), -1);
    const Atom k =
        real_plus(script, REAL(script, FPMul, REAL(script, FPMul, ratio, ratio), lack), 1);
    const Atom root = real_sqrt(script, k);
    Atom *atoms =
        define_combination(in, ratio, real_add(script, root, REAL(script, FPMul, ratio, cosine)));
    const Atom is_reflected = real_is_below(script, k, 0);
    for (uint32_t index = 0; index < vector_length(in); index++) {
        atoms[index] = atom_select(script, is_reflected, real_like(script, k, 0), atoms[index]);
    }
}

static void read_matrix_function(Importer *in, bool inverts) {
    const Datum matrix = value_at(in, FIRST);
    const uint32_t side = matrix.type->length;
    EXPECT(in, matrix.type->kind == SpvOpTypeMatrix && scalars_in(matrix.type) == side * side,
           "this function takes a square matrix");
    if (inverts) {
        matrix_invert(in->script, matrix.atoms, side, define_atoms(in, side * side));
    } else {
        *define_atoms(in, 1) = matrix_determinant(in->script, matrix.atoms, side);
    }
}

/* Modf and Frexp give their second part through a pointer, or else in a struct. */
static void read_split(Importer *in, bool has_exponent, bool has_pointer) {
    Script *script = in->script;
    const uint32_t count = vector_length(in);
    const Atom *whole = atoms_at(in, FIRST, count);
    Atom *atoms = define_atoms(in, has_pointer ? count : 2 * count);
    Atom *seconds = has_pointer ? atoms_allocate(in, count) : atoms + count;
    for (uint32_t index = 0; index < count; index++) {
        if (has_exponent) {
            atoms[index] = real_frexp(script, whole[index], &seconds[index]);
        } else {
            seconds[index] = REAL(script, FPTrunc, whole[index]);
            atoms[index] = real_fraction(script, whole[index], seconds[index]);
        }
    }
    if (has_pointer) {
        const Locator *pointer = pointer_at(in, SECOND);
        EXPECT(in, scalars_in(pointer->type) == count, "the pointer is to another type");
        fit_result(in, (Result){pointer->type, seconds, count});
        pointer_store(in, pointer, seconds);
    }
}

static void read_interpolation(Importer *in) {
    const Locator *pointer = pointer_at(in, FIRST);
    EXPECT(in, pointer->variable->home == HOME_INPUT && !pointer->outer_arrays,
           "only an input can be interpolated");
    pointer_load_with(in, pointer, port_interpolate, define_atoms(in, scalars_in(pointer->type)));
}

static void read_componentwise(Importer *in, uint32_t function) {
    const DataType *scalar = type_leaf(value_at(in, FIRST).type, 0);
    const Result result = define_result(in);
    for (uint32_t index = 0; index < result.count; index++) {
        Atom operands[3] = {0};
        for (uint32_t place = FIRST; place < in->now.count && place <= THIRD; place++) {
            operands[place - FIRST] = atoms_at(in, place, result.count)[index];
        }
        if (function == GLSLstd450Ldexp) {
            operands[1] = sign_extended(in, type_leaf(value_at(in, SECOND).type, 0), operands[1]);
        }
        result.atoms[index] = apply_function(in, function, scalar, operands);
        EXPECT(in, result.atoms[index], "GLSL.std.450 has no function %u for this type", function);
    }
}

static void read_standard(Importer *in, uint32_t function) {
    Script *script = in->script;
    switch (function) {
    case GLSLstd450Length: read_length(in, false); break;
    case GLSLstd450Distance: read_length(in, true); break;
    case GLSLstd450Cross: read_cross(in); break;
    case GLSLstd450Normalize:
        define_combination(in, REAL(script, FPRecipSqrt, dot_of(in, FIRST, FIRST)), 0);
        break;
    case GLSLstd450FaceForward: read_face_forward(in); break;
    case GLSLstd450Reflect:
        define_combination(in, 0, real_times(script, dot_of(in, SECOND, FIRST), 2));
        break;
    case GLSLstd450Refract: read_refract(in); break;
    case GLSLstd450Determinant: read_matrix_function(in, false); break;
    case GLSLstd450MatrixInverse: read_matrix_function(in, true); break;
    case GLSLstd450Modf: read_split(in, false, true); break;
    case GLSLstd450ModfStruct: read_split(in, false, false); break;
    case GLSLstd450Frexp: read_split(in, true, true); break;
    case GLSLstd450FrexpStruct: read_split(in, true, false); break;
    case GLSLstd450InterpolateAtCentroid:
    case GLSLstd450InterpolateAtSample:
    case GLSLstd450InterpolateAtOffset: read_interpolation(in); break;
    default:
        if (!read_packing(in, function)) {
            read_componentwise(in, function);
        }
    }
    const Datum result = value_at(in, 2);
    fit_result(in, (Result){result.type, (Atom *)result.atoms, scalars_in(result.type)});
}

void read_extended(Importer *in) {
    static const char ignorable[] = "NonSemantic.";
    const char *set = definition_at(in, 3, MEANS_IMPORT)->name;
    if (strcmp(set, "GLSL.std.450") == 0) {
        read_standard(in, word_at(in, 4));
    } else if (strncmp(set, ignorable, sizeof ignorable - 1) != 0 &&
               strcmp(set, "OpenCL.DebugInfo.100") != 0) {
        DECLINE(in, set, "Refract does not take the instruction set %.64s", set);
    }
}

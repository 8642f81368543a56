/* Products, determinants and inverses. A matrix's atoms go by columns. */
#include "reader/importer.h"
#include "reader/reals.h"

static void read_scaling(Importer *in) {
    const Result result = define_result(in);
    const Atom *atoms = atoms_at(in, 3, result.count);
    for (uint32_t index = 0; index < result.count; index++) {
        result.atoms[index] = real_multiply(in->script, atoms[index], atom_at(in, 4));
    }
    fit_result(in, result);
}

/* A vector is a row on the left and a column on the right. */
static void read_matrix_product(Importer *in, uint32_t inner) {
    const Datum left = value_at(in, 3);
    const Datum right = value_at(in, 4);
    EXPECT(in, inner && inner <= MAX_VECTOR && scalars_in(left.type) >= inner,
           "these operands cannot be multiplied");
    const uint32_t rows = scalars_in(left.type) / inner;
    const Result result = define_result(in);
    EXPECT(in, (uint64_t)rows * (scalars_in(right.type) / inner) == result.count,
           "the product has another shape");
    for (uint32_t index = 0; index < result.count; index++) {
        result.atoms[index] = real_dot(in->script, left.atoms + index % rows, rows,
                                       right.atoms + (size_t)(index / rows) * inner, inner);
    }
    fit_result(in, result);
}

bool read_product(Importer *in) {
    switch (in->now.opcode) {
    case SpvOpVectorTimesScalar:
    case SpvOpMatrixTimesScalar: read_scaling(in); break;
    case SpvOpOuterProduct: read_matrix_product(in, 1); break;
    case SpvOpDot:
    case SpvOpVectorTimesMatrix:
    case SpvOpMatrixTimesVector:
    case SpvOpMatrixTimesMatrix: read_matrix_product(in, value_at(in, 3).type->length); break;
    default: return false;
    }
    return true;
}

/* By Laplace's expansion. The compiler merges the smaller minors that it repeats. */
static Atom cofactor(Script *script, const Atom *matrix, uint32_t side, uint32_t column,
                     uint32_t row) {
    Atom minor[(MAX_VECTOR - 1) * (MAX_VECTOR - 1)] = {0};
    Atom *next = minor;
    for (uint32_t index = 0; index < side * side; index++) {
        if (index / side != column && index % side != row) {
            *next++ = matrix[index];
        }
    }
    const Atom determinant = matrix_determinant(script, minor, side - 1);
    return (column + row) % 2 ? REAL(script, FPNeg, determinant) : determinant;
}

Atom matrix_determinant(Script *script, const Atom *matrix, uint32_t side) {
    Atom cofactors[MAX_VECTOR] = {0};
    for (uint32_t row = 0; side > 1 && row < side; row++) {
        cofactors[row] = cofactor(script, matrix, side, 0, row);
    }
    return side > 1 ? real_dot(script, matrix, 1, cofactors, side) : *matrix;
}

void matrix_invert(Script *script, const Atom *matrix, uint32_t side, Atom *inverse) {
    for (uint32_t index = 0; index < side * side; index++) {
        inverse[index] = cofactor(script, matrix, side, index % side, index / side);
    }
    const Atom scale = REAL(script, FPRecip, real_dot(script, inverse, side, matrix, side));
    for (uint32_t index = 0; index < side * side; index++) {
        inverse[index] = REAL(script, FPMul, inverse[index], scale);
    }
}

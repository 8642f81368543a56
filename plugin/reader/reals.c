#include "reader/reals.h"

#include "base/real.h"

static bool is_double(const Script *script, Atom atom) {
    return atom_type(script, atom) == REFRACT_TYPE_F64;
}

Atom real_emit(Script *script, uint32_t opcode, const Atom operands[REFRACT_MAX_OPERANDS]) {
    return script_emit(script, opcode + is_double(script, operands[0]), operands);
}

Atom real_like(Script *script, Atom other, double number) {
    return is_double(script, other)
               ? atom_constant(script, REFRACT_TYPE_F64, bits_of_double(number))
               : atom_constant(script, REFRACT_TYPE_F32, bits_of_float((float)number));
}

static bool is_made_by(const ScriptLine *line, uint32_t opcode) {
    return line->opcode == opcode || line->opcode == opcode + 1;
}

/* Before the rasteriser no driver may fuse, so that positions are invariant. This keeps that, as it
 * goes by the expression alone, and not by what else uses the product. */
static Atom fused(Script *script, Atom term, Atom addend) {
    ScriptLine product = script->lines.items[term];
    const bool is_negated = is_made_by(&product, REFRACT_OP_FPNeg32);
    product = is_negated ? script->lines.items[product.operands[0]] : product;
    if (!is_made_by(&product, REFRACT_OP_FPMul32) || !product.may_fuse || !script->may_fuse) {
        return 0;
    }
    const Atom factor = is_negated ? REAL(script, FPNeg, product.operands[0]) : product.operands[0];
    return REAL(script, FPFma, factor, product.operands[1], addend);
}

/* Of either sign. */
static bool is_zero(const Script *script, Atom atom) {
    uint64_t bits;
    return script->may_fuse && atom_is_constant(script, atom, &bits) &&
           !(bits << (is_double(script, atom) ? 1 : 33));
}

Atom real_multiply(Script *script, Atom left, Atom right) {
    const Atom one = real_like(script, left, 1);
    if (script->may_fuse && (left == one || right == one)) {
        return left == one ? right : left;
    }
    return REAL(script, FPMul, left, right);
}

Atom real_add(Script *script, Atom left, Atom right) {
    if (is_zero(script, left) || is_zero(script, right)) {
        return is_zero(script, left) ? right : left;
    }
    Atom sum = fused(script, right, left);
    sum = sum ? sum : fused(script, left, right);
    return sum ? sum : REAL(script, FPAdd, left, right);
}

Atom real_subtract(Script *script, Atom left, Atom right) {
    return real_add(script, left, REAL(script, FPNeg, right));
}

Atom real_plus(Script *script, Atom left, double right) {
    return real_add(script, left, real_like(script, left, right));
}

Atom real_times(Script *script, Atom left, double right) {
    return REAL(script, FPMul, left, real_like(script, left, right));
}

Atom real_sqrt(Script *script, Atom x) {
    return is_double(script, x) ? EMIT(script, FPSqrt64, x) : EMIT(script, FPSqrt, x);
}

Atom real_is_below(Script *script, Atom x, double limit) {
    return REAL(script, FPOrdLessThan, x, real_like(script, x, limit));
}

Atom real_dot(Script *script, const Atom *left, uint32_t stride, const Atom *right,
              uint32_t count) {
    Atom sum = 0;
    for (uint32_t index = 0; index < count; index++, left += stride) {
        if (!is_zero(script, *left) && !is_zero(script, right[index])) {
            const Atom term = real_multiply(script, *left, right[index]);
            sum = sum ? real_add(script, sum, term) : term;
        }
    }
    return sum ? sum : real_like(script, *right, 0);
}

Atom real_remainder(Script *script, Atom x, Atom y, uint32_t rounding) {
    const Atom whole =
        real_emit(script, rounding, (Atom[REFRACT_MAX_OPERANDS]){REAL(script, FPDiv, x, y)});
    return real_subtract(script, x, REAL(script, FPMul, y, whole));
}

Atom real_fraction(Script *script, Atom x, Atom whole) {
    return REAL(script, FPAdd, x, REAL(script, FPNeg, whole));
}

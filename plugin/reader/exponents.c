/* frexp and ldexp, on the word that holds the exponent. */
#include "reader/reals.h"

typedef struct ExponentField {
    uint32_t word, shift, bias;
} ExponentField;

static ExponentField field_of(uint32_t type) {
    return type == REFRACT_TYPE_F64 ? (ExponentField){1, 20, 1023} : (ExponentField){0, 23, 127};
}

/* A denormal counts as 0, as GLSL allows. */
Atom real_frexp(Script *script, Atom x, Atom *exponent) {
    const uint32_t type = atom_type(script, x);
    const ExponentField field = field_of(type);
    const uint32_t mask = (2 * field.bias + 1) << field.shift;
    Atom words[2] = {0};
    atom_to_words(script, x, words);
    const Atom bits = EMIT_WITH(script, BitwiseAnd32, words[field.word], mask);
    const Atom is_zero = EMIT_WITH(script, IEqual, bits, 0);
    const Atom biased = EMIT_WITH(script, ShiftRightLogical32, bits, field.shift);
    const Atom unbiased = EMIT_WITH(script, ISub32, biased, field.bias - 1);
    *exponent = atom_select(script, is_zero, atom_word(script, 0), unbiased);
    const Atom rest = EMIT_WITH(script, BitwiseAnd32, words[field.word], ~mask);
    words[field.word] = EMIT_WITH(script, BitwiseOr32, rest, (field.bias - 1) << field.shift);
    return atom_select(script, is_zero, x, atom_from_words(script, type, words));
}

/* Each of three factors is a normal number, and together they span every finite one. */
Atom real_ldexp(Script *script, Atom x, Atom exponent) {
    const uint32_t type = atom_type(script, x);
    const ExponentField field = field_of(type);
    const Atom least = atom_word(script, 1 - field.bias);
    const Atom most = atom_word(script, field.bias);
    const uint32_t modifiers = script->modifiers;
    script->modifiers |= REFRACT_MODIFIER_PRECISE;
    for (uint32_t factor = 0; factor < 3; factor++) {
        const Atom part = EMIT(script, SClamp32, exponent, least, most);
        Atom words[2] = {atom_word(script, 0)};
        words[field.word] =
            EMIT_WITH(script, ShiftLeftLogical32, EMIT(script, IAdd32, part, most), field.shift);
        x = REAL(script, FPMul, x, atom_from_words(script, type, words));
        exponent = EMIT(script, ISub32, exponent, part);
    }
    script->modifiers = modifiers;
    return x;
}

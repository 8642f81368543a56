/* Finds or makes operands. Vectors are made of scalars and most scalars of words, so the recursion
 * here is a few calls deep. */
#include "fuzz/generator.h"
#include "reference/ieee.h"

uint64_t random_component(Generator *generator, Shape shape) {
    for (;;) {
        const uint64_t bits = random_edge(&generator->random, shape);
        /* Under `fast` a denormal would leave open nearly all that follows from it. */
        if (generator->exact || !shape.is_float || !ieee_is_denormal(bits, shape.width)) {
            return bits;
        }
    }
}

static Term mark_tame(Generator *generator) {
    last_available(generator)->term.is_tame = true;
    return last_available(generator)->term;
}

static Term input(Generator *generator, Input which) {
    const Term value = extract(generator, generator->inputs[which / 4], which % 4);
    return which == INPUT_TAME ? mark_tame(generator) : value;
}

static Term cbuf_offset(Generator *generator, uint32_t first_word) {
    return word(4 * (uint64_t)(first_word + below(generator, 16)));
}

static Term make_tame(Generator *generator) {
    if (chance(generator, 50)) {
        return APPLY(generator, BitCastF32U32, input(generator, INPUT_TAME));
    }
    APPLY(generator, GetCbufF32, word(0), cbuf_offset(generator, CBUF_TAME));
    return mark_tame(generator);
}

static Term make_float(Generator *generator) {
    if (chance(generator, generator->exact ? 10 : 50)) {
        return make_tame(generator);
    }
    if (chance(generator, 30)) {
        return APPLY(generator, GetCbufF32, word(0), cbuf_offset(generator, CBUF_FLOATS));
    }
    return APPLY(generator, BitCastF32U32,
                 input(generator, ONE_OF(generator, INPUT_FLOAT, INPUT_OTHER_FLOAT)));
}

static Term make_pair(Generator *generator) {
    if (chance(generator, 40)) {
        return APPLY(generator, GetCbufU32x2, word(0),
                     word(4 * CBUF_DOUBLES + 8 * below(generator, 4)));
    }
    const Term low = input(generator, INPUT_DOUBLE);
    return construct(generator, (Term[]){low, input(generator, INPUT_DOUBLE + 1)}, 2);
}

static Term make_word(Generator *generator) {
    if (chance(generator, 30)) {
        return APPLY(generator, GetCbufU32, word(0), cbuf_offset(generator, CBUF_INTEGERS));
    }
    return input(generator,
                 ONE_OF(generator, INPUT_INTEGER, INPUT_INTEGER, INPUT_SMALL, INPUT_HALVES));
}

static Term make_condition(Generator *generator) {
    if (chance(generator, 30)) {
        const Term bit = want_masked(generator, 1U << below(generator, 3));
        return APPLY(generator, INotEqual, bit, word(0));
    }
    if (chance(generator, 20)) {
        const Term number = want_tame(generator);
        return APPLY(generator, FPOrdLessThan32, number,
                     want(generator, REFRACT_TYPE_F32, DOUBT_AS_BITS));
    }
    const Term left = chance(generator, 50) ? generator->index : make_word(generator);
    const Term right = chance(generator, 50) ? word(below(generator, 12)) : want_word(generator);
    return apply(generator, REFRACT_OP_SLessThan + below(generator, 10), (Term[]){left, right}, "");
}

static Term make_vector(Generator *generator, uint32_t type, Doubt doubt) {
    const uint32_t count = shape_of(type).count;
    Term components[MAX_COMPONENTS];
    for (uint32_t i = 0; i < count; i++) {
        components[i] = want(generator, type + 1 - count, doubt);
    }
    return construct(generator, components, count);
}

static Term make(Generator *generator, uint32_t type, Doubt doubt) {
    switch (type) {
    case REFRACT_TYPE_U1: return make_condition(generator);
    case REFRACT_TYPE_U8: return APPLY(generator, ConvertU8U32, want_word(generator));
    case REFRACT_TYPE_U16: return APPLY(generator, ConvertU16U32, want_word(generator));
    case REFRACT_TYPE_U32: return make_word(generator);
    case REFRACT_TYPE_U64:
        return APPLY(generator, PackUint2x32, want(generator, REFRACT_TYPE_U32X2, DOUBT_NONE));
    case REFRACT_TYPE_F16: {
        const Term halves = APPLY(generator, UnpackFloat2x16, input(generator, INPUT_HALVES));
        return extract(generator, halves, below(generator, 2));
    }
    case REFRACT_TYPE_F32: return make_float(generator);
    case REFRACT_TYPE_F64: return APPLY(generator, PackDouble2x32, make_pair(generator));
    default: return make_vector(generator, type, doubt);
    }
}

/* Mostly one that nothing has used yet, which makes long chains. Its id is 0 if there is none. */
static Term find(Generator *generator, uint32_t type, Doubt doubt, bool is_tame) {
    Term found = {0};
    uint32_t total = 0;
    for (uint32_t i = 0; i < generator->available.count; i++) {
        const Available *candidate = &generator->available.items[i];
        const Term *term = &candidate->term;
        if (term->type == type && term->doubt <= doubt && term->is_tame >= is_tame) {
            const uint32_t weight = candidate->is_used ? 1 : 100;
            total += weight;
            found = below(generator, total) < weight ? *term : found;
        }
    }
    return use(generator, found);
}

static Term make_immediate(Generator *generator, uint32_t type) {
    const Shape shape = shape_of(type);
    const bool is_tame = shape.is_float && chance(generator, 50);
    Term term = immediate(type, is_tame ? random_tame(&generator->random, shape.width)
                                        : random_component(generator, shape));
    term.is_tame = is_tame;
    return term;
}

Term want(Generator *generator, uint32_t type, Doubt doubt) {
    if (shape_of(type).count == 1 && (generator->wants_immediates || chance(generator, 15))) {
        return make_immediate(generator, type);
    }
    const Term found = chance(generator, 85) && !generator->wants_immediates
                           ? find(generator, type, doubt, false)
                           : absent();
    return found.id ? found : use(generator, make(generator, type, doubt));
}

Term want_run_time(Generator *generator, uint32_t type) {
    const Term found = chance(generator, 85) ? find(generator, type, DOUBT_ANY, false) : absent();
    return found.is_read ? found : use(generator, make(generator, type, DOUBT_ANY));
}

Term want_word(Generator *generator) {
    return want(generator, REFRACT_TYPE_U32, DOUBT_NONE);
}

Term want_condition(Generator *generator) {
    const Term found =
        chance(generator, 40) ? find(generator, REFRACT_TYPE_U1, DOUBT_NONE, false) : absent();
    return found.id ? found : use(generator, make_condition(generator));
}

Term want_tame(Generator *generator) {
    const Term found =
        chance(generator, 60) ? find(generator, REFRACT_TYPE_F32, DOUBT_AS_BITS, true) : absent();
    return found.id ? found : use(generator, make_tame(generator));
}

Term want_masked(Generator *generator, uint32_t mask) {
    return APPLY(generator, BitwiseAnd32, want_word(generator), word(mask));
}

static Term want_bounded(Generator *generator, uint32_t most) {
    const uint32_t bits = 32 - (uint32_t)__builtin_clz(most | 1);
    const Term source = want_word(generator);
    switch (below(generator, 7)) {
    case 0: return APPLY(generator, BitwiseAnd32, source, word(most));
    case 1: return APPLY(generator, ShiftRightLogical32, source, word(32 - bits));
    case 2:
        return APPLY(generator, BitFieldUExtract, source, word(below(generator, 4)), word(bits));
    case 3: return APPLY(generator, SMin32, source, word(most));
    case 4:
        return APPLY(generator, SClamp32, source, word(0 - (uint64_t)below(generator, 2)),
                     word(most));
    case 5:
        return APPLY(generator, SelectU32, want_condition(generator), word(most), word(most / 2));
    default: return APPLY(generator, UMin32, source, word(most));
    }
}

Term want_near(Generator *generator, uint32_t limit) {
    const uint32_t most = limit + ONE_OF(generator, 0, 1, -1U, -1U, -4U, 4);
    const uint32_t part = below(generator, most / 2 + 1);
    switch (below(generator, 6)) {
    case 0: return APPLY(generator, IAdd32, want_bounded(generator, most - part), word(part));
    case 1: return APPLY(generator, ISub32, want_bounded(generator, most + part), word(part));
    case 2: return APPLY(generator, ShiftLeftLogical32, want_bounded(generator, most / 4), word(2));
    case 3: return APPLY(generator, IMul32, want_bounded(generator, most / 3), word(3));
    default: return want_bounded(generator, most);
    }
}

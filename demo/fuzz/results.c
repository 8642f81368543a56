/* Makes every value show in the output, so that none of the program is dead. Stores are what a
 * driver compiles slowest, so values share a checksum; but one that may have open bits gets a word
 * of its own, where it can hide no other. */
#include "fuzz/generator.h"

static void store(Generator *generator, Term value) {
    if (generator->output_bytes == output_capacity(generator)) {
        return;
    }
    if (is_drawn(generator)) {
        write_drawn_result(generator, generator->output_bytes, value);
    } else {
        const Term offset =
            APPLY(generator, IAdd32, generator->output, word(generator->output_bytes));
        APPLY(generator, WriteStorage32, word(SLOT_OUTPUT), offset, value);
    }
    generator->output_bytes += 4;
}

static void show_word(Generator *generator, Term value, Term *checksum) {
    if (value.doubt != DOUBT_NONE) {
        store(generator, value);
        return;
    }
    if (!checksum->id) {
        *checksum = APPLY(generator, GetRegister, word(CHECKSUM_REGISTER));
    }
    /* A value may come twice, and must not cancel itself. */
    if (chance(generator, 25)) {
        *checksum = APPLY(generator, IMul32, *checksum, word(random_bits(&generator->random) | 1));
    }
    *checksum = APPLY(generator, IAdd32, *checksum, value);
}

/* Converts or splits a value on its way to 32-bit words. The results are unused, so they are
 * shown in their turn. */
static void show(Generator *generator, Term value, Term *checksum) {
    switch (value.type) {
    case REFRACT_TYPE_U1:
        APPLY(generator, SelectU32, value, word(1 + below(generator, 998)), word(0));
        break;
    case REFRACT_TYPE_U8: APPLY(generator, ConvertU32U8, value); break;
    case REFRACT_TYPE_U16: APPLY(generator, ConvertU32U16, value); break;
    case REFRACT_TYPE_U32: show_word(generator, value, checksum); break;
    case REFRACT_TYPE_U64: APPLY(generator, UnpackUint2x32, value); break;
    case REFRACT_TYPE_F16: APPLY(generator, BitCastU16F16, value); break;
    case REFRACT_TYPE_F32: APPLY(generator, BitCastU32F32, value); break;
    case REFRACT_TYPE_F64: APPLY(generator, UnpackDouble2x32, value); break;
    default:
        for (uint32_t i = 0; i < shape_of(value.type).count; i++) {
            extract(generator, value, i);
        }
    }
}

void close_scope(Generator *generator, uint32_t kept) {
    Term checksum = {0};
    for (uint32_t i = kept; i < generator->available.count; i++) {
        const Available value = generator->available.items[i];
        if (!value.is_used) {
            show(generator, value.term, &checksum);
            use(generator, checksum);
        }
    }
    if (checksum.id) {
        APPLY(generator, SetRegister, word(CHECKSUM_REGISTER), checksum);
    }
    generator->available.count = kept;
}

uint32_t count_unshown(const Generator *generator) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < generator->available.count; i++) {
        const Available *value = &generator->available.items[i];
        count += value->is_used ? 0 : 2U * shape_of(value->term.type).count;
    }
    return count;
}

void write_checksum(Generator *generator) {
    const Term checksum = APPLY(generator, GetRegister, word(CHECKSUM_REGISTER));
    if (is_drawn(generator)) {
        write_drawn_result(generator, 0, checksum);
    } else {
        APPLY(generator, WriteStorage32, word(SLOT_OUTPUT), generator->output, checksum);
    }
}

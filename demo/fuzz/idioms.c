/* Shapes that an optimiser looks for, and near misses of them. */
#include "fuzz/generator.h"

#include <string.h>

/* The same instruction again, with whatever has happened to memory and the lanes in between. */
static void write_repeat(Generator *generator) {
    const uint32_t count = generator->available.count;
    const Available earlier =
        generator->available.items[count - 1 - below(generator, count < 16 ? count : 16)];
    const char *line = generator->lines.items[earlier.line];
    if (earlier.is_repeatable) {
        const Term again =
            define(generator, earlier.term.type, earlier.term.doubt, earlier.term.is_tame);
        write_line(generator, "%s%s", again.text, line + strlen(earlier.term.text));
        generator->instruction_count++;
    }
}

/* Floats that travel as words, as they do in a guest's registers. */
static void write_float_select(Generator *generator) {
    const Term condition = want_condition(generator);
    const Term computed =
        APPLY(generator, BitCastU32F32, want(generator, REFRACT_TYPE_F32, DOUBT_AS_BITS));
    const Term constant =
        APPLY(generator, GetCbufU32, word(0), word(4 * (uint64_t)below(generator, CBUF_DOUBLES)));
    const Term chosen = APPLY(generator, SelectU32, condition, computed, constant);
    Term operands[2] = {APPLY(generator, BitCastF32U32, chosen)};
    operands[1] = want_tame(generator);
    const uint32_t opcode =
        ONE_OF(generator, REFRACT_OP_FPMax32, REFRACT_OP_FPNeg32, REFRACT_OP_FPMul32);
    apply(generator, opcode, operands, choose_modifiers(generator, opcode, operands));
    if (chance(generator, 30)) {
        APPLY(generator, BitwiseNot32, chosen);
    }
}

/* As guests raise to a power: the choice matters only if the factor is not finite. */
static void write_power(Generator *generator) {
    static const uint32_t factors[] = {0x40000000, 0xbf000000, 0x7f800000, 0x7fc00000};
    const Term zero = immediate(REFRACT_TYPE_F32, 0);
    const Term logarithm = APPLY(generator, FPFloor32, want_tame(generator));
    const Term is_zero = APPLY(generator, FPOrdEqual32, logarithm, zero);
    const Term factor = immediate(REFRACT_TYPE_F32, RANDOM_ITEM(&generator->random, factors));
    const Term product =
        apply(generator, REFRACT_OP_FPMul32, (Term[]){logarithm, factor}, " !precise");
    APPLY(generator, FPExp2, APPLY(generator, SelectF32, is_zero, zero, product));
}

static void want_neighbours(Generator *generator, Term components[], uint32_t count,
                            bool is_float) {
    const bool is_tame = is_float && !generator->exact && chance(generator, 80);
    const uint32_t start = chance(generator, 70) ? 4 * below(generator, 3) : below(generator, 12);
    const uint32_t floats = is_tame ? CBUF_TAME : CBUF_FLOATS;
    const uint32_t first = (is_float ? floats : CBUF_INTEGERS) + start;
    const uint32_t swizzle = chance(generator, 20) ? below(generator, 4) : 0;
    for (uint32_t i = 0; i < count; i++) {
        apply(generator, is_float ? REFRACT_OP_GetCbufF32 : REFRACT_OP_GetCbufU32,
              (Term[]){word(0), word(4 * (uint64_t)(first + (i ^ swizzle)))}, "");
        last_available(generator)->term.is_tame = is_tame;
        components[i] = use(generator, last_available(generator)->term);
    }
}

static void want_components(Generator *generator, Term components[], uint32_t count,
                            uint32_t type) {
    if (type != REFRACT_TYPE_U1 && chance(generator, 50)) {
        want_neighbours(generator, components, count, type == REFRACT_TYPE_F32);
        return;
    }
    const bool is_broadcast = chance(generator, 70);
    for (uint32_t i = 0; i < count; i++) {
        if (i && is_broadcast) {
            components[i] = components[0];
        } else {
            components[i] =
                type == REFRACT_TYPE_F32 ? want_tame(generator) : want(generator, type, DOUBT_NONE);
        }
    }
}

static uint32_t component_opcode(Generator *generator, bool is_float) {
    if (is_float) {
        return ONE_OF(generator, REFRACT_OP_FPAdd32, REFRACT_OP_FPAdd32, REFRACT_OP_FPMul32,
                      REFRACT_OP_FPMul32, REFRACT_OP_FPFma32, REFRACT_OP_FPFma32,
                      REFRACT_OP_FPMin32, REFRACT_OP_FPMax32, REFRACT_OP_FPNeg32,
                      REFRACT_OP_FPAbs32, REFRACT_OP_FPSaturate32, REFRACT_OP_FPFloor32,
                      REFRACT_OP_SelectF32);
    }
    return ONE_OF(generator, REFRACT_OP_IAdd32, REFRACT_OP_ISub32, REFRACT_OP_IMul32,
                  REFRACT_OP_BitwiseXor32, REFRACT_OP_BitwiseAnd32, REFRACT_OP_SMin32,
                  REFRACT_OP_ShiftRightArithmetic32, REFRACT_OP_SelectU32);
}

static void write_component_step(Generator *generator, Term components[], uint32_t count,
                                 bool is_float) {
    const uint32_t opcode = component_opcode(generator, is_float);
    const Signature *signature = signature_of(opcode);
    const uint32_t operand_count = signature_operand_count(signature);
    const uint32_t chained =
        chance(generator, 50) || signature->operands[0] == REFRACT_TYPE_U1 ? operand_count - 1 : 0;
    Term columns[3][MAX_COMPONENTS] = {0};
    for (uint32_t operand = 0; operand < operand_count; operand++) {
        if (operand == chained) {
            memcpy(columns[operand], components, count * sizeof *components);
        } else {
            want_components(generator, columns[operand], count, signature->operands[operand]);
        }
    }
    const char *modifiers = "";
    for (uint32_t i = 0; i < count; i++) {
        const Term operands[] = {columns[0][i], columns[1][i], columns[2][i]};
        if (i == 0 || chance(generator, 10)) {
            modifiers = choose_modifiers(generator, opcode, operands);
        }
        components[i] = use(generator, apply(generator, opcode, operands, modifiers));
    }
}

void write_components(Generator *generator, Term components[], uint32_t count, bool is_float) {
    if (!components[0].type) {
        want_neighbours(generator, components, count, is_float);
    }
    for (uint32_t steps = generator->exact ? 1 : 1 + below(generator, 2); steps; steps--) {
        write_component_step(generator, components, count, is_float);
    }
}

static void write_dot_product(Generator *generator, const Term components[], uint32_t count) {
    Term others[MAX_COMPONENTS];
    want_neighbours(generator, others, count, true);
    const bool fuses = chance(generator, 70);
    Term operands[3] = {components[0], others[0]};
    const char *modifiers = choose_modifiers(generator, REFRACT_OP_FPMul32, operands);
    Term sum = apply(generator, REFRACT_OP_FPMul32, operands, modifiers);
    for (uint32_t i = 1; i < count; i++) {
        const Term factors[] = {components[i], others[i], sum};
        const Term next =
            apply(generator, fuses ? REFRACT_OP_FPFma32 : REFRACT_OP_FPMul32, factors, modifiers);
        sum = fuses ? next : apply(generator, REFRACT_OP_FPAdd32, (Term[]){sum, next}, modifiers);
    }
}

void join_components(Generator *generator, const Term components[], uint32_t count) {
    if (components[0].type == REFRACT_TYPE_F32 && !generator->exact && chance(generator, 50)) {
        write_dot_product(generator, components, count);
        return;
    }
    if (count == 3 || is_drawn(generator) || generator->output_bytes + 32 > OUTPUT_BYTES ||
        chance(generator, 40)) {
        construct(generator, components, count);
        return;
    }
    /* A composite that is taken apart again may be optimised away; one that is stored is not. */
    Term words[MAX_COMPONENTS];
    for (uint32_t i = 0; i < count; i++) {
        words[i] = components[i].type == REFRACT_TYPE_F32
                       ? APPLY(generator, BitCastU32F32, components[i])
                       : components[i];
    }
    const uint32_t bytes = 4 * count;
    const uint32_t place = (generator->output_bytes + bytes - 1) / bytes * bytes;
    const Term offset = APPLY(generator, IAdd32, generator->output, word(place));
    apply(generator, count == 2 ? REFRACT_OP_WriteStorage64 : REFRACT_OP_WriteStorage128,
          (Term[]){word(SLOT_OUTPUT), offset, construct(generator, words, count)}, "");
    generator->output_bytes = place + bytes;
}

void write_idiom(Generator *generator) {
    const uint32_t choice = below(generator, 14);
    if (choice == 13) {
        write_power(generator);
    } else if (choice >= 10) {
        write_ranges(generator);
    } else if (choice < 4) {
        write_repeat(generator);
    } else if (choice < 6) {
        write_float_select(generator);
    } else if (choice < 7) {
        write_access(generator, REFRACT_OP_GetCbufU32 + below(generator, 2));
    } else {
        Term components[MAX_COMPONENTS] = {0};
        const uint32_t count = 2 + below(generator, 3);
        write_components(generator, components, count,
                         chance(generator, generator->exact ? 15 : 80));
        join_components(generator, components, count);
    }
}

/* Writes one operation with operands that are valid for it. */
#include "fuzz/generator.h"

#include <string.h>

const char *choose_modifiers(Generator *generator, uint32_t opcode, const Term operands[]) {
    static const char *const loose[] = {"", "", "", " !ftz", " !precise", " !fmz"};
    static const char *const precise[] = {" !precise", " !precise", " !precise !ftz",
                                          " !precise !fmz"};
    static const char *const exact[] = {"",
                                        "",
                                        " !precise",
                                        " !ftz",
                                        " !ftz",
                                        " !fmz",
                                        " !round_down",
                                        " !round_up",
                                        " !round_zero",
                                        " !ftz !round_down",
                                        " !ftz !round_zero",
                                        " !fmz !round_up",
                                        " !fmz !round_down"};
    const Signature *signature = signature_of(opcode);
    if (strncmp(signature->name, "FP", 2) != 0 && strncmp(signature->name, "Convert", 7) != 0 &&
        opcode != REFRACT_OP_FSwizzleAdd) {
        return "";
    }
    bool is_tame = true;
    for (uint32_t i = 0; i < signature_operand_count(signature); i++) {
        is_tame &= operands[i].is_tame || !shape_of(operands[i].type).is_float;
    }
    if (generator->exact) {
        return RANDOM_ITEM(&generator->random, exact);
    }
    const bool may_be_reordered = strstr(signature->name, "Add") ||
                                  strstr(signature->name, "Mul") || strstr(signature->name, "Fma");
    return may_be_reordered && !is_tame ? RANDOM_ITEM(&generator->random, precise)
                                        : RANDOM_ITEM(&generator->random, loose);
}

/* A shift's count or a field's offset or width, on both sides of the guards that they need. */
static Term want_count(Generator *generator, uint32_t width) {
    if (generator->wants_immediates || chance(generator, 35)) {
        return word(below(generator, width + 4));
    }
    return chance(generator, 60) ? want_near(generator, width >> below(generator, 2))
                                 : want_word(generator);
}

static Term want_lane(Generator *generator, uint32_t operand) {
    if (chance(generator, 30)) {
        return want_masked(generator, operand == 3 ? 30 : ONE_OF(generator, 3, 7, 31));
    }
    switch (operand) {
    case 1: return word(below(generator, 9));
    case 2: return word(ONE_OF(generator, 0, 0, 3, 7, 31, 31));
    default: return word(ONE_OF(generator, 0, 0, 16, 24, 28, 30));
    }
}

static Term want_operand(Generator *generator, uint32_t opcode, uint32_t index) {
    const Signature *signature = signature_of(opcode);
    const uint32_t type = signature->operands[index];
    const Shape first = shape_of(signature->operands[0]);
    const bool is_last = index + 1 == signature_operand_count(signature);
    if (strstr(signature->name, "Composite") && first.count > 1 && is_last) {
        return word(below(generator, first.count));
    }
    if (signature->family == FAMILY_VARIABLE &&
        !(is_last && signature->result == REFRACT_TYPE_VOID)) {
        return word(below(generator, 2));
    }
    if ((strstr(signature->name, "Shift") && index == 1) ||
        (strstr(signature->name, "BitField") && index + 2 >= signature_operand_count(signature))) {
        return want_count(generator, first.width);
    }
    if (strstr(signature->name, "Shuffle") && index > 0) {
        return want_lane(generator, index);
    }
    if (opcode == REFRACT_OP_IsTextureScaled || opcode == REFRACT_OP_IsImageScaled) {
        return chance(generator, 50) ? word(0) : want_masked(generator, 1);
    }
    if (type == REFRACT_TYPE_U32 && signature->family == FAMILY_INTEGER &&
        !generator->wants_immediates && chance(generator, 10)) {
        return want_near(generator, ONE_OF(generator, 8, 32, 256, 0x10000, 0x80000000));
    }
    /* A vertex program is held to the compiled one's bits, even where the IR leaves them open. */
    if (generator->is_vertex && signature->family == FAMILY_FLOAT) {
        const bool is_inexact = is_approximate(opcode) || strstr(signature->name, "Fma");
        return is_inexact && index == 0 ? want_run_time(generator, type)
                                        : want(generator, type, DOUBT_ANY);
    }
    const bool sees_bits = signature->family != FAMILY_MOVE && !shape_of(type).is_float;
    return want(generator, type, sees_bits ? DOUBT_NONE : DOUBT_AS_BITS);
}

static Term write_plain(Generator *generator, uint32_t opcode) {
    Term operands[REFRACT_MAX_OPERANDS] = {0};
    generator->wants_immediates = chance(generator, 12);
    for (uint32_t i = 0; i < signature_operand_count(signature_of(opcode)); i++) {
        operands[i] = want_operand(generator, opcode, i);
    }
    generator->wants_immediates = false;
    return apply(generator, opcode, operands, choose_modifiers(generator, opcode, operands));
}

static void write_flag(Generator *generator, uint32_t opcode) {
    Term named = {0};
    if (opcode == REFRACT_OP_GetSparseFromOp) {
        write_texture_operation(
            generator, ONE_OF(generator, REFRACT_OP_ImageFetch, REFRACT_OP_ImageSampleExplicitLod));
        named = last_available(generator)->term;
    } else if (opcode == REFRACT_OP_GetInBoundsFromOp) {
        named = write_plain(generator, REFRACT_OP_ShuffleIndex + below(generator, 4));
    } else if (opcode == REFRACT_OP_GetCarryFromOp || opcode == REFRACT_OP_GetOverflowFromOp) {
        named = write_plain(generator, REFRACT_OP_IAdd32);
    } else {
        named = write_plain(generator, ONE_OF(generator, REFRACT_OP_IAdd32, REFRACT_OP_BitwiseAnd32,
                                              REFRACT_OP_BitFieldSExtract, REFRACT_OP_UMin32));
    }
    apply(generator, opcode, &named, "");
}

/* Each Get is followed in the table by its Set, but for the four flags. */
static void write_variable(Generator *generator, uint32_t opcode) {
    const uint32_t distance = opcode >= REFRACT_OP_GetZFlag ? 4 : 1;
    const bool is_set = signature_of(opcode)->result == REFRACT_TYPE_VOID;
    if (is_set || chance(generator, 70)) {
        write_plain(generator, is_set ? opcode : opcode + distance);
    }
    if (!is_set || chance(generator, 50)) {
        write_plain(generator, is_set ? opcode - distance : opcode);
    }
}

void write_operation(Generator *generator, uint32_t opcode) {
    switch (signature_of(opcode)->family) {
    case FAMILY_CONTROL: break; /* phis come with the control flow */
    case FAMILY_FLAG: write_flag(generator, opcode); break;
    case FAMILY_VARIABLE: write_variable(generator, opcode); break;
    case FAMILY_CBUF:
    case FAMILY_MEMORY:
    case FAMILY_ATOMIC: write_access(generator, opcode); break;
    case FAMILY_TEXTURE:
    case FAMILY_IMAGE: write_texture_operation(generator, opcode); break;
    default:
        if (opcode == REFRACT_OP_Barrier) {
            write_barrier(generator);
        } else {
            write_plain(generator, opcode);
        }
    }
}

/* Whether it costs a driver about one instruction, and deals only in words, floats and truths. */
static bool is_cheap(const Generator *generator, uint32_t opcode) {
    const Signature *signature = signature_of(opcode);
    const Shape result = shape_of(signature->result);
    const Shape first = shape_of(signature->operands[0]);
    if (result.width % 32 > 1 || result.width == 64 || first.width % 32 > 1 || first.width == 64) {
        return false;
    }
    switch (signature->family) {
    case FAMILY_INTEGER: return !strstr(signature->name, "Div");
    case FAMILY_VARIABLE: return opcode <= REFRACT_OP_SetPred;
    case FAMILY_MOVE:
        return result.count == 1 && first.count == 1 && !strstr(signature->name, "Undef");
    case FAMILY_FLOAT:
        return !generator->exact && (generator->is_vertex || !is_approximate(opcode));
    default: return false;
    }
}

void write_cheap_operation(Generator *generator) {
    uint32_t opcode = REFRACT_OP_Phi;
    while (!is_cheap(generator, opcode)) {
        opcode = 1 + below(generator, OPERATION_END - 1);
    }
    write_operation(generator, opcode);
}

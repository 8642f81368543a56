/* Operations on memory, textures and images, at places that no other invocation writes. */
#include "fuzz/generator.h"
#include "reference/access.h"
#include "reference/ieee.h"

#include <string.h>

uint32_t facilities_of(uint32_t opcode) {
    static const uint32_t of_space[] = {[SPACE_GLOBAL] = FACILITY_SCRATCH | FACILITY_GLOBAL,
                                        [SPACE_STORAGE] = FACILITY_SCRATCH,
                                        [SPACE_SHARED] = FACILITY_SHARED,
                                        [SPACE_LOCAL] = 0};
    switch (opcode) {
    case REFRACT_OP_Barrier: return FACILITY_SHARED;
    case REFRACT_OP_GetSparseFromOp:
    case REFRACT_OP_IsTextureScaled: return FACILITY_TEXTURES;
    case REFRACT_OP_IsImageScaled: return FACILITY_IMAGE;
    default: break;
    }
    switch (signature_of(opcode)->family) {
    case FAMILY_MEMORY:
    case FAMILY_ATOMIC: return of_space[access_of(opcode).space];
    case FAMILY_TEXTURE: return FACILITY_TEXTURES;
    case FAMILY_IMAGE: return FACILITY_IMAGE;
    default: return 0;
    }
}

/* Anywhere in memory that nothing else writes, or just past it. */
static Term want_offset(Generator *generator, uint32_t size) {
    switch (below(generator, 8)) {
    case 0: return want_word(generator);
    case 1:
    case 2: return word(below(generator, size + size / 4));
    default: return want_near(generator, size);
    }
}

/* In the invocation's own slice, aligned or not; or past the end for all. */
static Term want_own_offset(Generator *generator, Term slice, uint32_t size) {
    const Term inside = chance(generator, 50) ? want_masked(generator, SLICE_BYTES - 1)
                                              : word(below(generator, SLICE_BYTES));
    const Term offset = APPLY(generator, IAdd32, slice, inside);
    if (chance(generator, 75)) {
        return offset;
    }
    const Term condition = want_condition(generator);
    return APPLY(generator, SelectU32, condition, offset,
                 word(ONE_OF(generator, size, size + 16, 0x80000000, 0xfffffff0)));
}

/* Those that leave the same in memory in whatever order the invocations come. */
static bool commutes(const Signature *signature) {
    static const char *const actions[] = {"IAdd", "SM", "UM", "And", "Or", "Xor"};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(actions); i++) {
        found |= strstr(signature->name, actions[i]) != NULL;
    }
    return found && signature->family == FAMILY_ATOMIC;
}

static Term global_address(Generator *generator, Term offset, uint32_t type) {
    const Term address =
        APPLY(generator, IAdd64, generator->guest, APPLY(generator, ConvertU64U32, offset));
    const bool as_pair =
        type == REFRACT_TYPE_ADDRESS ? chance(generator, 50) : type == REFRACT_TYPE_U32X2;
    return as_pair ? APPLY(generator, UnpackUint2x32, address) : address;
}

static Term want_cbuf_slot(Generator *generator) {
    return chance(generator, 25) ? want_masked(generator, ONE_OF(generator, 3, 3, 31))
                                 : word(ONE_OF(generator, 0, 0, SECOND_CBUF));
}

/* Gives how many operands it filled. */
static uint32_t want_place(Generator *generator, uint32_t opcode, bool contends, Term operands[]) {
    const Signature *signature = signature_of(opcode);
    const MemorySpace space = access_of(opcode).space;
    const uint32_t slices = invocation_count(generator) * SLICE_BYTES;
    const bool only_reads =
        signature->family == FAMILY_MEMORY && signature->result != REFRACT_TYPE_VOID;
    if (space == SPACE_CBUF) {
        operands[0] = want_cbuf_slot(generator);
        const bool is_second = strcmp(operands[0].text, word(SECOND_CBUF).text) == 0;
        operands[1] = want_offset(generator, 4 * (is_second ? SECOND_CBUF_WORDS : CBUF_WORDS));
        return 2;
    }
    if (space == SPACE_LOCAL || space == SPACE_SHARED) {
        operands[0] =
            space == SPACE_LOCAL
                ? want_offset(generator, LOCAL_BYTES / 4)
                : want_own_offset(generator, generator->shared_slice,
                                  generator->shared_start + group_size(generator) * SLICE_BYTES);
        return 1;
    }
    if (space == SPACE_STORAGE && only_reads && chance(generator, 40)) {
        operands[0] = word(SLOT_INPUT);
        operands[1] = want_offset(generator, invocation_count(generator) * 4 * INPUT_WORDS);
        return 2;
    }
    const Term offset = contends
                            ? word(slices + generator->common_bytes)
                            : want_own_offset(generator, generator->slice, slices + COMMON_BYTES);
    generator->common_bytes += contends ? 8 : 0;
    operands[0] = space == SPACE_GLOBAL ? global_address(generator, offset, signature->operands[0])
                                        : word(SLOT_SCRATCH);
    operands[1] = offset;
    return space == SPACE_GLOBAL ? 1 : 2;
}

/* Memory mostly holds zeros, so that is what a compare-exchange must often expect. */
static Term want_data(Generator *generator, uint32_t opcode, uint32_t index) {
    const Signature *signature = signature_of(opcode);
    const bool is_expected = index + 1 < signature_operand_count(signature);
    return is_expected && chance(generator, 50)
               ? immediate(signature->operands[index], 0)
               : want(generator, signature->operands[index], DOUBT_NONE);
}

static void write_one_access(Generator *generator, uint32_t opcode) {
    const Signature *signature = signature_of(opcode);
    const bool contends = commutes(signature) && access_of(opcode).space != SPACE_SHARED &&
                          generator->common_bytes < COMMON_BYTES && chance(generator, 30);
    Term operands[REFRACT_MAX_OPERANDS];
    for (uint32_t i = want_place(generator, opcode, contends, operands);
         i < signature_operand_count(signature); i++) {
        operands[i] = want_data(generator, opcode, i);
    }
    apply(generator, opcode, operands, "");
    if (contends) {
        generator->available.count--; /* its result depends on who came first */
    }
}

void write_access(Generator *generator, uint32_t opcode) {
    if (opcode == REFRACT_OP_StorageLength) {
        APPLY(generator, StorageLength,
              chance(generator, 50) ? word(SLOT_SCRATCH) : want_masked(generator, 3));
        return;
    }
    if (opcode == REFRACT_OP_LoadLocal || opcode == REFRACT_OP_WriteLocal) {
        write_one_access(generator, REFRACT_OP_WriteLocal);
        opcode = REFRACT_OP_LoadLocal;
    }
    write_one_access(generator, opcode);
}

/* Reads another invocation's shared memory: any between two barriers, or one of its own warp
 * without. Which arm of an `if` runs first is open. */
void write_barrier(Generator *generator) {
    if (generator->two_armed) {
        return;
    }
    const bool has_barriers = !generator->depth && chance(generator, 60);
    const uint64_t distance = 1 + below(generator, has_barriers && chance(generator, 30) ? 63 : 15);
    const Term other = APPLY(generator, BitwiseXor32, generator->shared_slice,
                             word(SLICE_BYTES * distance + 4 * (uint64_t)below(generator, 4)));
    APPLY(generator, WriteSharedU32, generator->shared_slice, want_word(generator));
    if (has_barriers) {
        apply(generator, REFRACT_OP_Barrier, NULL, "");
    }
    APPLY(generator, LoadSharedU32, other);
    last_available(generator)->is_repeatable = false;
    if (has_barriers) {
        apply(generator, REFRACT_OP_Barrier, NULL, "");
    }
}

/* Neither on a texel's edge nor at its centre, where drivers may differ. */
static Term want_coordinate(Generator *generator) {
    const Term quarter = immediate(REFRACT_TYPE_F32, ieee_from_double(0.25, 32));
    const Term aside = immediate(REFRACT_TYPE_F32, ieee_from_double(1.0 / 32, 32));
    return APPLY(generator, FPFma32, want_tame(generator), quarter, aside);
}

/* Halfway between two levels, an offset that is emulated may be scaled for the other one. */
static Term want_level(Generator *generator) {
    const Term level = want_tame(generator);
    const Term aside = immediate(REFRACT_TYPE_F32, ieee_from_double(0.125, 32));
    return generator->is_vertex ? APPLY(generator, FPAdd32, level, aside) : level;
}

static Term want_texel_offset(Generator *generator) {
    return chance(generator, 70)
               ? word((uint64_t)below(generator, 7) - 3)
               : APPLY(generator, BitFieldSExtract, want_word(generator), word(0), word(3));
}

static Term want_index(Generator *generator) {
    return want_masked(generator, ONE_OF(generator, 1, 3, 3, 7));
}

static Term want_vector(Generator *generator, Term (*component)(Generator *), uint32_t count) {
    Term components[MAX_COMPONENTS];
    for (uint32_t i = 0; i < count; i++) {
        components[i] = component(generator);
    }
    return construct(generator, components, count);
}

static Term want_texture_operand(Generator *generator, uint32_t opcode, uint32_t index,
                                 uint32_t offsets) {
    const Signature *signature = signature_of(opcode);
    const bool is_last = index + 1 == signature_operand_count(signature);
    const bool gathers = strstr(signature->name, "Gather");
    switch (signature->operands[index]) {
    case REFRACT_TYPE_TEXTURE:
        return word(opcode == REFRACT_OP_ImageQuerySamples
                        ? MULTISAMPLE_SLOT
                        : strstr(signature->name, "Dref") != NULL);
    case REFRACT_TYPE_COORD: return want_vector(generator, want_coordinate, 2);
    case REFRACT_TYPE_TEXEL: return want_vector(generator, want_index, 2);
    case REFRACT_TYPE_GRADIENT: return want_vector(generator, want_coordinate, 4);
    case REFRACT_TYPE_F32X3: return want_vector(generator, want_coordinate, 3);
    case REFRACT_TYPE_LOD:
        return strstr(signature->name, "Explicit") ? want_level(generator) : absent();
    case REFRACT_TYPE_F32:
        return opcode == REFRACT_OP_ImageGradient ? absent() : want_tame(generator);
    case REFRACT_TYPE_U1: return immediate(REFRACT_TYPE_U1, chance(generator, 50));
    case REFRACT_TYPE_U32: return is_last ? absent() : want_masked(generator, 3);
    default:
        if (gathers && offsets == 2) {
            return want_vector(generator, want_texel_offset, 4);
        }
        return offsets && !(gathers && index == 3) ? want_vector(generator, want_texel_offset, 2)
                                                   : absent();
    }
}

static void write_image_operation(Generator *generator, uint32_t opcode) {
    Term operands[REFRACT_MAX_OPERANDS] = {word(0)};
    operands[1] = construct(generator, (Term[]){generator->index, want_index(generator)}, 2);
    for (uint32_t i = 2; i < signature_operand_count(signature_of(opcode)); i++) {
        operands[i] = want_data(generator, opcode, i);
    }
    apply(generator, opcode, operands, "");
}

void write_texture_operation(Generator *generator, uint32_t opcode) {
    static const char *const components[] = {"", " !component=1", " !component=2", " !component=3"};
    const Signature *signature = signature_of(opcode);
    if (signature->family == FAMILY_IMAGE) {
        write_image_operation(generator, opcode);
        return;
    }
    const uint32_t offsets = below(generator, 3);
    Term operands[REFRACT_MAX_OPERANDS];
    for (uint32_t i = 0; i < signature_operand_count(signature); i++) {
        operands[i] = want_texture_operand(generator, opcode, i, offsets);
    }
    apply(generator, opcode, operands,
          opcode == REFRACT_OP_ImageGather ? RANDOM_ITEM(&generator->random, components) : "");
}

#include "ir/opcode.h"

#include <string.h>

/* Lets the table's rows name types by their last word. */
#define SHORT(name) name = REFRACT_TYPE_##name
#undef VOID
#undef OPTIONAL
// clang-format off
enum {
    SHORT(VOID), SHORT(U1), SHORT(U8), SHORT(U16), SHORT(U64),
    SHORT(U32), SHORT(U32X2), SHORT(U32X3), SHORT(U32X4),
    SHORT(F16), SHORT(F16X2), SHORT(F16X3), SHORT(F16X4),
    SHORT(F32), SHORT(F32X2), SHORT(F32X3), SHORT(F32X4),
    SHORT(F64), SHORT(F64X2), SHORT(F64X3), SHORT(F64X4),
    SHORT(ANY), SHORT(ATTRIBUTE), SHORT(PATCH), SHORT(ADDRESS), SHORT(OP), SHORT(TEXTURE),
    SHORT(IMAGE), SHORT(COORD), SHORT(TEXEL), SHORT(LOD), SHORT(OFFSET), SHORT(GRADIENT),
};
// clang-format on
#define OPTIONAL(type) ((type) | OPERAND_OPTIONAL)

const Opcode opcodes[OPCODE_END] = {
#define REFRACT_OPCODE(number, name, family, result, ...) \
    [number] = {#name, FAMILY_##family, result, {__VA_ARGS__}},
#include <refract/opcodes.inc>
#undef REFRACT_OPCODE
};

uint32_t opcode_operand_count(uint32_t opcode) {
    uint32_t count = 0;
    while (opcodes[opcode].operands[count] != VOID) {
        count++;
    }
    return count;
}

static bool name_has(uint32_t opcode, const char *part) {
    return strstr(opcodes[opcode].name, part) != NULL;
}

uint32_t opcode_stages(uint32_t opcode) {
    enum {
        CONTROL = 1 << REFRACT_STAGE_TESS_CONTROL,
        EVALUATION = 1 << REFRACT_STAGE_TESS_EVAL,
        GEOMETRY = 1 << REFRACT_STAGE_GEOMETRY,
        FRAGMENT = 1 << REFRACT_STAGE_FRAGMENT,
        COMPUTE = 1 << REFRACT_STAGE_COMPUTE,
        EVERY = (1 << REFRACT_STAGE_COUNT) - 1,
    };
    switch (opcode) {
    case REFRACT_OP_EmitVertex:
    case REFRACT_OP_EndPrimitive: return GEOMETRY;
    case REFRACT_OP_Barrier: return CONTROL | COMPUTE;
    case REFRACT_OP_GetOutputAttribute:
    case REFRACT_OP_SetPatch: return CONTROL;
    case REFRACT_OP_GetPatch: return CONTROL | EVALUATION;
    case REFRACT_OP_SetAttribute:
    case REFRACT_OP_SetAttributeIndexed: return EVERY & ~(FRAGMENT | COMPUTE);
    case REFRACT_OP_WorkgroupId:
    case REFRACT_OP_WorkgroupCount:
    case REFRACT_OP_LocalInvocationId: return COMPUTE;
    case REFRACT_OP_DemoteToHelperInvocation:
    case REFRACT_OP_SetFragColor:
    case REFRACT_OP_SetSampleMask:
    case REFRACT_OP_SetFragDepth:
    case REFRACT_OP_SampleId:
    case REFRACT_OP_SamplePosition:
    case REFRACT_OP_GetSampleMask:
    case REFRACT_OP_GetFragColor:
    case REFRACT_OP_BeginInterlock:
    case REFRACT_OP_EndInterlock:
    case REFRACT_OP_InterpolateAtCentroid:
    case REFRACT_OP_InterpolateAtSample:
    case REFRACT_OP_InterpolateAtOffset:
    case REFRACT_OP_ImageQueryLod:
    case REFRACT_OP_DPdxFine:
    case REFRACT_OP_DPdyFine:
    case REFRACT_OP_DPdxCoarse:
    case REFRACT_OP_DPdyCoarse: return FRAGMENT;
    default: break;
    }
    switch (opcodes[opcode].family) {
    case FAMILY_ATTRIBUTE: return EVERY & ~COMPUTE;
    case FAMILY_MEMORY:
    case FAMILY_ATOMIC: return name_has(opcode, "Shared") ? COMPUTE : EVERY;
    default: return EVERY;
    }
}

static uint32_t own_modifiers(uint32_t opcode) {
    enum {
        ARITHMETIC = REFRACT_MODIFIER_PRECISE | REFRACT_MODIFIER_FTZ | REFRACT_MODIFIER_FMZ |
                     REFRACT_MODIFIER_ROUND_DOWN | REFRACT_MODIFIER_ROUND_UP |
                     REFRACT_MODIFIER_ROUND_ZERO,
        /* A front end passes a texture instruction's flags on whether or not they matter to it. */
        SAMPLING = REFRACT_MODIFIER_BIAS | REFRACT_MODIFIER_LOD_CLAMP | REFRACT_MODIFIER_RELAXED |
                   REFRACT_MODIFIER_COMPONENT_MASK,
    };
    switch (opcodes[opcode].family) {
    case FAMILY_FLOAT:
    case FAMILY_CONVERT: return ARITHMETIC;
    case FAMILY_TEXTURE: return SAMPLING | REFRACT_MODIFIER_UNIFORM;
    case FAMILY_IMAGE: return REFRACT_MODIFIER_RELAXED | REFRACT_MODIFIER_UNIFORM;
    default: return opcode == REFRACT_OP_FSwizzleAdd ? ARITHMETIC : 0;
    }
}

uint32_t opcode_modifiers(uint32_t opcode) {
    const bool is_flow = opcodes[opcode].family == FAMILY_CONTROL && opcode != REFRACT_OP_Phi;
    return is_flow ? 0 : own_modifiers(opcode) | REFRACT_MODIFIER_LOOSE;
}

const char *opcode_name(uint32_t opcode) {
    static const char *const keywords[] = {"if",     "else",  "endif",  "loop",
                                           "repeat", "break", "return", "unreachable"};
    const bool is_keyword = opcode >= REFRACT_OP_If && opcode <= REFRACT_OP_Unreachable;
    return is_keyword ? keywords[opcode - REFRACT_OP_If] : opcodes[opcode].name;
}

refract_opcode_info opcode_info(uint32_t opcode) {
    refract_opcode_info info = {
        .size = sizeof info,
        .result = opcodes[opcode].result,
        .name = opcode_name(opcode),
        .operand_count = opcode_operand_count(opcode),
        .stages = opcode_stages(opcode),
    };
    for (uint32_t operand = 0; operand < info.operand_count; operand++) {
        info.operands[operand] = opcode_operand_type(opcode, operand);
        info.optional |= (opcodes[opcode].operands[operand] & OPERAND_OPTIONAL ? 1U : 0U)
                         << operand;
    }
    return info;
}

bool type_is_value(uint32_t type) {
    return type >= U1 && type <= F64X4;
}

uint32_t type_components(uint32_t type) {
    return type < U32 ? 1 : (type - U32) % 4 + 1;
}

uint32_t type_scalar(uint32_t type) {
    return type + 1 - type_components(type);
}

uint32_t type_bits(uint32_t type) {
    switch (type_scalar(type)) {
    case U1: return 1;
    case U8: return 8;
    case U16:
    case F16: return 16;
    case U64:
    case F64: return 64;
    default: return 32;
    }
}

bool type_is_float(uint32_t type) {
    return type >= F16 && type <= F64X4;
}

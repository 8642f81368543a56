/* Texture and image instructions against the declaration of their slot. */
#include "ir/format.h"
#include "ir/names.h"
#include "ir/target.h"
#include "ir/validate.h"

typedef struct Check {
    Job *job;
    const Body *body;
    const Instruction *instruction;
    const Declaration *declaration;
} Check;

static void require_usable(const Check *check, bool condition, const char *what) {
    REQUIRE(check->job, condition, "%s needs %s", opcode_name(check->instruction->opcode), what);
}

static void check_texture_use(const Check *check) {
    const uint32_t opcode = check->instruction->opcode;
    const uint32_t target = check->declaration->target;
    const bool shadow = check->declaration->flags & REFRACT_DECLARED_SHADOW;
    const bool multisample = check->declaration->flags & REFRACT_DECLARED_MULTISAMPLE;
    if (opcode == REFRACT_OP_ImageQueryDimensions) {
        return;
    }
    if (opcode == REFRACT_OP_ImageQuerySamples) {
        require_usable(check, multisample, "a multisample texture");
        return;
    }
    if (opcode == REFRACT_OP_ImageQueryLod) {
        require_usable(check, target_has_levels(target, multisample), "a texture with levels");
        return;
    }
    const bool compares =
        check->instruction->type == REFRACT_TYPE_F32 || opcode == REFRACT_OP_ImageGatherDref;
    require_usable(check, shadow == compares,
                   compares ? "a shadow texture" : "a texture that is not shadow");
    if (opcode == REFRACT_OP_ImageFetch) {
        require_usable(check, !target_is_cube(target), "a texture that is not a cube");
        return;
    }
    require_usable(check, !multisample && target != REFRACT_TARGET_BUFFER,
                   "a texture that is neither buffer nor multisample");
    if (opcode == REFRACT_OP_ImageGather || opcode == REFRACT_OP_ImageGatherDref) {
        require_usable(check, target_axes(target) > 1 && target != REFRACT_TARGET_3D,
                       "a 2d, rect or cube texture");
    }
}

static void check_image_use(const Check *check) {
    const Declaration *image = check->declaration;
    const uint32_t opcode = check->instruction->opcode;
    if (opcode == REFRACT_OP_ImageRead || opcode == REFRACT_OP_ImageSize) {
        return;
    }
    require_usable(check, image->flags != REFRACT_DECLARED_READ,
                   "an image that is not declared 'read' alone");
    if (opcode != REFRACT_OP_ImageWrite) {
        const bool integer = image->format
                                 ? image->format == FORMAT_R32UI || image->format == FORMAT_R32I
                                 : image->number != REFRACT_NUMBER_DEFAULT;
        require_usable(check, integer, "an image of format r32ui, r32i, uint or sint");
    }
}

static uint32_t offset_type(const Check *check, const Operand *operands) {
    const uint32_t target = check->declaration->target;
    const uint32_t opcode = check->instruction->opcode;
    if ((opcode == REFRACT_OP_ImageGradient || opcode == REFRACT_OP_ImageSampleDrefGradient) &&
        target_axes(target) == 3) {
        return REFRACT_TYPE_F32X2;
    }
    require_usable(check, !target_is_cube(target), "no offset on a cube");
    if ((opcode == REFRACT_OP_ImageGather || opcode == REFRACT_OP_ImageGatherDref) &&
        operands[3].kind != REFRACT_OPERAND_ABSENT) {
        require_usable(check, operands[2].kind != REFRACT_OPERAND_ABSENT,
                       "its first offset if it has a second");
        return REFRACT_TYPE_U32X4;
    }
    return REFRACT_TYPE_U32 + target_axes(target) - 1;
}

/* The one type that the operand can have with this target; VOID if its signature says it all. */
static uint32_t shaped_type(const Check *check, const Operand *operands, uint32_t signature) {
    const uint32_t target = check->declaration->target;
    const uint32_t both = REFRACT_MODIFIER_BIAS | REFRACT_MODIFIER_LOD_CLAMP;
    const uint32_t opcode = check->instruction->opcode;
    const bool implicit = opcode == REFRACT_OP_ImageSampleImplicitLod ||
                          opcode == REFRACT_OP_ImageSampleDrefImplicitLod;
    switch (signature) {
    case REFRACT_TYPE_COORD:
        return REFRACT_TYPE_F32 - 1 +
               (opcode == REFRACT_OP_ImageQueryLod ? target_axes(target)
                                                   : target_coordinate_components(target));
    case REFRACT_TYPE_TEXEL: return REFRACT_TYPE_U32 - 1 + target_texel_components(target);
    case REFRACT_TYPE_LOD:
        return implicit && (check->instruction->modifiers & both) == both ? REFRACT_TYPE_F32X2
                                                                          : REFRACT_TYPE_F32;
    case REFRACT_TYPE_GRADIENT:
        return target_axes(target) == 1 ? REFRACT_TYPE_F32X2 : REFRACT_TYPE_F32X4;
    case REFRACT_TYPE_OFFSET: return offset_type(check, operands);
    default: return REFRACT_TYPE_VOID;
    }
}

void validate_texture_operands(Job *job, const Body *body, const Instruction *instruction) {
    const Operand *operands = body_operands(body, instruction);
    const bool is_image = opcodes[instruction->opcode].family == FAMILY_IMAGE;
    const Check check = {
        job, body, instruction,
        body_declaration(body, is_image ? REFRACT_DECLARE_IMAGE : REFRACT_DECLARE_TEXTURE,
                         operand_slot(operands))};
    if (!check.declaration) {
        return; /* it reads 0 */
    }
    REQUIRE(job,
            operands->kind != REFRACT_OPERAND_ELEMENT || operands->slot == check.declaration->slot,
            "an index counts from its array's first slot, %u, not from %u", check.declaration->slot,
            operands->slot);
    (is_image ? check_image_use : check_texture_use)(&check);
    for (uint32_t number = 1; number < instruction->operand_count; number++) {
        if (operands[number].kind == REFRACT_OPERAND_ABSENT) {
            continue;
        }
        const uint32_t signature = opcode_operand_type(instruction->opcode, number);
        const uint32_t wanted = shaped_type(&check, operands, signature);
        const uint32_t type = operand_names_value(&operands[number])
                                  ? body->instructions[operand_index(&operands[number])].type
                                  : immediate_type(signature);
        REQUIRE(job, !wanted || type == wanted,
                "operand %u of %s is %s, where a %s target takes %s", number + 1,
                opcode_name(instruction->opcode), name_of(REFRACT_NAMES_TYPE, type),
                name_of(REFRACT_NAMES_TARGET, check.declaration->target),
                name_of(REFRACT_NAMES_TYPE, wanted));
    }
}

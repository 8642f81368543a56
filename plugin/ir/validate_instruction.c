#include "ir/names.h"
#include "ir/validate.h"

static const char *type_name(uint32_t type) {
    return name_of(REFRACT_NAMES_TYPE, type);
}

uint32_t immediate_type(uint32_t operand_type) {
    switch (operand_type) {
    case REFRACT_TYPE_COORD:
    case REFRACT_TYPE_LOD: return REFRACT_TYPE_F32;
    case REFRACT_TYPE_TEXEL:
    case REFRACT_TYPE_OFFSET:
    case REFRACT_TYPE_TEXTURE:
    case REFRACT_TYPE_IMAGE: return REFRACT_TYPE_U32;
    case REFRACT_TYPE_ADDRESS: return REFRACT_TYPE_U64;
    case REFRACT_TYPE_ATTRIBUTE:
    case REFRACT_TYPE_PATCH: return operand_type;
    default:
        return type_is_value(operand_type) && type_components(operand_type) == 1
                   ? operand_type
                   : REFRACT_TYPE_VOID;
    }
}

bool immediate_fits(uint32_t type, uint64_t bits) {
    switch (type) {
    case REFRACT_TYPE_VOID: return false;
    case REFRACT_TYPE_ATTRIBUTE:
        return bits < ATTRIBUTE_COUNT && name_of(REFRACT_NAMES_ATTRIBUTE, (uint32_t)bits);
    case REFRACT_TYPE_PATCH:
        return bits < PATCH_COUNT && name_of(REFRACT_NAMES_PATCH, (uint32_t)bits);
    default: return type_bits(type) == 64 || bits >> type_bits(type) == 0;
    }
}

static bool operand_has_form(const Operand *operand, uint32_t signature) {
    const uint32_t type = signature & ~(uint32_t)OPERAND_OPTIONAL;
    const bool is_slot = type == REFRACT_TYPE_TEXTURE || type == REFRACT_TYPE_IMAGE;
    const bool is_name = type == REFRACT_TYPE_ATTRIBUTE || type == REFRACT_TYPE_PATCH;
    if (operand->kind == REFRACT_OPERAND_ELEMENT) {
        return is_slot;
    }
    if (operand->slot) {
        return false;
    }
    switch (operand->kind) {
    case REFRACT_OPERAND_ABSENT: return signature & OPERAND_OPTIONAL && !operand->value;
    case REFRACT_OPERAND_VALUE: return !is_slot && !is_name;
    case REFRACT_OPERAND_IMMEDIATE: return immediate_fits(immediate_type(type), operand->value);
    default: return false;
    }
}

static uint32_t validate_phi_form(Job *job, const refract_instruction *phi) {
    REQUIRE(job, type_is_value(phi->type), "a Phi needs the type of a value");
    REQUIRE(job, phi->operand_count % 2 == 0, "a Phi takes pairs of a value and a label");
    for (uint32_t pair = 0; pair < phi->operand_count; pair += 2) {
        const Operand *label = &phi->operands[pair + 1];
        REQUIRE(job,
                operand_has_form(&phi->operands[pair], phi->type) &&
                    label->kind == REFRACT_OPERAND_LABEL && !label->slot,
                "pair %u of this Phi must be a %s and a label", pair / 2 + 1, type_name(phi->type));
    }
    return phi->type;
}

uint32_t validate_form(Job *job, uint32_t stage, const refract_instruction *instruction) {
    const uint32_t opcode = instruction->opcode;
    REQUIRE(job, opcode_exists(opcode), "there is no opcode %u", opcode);
    const char *name = opcode_name(opcode);
    const uint32_t roundings =
        instruction->modifiers &
        (REFRACT_MODIFIER_ROUND_DOWN | REFRACT_MODIFIER_ROUND_UP | REFRACT_MODIFIER_ROUND_ZERO);
    REQUIRE(job, opcode_stages(opcode) >> stage & 1, "a %s shader cannot use %s",
            name_of(REFRACT_NAMES_STAGE, stage), name);
    REQUIRE(job, !(instruction->modifiers & ~opcode_modifiers(opcode)),
            "%s has a modifier that it does not take", name);
    REQUIRE(job, (roundings & (roundings - 1)) == 0, "%s has more than one rounding mode", name);
    if (opcode == REFRACT_OP_Phi) {
        return validate_phi_form(job, instruction);
    }
    const uint32_t count = opcode_operand_count(opcode);
    REQUIRE(job, instruction->operand_count == count, "%s takes %s, not %u", name,
            opcode_operand_list(opcode).text, instruction->operand_count);
    for (uint32_t number = 0; number < count; number++) {
        REQUIRE(job,
                operand_has_form(&instruction->operands[number], opcodes[opcode].operands[number]),
                "operand %u of %s is not a valid %s", number + 1, name,
                type_name(opcode_operand_type(opcode, number)));
    }
    const uint32_t result = opcodes[opcode].result;
    REQUIRE(job, !instruction->type || instruction->type == result, "%s gives %s", name,
            type_name(result));
    return result;
}

/* Texture operands get a second look, against their target. */
static bool type_suits(uint32_t wanted, uint32_t type) {
    switch (wanted) {
    case REFRACT_TYPE_ADDRESS: return type == REFRACT_TYPE_U64 || type == REFRACT_TYPE_U32X2;
    case REFRACT_TYPE_OP: return type != REFRACT_TYPE_VOID;
    case REFRACT_TYPE_TEXTURE:
    case REFRACT_TYPE_IMAGE: return type == REFRACT_TYPE_U32;
    case REFRACT_TYPE_COORD:
    case REFRACT_TYPE_LOD:
    case REFRACT_TYPE_GRADIENT: return type_scalar(type) == REFRACT_TYPE_F32;
    case REFRACT_TYPE_TEXEL: return type_scalar(type) == REFRACT_TYPE_U32;
    case REFRACT_TYPE_OFFSET:
        return type_scalar(type) == REFRACT_TYPE_U32 || type == REFRACT_TYPE_F32X2;
    default: return type == wanted;
    }
}

static void check_types(Job *job, const Body *body, const Instruction *instruction) {
    const Operand *operands = body_operands(body, instruction);
    const bool is_phi = instruction->opcode == REFRACT_OP_Phi;
    for (uint32_t number = 0; number < instruction->operand_count; number++) {
        if (operand_names_value(&operands[number])) {
            const uint32_t type = body->instructions[operand_index(&operands[number])].type;
            const uint32_t wanted =
                is_phi ? instruction->type : opcode_operand_type(instruction->opcode, number);
            REQUIRE(job, type_suits(wanted, type), "operand %u of %s is %s, where it takes %s",
                    number + 1, opcode_name(instruction->opcode), type_name(type),
                    type_name(wanted));
        } else if (operands[number].kind == REFRACT_OPERAND_LABEL) {
            REQUIRE(job,
                    body->instructions[operand_index(&operands[number])].opcode == REFRACT_OP_Label,
                    "pair %u of this Phi names a value where it takes a label", number / 2 + 1);
        }
    }
}

static void require_immediate(Job *job, const Body *body, const Instruction *instruction,
                              uint32_t number, uint32_t most) {
    const Operand *operand = &body_operands(body, instruction)[number];
    REQUIRE(job, operand->kind == REFRACT_OPERAND_IMMEDIATE && operand->value <= most,
            "operand %u of %s must be an immediate from 0 to %u", number + 1,
            opcode_name(instruction->opcode), most);
}

static void check_flag_source(Job *job, const Instruction *flag, const Instruction *source) {
    const char *wanted = NULL;
    switch (flag->opcode) {
    case REFRACT_OP_GetCarryFromOp:
    case REFRACT_OP_GetOverflowFromOp:
        wanted = source->opcode == REFRACT_OP_IAdd32 ? NULL : "an IAdd32";
        break;
    case REFRACT_OP_GetInBoundsFromOp:
        wanted = source->opcode >= REFRACT_OP_ShuffleIndex &&
                         source->opcode <= REFRACT_OP_ShuffleButterfly
                     ? NULL
                     : "a shuffle";
        break;
    case REFRACT_OP_GetSparseFromOp:
        wanted = opcodes[source->opcode].family == FAMILY_TEXTURE ||
                         source->opcode == REFRACT_OP_ImageRead
                     ? NULL
                     : "a texture read";
        break;
    default:
        wanted = source->type == REFRACT_TYPE_U32 || source->type == REFRACT_TYPE_U64
                     ? NULL
                     : "a U32 or a U64";
    }
    REQUIRE(job, !wanted, "%s takes %s, not %s", opcode_name(flag->opcode), wanted,
            opcode_name(source->opcode));
}

static void check_storage_is_writable(Job *job, const Body *body, const Instruction *instruction) {
    const Operand *slot = body_operands(body, instruction);
    const bool writes = instruction->type == REFRACT_TYPE_VOID ||
                        opcodes[instruction->opcode].family == FAMILY_ATOMIC;
    if (writes && slot->kind == REFRACT_OPERAND_IMMEDIATE &&
        strstr(opcode_name(instruction->opcode), "Storage")) {
        const Declaration *storage =
            body_declaration(body, REFRACT_DECLARE_STORAGE, (uint32_t)slot->value);
        REQUIRE(job, !storage || storage->flags & REFRACT_DECLARED_WRITE,
                "%s writes storage %u, which is not declared with 'write'",
                opcode_name(instruction->opcode), storage->slot);
    }
}

static void check_stream(Job *job, const Body *body, const Instruction *instruction) {
    REQUIRE(job, !body_passes_through(body), "a passthrough shader cannot use %s",
            opcode_name(instruction->opcode));
    require_immediate(job, body, instruction, 0, 3);
    REQUIRE(job,
            body_operands(body, instruction)->value == 0 ||
                body_declaration(body, REFRACT_DECLARE_OUTPUT_TOPOLOGY, 0)->topology ==
                    REFRACT_TOPOLOGY_POINTS,
            "a stream other than 0 needs output_topology points");
}

static void check_opcode(Job *job, const Body *body, const Instruction *instruction) {
    const uint32_t opcode = instruction->opcode;
    const Operand *operands = body_operands(body, instruction);
    switch (opcode) {
    case REFRACT_OP_GetRegister:
    case REFRACT_OP_SetRegister: require_immediate(job, body, instruction, 0, 255); return;
    case REFRACT_OP_GetPred:
    case REFRACT_OP_SetPred: require_immediate(job, body, instruction, 0, 7); return;
    case REFRACT_OP_GetGotoVariable:
    case REFRACT_OP_SetGotoVariable:
        require_immediate(job, body, instruction, 0, UINT32_MAX);
        return;
    case REFRACT_OP_EmitVertex:
    case REFRACT_OP_EndPrimitive: check_stream(job, body, instruction); return;
    case REFRACT_OP_GetFragColor:
    case REFRACT_OP_SetFragColor:
        require_immediate(job, body, instruction, 0, REFRACT_MAX_COLORS - 1);
        require_immediate(job, body, instruction, 1, 3);
        return;
    case REFRACT_OP_GetOutputAttribute:
    case REFRACT_OP_SetAttribute:
        REQUIRE(job, attribute_is_output((uint32_t)operands[0].value), "a shader cannot write %s",
                name_of(REFRACT_NAMES_ATTRIBUTE, (uint32_t)operands[0].value));
        return;
    default: break;
    }
    switch (opcodes[opcode].family) {
    case FAMILY_MOVE:
        /* Of these, only CompositeExtract and CompositeInsert take a vector and more. */
        if (instruction->operand_count > 1 && type_components(opcode_operand_type(opcode, 0)) > 1) {
            require_immediate(job, body, instruction, instruction->operand_count - 1,
                              type_components(opcode_operand_type(opcode, 0)) - 1);
        }
        break;
    case FAMILY_FLAG:
        check_flag_source(job, instruction, &body->instructions[operand_index(operands)]);
        break;
    case FAMILY_MEMORY:
    case FAMILY_ATOMIC: check_storage_is_writable(job, body, instruction); break;
    case FAMILY_TEXTURE:
    case FAMILY_IMAGE: validate_texture_operands(job, body, instruction); break;
    default: break;
    }
}

void validate_operands(Job *job, const Body *body) {
    for (uint32_t index = 0; index < body->instruction_count; index++) {
        job->place = body_place(body, index);
        check_types(job, body, &body->instructions[index]);
        check_opcode(job, body, &body->instructions[index]);
    }
}

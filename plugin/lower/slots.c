#include "lower/slots.h"

typedef struct Slots {
    uint32_t textures[REFRACT_MAX_TEXTURES];
    uint32_t images[REFRACT_MAX_IMAGES];
    Map raw_views; /* by global and format */
} Slots;

static Type texel_type(const Lowering *lowering, const Declaration *declaration) {
    const uint32_t number =
        request_component_type(lowering->context->request, lowering->body->stage, declaration);
    return vector_of(component_type(number, 0), MAX_COMPONENTS);
}

static uint32_t slot_global(Lowering *lowering, const Declaration *declaration, uint32_t slot) {
    if (!lowering->slots) {
        lowering->slots = JOB_ARRAY(lowering->code.job, Slots, 1);
    }
    const bool is_image = declaration->kind == REFRACT_DECLARE_IMAGE;
    uint32_t *global = &(is_image ? lowering->slots->images : lowering->slots->textures)[slot];
    if (!*global) {
        const uint32_t format =
            request_image_format(lowering->context->request, lowering->body->stage, declaration);
        *global =
            code_declare(&lowering->code, (Global){.space = is_image ? SPACE_IMAGE : SPACE_TEXTURE,
                                                   .type = texel_type(lowering, declaration),
                                                   .slot = slot,
                                                   .image_format = format,
                                                   .declaration = declaration});
    }
    return *global;
}

uint32_t slots_raw_view(Lowering *lowering, uint32_t global, uint32_t format) {
    CodeBuilder *code = &lowering->code;
    uint32_t *view =
        map_entry(code->job, &lowering->slots->raw_views, (uint64_t)global << 32 | format);
    if (!*view) {
        Global raw = *code_global(code, global);
        Declaration *plain = JOB_ARRAY(code->job, Declaration, 1);
        *plain = *raw.declaration;
        plain->flags &= ~(uint32_t)REFRACT_DECLARED_SHADOW;
        raw.declaration = plain;
        raw.type = format ? TYPE_UINT4 : raw.type;
        raw.image_format = format;
        raw.own_kind = REFRACT_RESOURCE_RAW_VIEW;
        *view = code_declare(code, raw);
    }
    return *view;
}

/* Derivatives are undefined in a branch that lanes may differ in. */
static bool takes_derivatives(const Lowering *lowering) {
    return lowering->body->stage == REFRACT_STAGE_FRAGMENT &&
           opcode_takes_derivatives(lowering->instruction->opcode);
}

static Value access_and_select(Lowering *lowering, SlotAccess *access, uint32_t global,
                               Value is_chosen, Value otherwise) {
    CodeBuilder *code = &lowering->code;
    const uint32_t flag = REFRACT_OP_GetSparseFromOp;
    const bool wants_flag = lowering_wants_flags(lowering);
    const Value before = wants_flag ? lowering_flag(lowering, lowering->index, flag) : 0;
    const Value result = code_select(code, is_chosen, access(lowering, global), otherwise);
    if (wants_flag) {
        const Value after = lowering_flag(lowering, lowering->index, flag);
        lowering_give_flag(lowering, flag, code_select(code, is_chosen, after, before));
    }
    return result;
}

Value slots_access(Lowering *lowering, Type type, SlotAccess *access) {
    CodeBuilder *code = &lowering->code;
    const bool is_image = opcodes[lowering->instruction->opcode].family == FAMILY_IMAGE;
    const uint32_t first = operand_slot(lowering->operands);
    const Declaration *declaration = body_declaration(
        lowering->body, is_image ? REFRACT_DECLARE_IMAGE : REFRACT_DECLARE_TEXTURE, first);
    if (lowering_wants_flags(lowering)) {
        lowering_give_flag(lowering, REFRACT_OP_GetSparseFromOp, code_bool(code, true));
    }
    if (declaration && lowering->operands->kind != REFRACT_OPERAND_ELEMENT) {
        return access(lowering, slot_global(lowering, declaration, first));
    }
    Value result = type ? code_constant(code, type, 0) : 0;
    if (!declaration) {
        return result;
    }
    const Value index = lowering_operand(lowering, 0);
    for (uint32_t slot = first; slot < declaration->slot + declaration_slots(declaration); slot++) {
        const uint32_t global = slot_global(lowering, declaration, slot);
        const Value is_chosen = code_with(code, OP_EQUAL, index, slot - first);
        if (takes_derivatives(lowering)) {
            result = access_and_select(lowering, access, global, is_chosen, result);
        } else {
            code_if(code, is_chosen);
            result = code_end_if_with(code, access(lowering, global), result);
        }
    }
    return result;
}

/* Component by component, since neighbouring texels share most of these tests. */
Value texel_is_inside(CodeBuilder *code, Value texel, Value size) {
    const Value bounds = code_cast(code, TYPE_UINT, size);
    Value is_inside = code_bool(code, true);
    for (uint32_t component = 0; component < components_of(code_type(code, texel)); component++) {
        const Value position = code_cast(code, TYPE_UINT, code_component(code, texel, component));
        const Value is_less =
            code_binary(code, OP_LESS, position, code_component(code, bounds, component));
        is_inside = code_binary(code, OP_AND, is_inside, is_less);
    }
    return is_inside;
}

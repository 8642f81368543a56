#include "lower/slots.h"

typedef struct Slots {
    uint32_t textures[REFRACT_MAX_TEXTURES];
    uint32_t images[REFRACT_MAX_IMAGES];
    Map aliases;   /* by global */
    Map raw_views; /* by global and format */
} Slots;

static Type texel_type(const Lowering *lowering, const Declaration *declaration) {
    const uint32_t number =
        request_component_type(lowering->context->request, lowering->body->stage, declaration);
    return vector_of(component_type(number, 0), MAX_COMPONENTS);
}

static bool is_indexed_uniformly(const Body *body, const Declaration *array) {
    const uint32_t family = array->kind == REFRACT_DECLARE_IMAGE ? FAMILY_IMAGE : FAMILY_TEXTURE;
    for (uint32_t index = 0; array->count && index < body->instruction_count; index++) {
        const Instruction *instruction = &body->instructions[index];
        const Operand *unit = body_operands(body, instruction);
        if (instruction->modifiers & REFRACT_MODIFIER_UNIFORM &&
            opcodes[instruction->opcode].family == family &&
            unit->kind == REFRACT_OPERAND_ELEMENT && unit->slot == array->slot) {
            return true;
        }
    }
    return false;
}

/* What may need a raw view, or a format for one slot alone, has a global for each slot. */
static bool can_be_array(const Lowering *lowering, const Declaration *declaration,
                         uint32_t format) {
    if (declaration->kind == REFRACT_DECLARE_IMAGE) {
        return format;
    }
    return !lowering->context->is_interpreted &&
           !lowering_works_around(lowering, WORKAROUND_SAMPLER_INDEXING) &&
           !(declaration->target == REFRACT_TARGET_CUBE_ARRAY &&
             declaration->flags & REFRACT_DECLARED_SHADOW);
}

static void declare_slots(Lowering *lowering, const Declaration *declaration, uint32_t *globals) {
    const uint32_t format =
        request_image_format(lowering->context->request, lowering->body->stage, declaration);
    const bool is_array = can_be_array(lowering, declaration, format) &&
                          is_indexed_uniformly(lowering->body, declaration);
    Global global = {.space =
                         declaration->kind == REFRACT_DECLARE_IMAGE ? SPACE_IMAGE : SPACE_TEXTURE,
                     .type = texel_type(lowering, declaration),
                     .length = is_array ? declaration->count : 0,
                     .slot = declaration->slot,
                     .image_format = format,
                     .declaration = declaration};
    for (uint32_t element = 0; element < declaration_slots(declaration); element++, global.slot++) {
        globals[global.slot] = is_array && element ? globals[declaration->slot]
                                                   : code_declare(&lowering->code, global);
    }
}

/* The slots of an array may share one. */
static uint32_t slot_global(Lowering *lowering, const Declaration *declaration, uint32_t slot) {
    if (!lowering->slots) {
        lowering->slots = JOB_ARRAY(lowering->code.job, Slots, 1);
    }
    Slots *slots = lowering->slots;
    uint32_t *globals =
        declaration->kind == REFRACT_DECLARE_IMAGE ? slots->images : slots->textures;
    if (!globals[slot]) {
        declare_slots(lowering, declaration, globals);
    }
    return globals[slot];
}

Value slots_number(Lowering *lowering, uint32_t global) {
    CodeBuilder *code = &lowering->code;
    const uint32_t first = code_global(code, global)->slot;
    return code->element ? code_with(code, OP_ADD, code->element, first) : code_uint(code, first);
}

static Global without_shadow(CodeBuilder *code, uint32_t global) {
    Global copy = *code_global(code, global);
    Declaration *plain = JOB_ARRAY(code->job, Declaration, 1);
    *plain = *copy.declaration;
    plain->flags &= ~(uint32_t)REFRACT_DECLARED_SHADOW;
    copy.declaration = plain;
    return copy;
}

uint32_t slots_plain_alias(Lowering *lowering, uint32_t global) {
    CodeBuilder *code = &lowering->code;
    if (!(code_global(code, global)->declaration->flags & REFRACT_DECLARED_SHADOW)) {
        return global;
    }
    uint32_t *alias = map_entry(code->job, &lowering->slots->aliases, global);
    if (!*alias) {
        *alias = code_declare(code, without_shadow(code, global));
    }
    return *alias;
}

uint32_t slots_raw_view(Lowering *lowering, uint32_t global, uint32_t format) {
    CodeBuilder *code = &lowering->code;
    uint32_t *view =
        map_entry(code->job, &lowering->slots->raw_views, (uint64_t)global << 32 | format);
    if (!*view) {
        Global raw = without_shadow(code, global);
        raw.type = format ? TYPE_UINT4 : raw.type;
        raw.image_format = format;
        raw.own_kind = REFRACT_RESOURCE_RAW_VIEW;
        *view = code_declare(code, raw);
    }
    return *view;
}

/* `element` matters only if the global is an array. */
static Value access_element(Lowering *lowering, SlotAccess *access, uint32_t global,
                            Value element) {
    CodeBuilder *code = &lowering->code;
    code->element = global_has_elements(code_global(code, global)) ? element : 0;
    const Value result = access(lowering, global);
    code->element = 0;
    return result;
}

static Value access_slot(Lowering *lowering, SlotAccess *access, const Declaration *declaration,
                         uint32_t slot) {
    const uint32_t global = slot_global(lowering, declaration, slot);
    return access_element(lowering, access, global,
                          code_uint(&lowering->code, slot - declaration->slot));
}

static Value access_uniformly(Lowering *lowering, SlotAccess *access, uint32_t array, Value index,
                              Value zeros) {
    CodeBuilder *code = &lowering->code;
    const uint32_t length = code_global(code, array)->length;
    const Value element = code_with(code, OP_MINIMUM, index, length - 1);
    if (lowering_is_loose(lowering)) {
        return access_element(lowering, access, array, element);
    }
    code_if(code, code_with(code, OP_LESS, index, length));
    return code_end_if_with(code, access_element(lowering, access, array, element), zeros);
}

/* Derivatives are undefined in a branch that lanes may differ in. */
static bool can_branch(const Lowering *lowering) {
    return lowering->body->stage != REFRACT_STAGE_FRAGMENT ||
           !opcode_takes_derivatives(lowering->instruction->opcode) ||
           lowering->instruction->modifiers & REFRACT_MODIFIER_UNIFORM;
}

static Value access_each(Lowering *lowering, SlotAccess *access, const Declaration *declaration,
                         Value index, Value result) {
    CodeBuilder *code = &lowering->code;
    const uint32_t flag = REFRACT_OP_GetSparseFromOp;
    for (uint32_t element = 0; element < declaration_slots(declaration); element++) {
        const uint32_t slot = declaration->slot + element;
        const Value is_chosen = code_with(code, OP_EQUAL, index, element);
        if (can_branch(lowering)) {
            code_if(code, is_chosen);
            result =
                code_end_if_with(code, access_slot(lowering, access, declaration, slot), result);
            continue;
        }
        const Value before =
            lowering_wants_flags(lowering) ? lowering_flag(lowering, lowering->index, flag) : 0;
        result =
            code_select(code, is_chosen, access_slot(lowering, access, declaration, slot), result);
        if (before) {
            const Value after = lowering_flag(lowering, lowering->index, flag);
            lowering_give_flag(lowering, flag, code_select(code, is_chosen, after, before));
        }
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
        return access_slot(lowering, access, declaration, first);
    }
    const Value zeros = type ? code_constant(code, type, 0) : 0;
    if (!declaration) {
        return zeros;
    }
    const Value index = lowering_operand(lowering, 0);
    const uint32_t global = slot_global(lowering, declaration, first);
    return lowering->instruction->modifiers & REFRACT_MODIFIER_UNIFORM &&
                   global_has_elements(code_global(code, global))
               ? access_uniformly(lowering, access, global, index, zeros)
               : access_each(lowering, access, declaration, index, zeros);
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

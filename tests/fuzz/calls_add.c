#include "calls.h"

#include "ir/target.h"
#include "reference/signature.h"

#define TYPE(name) REFRACT_TYPE_##name
#define OP(name) REFRACT_OP_##name
#define VECTORS(name, scalar) \
    [TYPE(scalar##X2)] = OP(name##scalar##x2), OP(name##scalar##x3), OP(name##scalar##x4)

/* By type: a step from a cbuf towards such a value, and a step from one towards a store. */
// clang-format off
static const uint32_t sources[] = {
    [TYPE(U1)] = OP(INotEqual), OP(UndefU8), OP(BitCastU16F16), OP(PackUint2x32), OP(GetCbufU32),
    [TYPE(F16)] = OP(ConvertF16F32), [TYPE(F32)] = OP(GetCbufF32), [TYPE(F64)] = OP(PackDouble2x32),
    VECTORS(CompositeConstruct, U32), VECTORS(CompositeConstruct, F16),
    VECTORS(CompositeConstruct, F32), VECTORS(CompositeConstruct, F64),
};
static const uint32_t sinks[] = {
    [TYPE(U1)] = OP(SelectU32), 0, OP(BitCastF16U16), OP(UnpackUint2x32), OP(WriteStorage32),
    [TYPE(F16)] = OP(ConvertF32F16), [TYPE(F32)] = OP(BitCastU32F32), [TYPE(F64)] = OP(BitCastU64F64),
    VECTORS(CompositeExtract, U32), VECTORS(CompositeExtract, F16),
    VECTORS(CompositeExtract, F32), VECTORS(CompositeExtract, F64),
};
// clang-format on

static refract_operand immediate(uint64_t bits) {
    return (refract_operand){.kind = REFRACT_OPERAND_IMMEDIATE, .value = bits};
}

static refract_operand value(uint64_t id) {
    return (refract_operand){.kind = REFRACT_OPERAND_VALUE, .value = id};
}

static refract_operand label(uint64_t id) {
    return (refract_operand){.kind = REFRACT_OPERAND_LABEL, .value = id};
}

static MadeValue add(Caller *caller, refract_instruction instruction) {
    instruction.size = sizeof instruction;
    instruction.id = instruction.id ? instruction.id : ++caller->last_id;
    instruction.line = caller->line;
    caller->status = plugin.api->builder_add(plugin.instance, caller->builder, &instruction);
    const MadeValue result = {instruction.id, instruction.type};
    if (result.type && caller->value_count < MOST_VALUES) {
        caller->values[caller->value_count++] = result;
    }
    return result;
}

static MadeValue add_with(Caller *caller, uint32_t opcode, uint32_t count,
                          const refract_operand *operands) {
    return add(caller, (refract_instruction){.opcode = opcode,
                                             .type = signature_of(opcode)->result,
                                             .operand_count = count,
                                             .operands = operands});
}

static MadeValue compute(Caller *caller, uint32_t opcode);

/* Recent values are the likeliest. */
static MadeValue value_of(Caller *caller, uint32_t type) { // NOLINT(misc-no-recursion)
    for (uint32_t index = caller->value_count; index--;) {
        if (caller->values[index].type == type && pick(caller, 2)) {
            return caller->values[index];
        }
    }
    const refract_operand place[] = {immediate(0), immediate(4 * pick(caller, 64))};
    return type == TYPE(U32) || type == TYPE(F32) ? add_with(caller, sources[type], 2, place)
                                                  : compute(caller, sources[type]);
}

static refract_operand operand_of(Caller *caller, uint32_t type) {
    static const uint8_t widths[COUNT_OF(sources)] = {
        [TYPE(U1)] = 1,   [TYPE(U8)] = 8,   [TYPE(U16)] = 16, [TYPE(U32)] = 32,
        [TYPE(U64)] = 64, [TYPE(F16)] = 16, [TYPE(F32)] = 32, [TYPE(F64)] = 64};
    if (!widths[type] || pick(caller, 3)) {
        return value(value_of(caller, type).id);
    }
    /* Leading ones make negative numbers, infinities and NaNs. */
    const uint64_t bits = pick(caller, 4) ? pick_bits(caller) : ~pick_bits(caller);
    return immediate(bits & UINT64_MAX >> (64 - widths[type]));
}

/* Whether the operand says which one is meant, and so is mostly a small immediate. */
static bool is_selector(uint32_t opcode, uint32_t number) {
    const Signature *signature = signature_of(opcode);
    if (strncmp(signature->name, "Composite", 9) == 0) {
        return !strstr(signature->name, "OpenConstruct") && !signature->operands[number + 1];
    }
    return opcode == OP(SetFragColor)
               ? number < 2
               : number == 0 && signature->operands[0] == TYPE(U32) &&
                     (signature->family == FAMILY_CBUF || strstr(signature->name, "Storage") ||
                      signature->family == FAMILY_VARIABLE || opcode == OP(EmitVertex) ||
                      opcode == OP(EndPrimitive));
}

/* The type of value that suits an operand whose type depends on the texture or the modifiers. */
static uint32_t concrete_type(Caller *caller, const refract_instruction *instruction, uint32_t type,
                              uint32_t target) {
    const uint32_t both = REFRACT_MODIFIER_BIAS | REFRACT_MODIFIER_LOD_CLAMP;
    const uint32_t opcode = instruction->opcode;
    const bool gathers = opcode == OP(ImageGather) || opcode == OP(ImageGatherDref);
    switch (type) {
    case TYPE(ADDRESS): return pick(caller, 2) ? TYPE(U64) : TYPE(U32X2);
    case TYPE(COORD):
        return TYPE(F32) - 1 +
               (opcode == OP(ImageQueryLod) ? target_axes(target)
                                            : target_coordinate_components(target));
    case TYPE(TEXEL): return TYPE(U32) - 1 + target_texel_components(target);
    case TYPE(LOD): return (instruction->modifiers & both) == both ? TYPE(F32X2) : TYPE(F32);
    case TYPE(GRADIENT): return target_axes(target) == 1 ? TYPE(F32X2) : TYPE(F32X4);
    case TYPE(OFFSET):
        return (opcode == OP(ImageGradient) || opcode == OP(ImageSampleDrefGradient)) &&
                       target_axes(target) == 3
                   ? TYPE(F32X2)
               : gathers && pick(caller, 2) ? TYPE(U32X4)
                                            : TYPE(U32) - 1 + target_axes(target);
    default: return type;
    }
}

static uint32_t any_modifiers(Caller *caller, uint32_t opcode) {
    const uint32_t bits = some_of(caller, UINT32_MAX);
    const uint32_t loose = bits & REFRACT_MODIFIER_LOOSE;
    const uint32_t uniform = bits & REFRACT_MODIFIER_UNIFORM;
    switch (signature_of(opcode)->family) {
    case FAMILY_FLOAT:
    case FAMILY_CONVERT:
        return loose | (bits & 7) | (REFRACT_MODIFIER_ROUND_ZERO >> pick(caller, 8) & ~7U);
    case FAMILY_TEXTURE: return loose | uniform | (bits & 0x1f * REFRACT_MODIFIER_BIAS);
    case FAMILY_IMAGE: return loose | uniform;
    default: return loose;
    }
}

static refract_operand any_slot(Caller *caller, uint32_t slot) {
    return pick(caller, 4)
               ? immediate(slot)
               : (refract_operand){REFRACT_OPERAND_ELEMENT, slot, value_of(caller, TYPE(U32)).id};
}

static MadeValue compute(Caller *caller, uint32_t opcode) {
    refract_opcode_info info = {.size = sizeof info};
    plugin.api->opcode_info(plugin.instance, opcode, &info);
    refract_operand operands[REFRACT_MAX_OPERANDS] = {{0}};
    const refract_instruction instruction = {.opcode = opcode,
                                             .type = info.result,
                                             .modifiers = any_modifiers(caller, opcode),
                                             .operand_count = info.operand_count,
                                             .operands = operands};
    const uint32_t slot = pick(caller, FEW_SLOTS);
    const uint32_t target =
        (info.operands[0] == TYPE(IMAGE) ? caller->image_targets : caller->texture_targets)[slot];
    for (uint32_t number = 0; number < info.operand_count; number++) {
        const uint32_t type = concrete_type(caller, &instruction, info.operands[number], target);
        if (info.optional >> number & 1 && pick(caller, 2)) {
            continue;
        }
        if (type == TYPE(TEXTURE) || type == TYPE(IMAGE)) {
            operands[number] = any_slot(caller, slot);
        } else if (type == TYPE(ATTRIBUTE)) {
            operands[number] = immediate(24 + pick(caller, pick(caller, 2) ? 20 : 235));
        } else if (type == TYPE(PATCH)) {
            operands[number] = immediate(pick(caller, pick(caller, 2) ? 12 : 128));
        } else if (type == TYPE(OP)) {
            operands[number] = value(caller->last_id - pick(caller, 2) * pick(caller, 8));
        } else if (is_selector(opcode, number) && pick(caller, 8)) {
            operands[number] = immediate(pick(caller, pick(caller, 2) ? 2 : FEW_SLOTS));
        } else {
            operands[number] = operand_of(caller, type);
        }
    }
    return add(caller, instruction);
}

/* Stores part of it, so that it is not dropped as unused. */
static void keep_alive(Caller *caller, MadeValue result) {
    while (sinks[result.type]) {
        const uint32_t opcode = sinks[result.type];
        const refract_operand first[] = {value(result.id), immediate(0), immediate(1)};
        const refract_operand last[] = {immediate(0), immediate(4 * caller->line), first[0]};
        result = add_with(caller, opcode, signature_operand_count(signature_of(opcode)),
                          opcode == OP(WriteStorage32) ? last : first);
    }
}

void add_operation(Caller *caller, uint32_t opcode) {
    const MadeValue result = compute(caller, opcode);
    if (pick(caller, 3)) {
        keep_alive(caller, result);
    }
}

void add_noise(Caller *caller, uint32_t opcode) {
    refract_operand operands[REFRACT_MAX_OPERANDS + 1];
    for (size_t index = 0; index < COUNT_OF(operands); index++) {
        operands[index].kind = pick(caller, 6);
        operands[index].slot = pick(caller, 4) ? 0 : (uint32_t)pick_bits(caller);
        operands[index].value = pick_bits(caller);
    }
    refract_instruction noise = {.size = sizeof noise, .opcode = opcode, .line = caller->line};
    noise.id = pick(caller, 2) ? pick_bits(caller) : 0;
    noise.type = pick(caller, 2) ? (uint32_t)pick_bits(caller) : 0;
    noise.modifiers = pick(caller, 4) ? 0 : (uint32_t)pick_bits(caller);
    noise.operand_count = pick(caller, COUNT_OF(operands) + 1);
    noise.operands = pick(caller, 16) ? operands : NULL;
    caller->status = plugin.api->builder_add(plugin.instance, caller->builder, &noise);
}

static void start_block(Caller *caller) {
    caller->label = add(caller, (refract_instruction){.opcode = OP(Label)}).id;
}

static void add_line(Caller *caller, uint32_t opcode, const refract_operand *condition) {
    add_with(caller, opcode, condition != NULL, condition);
    start_block(caller);
}

static MadeValue add_phi(Caller *caller, MadeValue first, uint64_t first_label, uint64_t second,
                         uint64_t second_label) {
    const refract_operand pairs[] = {value(first.id), label(first_label), value(second),
                                     label(second_label)};
    return add(caller,
               (refract_instruction){
                   .opcode = OP(Phi), .type = first.type, .operand_count = 4, .operands = pairs});
}

static void open_construct(Caller *caller, uint32_t opcode) {
    const refract_operand condition = operand_of(caller, TYPE(U1));
    OpenConstruct construct = {.opcode = opcode, .label = caller->label};
    construct.carried = value_of(caller, 1 + pick(caller, COUNT_OF(sources) - 1));
    construct.value_count = caller->value_count;
    add_line(caller, opcode, opcode == OP(If) ? &condition : NULL);
    if (opcode == OP(Loop)) {
        /* The back edge's label and value get their ids now, and are added later. */
        const uint64_t back = (caller->last_id += 2) - 1;
        construct.carried = add_phi(caller, construct.carried, construct.label, back + 1, back);
        construct.label = back;
        construct.value_count = caller->value_count;
    }
    caller->open[caller->depth++] = construct;
}

static void close_loop(Caller *caller, const OpenConstruct *loop) {
    const refract_operand condition = operand_of(caller, TYPE(U1));
    const refract_operand next[] = {operand_of(caller, loop->carried.type), label(caller->label)};
    add(caller, (refract_instruction){.opcode = OP(Label), .id = loop->label});
    add(caller, (refract_instruction){.opcode = OP(Phi),
                                      .id = loop->label + 1,
                                      .type = loop->carried.type,
                                      .operand_count = 2,
                                      .operands = next});
    add_line(caller, OP(Repeat), &condition);
}

void close_construct(Caller *caller) {
    const OpenConstruct construct = caller->open[--caller->depth];
    if (construct.opcode == OP(Loop)) {
        close_loop(caller, &construct);
        caller->value_count = construct.value_count;
        keep_alive(caller, construct.carried);
        return;
    }
    const MadeValue last = value_of(caller, construct.carried.type);
    const uint64_t end = caller->label;
    caller->value_count = construct.value_count;
    add_line(caller, OP(EndIf), NULL);
    keep_alive(caller, add_phi(caller, construct.carried, construct.label, last.id, end));
}

static void add_else(Caller *caller, OpenConstruct *construct) {
    construct->opcode = OP(Else);
    construct->carried = value_of(caller, construct->carried.type);
    construct->label = caller->label;
    caller->value_count = construct->value_count;
    add_line(caller, OP(Else), NULL);
}

void add_control(Caller *caller, uint32_t opcode) {
    if (!caller->label) {
        start_block(caller);
    }
    if ((opcode == OP(If) || opcode == OP(Loop)) && caller->depth < DEEPEST) {
        open_construct(caller, opcode);
    } else if ((opcode == OP(EndIf) || opcode == OP(Repeat)) && caller->depth) {
        close_construct(caller);
    } else if (opcode == OP(Else) && caller->depth &&
               caller->open[caller->depth - 1].opcode == OP(If)) {
        add_else(caller, &caller->open[caller->depth - 1]);
    } else if (opcode == OP(Break)) {
        const refract_operand condition = operand_of(caller, TYPE(U1));
        add_line(caller, opcode, &condition);
    } else {
        add_line(caller, opcode == OP(Return) || opcode == OP(Unreachable) ? opcode : OP(Label),
                 NULL);
    }
}

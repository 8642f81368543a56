/* Textures and images at integer positions, and queries. */
#include "reference/texel.h"

_Static_assert(REFRACT_MAX_TEXTURES == REFRACT_MAX_IMAGES, "slot_of serves both");

static uint32_t slot_of(Turn turn, const refract_declaration declarations[]) {
    const refract_operand operand = turn.step->instruction.operands[0];
    if (operand.kind != REFRACT_OPERAND_ELEMENT) {
        return operand.value < SCENE_MAX_SLOTS ? (uint32_t)operand.value : REFRACT_NONE;
    }
    const uint64_t index = turn_scalar(turn, 0).bits;
    const bool exists = operand.slot < REFRACT_MAX_TEXTURES &&
                        (index == 0 || index < declarations[operand.slot].count);
    return exists ? operand.slot + (uint32_t)index : REFRACT_NONE;
}

static bool has_open_operand(Turn turn, uint32_t count) {
    bool is_open = false;
    for (uint32_t i = 0; i < count; i++) {
        const VectorValue operand = turn_operand(turn, i);
        is_open |= value_is_open(&operand);
    }
    return is_open;
}

static Bytes texel_at(const Texture *texture, uint64_t level, VectorValue texel,
                      VectorValue offset) {
    int64_t position[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        const bool is_layer = axis >= target_axes(texture->layout->target);
        position[axis] =
            sign_extend(texel.at[axis].bits + (is_layer ? 0 : offset.at[axis].bits), 32);
    }
    return texture_texel(texture, level, position);
}

static bool has_levels(const SceneTexture *layout) {
    return layout->target != REFRACT_TARGET_BUFFER && layout->target != REFRACT_TARGET_RECT &&
           !layout->samples;
}

/* Only a draw can give samples different values, so one stands for all. */
static VectorValue fetch(Turn turn, const Texture *texture) {
    const SceneTexture *layout = texture->layout;
    const uint64_t level = has_levels(layout) ? turn_scalar(turn, 3).bits : 0;
    const Bytes texel =
        layout->samples && turn_scalar(turn, 4).bits >= layout->samples
            ? (Bytes){0}
            : texel_at(texture, level, turn_operand(turn, 1), turn_operand(turn, 2));
    return value_open_if(turn_is_loose(turn) && !texel.count, texel_read(texel, layout->format),
                         REFRACT_TYPE_F32X4);
}

static VectorValue level_size(const Texture *texture, uint32_t level) {
    const uint32_t target = texture->layout->target;
    const bool is_array = target == REFRACT_TARGET_1D_ARRAY || target == REFRACT_TARGET_2D_ARRAY ||
                          target == REFRACT_TARGET_CUBE_ARRAY;
    VectorValue size = {0};
    for (uint32_t axis = 0; axis < target_axes(target) + is_array; axis++) {
        size.at[axis] = certain((uint64_t)texture_size(texture, level, axis));
    }
    size.at[2].bits /= target_is_cube(target) ? 6 : 1;
    return size;
}

static VectorValue query_dimensions(Turn turn, const Texture *texture) {
    const SceneTexture *layout = texture->layout;
    const uint64_t level = has_levels(layout) ? turn_scalar(turn, 1).bits : 0;
    VectorValue size = level < layout->levels ? level_size(texture, (uint32_t)level)
                                              : value_open_if(turn_is_loose(turn), (VectorValue){0},
                                                              REFRACT_TYPE_U32X3);
    if (!turn_scalar(turn, 2).bits) {
        size.at[3] = certain(layout->levels);
    }
    return size;
}

VectorValue run_texture(Turn turn) {
    const refract_instruction *instruction = &turn.step->instruction;
    const Bindings *bindings = turn.machine->bindings;
    const uint32_t slot = slot_of(turn, turn.machine->program->textures);
    const Texture *texture = slot == REFRACT_NONE ? NULL : bindings->textures[slot];
    VectorValue result = {0};
    if (!texture || instruction->opcode == REFRACT_OP_ImageQueryLod) {
        /* Zeros; outside a fragment shader the level is 0 too. */
    } else if (instruction->opcode == REFRACT_OP_ImageFetch) {
        result = fetch(turn, texture);
    } else if (instruction->opcode == REFRACT_OP_ImageQueryDimensions) {
        result = query_dimensions(turn, texture);
    } else if (instruction->opcode == REFRACT_OP_ImageQuerySamples) {
        result.at[0] = certain(texture->layout->samples);
    } else {
        result = sample_texture(turn, texture, bindings->samplers[slot]);
    }
    return value_open_if(has_open_operand(turn, instruction->operand_count) ||
                             (turn_is_loose(turn) && !texture),
                         result, instruction->type);
}

VectorValue run_image(Turn turn) {
    const refract_instruction *instruction = &turn.step->instruction;
    const uint32_t slot = slot_of(turn, turn.machine->program->images);
    const Texture *image = slot == REFRACT_NONE ? NULL : turn.machine->bindings->images[slot];
    const bool strays = turn_is_loose(turn) && slot == REFRACT_NONE;
    if (instruction->opcode == REFRACT_OP_ImageSize) {
        return value_open_if(strays || has_open_operand(turn, 1),
                             image ? level_size(image, 0) : (VectorValue){0}, instruction->type);
    }
    const Bytes texel =
        image ? texel_at(image, 0, turn_operand(turn, 1), (VectorValue){0}) : (Bytes){0};
    const FormatId format = image ? turn.machine->bindings->image_formats[slot] : FORMAT_R32UI;
    const bool is_open = strays || has_open_operand(turn, 2);
    if (instruction->opcode == REFRACT_OP_ImageRead) {
        return value_open_if(is_open || (turn_is_loose(turn) && !texel.count),
                             texel_read(texel, format), instruction->type);
    }
    turn_decide(turn, is_open);
    if (instruction->opcode == REFRACT_OP_ImageWrite) {
        texel_write(texel, format, turn_operand(turn, 2));
        return (VectorValue){0};
    }
    const Bytes word = bytes_part(texel, 0, 4);
    const ScalarValue old = bytes_read(word);
    bytes_write(word, atomic_result(turn, old));
    return (VectorValue){{open_if(turn_is_loose(turn) && !word.count, old, 32)}};
}

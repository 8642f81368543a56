#include "backends/spirv/types.h"

enum { UNIFORM_STRIDE = 16 };

typedef struct Declared {
    Id id;
    bool is_new;
} Declared;

static bool is_64_bit(Type type) {
    return scalar_of(type) >= TYPE_DOUBLE;
}

/* The id of the instruction, if it is that declaration. */
static Id match(const uint32_t *instruction, SpvOp opcode, Id type, Words operands) {
    const uint32_t result = type ? 2 : 1;
    if (spirv_opcode(instruction) != opcode || (type && instruction[1] != type) ||
        spirv_length(instruction) != result + 1 + operands.count) {
        return 0;
    }
    for (uint32_t index = 0; index < operands.count; index++) {
        if (instruction[result + 1 + index] != operands.items[index]) {
            return 0;
        }
    }
    return instruction[result];
}

/* Types that differ only in their decorations are different types. `variant` tells them apart, and
 * has a byte of the key to itself. */
static Declared declare(Writer *writer, SpvOp opcode, Id type, Words operands, uint8_t variant) {
    const uint64_t mixer = 0x9e3779b97f4a7c15U;
    uint64_t hash = ((uint64_t)type << 32 | opcode) * mixer;
    for (uint32_t index = 0; index < operands.count; index++) {
        hash = (hash ^ operands.items[index]) * mixer;
    }
    const WordList *section = &writer->sections[SECTION_DECLARATIONS];
    for (uint64_t key = (hash | 0x100) >> 8 << 8 | variant;; key += 0x200) {
        uint32_t *place = map_entry(writer->job, &writer->declared, key);
        if (!*place) {
            *place = section->count + 1;
            break;
        }
        const Id id = match(section->items + *place - 1, opcode, type, operands);
        if (id) {
            return (Declared){id, false};
        }
    }
    if (type) {
        spirv_add_result(writer, SECTION_DECLARATIONS, opcode, type, operands);
    } else {
        uint32_t *words = spirv_begin(writer, SECTION_DECLARATIONS, opcode, 1 + operands.count);
        words[0] = spirv_new_id(writer);
        spirv_copy(words + 1, operands);
    }
    return (Declared){writer->last_id, true};
}

Id spirv_declare(Writer *writer, SpvOp opcode, Id type, Words operands) {
    if ((opcode == SpvOpTypeFloat || opcode == SpvOpTypeInt) && operands.items[0] == 64) {
        spirv_require(writer, opcode == SpvOpTypeInt ? SpvCapabilityInt64 : SpvCapabilityFloat64);
    }
    return declare(writer, opcode, type, operands, 0).id;
}

static Id declare_scalar(Writer *writer, Type type) {
    const uint32_t width = is_64_bit(type) ? 64 : 32;
    switch (type) {
    case TYPE_VOID: return spirv_declare(writer, SpvOpTypeVoid, 0, NO_WORDS);
    case TYPE_BOOL: return spirv_declare(writer, SpvOpTypeBool, 0, NO_WORDS);
    case TYPE_FLOAT:
    case TYPE_DOUBLE: return spirv_declare(writer, SpvOpTypeFloat, 0, WORDS(width));
    default:
        return spirv_declare(writer, SpvOpTypeInt, 0,
                             WORDS(width, type == TYPE_INT || type == TYPE_INT64));
    }
}

Id spirv_declare_type(Writer *writer, Type type) {
    Id id = declare_scalar(writer, scalar_of(type));
    if (components_of(type) > 1) {
        id = spirv_declare(writer, SpvOpTypeVector, 0, WORDS(id, components_of(type)));
    }
    return writer->types[type] = id;
}

Id spirv_pointer_type(Writer *writer, SpvStorageClass storage, Id pointee) {
    return spirv_declare(writer, SpvOpTypePointer, 0, WORDS(storage, pointee));
}

Id spirv_array_type(Writer *writer, Id element, uint32_t length) {
    return spirv_declare(writer, SpvOpTypeArray, 0,
                         WORDS(element, spirv_constant(writer, TYPE_UINT, length)));
}

Id spirv_buffer_array_type(Writer *writer, Type element, uint32_t length, bool is_packed) {
    const uint8_t bytes = (uint8_t)(components_of(element) * (is_64_bit(element) ? 8 : 4));
    const uint8_t stride = is_packed ? bytes : UNIFORM_STRIDE;
    const Id type = spirv_type(writer, element);
    const Declared array =
        length ? declare(writer, SpvOpTypeArray, 0,
                         WORDS(type, spirv_constant(writer, TYPE_UINT, length)), stride)
               : declare(writer, SpvOpTypeRuntimeArray, 0, WORDS(type), stride);
    if (array.is_new) {
        spirv_decorate(writer, array.id, WORDS(SpvDecorationArrayStride, stride));
    }
    return array.id;
}

static void decorate_member(Writer *writer, Id block, Words decoration) {
    uint32_t *words =
        spirv_begin(writer, SECTION_DECORATIONS, SpvOpMemberDecorate, 2 + decoration.count);
    spirv_copy(spirv_copy(words, WORDS(block, 0)), decoration);
}

static Declared declare_struct(Writer *writer, Id member, uint8_t traits) {
    spirv_skip_to_own_id(writer);
    if (!writer->workarounds->has[WORKAROUND_SPIRV_BLOCK_TYPES]) {
        return declare(writer, SpvOpTypeStruct, 0, WORDS(member), traits);
    }
    const Id id = spirv_new_id(writer);
    spirv_add(writer, SECTION_DECLARATIONS, SpvOpTypeStruct, WORDS(id, member));
    return (Declared){id, true};
}

Id spirv_block_type(Writer *writer, Id member, uint8_t traits) {
    const Declared block = declare_struct(writer, member, traits);
    if (!block.is_new) {
        return block.id;
    }
    spirv_decorate(writer, block.id,
                   WORDS(traits & BLOCK_STORAGE ? SpvDecorationBufferBlock : SpvDecorationBlock));
    decorate_member(writer, block.id,
                    traits & BLOCK_POSITION ? WORDS(SpvDecorationBuiltIn, SpvBuiltInPosition)
                                            : WORDS(SpvDecorationOffset, 0));
    if (traits & BLOCK_READ_ONLY) {
        decorate_member(writer, block.id, WORDS(SpvDecorationNonWritable));
    }
    if (traits & BLOCK_COHERENT) {
        decorate_member(writer, block.id, WORDS(SpvDecorationCoherent));
    }
    return block.id;
}

Id spirv_constant(Writer *writer, Type type, uint64_t bits) {
    const Id scalar = spirv_type(writer, scalar_of(type));
    const uint32_t words[] = {(uint32_t)bits, (uint32_t)(bits >> 32)};
    const Id component =
        scalar_of(type) == TYPE_BOOL
            ? spirv_declare(writer, bits ? SpvOpConstantTrue : SpvOpConstantFalse, scalar, NO_WORDS)
            : spirv_declare(writer, SpvOpConstant, scalar, (Words){words, is_64_bit(type) ? 2 : 1});
    if (components_of(type) == 1) {
        return component;
    }
    const Id components[MAX_COMPONENTS] = {component, component, component, component};
    return spirv_declare(writer, SpvOpConstantComposite, spirv_type(writer, type),
                         (Words){components, components_of(type)});
}

Id spirv_one(Writer *writer, Type type) {
    switch (scalar_of(type)) {
    case TYPE_FLOAT: return spirv_constant(writer, type, 0x3f800000);
    case TYPE_DOUBLE: return spirv_constant(writer, type, 0x3ff0000000000000);
    default: return spirv_constant(writer, type, 1);
    }
}

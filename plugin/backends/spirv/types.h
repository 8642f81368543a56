/* Types and constants. Asking for one twice gives the same id, but for a block. */
#ifndef REFRACT_BACKENDS_SPIRV_TYPES_H
#define REFRACT_BACKENDS_SPIRV_TYPES_H

#include "backends/spirv/writer.h"

/* A constant of `type`, or with a `type` of 0 a type. */
Id spirv_declare(Writer *writer, SpvOp opcode, Id type, Words operands);

Id spirv_declare_type(Writer *writer, Type type);

static inline Id spirv_type(Writer *writer, Type type) {
    return writer->types[type] ? writer->types[type] : spirv_declare_type(writer, type);
}

Id spirv_pointer_type(Writer *writer, SpvStorageClass storage, Id pointee);
Id spirv_array_type(Writer *writer, Id element, uint32_t length);
/* Laid out as std430 if it is packed, and else as std140. A run-time array if `length` is 0. */
Id spirv_buffer_array_type(Writer *writer, Type element, uint32_t length, bool is_packed);

enum {
    BLOCK_STORAGE = 1 << 0,
    BLOCK_READ_ONLY = 1 << 1,
    BLOCK_COHERENT = 1 << 2,
    BLOCK_POSITION = 1 << 3
};

/* A decorated block of one member. With none of those traits it is a uniform block. */
Id spirv_block_type(Writer *writer, Id member, uint8_t traits);

/* A vector has `bits` in each component. */
Id spirv_constant(Writer *writer, Type type, uint64_t bits);
Id spirv_one(Writer *writer, Type type);

#endif

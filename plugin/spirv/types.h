/* Types and constants. Asking for one twice gives the same id. */
#ifndef REFRACT_SPIRV_TYPES_H
#define REFRACT_SPIRV_TYPES_H

#include "spirv/writer.h"

/* A constant of `type`, or with a `type` of 0 a type. */
Id spirv_declare(Writer *writer, SpvOp opcode, Id type, Words operands);

Id spirv_declare_type(Writer *writer, Type type);

static inline Id spirv_type(Writer *writer, Type type) {
    return writer->types[type] ? writer->types[type] : spirv_declare_type(writer, type);
}

Id spirv_pointer_type(Writer *writer, SpvStorageClass storage, Id pointee);
Id spirv_array_type(Writer *writer, Id element, uint32_t length);

typedef enum BlockFlag {
    BLOCK_STORAGE = 1 << 0,
    BLOCK_READ_ONLY = 1 << 1,
    BLOCK_COHERENT = 1 << 2,
} BlockFlag;

/* A buffer's block, whose one member is an array; a run-time array if `length` is 0. */
Id spirv_block_type(Writer *writer, Type element, uint32_t length, uint32_t flags);

/* A vector has `bits` in each lane. */
Id spirv_constant(Writer *writer, Type type, uint64_t bits);
Id spirv_one(Writer *writer, Type type);

#endif

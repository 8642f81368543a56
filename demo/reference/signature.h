/* The public opcode table as data. */
#ifndef REFRACT_REFERENCE_SIGNATURE_H
#define REFRACT_REFERENCE_SIGNATURE_H

#include <refract/ir.h>

#include <stdbool.h>

typedef enum OpcodeFamily {
    FAMILY_CONTROL,
    FAMILY_STAGE,
    FAMILY_VARIABLE,
    FAMILY_CBUF,
    FAMILY_ATTRIBUTE,
    FAMILY_MOVE,
    FAMILY_MEMORY,
    FAMILY_CONVERT,
    FAMILY_FLAG,
    FAMILY_FLOAT,
    FAMILY_INTEGER,
    FAMILY_ATOMIC,
    FAMILY_TEXTURE,
    FAMILY_IMAGE,
    FAMILY_WARP
} OpcodeFamily;

typedef struct Signature {
    const char *name;
    OpcodeFamily family;
    uint8_t result;
    uint8_t operands[REFRACT_MAX_OPERANDS + 1]; /* up to the first VOID */
} Signature;

enum {
#define REFRACT_OPCODE(number, name, ...) OPERATION_ROW_##name = (number),
#include <refract/opcodes.inc>
#undef REFRACT_OPCODE
    OPERATION_END /* one past the last opcode */
};

/* Whether it is an opcode, and neither a label nor a line of control flow. */
static inline bool is_operation(uint32_t opcode) {
    return opcode && opcode < OPERATION_END &&
           (opcode < REFRACT_OP_Label || opcode > REFRACT_OP_Unreachable);
}

const Signature *signature_of(uint32_t opcode);
uint32_t signature_operand_count(const Signature *signature);

/* For a switch: an operation at each float width. */
#define EACH_WIDTH(name) REFRACT_OP_##name##16 : case BOTH_WIDTHS(name)
#define BOTH_WIDTHS(name) REFRACT_OP_##name##32 : case REFRACT_OP_##name##64

#endif

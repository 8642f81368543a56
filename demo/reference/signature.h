/* The public opcode table as data. */
#ifndef REFRACT_REFERENCE_SIGNATURE_H
#define REFRACT_REFERENCE_SIGNATURE_H

#include <refract/ir.h>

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

/* Operations count from 1. Labels and the lines of control flow come after them. */
enum { OPERATION_END = REFRACT_OP_Label };

const Signature *signature_of(uint32_t opcode);
uint32_t signature_operand_count(const Signature *signature);

/* For a switch: an operation at each float width. */
#define EACH_WIDTH(name) REFRACT_OP_##name##16 : case BOTH_WIDTHS(name)
#define BOTH_WIDTHS(name) REFRACT_OP_##name##32 : case REFRACT_OP_##name##64

#endif

/* The opcode table, as data. */
#ifndef REFRACT_IR_OPCODE_H
#define REFRACT_IR_OPCODE_H

#include <refract/ir.h>

#include <stdbool.h>

enum {
#define REFRACT_OPCODE(number, name, ...) OPCODE_ROW_##name = (number),
#include <refract/opcodes.inc>
#undef REFRACT_OPCODE
    OPCODE_END /* one past the last */
};

typedef enum Family {
    FAMILY_CONTROL,
    FAMILY_STAGE,
    FAMILY_VARIABLE,
    FAMILY_CBUF,
    FAMILY_ATTRIBUTE,
    FAMILY_MEMORY,
    FAMILY_ATOMIC,
    FAMILY_MOVE,
    FAMILY_FLAG,
    FAMILY_FLOAT,
    FAMILY_INTEGER,
    FAMILY_CONVERT,
    FAMILY_TEXTURE,
    FAMILY_IMAGE,
    FAMILY_WARP,
} Family;

enum { OPERAND_OPTIONAL = 0x80 };

typedef struct Opcode {
    const char *name;
    uint8_t family;
    uint8_t result;
    uint8_t
        operands[REFRACT_MAX_OPERANDS + 1]; /* types, perhaps with OPERAND_OPTIONAL; then VOID */
} Opcode;

extern const Opcode opcodes[OPCODE_END];

static inline bool opcode_exists(uint32_t opcode) {
    return opcode > REFRACT_OP_NONE && opcode < OPCODE_END;
}

static inline uint32_t opcode_operand_type(uint32_t opcode, uint32_t operand) {
    return opcodes[opcode].operands[operand] & ~(uint32_t)OPERAND_OPTIONAL;
}

uint32_t opcode_operand_count(uint32_t opcode);
/* Such as "2 operands (slot, offset)". */
typedef struct OperandList {
    char text[160];
} OperandList;
OperandList opcode_operand_list(uint32_t opcode);
/* A bit for each stage that may use it. */
uint32_t opcode_stages(uint32_t opcode);
/* The modifiers that it takes. */
uint32_t opcode_modifiers(uint32_t opcode);
/* As the text form spells it: lines of control flow are in lower case. */
const char *opcode_name(uint32_t opcode);
refract_opcode_info opcode_info(uint32_t opcode);

/* For the types of values, which exclude VOID. */
bool type_is_value(uint32_t type);
uint32_t type_components(uint32_t type);
uint32_t type_scalar(uint32_t type);
uint32_t type_bits(uint32_t type); /* of one component */
bool type_is_float(uint32_t type);

#endif

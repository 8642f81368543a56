#include "reference/signature.h"

/* The table names types without their prefix, which only pasting can add. */
#define TYPE(name) REFRACT_TYPE_##name
#define REFRACT_TYPE_OPTIONAL(name) REFRACT_TYPE_##name
#define TYPES(a, b, c, d, e, ...) TYPE(a), TYPE(b), TYPE(c), TYPE(d), TYPE(e)

static const Signature signatures[] = {
#define REFRACT_OPCODE(number, name, family, result, ...) \
    [number] = {                                          \
        #name, FAMILY_##family, TYPE(result), {TYPES(__VA_ARGS__, VOID, VOID, VOID, VOID, )}},
#include <refract/opcodes.inc>
#undef REFRACT_OPCODE
};

const Signature *signature_of(uint32_t opcode) {
    return &signatures[opcode];
}

uint32_t signature_operand_count(const Signature *signature) {
    uint32_t count = 0;
    while (signature->operands[count] != REFRACT_TYPE_VOID) {
        count++;
    }
    return count;
}

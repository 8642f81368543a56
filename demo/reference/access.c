#include "reference/access.h"

#include "common/memory.h"
#include "reference/signature.h"
#include "reference/value.h"

#include <string.h>

MemoryAccess access_of(uint32_t opcode) {
    static const char *const spaces[] = {"Cbuf", "Global", "Storage", "Shared", "Local"};
    static const struct {
        const char *suffix;
        uint32_t bytes;
    } narrow[] = {{"U8", 1}, {"S8", 1}, {"U16", 2}, {"S16", 2}};

    const Signature *signature = signature_of(opcode);
    const uint32_t last = signature->operands[signature_operand_count(signature) - 1];
    const Shape data = shape_of(signature->result == REFRACT_TYPE_VOID ? last : signature->result);
    MemoryAccess access = {SPACE_CBUF, data.width / 8U * data.count, false};
    while (!strstr(signature->name, spaces[access.space])) {
        access.space++;
    }
    for (size_t i = 0; i < COUNT_OF(narrow); i++) {
        if (strstr(signature->name, narrow[i].suffix)) {
            access.bytes = narrow[i].bytes;
            access.is_signed = narrow[i].suffix[0] == 'S';
        }
    }
    return access;
}

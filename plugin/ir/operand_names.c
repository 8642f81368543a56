/* What an opcode's operands are called, for messages. */
#include "ir/opcode.h"

#include <stdio.h>
#include <string.h>

/* The first row with which an opcode's name starts gives the names of its first operands. */
static const struct {
    const char *start;
    const char *names[REFRACT_MAX_OPERANDS];
} rows[] = {
    {"EmitVertex", {"stream"}},
    {"EndPrimitive", {"stream"}},
    {"IsTextureScaled", {"slot"}},
    {"IsImageScaled", {"slot"}},
    {"GetRegister", {"number"}},
    {"SetRegister", {"number"}},
    {"GetPred", {"number"}},
    {"SetPred", {"number"}},
    {"GetGotoVariable", {"number"}},
    {"SetGotoVariable", {"number"}},
    {"GetCbuf", {"slot", "offset"}},
    {"GetAttributeIndexed", {"offset", "vertex"}},
    {"SetAttributeIndexed", {"offset", "value", "vertex"}},
    {"GetAttribute", {"attribute", "vertex"}},
    {"GetOutputAttribute", {"attribute", "vertex"}},
    {"SetAttribute", {"attribute", "value", "vertex"}},
    {"InterpolateAtSample", {"attribute", "sample"}},
    {"InterpolateAt", {"attribute", "offset"}},
    {"GetPatch", {"patch"}},
    {"SetPatch", {"patch"}},
    {"GetFragColor", {"target", "component"}},
    {"SetFragColor", {"target", "component"}},
    {"LoadGlobal", {"address"}},
    {"WriteGlobal", {"address"}},
    {"GlobalAtomic", {"address"}},
    {"LoadStorage", {"slot", "offset"}},
    {"WriteStorage", {"slot", "offset"}},
    {"StorageAtomicCompare", {"slot", "offset", "expected"}},
    {"Storage", {"slot", "offset"}},
    {"LoadLocal", {"word"}},
    {"WriteLocal", {"word"}},
    {"LoadShared", {"offset"}},
    {"WriteShared", {"offset"}},
    {"SharedAtomicCompare", {"offset", "expected"}},
    {"SharedAtomic", {"offset"}},
    {"CompositeConstruct", {"x", "y", "z", "w"}},
    {"CompositeExtract", {"vector", "index"}},
    {"CompositeInsert", {"vector", "value", "index"}},
    {"Select", {"condition", "if true", "if false"}},
    {"FPFma", {"a", "b", "addend"}},
    {"FPClamp", {"value", "least", "most"}},
    {"SClamp", {"value", "least", "most"}},
    {"UClamp", {"value", "least", "most"}},
    {"Shift", {"value", "count"}},
    {"BitFieldInsert", {"base", "insert", "offset", "count"}},
    {"BitField", {"base", "offset", "count"}},
    {"ImageSampleDrefGradient", {"texture", "coordinate", "reference", "gradients", "offset"}},
    {"ImageSampleGradient", {"texture", "coordinate", "gradient in x", "gradient in y", "offset"}},
    {"ImageSampleDref", {"texture", "coordinate", "reference", "LOD", "offset"}},
    {"ImageSample", {"texture", "coordinate", "LOD", "offset"}},
    {"ImageGather", {"texture", "coordinate", "offset", "second offset", "reference"}},
    {"ImageGradient", {"texture", "coordinate", "gradients", "offset", "minimum LOD"}},
    {"ImageFetch", {"texture", "texel", "offset", "level", "sample"}},
    {"ImageQueryDimensions", {"texture", "level", "skips levels"}},
    {"ImageQuery", {"texture", "coordinate"}},
    {"ImageAtomicCompare", {"image", "texel", "expected"}},
    {"Image", {"image", "texel"}},
    {"Shuffle", {"value", "index", "clamp", "segment"}},
    {"FSwizzleAdd", {"a", "b", "mask"}},
};

static const char *opcode_operand_name(uint32_t opcode, uint32_t operand) {
    static const char *const letters[REFRACT_MAX_OPERANDS] = {"a", "b", "c", "d", "e"};
    for (size_t row = 0; row < sizeof rows / sizeof *rows; row++) {
        if (strncmp(opcodes[opcode].name, rows[row].start, strlen(rows[row].start)) == 0) {
            return rows[row].names[operand] ? rows[row].names[operand] : "value";
        }
    }
    return opcode_operand_count(opcode) > 1           ? letters[operand]
           : opcodes[opcode].family == FAMILY_CONTROL ? "condition"
                                                      : "value";
}

OperandList opcode_operand_list(uint32_t opcode) {
    OperandList list;
    const uint32_t count = opcode_operand_count(opcode);
    int length =
        snprintf(list.text, sizeof list.text, "%u operand%s", count, count == 1 ? "" : "s");
    for (uint32_t operand = 0; operand < count; operand++) {
        length += snprintf(list.text + length, sizeof list.text - (size_t)length, "%s%s%s%s",
                           operand ? ", " : " (", opcode_operand_name(opcode, operand),
                           opcodes[opcode].operands[operand] & OPERAND_OPTIONAL ? " or _" : "",
                           operand + 1 == count ? ")" : "");
    }
    return list;
}

#include "idioms.h"

#include "reference/ieee.h"

#include <stdlib.h>
#include <string.h>

static const char *const float_inners[] = {
    "a",
    "FPNeg32 a",
    "FPAbs32 a",
    "FPNeg32 FPAbs32 a",
    "FPSaturate32 a",
    "FPSaturate32 FPNeg32 a",
    "FPMax32 a 0",
    "FPMin32 a 0",
    "FPMax32 a 1",
    "FPMin32 a 1",
    "FPMax32 a -1",
    "FPMin32 a 0.5",
    "FPMax32 a b",
    "FPMin32 a b",
    "FPMax32 a FPNeg32 a",
    "FPMin32 FPAbs32 a FPAbs32 b",
    "FPNeg32 FPMax32 a 0",
    "FPClamp32 a -2 2",
    "FPAdd32 a b",
    "FPAdd32 a FPNeg32 b",
    "FPAdd32 a FPNeg32 a",
    "FPAdd32 a 1",
    "FPMul32 a a",
    "FPMul32 a b",
    "FPMul32 a 2",
    "FPMul32 a SelectF32 FPOrdLessThan32 b 1 1 0",
    "FPFloor32 a",
    "FPTrunc32 a",
    "FPAdd32 a FPNeg32 FPFloor32 a",
    "ConvertF32S32 ConvertS32F32 a",
    "ConvertF32U32 BitCastU32F32 a",
    "ConvertF32F16 ConvertF16F32 a",
    "ConvertF32F64 ConvertF64F32 a",
    "SelectF32 FPOrdLessThan32 a b a b",
    "SelectF32 FPOrdLessThan32 a b b a",
    "SelectF32 FPOrdGreaterThanEqual32 a 0 a 0",
    "SelectF32 FPOrdGreaterThan32 a 1 1 a",
    "SelectF32 FPOrdLessThan32 a 0 FPNeg32 a a",
    "SelectF32 FPOrdEqual32 a b b a",
    "SelectF32 FPOrdLessThan32 a b -1 0",
    "SelectF32 FPOrdLessThan32 a b -0 1",
    "SelectF32 FPOrdLessThan32 a b nan 3e9",
    "SelectF32 FPOrdLessThan32 a b 0 1",
    "SelectF32 FPUnordLessThan32 a b 1 0",
    "FPSaturate32 FPAbs32 a",
    "FPSaturate32 FPNeg32 FPAbs32 a",
    "FPSaturate32 FPAdd32 FPNeg32 a 1",
    "FPSaturate32 FPMul32 FPNeg32 a b",
    "FPSaturate32 FPMul32 a -1",
    "FPMax32 FPNeg32 a 0",
    "FPMin32 FPNeg32 a FPNeg32 b",
    "FPAdd32 FPNeg32 a a",
    "FPCeil32 FPNeg32 a",
};

static const char *const float_outers[] = {
    "BitCastF32U32 BitCastU32F32 x",
    "FPIsNan32 x",
    "FPOrdLessThan32 x 0",
    "FPOrdLessThanEqual32 x 0",
    "FPOrdGreaterThan32 x 0",
    "FPOrdGreaterThanEqual32 x 0",
    "FPOrdEqual32 x 0",
    "FPUnordNotEqual32 x 0",
    "FPOrdLessThan32 x 0.5",
    "FPOrdGreaterThanEqual32 x 0.5",
    "FPOrdLessThanEqual32 x 1",
    "FPOrdGreaterThan32 x 1",
    "FPOrdLessThan32 x a",
    "FPOrdGreaterThanEqual32 x a",
    "FPOrdLessThanEqual32 x a",
    "FPOrdEqual32 x a",
    "FPOrdLessThan32 b x",
    "FPOrdLessThan32 x x",
    "FPOrdLessThanEqual32 x x",
    "FPOrdEqual32 x x",
    "LogicalAnd FPOrdLessThan32 x 1 FPOrdLessThan32 b 1",
    "LogicalOr FPOrdLessThan32 x 1 FPOrdLessThan32 b 1",
    "LogicalAnd FPOrdGreaterThanEqual32 x 0 FPOrdGreaterThanEqual32 b 0",
    "LogicalOr FPOrdLessThan32 x b FPOrdGreaterThanEqual32 x b",
    "LogicalAnd FPUnordLessThan32 x b FPUnordGreaterThan32 x 0",
    "LogicalAnd FPOrdEqual32 x 0 FPOrdEqual32 b 0",
    "FPNeg32 x",
    "FPAbs32 x",
    "FPSaturate32 x",
    "FPMax32 x 0",
    "FPMin32 x 0",
    "FPMin32 x 1",
    "FPMax32 x -1",
    "FPMax32 x 0.25",
    "FPMin32 x 2",
    "FPMax32 x a",
    "FPMin32 x b",
    "FPAdd32 x -1",
    "FPAdd32 x FPNeg32 a",
    "FPMul32 x 0.5",
    "FPMul32 x b",
    "FPFloor32 x",
    "FPRoundEven32 x",
    "ConvertS32F32 x",
    "ConvertU32F32 x",
    "ConvertF32F64 FPAdd64 ConvertF64F32 x 1",
    "ConvertF32F16 ConvertF16F32 x",
    "ConvertS16F32 x",
    "ConvertU32U64 ConvertS64F32 x",
    "ConvertU32U64 ConvertU64F32 x",
    "FPTrunc32 x",
    "FPCeil32 x",
    "FPFma32 x 2 b",
    "FPFma32 b 2 x",
    "FPClamp32 x -1 1",
    "FPClamp32 b x 1",
    "FPOrdNotEqual32 x b",
    "FPUnordEqual32 x 0",
    "SelectF32 FPOrdLessThan32 x 0 b x",
    "LogicalXor FPOrdLessThan32 x 0 FPUnordLessThan32 b 0",
};

static const char *const double_inners[] = {
    "FPNeg64 a",
    "FPAbs64 a",
    "FPNeg64 FPAbs64 a",
    "FPSaturate64 FPNeg64 a",
    "FPMax64 a 0",
    "FPMin64 a b",
    "FPAdd64 a FPNeg64 b",
    "FPMul64 a a",
    "FPMul64 a SelectF64 FPOrdLessThan64 b 1 1 0",
    "FPFloor64 a",
    "ConvertF64F32 ConvertF32F64 a",
    "ConvertF64F32 FPNeg32 ConvertF32F64 a",
    "ConvertF64S32 INeg32 ConvertS32F64 a",
    "ConvertF64S64 INeg64 ConvertS64F64 a",
    "SelectF64 FPOrdLessThan64 a b a b",
    "SelectF64 FPOrdLessThan64 a b -1 0",
};

static const char *const double_outers[] = {
    "FPNeg64 x",
    "FPSaturate64 x",
    "FPMax64 x 0",
    "FPMin64 x b",
    "FPAdd64 x -1",
    "FPMul64 x b",
    "FPRoundEven64 x",
    "FPIsNan64 x",
    "FPOrdLessThan64 x 0",
    "FPOrdLessThanEqual64 x a",
    "LogicalAnd FPOrdLessThan64 x 1 FPUnordLessThan64 b 1",
    "ConvertF32F64 x",
    "ConvertS32F64 x",
    "ConvertU32F64 x",
    "ConvertS64F64 x",
};

static const char *const integer_inners[] = {
    "a",
    "INeg32 a",
    "IAbs32 a",
    "BitwiseNot32 a",
    "IAdd32 a 1",
    "IAdd32 a b",
    "ISub32 a b",
    "IMul32 a 2",
    "IMul32 a 3",
    "IMul32 a a",
    "SDiv32 a 2",
    "SDiv32 a -1",
    "UDiv32 a 3",
    "ShiftLeftLogical32 a 8",
    "ShiftLeftLogical32 a b",
    "ShiftLeftLogical32 1 b",
    "ShiftRightLogical32 a 24",
    "ShiftRightLogical32 a b",
    "ShiftRightArithmetic32 a 16",
    "BitwiseAnd32 a 0xffff",
    "BitFieldSExtract a 8 8",
    "BitFieldUExtract a b 8",
    "BitFieldInsert a b 16 16",
    "FindUMsb32 a",
    "SMax32 a 0",
    "UMin32 a b",
    "SelectU32 SLessThan a 0 INeg32 a a",
    "SelectU32 ULessThan a b -1 0",
    "ConvertS32F32 ConvertF32S32 a",
    "ConvertU32F32 ConvertF32U32 a",
    "ConvertS32F32 BitCastF32U32 a",
    "ConvertU32F32 BitCastF32U32 a",
    "BitFieldSExtract a 0 16",
    "BitFieldUExtract a 16 16",
    "ShiftRightArithmetic32 ShiftLeftLogical32 a 24 24",
    "ShiftRightArithmetic32 a 24",
    "FindSMsb32 a",
    "BitCount32 a",
    "BitReverse32 a",
    "SMin32 a b",
    "UMax32 a 1",
    "UDiv32 a b",
    "SDiv32 a b",
};

static const char *const integer_outers[] = {
    "BitwiseOr32 x 0",
    "SLessThan x 0",
    "SGreaterThan x 0",
    "SGreaterThan x a",
    "ULessThan x a",
    "ULessThan x 256",
    "SLessThan x 256",
    "IEqual x 0",
    "IEqual x b",
    "INeg32 x",
    "IAbs32 x",
    "ISub32 x b",
    "SDiv32 x 2",
    "UDiv32 x 3",
    "SDiv32 x b",
    "ShiftLeftLogical32 x 24",
    "ShiftLeftLogical32 x b",
    "ShiftRightLogical32 x 8",
    "ShiftRightLogical32 x 31",
    "ShiftRightLogical32 x b",
    "ShiftRightArithmetic32 x 8",
    "BitwiseAnd32 x 0xff",
    "BitFieldSExtract x 16 16",
    "BitFieldUExtract x 4 b",
    "SMin32 x 255",
    "UMax32 x 255",
    "FindSMsb32 x",
    "ConvertF32S32 x",
    "ConvertF32U32 x",
    "ConvertF32S8 x",
    "ConvertF32U16 x",
    "ConvertF32F64 ConvertF64U32 x",
    "ConvertF32F64 ConvertF64S32 x",
    "ConvertF32S32 INeg32 x",
    "ConvertF32U32 INeg32 x",
    "SMax32 x b",
    "UMin32 x b",
    "SLessThan x b",
    "ULessThan x b",
    "ULessThan INeg32 x b",
    "FindUMsb32 x",
    "IMul32 x b",
    "UDiv32 b x",
    "ShiftRightArithmetic32 x b",
    "ShiftRightArithmetic32 b x",
};

#define IDIOMS(name, like)                                                               \
    {                                                                                    \
#name, REFRACT_OP_##like, name##_inners, name##_outers, COUNT_OF(name##_inners), \
            COUNT_OF(name##_outers)                                                      \
    }
const Idioms idiom_sets[IDIOM_SETS] = {IDIOMS(float, FPMin32), IDIOMS(double, FPMin64),
                                       IDIOMS(integer, IAdd32)};

static uint32_t opcode_named(const char *name, size_t length) {
    for (uint32_t opcode = 1; opcode < OPERATION_END; opcode++) {
        const char *known = signature_of(opcode)->name;
        if (strlen(known) == length && strncmp(known, name, length) == 0) {
            return opcode;
        }
    }
    return REFRACT_OP_NONE;
}

/* Takes one expression off the front of `text`. `names` are `a`, `b` and `x`. */
static Term evaluate(Generator *generator, const char **text, uint32_t type, const Term names[]) {
    const char *token = *text;
    const size_t length = strcspn(token, " ");
    *text += length + (token[length] == ' ');
    if (length == 1 && strchr("abx", *token)) {
        return names[*token == 'x' ? IDIOM_OPERANDS : *token - 'a'];
    }
    const uint32_t opcode = opcode_named(token, length);
    if (opcode == REFRACT_OP_NONE) {
        const Shape shape = shape_of(type);
        return shape.is_float ? immediate(type, ieee_from_double(strtod(token, NULL), shape.width))
                              : word((uint64_t)strtoll(token, NULL, 0));
    }
    const Signature *signature = signature_of(opcode);
    Term operands[REFRACT_MAX_OPERANDS];
    for (uint32_t i = 0; i < signature_operand_count(signature); i++) {
        operands[i] = evaluate(generator, text, signature->operands[i], names);
    }
    const bool rounds = strstr(signature->name, "FPAdd") || strstr(signature->name, "FPMul") ||
                        strstr(signature->name, "FPFma");
    return apply(generator, opcode, operands, rounds ? " !precise" : "");
}

Term idiom_write(Generator *generator, const char *inner, const char *outer,
                 const Term operands[IDIOM_OPERANDS]) {
    Term names[] = {operands[0], operands[1], absent()};
    names[IDIOM_OPERANDS] = evaluate(generator, &inner, operands->type, names);
    return evaluate(generator, &outer, operands->type, names);
}

/* Arithmetic, logic, comparisons and derivatives: one instruction each. */
#include "backends/spirv/emitter.h"

/* Marks a function of GLSL.std.450, where the table otherwise holds opcodes. */
enum { STANDARD = 1 << 15 };
#define STD(name) (STANDARD | GLSLstd450##name)
#define INTEGERS(spelling) .unsigned_ = (spelling), .signed_ = (spelling)

/* By the type of the first operand. A signed instruction never meets an unsigned type, which is
 * the workaround spirv-signed. */
static const struct Spelling {
    uint16_t real, unsigned_, signed_, boolean;
} spellings[OPERATION_COUNT] = {
    [OP_NEGATE] = {SpvOpFNegate, INTEGERS(SpvOpSNegate)},
    [OP_ABSOLUTE] = {STD(FAbs), .signed_ = STD(SAbs)},
    [OP_ADD] = {SpvOpFAdd, INTEGERS(SpvOpIAdd)},
    [OP_SUBTRACT] = {SpvOpFSub, INTEGERS(SpvOpISub)},
    [OP_MULTIPLY] = {SpvOpFMul, INTEGERS(SpvOpIMul)},
    [OP_DIVIDE] = {SpvOpFDiv, SpvOpUDiv, SpvOpSDiv},
    [OP_FMA] = {STD(Fma)},
    /* FMin and FMax leave NaN open, and these give the other operand. */
    [OP_MINIMUM] = {STD(NMin), STD(UMin), STD(SMin)},
    [OP_MAXIMUM] = {STD(NMax), STD(UMax), STD(SMax)},
    [OP_SATURATE] = {STD(FClamp)},
    [OP_RECIPROCAL] = {SpvOpFDiv},
    [OP_INVERSE_SQRT] = {STD(InverseSqrt)},
    [OP_SQRT] = {STD(Sqrt)},
    [OP_SINE] = {STD(Sin)},
    [OP_COSINE] = {STD(Cos)},
    [OP_EXP2] = {STD(Exp2)},
    [OP_LOG2] = {STD(Log2)},
    [OP_ROUND_EVEN] = {STD(RoundEven)},
    [OP_FLOOR] = {STD(Floor)},
    [OP_CEILING] = {STD(Ceil)},
    [OP_TRUNCATE] = {STD(Trunc)},
    [OP_UNPACK_HALVES] = {INTEGERS(STD(UnpackHalf2x16))},

    [OP_NOT] = {INTEGERS(SpvOpNot), SpvOpLogicalNot},
    [OP_AND] = {INTEGERS(SpvOpBitwiseAnd), SpvOpLogicalAnd},
    [OP_OR] = {INTEGERS(SpvOpBitwiseOr), SpvOpLogicalOr},
    [OP_XOR] = {INTEGERS(SpvOpBitwiseXor), SpvOpLogicalNotEqual},
    [OP_SHIFT_LEFT] = {INTEGERS(SpvOpShiftLeftLogical)},
    [OP_SHIFT_RIGHT] = {0, SpvOpShiftRightLogical, SpvOpShiftRightArithmetic},
    [OP_EXTRACT_BITS] = {0, SpvOpBitFieldUExtract, SpvOpBitFieldSExtract},
    [OP_INSERT_BITS] = {INTEGERS(SpvOpBitFieldInsert)},
    [OP_REVERSE_BITS] = {INTEGERS(SpvOpBitReverse)},
    [OP_COUNT_BITS] = {INTEGERS(SpvOpBitCount)},
    [OP_FIND_TOP_BIT] = {0, STD(FindUMsb), STD(FindSMsb)},

    [OP_EQUAL] = {SpvOpFOrdEqual, INTEGERS(SpvOpIEqual), SpvOpLogicalEqual},
    [OP_NOT_EQUAL] = {SpvOpFUnordNotEqual, INTEGERS(SpvOpINotEqual), SpvOpLogicalNotEqual},
    [OP_LESS] = {SpvOpFOrdLessThan, SpvOpULessThan, SpvOpSLessThan},
    [OP_LESS_EQUAL] = {SpvOpFOrdLessThanEqual, SpvOpULessThanEqual, SpvOpSLessThanEqual},
    [OP_IS_NAN] = {SpvOpIsNan},
    [OP_ALL] = {.boolean = SpvOpAll},

    [OP_DX_FINE] = {SpvOpDPdxFine},
    [OP_DY_FINE] = {SpvOpDPdyFine},
    [OP_DX_COARSE] = {SpvOpDPdxCoarse},
    [OP_DY_COARSE] = {SpvOpDPdyCoarse},
};

static uint32_t spelling_for(const struct Spelling *spelling, Type operand) {
    switch (scalar_of(operand)) {
    case TYPE_BOOL: return spelling->boolean;
    case TYPE_UINT: return spelling->unsigned_;
    case TYPE_INT: return spelling->signed_;
    default: return spelling->real;
    }
}

Id spirv_arithmetic(SpirvEmitter *emitter, const Node *node) {
    Writer *writer = emitter->writer;
    const uint32_t spelling =
        spelling_for(&spellings[node->operation], type_of(emitter, node->operands[0]));
    uint32_t operands[2 + NODE_OPERANDS];
    uint32_t count = 0;
    if (spelling & STANDARD) {
        operands[count++] = spirv_standard_library(writer);
        operands[count++] = spelling - STANDARD;
    }
    if (node->operation == OP_RECIPROCAL) {
        operands[count++] = spirv_one(writer, node->type);
    }
    for (uint32_t index = 0; index < node->count; index++) {
        operands[count++] = id_of(emitter, node->operands[index]);
    }
    if (node->operation == OP_SATURATE) {
        operands[count++] = spirv_constant(writer, node->type, 0);
        operands[count++] = spirv_one(writer, node->type);
    }
    if (node->operation >= OP_DX_FINE) {
        spirv_require(writer, SpvCapabilityDerivativeControl);
    }
    const Id result = compute(emitter, spelling & STANDARD ? SpvOpExtInst : (SpvOp)spelling,
                              node->type, (Words){operands, count});
    if (node->flags & NODE_PRECISE && is_real(node->type)) {
        spirv_decorate(writer, result, WORDS(SpvDecorationNoContraction));
    }
    return result;
}

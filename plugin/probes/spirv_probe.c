/* The words are written out here because the plain forms are ones that the emitter may avoid. */
#include "probes/spirv_probe.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.h>

/* RESULT(id, workaround, what a wrong value means, the right value) */
#define RESULTS(RESULT)                                               \
    RESULT(SHIFTED, SPIRV_SIGNED, PLAIN_FAILED, 0xc0000000)           \
    RESULT(SIGNED_LESS, SPIRV_SIGNED, PLAIN_FAILED, 1)                \
    RESULT(CONVERTED, SPIRV_SIGNED, PLAIN_FAILED, 0xcf000000)         \
    RESULT(CAST_SHIFTED, SPIRV_SIGNED, WORKAROUND_FAILED, 0xc0000000) \
    RESULT(CLAMPED_UP, SPIRV_CLAMP, PLAIN_FAILED, 0x40000000)         \
    RESULT(CLAMPED_DOWN, SPIRV_CLAMP, PLAIN_FAILED, 0x3f000000)       \
    RESULT(BOUNDED, SPIRV_CLAMP, WORKAROUND_FAILED, 0x40000000)       \
    RESULT(ORDERED_EQUAL, SPIRV_UNORDERED, PLAIN_FAILED, 0)           \
    RESULT(ORDERED_LESS, SPIRV_UNORDERED, PLAIN_FAILED, 0)            \
    RESULT(ORDERED_AT_MOST, SPIRV_UNORDERED, PLAIN_FAILED, 0)         \
    RESULT(UNORDERED_UNEQUAL, SPIRV_UNORDERED, PLAIN_FAILED, 1)       \
    RESULT(FOUND_NAN, SPIRV_UNORDERED, WORKAROUND_FAILED, 1)

/* A result's ids are RESULT_IDS of its own: for its value, its bits, its index and its place. */
enum { RESULT_IDS = 4 };
#define ROW(id, workaround, failure, expected) {WORKAROUND_##workaround, failure, expected},
static const struct Result {
    Workaround workaround;
    uint32_t failure, expected;
} results[] = {RESULTS(ROW)};
_Static_assert(COUNT_OF(results) < COUNT_OF((Findings){0}.values), "each result needs a place");

/* The last place is written through a second view of the buffer, as ints. */
enum { VIEWED = COUNT_OF(results), FIRST_WORD = offsetof(Findings, values) / 4 };

#define IDS(id, ...) id, id##_BITS, id##_INDEX, id##_PLACE,
// clang-format off
enum {
    NO_ID,
    RESULTS(IDS)
    LIBRARY, MAIN, ENTRY,
    VOID, PROCEDURE, BOOL, UINT, INT, FLOAT, UINT4, VALUES, OUTPUT_BLOCK, INPUT_BLOCK,
    OUTPUT_POINTER, INPUT_POINTER, UINT_POINTER, OUTPUT, INPUT,
    ZERO, ONE, QUARTER, HALF, TWO, FOUR,
    OPERANDS, RUN_TIME_ONE, SIGN_BIT, MOST_NEGATIVE, UNIT_BITS, UNIT, NAN_BITS, QUIET_NAN,
    INTS, VIEW_BLOCK, VIEW_POINTER, INT_POINTER, VIEW, VIEW_INDEX, VIEW_PLACE,
    RAISED, ID_BOUND
};

#define OP(name, ...) \
    (1 + COUNT_OF(((uint32_t[]){__VA_ARGS__}))) << SpvWordCountShift | SpvOp##name, __VA_ARGS__
#define BARE_OP(name) 1 << SpvWordCountShift | SpvOp##name
#define LETTERS(a, b, c, d) (uint32_t)((a) | (b) << 8 | (c) << 16 | (d) << 24)
#define INDEX_OF(id, ...) \
    OP(Constant, UINT, id##_INDEX, FIRST_WORD + id / RESULT_IDS),
#define STORE(id, ...) \
    OP(AccessChain, UINT_POINTER, id##_PLACE, OUTPUT, ZERO, id##_INDEX), \
    OP(Store, id##_PLACE, id##_BITS),
#define AS_BITS(id) OP(Bitcast, UINT, id##_BITS, id)
#define AS_NUMBER(id) OP(Select, UINT, id##_BITS, id, ONE, ZERO)

static const uint32_t words[] = {
    SpvMagicNumber, 0x10000, 0, ID_BOUND, 0,
    OP(Capability, SpvCapabilityShader),
    OP(ExtInstImport, LIBRARY, LETTERS('G', 'L', 'S', 'L'), LETTERS('.', 's', 't', 'd'),
       LETTERS('.', '4', '5', '0'), 0),
    OP(MemoryModel, SpvAddressingModelLogical, SpvMemoryModelGLSL450),
    OP(EntryPoint, SpvExecutionModelGLCompute, MAIN, LETTERS('m', 'a', 'i', 'n'), 0),
    OP(ExecutionMode, MAIN, SpvExecutionModeLocalSize, 1, 1, 1),

    OP(Decorate, VALUES, SpvDecorationArrayStride, 4),
    OP(Decorate, OUTPUT_BLOCK, SpvDecorationBufferBlock),
    OP(MemberDecorate, OUTPUT_BLOCK, 0, SpvDecorationOffset, 0),
    OP(Decorate, OUTPUT, SpvDecorationBinding, 0),
    OP(Decorate, INTS, SpvDecorationArrayStride, 4),
    OP(Decorate, VIEW_BLOCK, SpvDecorationBufferBlock),
    OP(MemberDecorate, VIEW_BLOCK, 0, SpvDecorationOffset, 0),
    OP(Decorate, VIEW, SpvDecorationBinding, 0),
    OP(Decorate, INPUT_BLOCK, SpvDecorationBlock),
    OP(MemberDecorate, INPUT_BLOCK, 0, SpvDecorationOffset, 0),
    OP(MemberDecorate, INPUT_BLOCK, 1, SpvDecorationOffset, 16),
    OP(Decorate, INPUT, SpvDecorationBinding, 3),

    OP(TypeVoid, VOID),
    OP(TypeFunction, PROCEDURE, VOID),
    OP(TypeBool, BOOL),
    OP(TypeInt, UINT, 32, 0),
    OP(TypeInt, INT, 32, 1),
    OP(TypeFloat, FLOAT, 32),
    OP(TypeVector, UINT4, UINT, 4),
    OP(TypeRuntimeArray, VALUES, UINT),
    OP(TypeStruct, OUTPUT_BLOCK, VALUES),
    OP(TypeStruct, INPUT_BLOCK, UINT4, UINT4),
    OP(TypePointer, OUTPUT_POINTER, SpvStorageClassUniform, OUTPUT_BLOCK),
    OP(TypePointer, INPUT_POINTER, SpvStorageClassUniform, INPUT_BLOCK),
    OP(TypePointer, UINT_POINTER, SpvStorageClassUniform, UINT),
    OP(Variable, OUTPUT_POINTER, OUTPUT, SpvStorageClassUniform),
    OP(Variable, INPUT_POINTER, INPUT, SpvStorageClassUniform),
    OP(TypeRuntimeArray, INTS, INT),
    OP(TypeStruct, VIEW_BLOCK, INTS),
    OP(TypePointer, VIEW_POINTER, SpvStorageClassUniform, VIEW_BLOCK),
    OP(TypePointer, INT_POINTER, SpvStorageClassUniform, INT),
    OP(Variable, VIEW_POINTER, VIEW, SpvStorageClassUniform),
    OP(Constant, UINT, VIEW_INDEX, FIRST_WORD + VIEWED),
    OP(Constant, UINT, ZERO, 0),
    OP(Constant, UINT, ONE, 1),
    OP(Constant, FLOAT, QUARTER, 0x3e800000),
    OP(Constant, FLOAT, HALF, 0x3f000000),
    OP(Constant, FLOAT, TWO, 0x40000000),
    OP(Constant, FLOAT, FOUR, 0x40800000),
    RESULTS(INDEX_OF)

    OP(Function, VOID, MAIN, SpvFunctionControlMaskNone, PROCEDURE),
    OP(Label, ENTRY),
    OP(Load, INPUT_BLOCK, OPERANDS, INPUT),
    OP(CompositeExtract, UINT, RUN_TIME_ONE, OPERANDS, 0, 0),
    OP(CompositeExtract, UINT, SIGN_BIT, OPERANDS, 0, 2),
    OP(CompositeExtract, UINT, UNIT_BITS, OPERANDS, 1, 1),
    OP(CompositeExtract, UINT, NAN_BITS, OPERANDS, 1, 2),
    OP(Bitcast, INT, MOST_NEGATIVE, SIGN_BIT),
    OP(Bitcast, FLOAT, UNIT, UNIT_BITS),
    OP(Bitcast, FLOAT, QUIET_NAN, NAN_BITS),

    OP(ShiftRightArithmetic, UINT, SHIFTED_BITS, SIGN_BIT, RUN_TIME_ONE),
    OP(SLessThan, BOOL, SIGNED_LESS, SIGN_BIT, RUN_TIME_ONE), AS_NUMBER(SIGNED_LESS),
    OP(ConvertSToF, FLOAT, CONVERTED, SIGN_BIT), AS_BITS(CONVERTED),
    OP(ShiftRightArithmetic, INT, CAST_SHIFTED, MOST_NEGATIVE, RUN_TIME_ONE), AS_BITS(CAST_SHIFTED),

    OP(ExtInst, FLOAT, CLAMPED_UP, LIBRARY, GLSLstd450FClamp, UNIT, TWO, FOUR), AS_BITS(CLAMPED_UP),
    OP(ExtInst, FLOAT, CLAMPED_DOWN, LIBRARY, GLSLstd450FClamp, UNIT, QUARTER, HALF),
    AS_BITS(CLAMPED_DOWN),
    OP(ExtInst, FLOAT, RAISED, LIBRARY, GLSLstd450FMax, UNIT, TWO),
    OP(ExtInst, FLOAT, BOUNDED, LIBRARY, GLSLstd450FMin, RAISED, FOUR), AS_BITS(BOUNDED),

    OP(FOrdEqual, BOOL, ORDERED_EQUAL, QUIET_NAN, HALF), AS_NUMBER(ORDERED_EQUAL),
    OP(FOrdLessThan, BOOL, ORDERED_LESS, QUIET_NAN, HALF), AS_NUMBER(ORDERED_LESS),
    OP(FOrdLessThanEqual, BOOL, ORDERED_AT_MOST, QUIET_NAN, TWO), AS_NUMBER(ORDERED_AT_MOST),
    OP(FUnordNotEqual, BOOL, UNORDERED_UNEQUAL, QUIET_NAN, FOUR), AS_NUMBER(UNORDERED_UNEQUAL),
    OP(IsNan, BOOL, FOUND_NAN, QUIET_NAN), AS_NUMBER(FOUND_NAN),

    RESULTS(STORE)
};
static const uint32_t view_words[] = {
    OP(AccessChain, INT_POINTER, VIEW_PLACE, VIEW, ZERO, VIEW_INDEX),
    OP(Store, VIEW_PLACE, MOST_NEGATIVE),
};
static const uint32_t last_words[] = {BARE_OP(Return), BARE_OP(FunctionEnd)};
// clang-format on

Translation spirv_probe_code(Job *job, bool with_view) {
    Text code = {.job = job};
    text_add_bytes(&code, (const char *)words, sizeof words);
    text_add_bytes(&code, (const char *)view_words, with_view ? sizeof view_words : 0);
    text_add_bytes(&code, (const char *)last_words, sizeof last_words);
    return (Translation){
        .reflection = {.backend = REFRACT_BACKEND_SPIRV, .stages = 1U << REFRACT_STAGE_COMPUTE},
        .code[REFRACT_STAGE_COMPUTE] = {code.bytes, code.count},
    };
}

void spirv_probe_judge(Findings *findings) {
    findings->bugs[WORKAROUND_SPIRV_VIEWS] =
        PROBE_RAN | (findings->values[VIEWED] == 0x80000000 ? 0 : PLAIN_FAILED);
    for (size_t index = 0; index < COUNT_OF(results); index++) {
        const struct Result *result = &results[index];
        findings->bugs[result->workaround] |=
            PROBE_RAN | (findings->values[index] == result->expected ? 0 : result->failure);
    }
}

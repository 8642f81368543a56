/* What GL leaves open: the driver's own results, beside those that the IR promises. */
#include "reference/pure.h"
#include "survey/kernel.h"
#include "survey/tasks.h"

#include <math.h>
#include <stdlib.h>

#define ONE 0x3f800000U
#define HALF 0x3f000000U
#define TWO_TO_THE_24 0x4b800000U
#define SMALLEST_NORMAL 0x00800000U
#define DENORMAL 0x00400000U
#define QUIET_NAN 0x7fc00000U
#define SIGNALLING_NAN 0x7f800001U
#define PLUS_INFINITY 0x7f800000U
#define THREE_BILLION 0x4f32d05eU
#define FIVE_BILLION 0x4f9502f9U
#define MINUS(bits) (0x80000000U | (bits))
/* (1 + 2^-12)^2 - 1 keeps its 2^-24 only if the product is not rounded. */
#define TELLS_FUSED                            \
    {                                          \
        { 0x3f800800, 0x3f800800, MINUS(ONE) } \
    }
/* 1.5 + steps / 1024, where a gather of `ramp` passes from one texel to the next at 1.5. */
#define NEAR_TEXEL_EDGE(steps)          \
    {                                   \
        { 0x3fc00000 + (steps)*0x2000 } \
    }

typedef struct Behaviour {
    const char *name;
    Kernel kernel;
    ScalarType type;
    uint32_t operand_count; /* that the expression reads; the reference may take more */
    uint32_t opcode;        /* that gives the reference's result; or else this does: */
    uint32_t (*reference)(Operands operands);
    const char *workaround; /* the setting that decides whether Refract corrects it */
    const Operands *cases;
    size_t case_count;
} Behaviour;

#define CASES(...)                            \
    .cases = (const Operands[]){__VA_ARGS__}, \
    .case_count = sizeof((const Operands[]){__VA_ARGS__}) / sizeof(Operands)
#define OF(type, text) \
    { .expression = (text), .operand_type = SCALAR_##type }

static uint32_t evaluated(uint32_t opcode, uint32_t a, uint32_t b, uint32_t c) {
    const PureOperation operation = {.opcode = opcode, .exact = true};
    return (uint32_t)evaluate_scalar(operation, certain(a), certain(b), certain(c)).bits;
}

static uint32_t multiply_then_add(Operands operands) {
    const uint32_t product = evaluated(REFRACT_OP_FPMul32, operands.bits[0], operands.bits[1], 0);
    return evaluated(REFRACT_OP_FPAdd32, product, operands.bits[2], 0);
}

static uint32_t min_then_max(Operands operands) {
    const uint32_t least = evaluated(REFRACT_OP_FPMin32, operands.bits[0], ONE, 0);
    return evaluated(REFRACT_OP_FPMax32, least, 0, 0);
}

/* The guest rounds the coordinate to 1/256 of a texel first. */
static uint32_t guest_gather(Operands operands) {
    return bits_of(floorf(float_of(operands.bits[0]) - 0.5F + 1.0F / 512));
}

static uint32_t guest_warp(Operands operands) {
    (void)operands;
    return 32;
}

static const Behaviour behaviours[] = {
    {"fusing in fma", OF(F32, "fma(a, b, c)"), SCALAR_F32, 3, REFRACT_OP_FPFma32,
     CASES(TELLS_FUSED)},
    {"fusing of a product and a sum", OF(F32, "a * b + c"), SCALAR_F32, 3,
     .reference = multiply_then_add, CASES(TELLS_FUSED)},
    {"denormals in a sum", OF(F32, "a + b"), SCALAR_F32, 2, REFRACT_OP_FPAdd32,
     CASES({{DENORMAL, DENORMAL}}, {{SMALLEST_NORMAL + 1, MINUS(SMALLEST_NORMAL)}})},
    {"denormals in a product", OF(F32, "a * b"), SCALAR_F32, 2, REFRACT_OP_FPMul32,
     CASES({{DENORMAL, TWO_TO_THE_24}}, {{SMALLEST_NORMAL, HALF}})},
    {"NaN in min", OF(F32, "min(a, b)"), SCALAR_F32, 2, REFRACT_OP_FPMin32,
     .workaround = "nan-min-max",
     CASES({{QUIET_NAN, ONE}}, {{ONE, QUIET_NAN}}, {{SIGNALLING_NAN, ONE}})},
    {"constant NaN in min", OF(F32, "min(a, uintBitsToFloat(0x7fc00000u))"), SCALAR_F32, 1,
     REFRACT_OP_FPMin32, .workaround = "nan-min-max", CASES({{ONE, QUIET_NAN}})},
    {"NaN in min, then max", OF(F32, "max(min(a, 1.0), 0.0)"), SCALAR_F32, 1,
     .reference = min_then_max, .workaround = "nan-min-max", CASES({{QUIET_NAN}})},
    {"NaN in max", OF(F32, "max(a, b)"), SCALAR_F32, 2, REFRACT_OP_FPMax32,
     .workaround = "nan-min-max", CASES({{QUIET_NAN, ONE}}, {{ONE, QUIET_NAN}})},
    {"NaN in clamp", OF(F32, "clamp(a, 0.0, 1.0)"), SCALAR_F32, 1, REFRACT_OP_FPSaturate32,
     .workaround = "nan-saturate", CASES({{QUIET_NAN}}, {{MINUS(QUIET_NAN)}})},
    {"float to int", OF(F32, "int(a)"), SCALAR_I32, 1, REFRACT_OP_ConvertS32F32,
     .workaround = "float-to-int",
     CASES({{QUIET_NAN}}, {{PLUS_INFINITY}}, {{MINUS(PLUS_INFINITY)}}, {{THREE_BILLION}},
           {{MINUS(THREE_BILLION)}})},
    {"constant float to int", OF(F32, "int(uintBitsToFloat(0x4f32d05eu))"), SCALAR_I32, 0,
     REFRACT_OP_ConvertS32F32, .workaround = "float-to-int", CASES({{THREE_BILLION}})},
    {"float to uint", OF(F32, "uint(a)"), SCALAR_U32, 1, REFRACT_OP_ConvertU32F32,
     .workaround = "float-to-int",
     CASES({{QUIET_NAN}}, {{PLUS_INFINITY}}, {{MINUS(ONE)}}, {{FIVE_BILLION}})},
    {"oversized left shift", OF(U32, "a << b"), SCALAR_U32, 2, REFRACT_OP_ShiftLeftLogical32,
     CASES({{3, 32}}, {{3, 33}}, {{3, UINT32_MAX}})},
    {"oversized right shift", OF(U32, "a >> b"), SCALAR_U32, 2, REFRACT_OP_ShiftRightLogical32,
     CASES({{0xc0000000, 32}}, {{0xc0000000, 33}}, {{0xc0000000, UINT32_MAX}})},
    {"oversized signed shift", OF(I32, "a >> b"), SCALAR_I32, 2, REFRACT_OP_ShiftRightArithmetic32,
     CASES({{0xc0000000, 32}}, {{0xc0000000, 33}})},
    {"unsigned division by zero", OF(U32, "a / b"), SCALAR_U32, 2, REFRACT_OP_UDiv32,
     CASES({{7, 0}}, {{0, 0}})},
    {"signed division by zero", OF(I32, "a / b"), SCALAR_I32, 2, REFRACT_OP_SDiv32,
     CASES({{7, 0}}, {{(uint32_t)-7, 0}})},
    {"signed division that overflows", OF(I32, "a / b"), SCALAR_I32, 2, REFRACT_OP_SDiv32,
     CASES({{0x80000000, UINT32_MAX}})},
    {"float division by zero", OF(F32, "1.0 / a"), SCALAR_F32, 1, REFRACT_OP_FPRecip32,
     CASES({{0}}, {{MINUS(0)}})},
    {"gather rounding", OF(F32, "textureGather(ramp, vec2(a / 4.0, 0.5)).w"), SCALAR_F32, 1,
     .reference = guest_gather, .workaround = "gather-rounding",
     CASES(NEAR_TEXEL_EDGE(-8), NEAR_TEXEL_EDGE(-3), NEAR_TEXEL_EDGE(-1), NEAR_TEXEL_EDGE(0),
           NEAR_TEXEL_EDGE(1))},
    {"subgroup size",
     {"gl_SubGroupSizeARB", SCALAR_U32, "GL_ARB_shader_ballot"},
     SCALAR_U32,
     0,
     .reference = guest_warp,
     CASES({{0}})},
};

json_t *behaviour_heading(size_t index) {
    if (index >= COUNT_OF(behaviours)) {
        return NULL;
    }
    const Behaviour *behaviour = &behaviours[index];
    return json_pack("{ss ss ss ss ss*}", "name", behaviour->name, "glsl",
                     behaviour->kernel.expression, "operand_type",
                     scene_scalars[behaviour->kernel.operand_type].name, "type",
                     scene_scalars[behaviour->type].name, "remedy", behaviour->workaround);
}

static json_t *describe_case(const Behaviour *behaviour, Operands operands, uint32_t actual) {
    const uint32_t *bits = operands.bits;
    const uint32_t reference = behaviour->reference
                                   ? behaviour->reference(operands)
                                   : evaluated(behaviour->opcode, bits[0], bits[1], bits[2]);
    json_t *used = json_array();
    for (uint32_t operand = 0; operand < behaviour->operand_count; operand++) {
        json_array_append_new(used, bits_value(bits[operand], sizeof *bits));
    }
    return json_pack("{so so so}", "operands", used, "actual", bits_value(actual, sizeof actual),
                     "reference", bits_value(reference, sizeof reference));
}

void task_behaviour(Rig *rig, const json_t *request, json_t *reply, Problem *problem) {
    (void)rig;
    const Behaviour *behaviour = &behaviours[(size_t)member_number(request, "index")];
    uint32_t *results = ALLOCATE(uint32_t, behaviour->case_count);
    if (kernel_run(&behaviour->kernel, behaviour->cases, results, behaviour->case_count, problem)) {
        for (size_t index = 0; index < behaviour->case_count; index++) {
            member_append(reply, "cases",
                          describe_case(behaviour, behaviour->cases[index], results[index]));
        }
    }
    free(results);
}

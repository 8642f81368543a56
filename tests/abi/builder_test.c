/* The builder as an emulator calls it: ids are pointers, operands name what comes later, and a
 * loop's phis come before the `loop`. */
#include "samples.h"

typedef struct Line {
    uint32_t opcode;
    uint32_t operand_count;
    refract_operand operands[4];
} Line;

enum {
    ENTRY,
    COUNT,
    HEADER,
    PASS,
    PREVIOUS,
    CURRENT,
    LOOP,
    IS_DONE,
    BREAK,
    BODY,
    NEXT_PASS,
    SUM,
    REPEAT,
    RESULT,
    WRITE,
    RETURN,
    LINE_COUNT
};

static Line lines[LINE_COUNT];

static refract_operand number(uint32_t bits) {
    return (refract_operand){.kind = REFRACT_OPERAND_IMMEDIATE, .value = bits};
}

static refract_operand value(uint32_t line) {
    return (refract_operand){.kind = REFRACT_OPERAND_VALUE, .value = (uintptr_t)&lines[line]};
}

static Line phi(refract_operand at_entry, refract_operand again) {
    const refract_operand entry = {.kind = REFRACT_OPERAND_LABEL, .value = value(ENTRY).value};
    const refract_operand body = {.kind = REFRACT_OPERAND_LABEL, .value = value(BODY).value};
    return (Line){REFRACT_OP_Phi, 4, {again, body, at_entry, entry}};
}

/* Adds the tenth Fibonacci number to the first word of cbuf 3, as `adder` would. */
static void write_fibonacci(void) {
    lines[ENTRY] = lines[HEADER] = lines[BODY] = (Line){.opcode = REFRACT_OP_Label};
    lines[COUNT] = (Line){REFRACT_OP_GetCbufU32, 2, {number(3), number(0)}};
    lines[PASS] = phi(number(0), value(NEXT_PASS));
    lines[PREVIOUS] = phi(number(0), value(CURRENT));
    lines[CURRENT] = phi(number(1), value(SUM));
    lines[LOOP] = (Line){.opcode = REFRACT_OP_Loop};
    lines[IS_DONE] = (Line){REFRACT_OP_IEqual, 2, {value(PASS), number(10)}};
    lines[BREAK] = (Line){REFRACT_OP_Break, 1, {value(IS_DONE)}};
    lines[NEXT_PASS] = (Line){REFRACT_OP_IAdd32, 2, {value(PASS), number(1)}};
    lines[SUM] = (Line){REFRACT_OP_IAdd32, 2, {value(PREVIOUS), value(CURRENT)}};
    lines[REPEAT] = (Line){REFRACT_OP_Repeat, 1, {number(1)}};
    lines[RESULT] = (Line){REFRACT_OP_IAdd32, 2, {value(PREVIOUS), value(COUNT)}};
    lines[WRITE] = (Line){REFRACT_OP_WriteStorage32, 3, {number(1), number(0), value(RESULT)}};
    lines[RETURN] = (Line){.opcode = REFRACT_OP_Return};
}

static refract_builder builder_of_lines(void) {
    const refract_declaration declarations[] = {
        {.kind = REFRACT_DECLARE_WORKGROUP, .workgroup = {1, 1, 1}},
        {.kind = REFRACT_DECLARE_CBUF, .slot = 3, .bytes = 16},
        {.kind = REFRACT_DECLARE_STORAGE, .slot = 1, .flags = REFRACT_DECLARED_WRITE},
    };
    refract_builder builder;
    MUST(builder_create, REFRACT_STAGE_COMPUTE, "fibonacci", &builder);
    for (uint32_t index = 0; index < LINE_COUNT; index++) {
        const Line *line = &lines[index];
        const refract_instruction instruction = {
            .size = sizeof instruction,
            .opcode = line->opcode,
            .id = (uintptr_t)line,
            .type = line->opcode == REFRACT_OP_Phi ? REFRACT_TYPE_U32 : REFRACT_TYPE_VOID,
            .operand_count = line->operand_count,
            .operands = line->operands,
        };
        MUST(builder_add, builder, &instruction);
    }
    for (size_t index = 0; index < sizeof declarations / sizeof *declarations; index++) {
        refract_declaration declaration = declarations[index];
        declaration.size = sizeof declaration;
        MUST(builder_declare, builder, &declaration);
    }
    return builder;
}

static uint32_t result_with(uint32_t flags, uint32_t loop_limit) {
    refract_pipeline_info info = {.size = sizeof info, .flags = flags, .loop_limit = loop_limit};
    MUST(builder_finish, builder_of_lines(), &info.modules[REFRACT_STAGE_COMPUTE]);
    const refract_pipeline pipeline = created(info, NULL);
    const uint32_t result = run_adder(pipeline);
    MUST(pipeline_destroy, pipeline);
    return result;
}

TEST(phis_before_a_loop_name_what_comes_later) {
    write_fibonacci();
    assert_int_equal(result_with(0, 0), 55);
    assert_int_equal(result_with(REFRACT_PIPELINE_UNOPTIMISED, 0), 55);
}

TEST(the_loop_limit_lets_repeat_fall_through) {
    write_fibonacci();
    assert_int_equal(result_with(0, 7), 55);
    lines[IS_DONE].operands[1] = number(2 * REFRACT_DEFAULT_LOOP_LIMIT);
    assert_int_equal(result_with(0, 7), 13);
}

TEST(a_use_before_its_definition_is_refused) {
    write_fibonacci();
    lines[IS_DONE].operands[0] = value(NEXT_PASS);
    refract_module module;
    REFUSES(REFRACT_ERROR_INVALID, "not defined on every path", builder_finish, builder_of_lines(),
            &module);
    assert_int_equal(fixture.heard.last.instruction, IS_DONE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(phis_before_a_loop_name_what_comes_later),
        FIXTURE_TEST(the_loop_limit_lets_repeat_fall_through),
        FIXTURE_TEST(a_use_before_its_definition_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

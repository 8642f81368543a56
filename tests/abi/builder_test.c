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

/* The last diagnostic is of that line, and its excerpt holds `format` with the ids of two lines. */
static void assert_quoted(uint32_t line, const char *format, uint32_t first, uint32_t second) {
    assert_int_equal(fixture.heard.last.id, (uintptr_t)&lines[line]);
    char *text = format_text(format, (void *)&lines[first], (void *)&lines[second]);
    assert_heard(text);
    free(text);
}

TEST(a_refusal_gives_the_hosts_id_and_the_text_around_it) {
    refract_module module;
    write_fibonacci();
    lines[IS_DONE].operands[0] = value(NEXT_PASS);
    REFUSES(REFRACT_ERROR_INVALID, "every path", builder_finish, builder_of_lines(), &module);
    assert_quoted(IS_DONE, "\n> %%%p = IEqual %%%p, 10\n  break", IS_DONE, NEXT_PASS);

    /* A loop's phis have moved by the time that they are checked. */
    write_fibonacci();
    lines[PREVIOUS].operands[0] = value(IS_DONE);
    REFUSES(REFRACT_ERROR_INVALID, "is U1", builder_finish, builder_of_lines(), &module);
    assert_quoted(PREVIOUS, "\n> %%%p = Phi U32 [%%%p, ", PREVIOUS, IS_DONE);

    write_fibonacci();
    lines[SUM].operands[1].value = 77;
    REFUSES(REFRACT_ERROR_INVALID, ", %77\n", builder_finish, builder_of_lines(), &module);
    assert_quoted(SUM, "\n> %%%p = IAdd32 %%%p, ", SUM, PREVIOUS);
    assert_quoted(SUM, "\n  %%%p = IAdd32 %%%p, ", RESULT, PREVIOUS);
}

TEST(a_malformed_instruction_is_quoted_as_far_as_it_can_be) {
    const refract_operand odd[] = {
        number(9999), {.kind = 99}, {.kind = REFRACT_OPERAND_VALUE, .value = 5},
        number(1),    number(2),    number(3),
        number(4)};
    static const struct {
        uint32_t opcode, type, operand_count;
        const char *excerpt;
    } cases[] = {
        {REFRACT_OP_GetAttribute, 0, 2, "  return\n> %42 = GetAttribute 9999, ?\n"},
        {REFRACT_OP_IAdd32, 0, 7, "> %42 = IAdd32 9999, ?, %5, 1, 2, 3, 4\n"},
        {REFRACT_OP_Phi, 999, 2, "> %42 = Phi Void [9999, ?]\n"},
        {0x10000 + REFRACT_OP_IAdd32, 0, 0, "  return\n> ?\n"},
    };
    for (size_t row = 0; row < COUNT_OF(cases); row++) {
        const refract_instruction instruction = {sizeof instruction,
                                                 cases[row].opcode,
                                                 42,
                                                 cases[row].type,
                                                 .operand_count = cases[row].operand_count,
                                                 .operands = odd};
        write_fibonacci();
        REFUSES(REFRACT_ERROR_INVALID, cases[row].excerpt, builder_add, builder_of_lines(),
                &instruction);
        assert_int_equal(fixture.heard.last.id, 42);
    }
}

TEST(a_refusal_by_the_compiler_is_quoted_too) {
    write_fibonacci();
    refract_pipeline_info info = {.size = sizeof info};
    MUST(builder_finish, builder_of_lines(), &info.modules[REFRACT_STAGE_COMPUTE]);
    fixture_set("nesting", "1");
    REFUSES(REFRACT_ERROR_UNSUPPORTED, "nesting", pipeline_wait, submitted(info, NULL));
    assert_quoted(BREAK, "%%%p = IEqual %%%p, 10\n> break", IS_DONE, PASS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(phis_before_a_loop_name_what_comes_later),
        FIXTURE_TEST(the_loop_limit_lets_repeat_fall_through),
        FIXTURE_TEST(a_use_before_its_definition_is_refused),
        FIXTURE_TEST(a_refusal_gives_the_hosts_id_and_the_text_around_it),
        FIXTURE_TEST(a_malformed_instruction_is_quoted_as_far_as_it_can_be),
        FIXTURE_TEST(a_refusal_by_the_compiler_is_quoted_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

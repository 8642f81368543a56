/* Random programs, with no driver: they are valid, repeatable and telling, and reach every opcode.
 */
#include "fuzz/expectations.h"
#include "fuzz/program.h"

#include <setjmp.h>

#include <cmocka.h>

static const PipelineOptions options;

static RandomProgram generate(const Fuzzer *fuzzer, uint64_t number) {
    Problem problem = {0};
    RandomProgram program;
    if (!fuzzer_generate(fuzzer, number, "random", &program, &problem)) {
        fail_msg("line %u: %s\n%s", problem.line, problem.message, program.text);
    }
    return program;
}

static bool passes(const Fuzzer *fuzzer, const char *text) {
    Problem problem = {0};
    Played played = {0};
    const bool passed =
        play_on_reference(&played, fuzzer->plugin, "random", text, &options, &problem);
    played_free(&played);
    problem_clear(&problem);
    return passed;
}

static void programs_pass_and_reach_every_opcode(void **state) {
    const Fuzzer *fuzzer = *state;
    bool reached[OPERATION_END] = {0};
    for (uint64_t number = 0; number < 2 * fuzzer->opcodes.count; number++) {
        const RandomProgram program = generate(fuzzer, number);
        assert_true(program.instruction_count >= LEAST_INSTRUCTIONS);
        assert_true(passes(fuzzer, program.text));
        for (uint32_t opcode = 0; opcode < OPERATION_END; opcode++) {
            reached[opcode] |= program.report.reached[opcode];
        }
        free(program.text);
    }
    for (uint32_t i = 0; i < fuzzer->opcodes.count; i++) {
        if (!reached[fuzzer->opcodes.items[i]]) {
            fail_msg("no program reached %s", signature_of(fuzzer->opcodes.items[i])->name);
        }
    }
}

static void a_program_depends_only_on_its_number(void **state) {
    char *first = generate(*state, 77).text;
    char *other = generate(*state, 78).text;
    char *again = generate(*state, 77).text;
    assert_string_equal(first, again);
    assert_string_not_equal(strstr(first, "shader"), strstr(other, "shader"));
    free(first);
    free(other);
    free(again);
}

/* As if a compiler took one opcode for another. */
static void a_wrong_operation_shows(void **state) {
    uint32_t spoiled = 0;
    uint32_t found = 0;
    for (uint64_t number = 0; number < 400; number++) {
        char *text = generate(*state, number).text;
        char *name = strstr(text, "= SMax32");
        if (name) {
            // NOLINTNEXTLINE(bugprone-not-null-terminated-result): the text goes on
            memcpy(name, "= SMin32", strlen("= SMin32"));
            spoiled++;
            found += !passes(*state, text);
        }
        free(text);
    }
    assert_true(spoiled >= 10);
    /* About 55% are. The bound leaves room for chance in a sample of this size. */
    assert_true(5 * found > 2 * spoiled);
}

int main(void) {
    Plugin plugin = {0};
    Problem problem = {0};
    if (!plugin_open(&plugin, NULL, &problem)) {
        problem_print(&problem, stderr);
        return EXIT_FAILURE;
    }
    Fuzzer fuzzer = fuzzer_create(&plugin, &options);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(programs_pass_and_reach_every_opcode, &fuzzer),
        cmocka_unit_test_prestate(a_program_depends_only_on_its_number, &fuzzer),
        cmocka_unit_test_prestate(a_wrong_operation_shows, &fuzzer),
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    fuzzer_free(&fuzzer);
    plugin_close(&plugin);
    return failed;
}

/* Survey files: one that loads can be compared with any other, and written as a page. */
#include "report/comparison.h"
#include "target.h"

static json_t *labelled(const json_t *survey, const char *label) {
    json_t *copy = json_deep_copy(survey);
    member_set_text(copy, "label", label);
    return copy;
}

static void compare(const json_t *first, const json_t *second, bool in_sequence) {
    Problem problem = {0};
    json_t *comparison = comparison_create(
        json_pack("[oo]", labelled(first, "first"), labelled(second, "second")), in_sequence);
    FILE *nowhere = fopen("/dev/null", "w");
    comparison_print(comparison, nowhere);
    comparison_regressions(comparison);
    fclose(nowhere);
    EXPECT(comparison_write_page(comparison, "/dev/null", &problem), "%s", problem.message);
    json_decref(comparison);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes) {
    static json_t *baseline; /* the first seed, in a whole run */
    Problem problem = {0};
    json_t *survey = survey_file_parse("fuzz.json", (const char *)data, bytes, &problem);
    EXPECT(survey || problem.message, "a refusal has no message");
    if (survey) {
        baseline = baseline ? baseline : json_incref(survey);
        compare(baseline, survey, true);
        compare(survey, baseline, false);
    }
    json_decref(survey);
    problem_clear(&problem);
    return 0;
}

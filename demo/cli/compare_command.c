/* refract compare: what differs between surveys. It needs neither GL nor the plugin. */
#include "cli/commands.h"
#include "cli/session.h"
#include "common/files.h"
#include "report/comparison.h"

#include <stdlib.h>

/* The file's name, and a number if an earlier one has that name too. */
static void add_label(json_t *survey, const char *path, const json_t *earlier) {
    const char *name = path_name(path);
    const int length = path_stem_length(name, ".json");
    for (uint32_t number = 1;
         number == 1 || item_with(earlier, "label", member_text(survey, "label")); number++) {
        char *label = format_text(number > 1 ? "%.*s (%u)" : "%.*s", length, name, number);
        member_set_text(survey, "label", label);
        free(label);
    }
}

static json_t *load_surveys(const Options *options, Problem *problem) {
    json_t *surveys = json_array();
    for (int index = 0; index < options->operand_count; index++) {
        json_t *survey = survey_file_load(options->operands[index], problem);
        if (!survey) {
            json_decref(surveys);
            return NULL;
        }
        add_label(survey, options->operands[index], surveys);
        json_array_append_new(surveys, survey);
    }
    return surveys;
}

int compare_command(int argc, char **argv) {
    const char *output = NULL;
    bool fail_on_regression = false;
    const Option own[] = {
        {"output", "FILE", "write the page there", 'o', .text = &output},
        {"fail-on-regression", NULL, "fail if a later survey of a driver is worse than the earlier",
         .flag = &fail_on_regression},
        {0},
    };
    const Usage usage = {
        .synopsis = "compare [OPTION...] A.json B.json... [-o report.html]",
        .description = "Prints what differs between surveys, and writes a page that shows it.",
        .options = own,
        .shared = OPTIONS_NO_DRIVER,
        .least_operands = 1,
        .most_operands = -1,
    };
    Options options = options_parse(&usage, argc, argv);
    if (fail_on_regression && options.operand_count < 2) {
        usage_fail(&usage, "--fail-on-regression needs an earlier survey and a later one");
    }
    if (output && path_has_suffix(output, ".json")) {
        usage_fail(&usage, "-o names the HTML page to write, but '%s' looks like a survey", output);
    }
    Problem problem = {0};
    json_t *surveys = !output || output_is_apart(output, options.operands,
                                                 (size_t)options.operand_count, &problem)
                          ? load_surveys(&options, &problem)
                          : NULL;
    if (surveys) {
        json_t *comparison = comparison_create(surveys, fail_on_regression);
        comparison_print(comparison, stdout);
        if (output) {
            comparison_write_page(comparison, output, &problem);
        }
        if (fail_on_regression && comparison_regressions(comparison)) {
            problem_raise(&problem, "regressions: %u", comparison_regressions(comparison));
        }
        json_decref(comparison);
    }
    options_free(&options);
    return exit_status(&problem);
}

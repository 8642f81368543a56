/* refract compare: what differs between surveys. It needs neither GL nor the plugin. */
#include "cli/commands.h"
#include "cli/session.h"
#include "common/files.h"
#include "report/comparison.h"

#include <stdlib.h>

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
                          ? surveys_load(options.operands, (size_t)options.operand_count, &problem)
                          : NULL;
    if (surveys) {
        json_t *comparison = comparison_create(surveys, fail_on_regression);
        comparison_print(comparison, stdout);
        if (output && comparison_write_page(comparison, output, &problem)) {
            print_inert(stdout, "The page is in %s.", output);
            putchar('\n');
        }
        if (fail_on_regression && comparison_regressions(comparison)) {
            problem_raise(&problem, "regressions: %u", comparison_regressions(comparison));
        }
        json_decref(comparison);
    }
    options_free(&options);
    return exit_status(&problem);
}

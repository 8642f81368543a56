/* refract: runs, translates and measures scenes through the plugin. */
#include "cli/commands.h"
#include "common/options.h"

#include <stdlib.h>

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *summary;
} commands[] = {
    {"run", run_command, "run scenes and check what they expect"},
    {"translate", translate_command, "print the GLSL of a scene or an IR file"},
    {"info", info_command, "print the driver and its profile"},
    {"drivers", drivers_command, "list the drivers that --driver can pick"},
    {"survey", survey_command, "record what a driver does, in a file to send in"},
    {"compare", compare_command, "compare surveys, and write a page about them"},
    {"fuzz", fuzz_command, "compare the driver with the reference on random programs"},
    {"reduce", reduce_command, "shrink a failing scene to a bug report"},
    {"bench", bench_command, "measure translating, compiling and drawing"},
    {"cache", cache_command, "list, verify, warm, merge or prune a disk cache"},
};

static void print_help(FILE *stream) {
    fputs("usage: refract COMMAND [OPTION...]\n\nRuns, translates and measures shaders through "
          "Refract.\n\n",
          stream);
    for (size_t index = 0; index < COUNT_OF(commands); index++) {
        fprintf(stream, "  %-11s%s\n", commands[index].name, commands[index].summary);
    }
    fputs("\n'refract COMMAND --help' lists a command's options.\n", stream);
}

static int dispatch(int argc, char **argv) {
    static const char *const help_words[] = {"--help", "-h", "help"};
    if (argc < 1) {
        print_help(stderr);
        return EXIT_USAGE;
    }
    if (keyword_find(KEYWORDS(help_words), argv[0]) >= 0) {
        print_help(stdout);
        return EXIT_SUCCESS;
    }
    if (strcmp(argv[0], "--version") == 0) {
        print_version();
        return EXIT_SUCCESS;
    }
    Problem problem = {0};
    const int row = keyword_require(KEYWORDS(commands), argv[0], "command", &problem);
    if (row < 0) {
        fprintf(stderr, "refract: %s\n", problem.message);
        problem_clear(&problem);
        return EXIT_USAGE;
    }
    return commands[row].run(argc, argv);
}

int main(int argc, char **argv) {
    const int status = dispatch(argc - 1, argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fputs("refract: cannot write all of the output\n", stderr);
        return EXIT_FAILURE;
    }
    return status;
}

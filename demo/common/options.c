#include "common/options.h"

#include "common/files.h"

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum { BACKEND_REFERENCE = REFRACT_BACKEND_SPIRV + 1, FIRST_LONG_CODE = 256 };
enum { DEFAULT_SECONDS = 300, MOST_SECONDS = 86400 };

typedef ARRAY(Option) OptionList;

/* The shared options that Options holds in another form. */
typedef struct RawOptions {
    bool help, version, separable, allow_degraded, interpret;
    uint32_t level, interpret_only;
    uint64_t loop_limit;
} RawOptions;

static const struct {
    const char *name;
    uint32_t stage;
} interpretable_stages[] = {{"vertex", REFRACT_STAGE_VERTEX}, {"fragment", REFRACT_STAGE_FRAGMENT}};

void usage_fail(const Usage *usage, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s: ", program_invocation_short_name);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fprintf(stderr, "\nusage: %s %s\n--help lists the options.\n", program_invocation_short_name,
            usage->synopsis);
    exit(EXIT_USAGE);
}

void print_version(void) {
    printf("%s " REFRACT_RELEASE "\n", program_invocation_short_name);
}

static void append_all(OptionList *list, const Option *options) {
    for (; options && options->name; options++) {
        ARRAY_APPEND(*list) = *options;
    }
}

static OptionList list_options(const Usage *usage, Options *options, RawOptions *raw) {
    static const char *const levels[] = {"0", "1"};
    static const char *const accuracies[] = {"fast", "exact"};
    static const char *const backends[] = {"auto", "glsl", "spirv", "reference"};
    const bool reference = usage->shared & OPTIONS_REFERENCE;
    const Option for_pipelines[] = {
        {"optimise", "0|1", "-O0 turns the optimiser off", 'O', .choice = &raw->level,
         .choices = KEYWORDS(levels)},
        {"accuracy", "fast|exact", "of floating-point arithmetic (fast)",
         .choice = &options->pipeline.accuracy, .choices = KEYWORDS(accuracies)},
        {"backend", "NAME",
         reference ? "auto, glsl, spirv, or reference for the CPU (auto)"
                   : "auto, glsl or spirv (auto)",
         .choice = &options->pipeline.backend,
         .choices = {backends, BACKEND_REFERENCE + reference, sizeof *backends}},
        {"loop-limit", "N",
         "iterations before an invocation's loops end; 0 is the plugin's default (60000)",
         .number = &raw->loop_limit},
        {"separable", NULL, "make a program for each stage", .flag = &raw->separable},
        {"allow-degraded", NULL, "approximate what the driver lacks, with a warning",
         .flag = &raw->allow_degraded},
        {0},
    };
    const Option for_importing[] = {
        {"import", NULL, "send a scene's plain GLSL through SPIR-V and Refract",
         .flag = &options->pipeline.imports},
        {0},
    };
    const Option for_interpreting[] = {
        {"interpret", NULL, "draw with the interpreter, and skip what it declines",
         .flag = &raw->interpret},
        {"interpret-only", "STAGE", "interpret vertex or fragment, and compile the other",
         .choice = &raw->interpret_only, .choices = KEYWORDS(interpretable_stages)},
        {0},
    };
    const Option for_drivers[] = {
        {"profile", "FILE", "take this profile rather than ask the driver",
         .text = &options->profile},
        {"set", "NAME=VALUE", "change one of the profile's settings; may be repeated",
         .texts = &options->settings},
        {"driver", "NAME", "one that 'refract drivers' lists, or hardware",
         .text = &options->driver},
        {0},
    };
    const Option for_children[] = {
        {"time-limit", "SECONDS", "after which a run counts as hung (300)",
         .seconds = &options->seconds},
        {0},
    };
    OptionList list = {0};
    append_all(&list, usage->options);
    append_all(&list, usage->shared & OPTIONS_TIME_LIMIT ? for_children : NULL);
    append_all(&list, usage->shared & OPTIONS_IMPORT ? for_importing : NULL);
    append_all(&list, usage->shared & OPTIONS_PIPELINE ? for_pipelines : NULL);
    append_all(&list, usage->shared & OPTIONS_INTERPRET ? for_interpreting : NULL);
    append_all(&list, usage->shared & OPTIONS_NO_DRIVER ? NULL : for_drivers);
    ARRAY_APPEND(list) = (Option){"version", NULL, "print the version", .flag = &raw->version};
    ARRAY_APPEND(list) = (Option){"help", NULL, "print this", 'h', .flag = &raw->help};
    return list;
}

static void print_help(const Usage *usage, const OptionList *list) {
    printf("usage: %s %s\n\n%s\n\n", program_invocation_short_name, usage->synopsis,
           usage->description);
    for (uint32_t index = 0; index < list->count; index++) {
        const Option *option = &list->items[index];
        const char letter[] = {'-', option->letter, ',', 0};
        const int width = printf("  %3s --%s %s", option->letter ? letter : "", option->name,
                                 option->argument ? option->argument : "");
        printf("%*s %s\n", width < 29 ? 29 - width : 0, "", option->help);
    }
}

static void store(const Usage *usage, const Option *option, const char *value) {
    Problem problem = {0};
    uint64_t number = 0;
    if (option->flag) {
        *option->flag = true;
    } else if (option->text) {
        *option->text = value;
        if (option->letter == 'o' && path_is_dash(value)) {
            standard_output_reserve();
        }
    } else if (option->texts) {
        ARRAY_APPEND(*option->texts) = format_text("%s", value);
    } else if (option->choice) {
        char what[64];
        snprintf(what, sizeof what, "--%s value", option->name);
        *option->choice = (uint32_t)keyword_require(option->choices, value, what, &problem);
    } else if (!word_to_unsigned(value, &number)) {
        problem_raise(&problem, "--%s takes a whole number, not '%s'", option->name, value);
    } else if (option->number) {
        *option->number = number;
    } else if (number >= 1 && number <= MOST_SECONDS) {
        *option->seconds = (uint32_t)number;
    } else {
        problem_raise(&problem, "--%s is from 1 to %d", option->name, MOST_SECONDS);
    }
    if (problem.message) {
        usage_fail(usage, "%s", problem.message);
    }
}

/* What getopt_long gives for an option. */
static int code_of(const OptionList *list, uint32_t index) {
    return list->items[index].letter ? list->items[index].letter : FIRST_LONG_CODE + (int)index;
}

static const Option *option_with_code(const OptionList *list, int code) {
    for (uint32_t index = 0; index < list->count; index++) {
        if (code_of(list, index) == code) {
            return &list->items[index];
        }
    }
    return NULL;
}

_Noreturn static void fail_option(const Usage *usage, const OptionList *list, const char *word) {
    const Option *known = option_with_code(list, optopt);
    if (known) {
        usage_fail(usage, "--%s takes %s", known->name,
                   known->argument ? known->argument : "no value");
    }
    if (optopt) {
        usage_fail(usage, "unknown option '-%c'", optopt);
    }
    Strings names = {0};
    for (uint32_t index = 0; index < list->count; index++) {
        ARRAY_APPEND(names) = format_text("--%s", list->items[index].name);
    }
    Problem problem = {0};
    keyword_require((Keywords){names.items, names.count, sizeof *names.items}, word, "option",
                    &problem);
    strings_free(&names);
    usage_fail(usage, "%s", problem.message ? problem.message : "options are in lower case");
}

static void read_options(const Usage *usage, const OptionList *list, int argc, char **argv) {
    struct option *longs = ALLOCATE(struct option, list->count + 1);
    char *letters = ALLOCATE(char, list->count * 2 + 1);
    char *next_letter = letters;
    for (uint32_t index = 0; index < list->count; index++) {
        const Option *option = &list->items[index];
        longs[index] = (struct option){option->name, option->flag ? no_argument : required_argument,
                                       NULL, code_of(list, index)};
        if (option->letter) {
            next_letter += sprintf(next_letter, option->flag ? "%c" : "%c:", option->letter);
        }
    }
    opterr = 0;
    for (int code; (code = getopt_long(argc, argv, letters, longs, NULL)) != -1;) {
        const Option *option = option_with_code(list, code);
        if (!option) {
            fail_option(usage, list, argv[optind - 1]);
        }
        store(usage, option, optarg);
    }
    free(letters);
    free(longs);
}

static uint32_t interpreted_stages(const RawOptions *raw) {
    if (raw->interpret_only != REFRACT_NONE) {
        return 1U << interpretable_stages[raw->interpret_only].stage;
    }
    return raw->interpret ? (1U << REFRACT_STAGE_COUNT) - 1 : 0;
}

static void check_options(const Usage *usage, const Options *options, const RawOptions *raw) {
    if (options->operand_count < usage->least_operands) {
        usage_fail(usage, "an argument is missing");
    }
    if (usage->most_operands >= 0 && options->operand_count > usage->most_operands) {
        usage_fail(usage, "unexpected argument '%s'", options->operands[usage->most_operands]);
    }
    if (raw->loop_limit > UINT32_MAX) {
        usage_fail(usage, "--loop-limit is at most %u", UINT32_MAX);
    }
    if (raw->interpret && raw->interpret_only != REFRACT_NONE) {
        usage_fail(usage, "choose either --interpret or --interpret-only");
    }
    if (interpreted_stages(raw) && options->pipeline.backend == BACKEND_REFERENCE) {
        usage_fail(usage, "the interpreter runs on a driver, not on --backend reference");
    }
    for (uint32_t index = 0; index < options->settings.count; index++) {
        if (!strchr(options->settings.items[index], '=')) {
            usage_fail(usage, "--set takes NAME=VALUE, not '%s'", options->settings.items[index]);
        }
    }
}

Options options_parse(const Usage *usage, int argc, char **argv) {
    Options options = {.seconds = DEFAULT_SECONDS};
    RawOptions raw = {.level = 1, .interpret_only = REFRACT_NONE, .loop_limit = DEFAULT_LOOP_LIMIT};
    const OptionList list = list_options(usage, &options, &raw);
    read_options(usage, &list, argc, argv);
    if (raw.help) {
        print_help(usage, &list);
        exit(EXIT_SUCCESS);
    }
    if (raw.version) {
        print_version();
        exit(EXIT_SUCCESS);
    }
    free(list.items);
    options.operands = argv + optind;
    options.operand_count = argc - optind;
    check_options(usage, &options, &raw);

    options.reference = options.pipeline.backend == BACKEND_REFERENCE;
    if (options.reference) {
        options.pipeline.backend = REFRACT_BACKEND_AUTO;
    }
    options.pipeline.loop_limit = (uint32_t)raw.loop_limit;
    options.pipeline.flags = (raw.level ? 0U : REFRACT_PIPELINE_UNOPTIMISED) |
                             (raw.separable ? REFRACT_PIPELINE_SEPARABLE : 0U) |
                             (raw.allow_degraded ? REFRACT_PIPELINE_ALLOW_DEGRADED : 0U);
    options.pipeline.interpreted_stages = interpreted_stages(&raw);
    options.pipeline.at_once = options.pipeline.interpreted_stages != 0;
    return options;
}

void options_free(Options *options) {
    strings_free(&options->settings);
}

void options_carry(Parcel *parcel, const Options *options) {
    carry_text(parcel, &options->profile);
    carry_text(parcel, &options->driver);
    carry_strings(parcel, &options->settings);
    carry_bytes(parcel, &options->operands, (size_t)options->operand_count * sizeof(char *));
    for (int index = 0; index < options->operand_count; index++) {
        carry_text(parcel, &options->operands[index]);
    }
}

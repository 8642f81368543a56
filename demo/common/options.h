/* The command line. Each command lists its own options, and which of the shared ones it takes. */
#ifndef REFRACT_COMMON_OPTIONS_H
#define REFRACT_COMMON_OPTIONS_H

#include "common/parcel.h"
#include "common/plugin.h"
#include "common/words.h"

enum { EXIT_USAGE = 2 };

/* Exactly one of the pointers is set, and says what kind of option it is. */
typedef struct Option {
    const char *name;     /* with no dashes; null ends a list */
    const char *argument; /* its name in the help; null for a flag */
    const char *help;
    char letter; /* optional: the short form; -o names an output file */
    bool *flag;
    const char **text;
    uint64_t *number;
    uint32_t *seconds; /* a time limit */
    Strings *texts;    /* may be repeated */
    uint32_t *choice;  /* a row of `choices` */
    Keywords choices;
} Option;

/* Every command takes --profile, --set and --driver, unless it has OPTIONS_NO_DRIVER. */
typedef enum SharedOptions {
    OPTIONS_PIPELINE = 1 << 0,  /* -O0, --loop-limit, --accuracy, --backend and so on */
    OPTIONS_REFERENCE = 1 << 1, /* --backend also takes `reference` */
    OPTIONS_NO_DRIVER = 1 << 2,
    OPTIONS_TIME_LIMIT = 1 << 3, /* --time-limit, with the usual default */
    OPTIONS_INTERPRET = 1 << 4,  /* --interpret and --interpret-only */
    OPTIONS_IMPORT = 1 << 5
} SharedOptions;

typedef struct Usage {
    const char *synopsis; /* such as "run [OPTION...] PATH..." */
    const char *description;
    const Option *options; /* optional */
    unsigned shared;       /* SharedOptions */
    int least_operands;
    int most_operands; /* -1 for any number */
} Usage;

typedef struct Options {
    PipelineOptions pipeline;
    bool reference;   /* --backend reference */
    uint32_t seconds; /* --time-limit */
    const char *profile, *driver;
    Strings settings; /* NAME=VALUE */
    char **operands;
    int operand_count;
} Options;

/* `argv[0]` is the command's name. Exits after --help, and with EXIT_USAGE after a mistake. */
Options options_parse(const Usage *usage, int argc, char **argv);
void options_free(Options *options);
/* For a child process. */
void options_carry(Parcel *parcel, const Options *options);
void print_version(void);
/* Prints the message and the synopsis, and exits with EXIT_USAGE. */
_Noreturn void usage_fail(const Usage *usage, const char *format, ...) FORMATS_LIKE_PRINTF(2, 3);

#endif

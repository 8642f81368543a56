/* Random programs, each as a scene that expects what the reference computed. */
#ifndef REFRACT_FUZZ_PROGRAM_H
#define REFRACT_FUZZ_PROGRAM_H

#include "reference/executor.h"

enum { LEAST_INSTRUCTIONS = 100, MOST_INSTRUCTIONS = 2000 };

typedef struct Fuzzer {
    Plugin *plugin;
    /* With `exact` accuracy every program has it, and else some. If any stages are interpreted, the
     * programs are of those stages, in turn. */
    PipelineOptions options;
    uint32_t length;         /* a program has this many instructions, or up to half as many again */
    ARRAY(uint32_t) opcodes; /* those that the programs may use */
} Fuzzer;

Fuzzer fuzzer_create(Plugin *plugin, const PipelineOptions *options);
void fuzzer_free(Fuzzer *fuzzer);

typedef struct RandomProgram {
    char *text; /* for the caller to free */
    uint32_t stage;
    uint32_t instruction_count; /* labels and returns are not counted */
    ReferenceReport report;
} RandomProgram;

/* The same number and options give the same text. After a problem the text is what caused it,
 * and `path` is its name in the problem. */
bool fuzzer_generate(const Fuzzer *fuzzer, uint64_t number, const char *path,
                     RandomProgram *program, Problem *problem);

/* A vertex program's text, for the caller to free, which also expects every bit that `compiled` has
 * left in its output, but for NaNs, denormals and signs of zeros. Null with a problem. */
char *program_expect_same_bits(const char *text, const Scene *scene, Executor *compiled,
                               Problem *problem);

#endif

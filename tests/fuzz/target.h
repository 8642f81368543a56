/* What libFuzzer calls, and how a target reports a finding. */
#ifndef REFRACT_TESTS_FUZZ_TARGET_H
#define REFRACT_TESTS_FUZZ_TARGET_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes);

#define EXPECT(condition, ...)                                                                     \
    ((condition) ? (void)0                                                                         \
                 : (fputs("FINDING: ", stderr), fprintf(stderr, __VA_ARGS__), fputc('\n', stderr), \
                    abort()))

#endif

/* Turns what the reference computed into a scene's `expect` lines. */
#ifndef REFRACT_FUZZ_EXPECTATIONS_H
#define REFRACT_FUZZ_EXPECTATIONS_H

#include "reference/executor.h"

/* A line for the first `row_bytes` of every `stride`. It expects all that is certain, and the rest
 * as far as a scene can say it: any NaN, either zero, a float within a tolerance. */
void expect_buffer(FILE *text, const char *name, Bytes bytes, size_t stride, size_t row_bytes);
/* The same for `count` bytes from `offset` on; both are multiples of 4. */
void expect_range(FILE *text, const char *name, Bytes bytes, size_t offset, size_t count);
/* The same for level 0 of a texture with 32-bit channels, with no tolerances. */
void expect_texels(FILE *text, const char *name, Bytes bytes);

/* A scene that the reference has played to its end. */
typedef struct Played {
    Scene *scene;
    Executor *reference;
} Played;

/* Free it whatever the result. */
bool play_on_reference(Played *played, Plugin *plugin, const char *name, const char *text,
                       const PipelineOptions *options, Problem *problem);
void played_free(Played *played);

#endif

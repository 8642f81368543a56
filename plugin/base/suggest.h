/* "Did you mean": the known word that is nearest to a misspelt one. */
#ifndef REFRACT_BASE_SUGGEST_H
#define REFRACT_BASE_SUGGEST_H

#include "base/text.h"

typedef struct Suggestion {
    Slice word;
    const char *nearest; /* null while nothing is near enough */
    uint32_t distance;
} Suggestion;

Suggestion suggestion_for(Slice word);
void suggestion_consider(Suggestion *suggestion, const char *candidate);
/* Fails with "unknown <what> 'word'", and the nearest candidate if there is one. */
_Noreturn void suggestion_fail(const Suggestion *suggestion, Job *job, refract_status code,
                               const char *what);

#endif

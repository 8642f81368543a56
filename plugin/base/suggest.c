#include "base/suggest.h"

enum { LONGEST_WORD = 48 };

static uint32_t least(uint32_t left, uint32_t right) {
    return left < right ? left : right;
}

static uint32_t edit_distance(Slice word, const char *candidate) {
    const size_t length = slice_length(word);
    uint32_t row[LONGEST_WORD + 1];
    for (uint32_t column = 0; column <= length; column++) {
        row[column] = column;
    }
    for (; *candidate; candidate++) {
        uint32_t diagonal = row[0]++;
        for (size_t column = 1; column <= length; column++) {
            const bool differs = lower_case(word.begin[column - 1]) != lower_case(*candidate);
            const uint32_t best =
                least(diagonal + differs, least(row[column - 1], row[column]) + 1);
            diagonal = row[column];
            row[column] = best;
        }
    }
    return row[length];
}

Suggestion suggestion_for(Slice word) {
    return (Suggestion){.word = word, .distance = slice_length(word) > 3 ? 3 : 2};
}

void suggestion_consider(Suggestion *suggestion, const char *candidate) {
    if (candidate && slice_length(suggestion->word) <= LONGEST_WORD) {
        const uint32_t distance = edit_distance(suggestion->word, candidate);
        if (distance < suggestion->distance) {
            suggestion->distance = distance;
            suggestion->nearest = candidate;
        }
    }
}

void suggestion_fail(const Suggestion *suggestion, Job *job, refract_status code,
                     const char *what) {
    if (suggestion->nearest) {
        job_fail(job, code, "unknown %s '%.*s'; did you mean '%s'?", what,
                 SLICE_ARGUMENTS(suggestion->word), suggestion->nearest);
    }
    job_fail(job, code, "unknown %s '%.*s'", what, SLICE_ARGUMENTS(suggestion->word));
}

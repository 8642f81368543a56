#include "base/suggest.h"

enum { LONGEST_WORD = 48 };
/* A letter that is missing, extra or swapped with the next is likelier than a wrong one. */
enum { SLIP = 2, OTHER_LETTER = 3 };

static uint32_t least(uint32_t left, uint32_t right) {
    return left < right ? left : right;
}

static uint32_t edit_distance(Slice word, const char *candidate) {
    const size_t length = slice_length(word);
    uint32_t rows[3][LONGEST_WORD + 1]; /* for the last three letters of the candidate */
    for (uint32_t column = 0; column <= length; column++) {
        rows[0][column] = column * SLIP;
    }
    size_t count = 0;
    for (; candidate[count]; count++) {
        const uint32_t *above = rows[count % 3];
        uint32_t *row = rows[(count + 1) % 3];
        row[0] = above[0] + SLIP;
        for (size_t column = 1; column <= length; column++) {
            const char typed = lower_case(word.begin[column - 1]);
            const uint32_t change = typed == lower_case(candidate[count]) ? 0 : OTHER_LETTER;
            row[column] =
                least(above[column - 1] + change, least(row[column - 1], above[column]) + SLIP);
            if (count && column > 1 && typed == lower_case(candidate[count - 1]) &&
                lower_case(word.begin[column - 2]) == lower_case(candidate[count])) {
                row[column] = least(row[column], rows[(count + 2) % 3][column - 2] + SLIP);
            }
        }
    }
    return rows[count % 3][length];
}

Suggestion suggestion_for(Slice word) {
    const uint32_t letters = slice_length(word) > 3 ? 2 : 1;
    return (Suggestion){.word = word, .distance = letters * OTHER_LETTER + 1};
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

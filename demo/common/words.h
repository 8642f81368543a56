/* Words that people type: keywords in any letter case, and integers. */
#ifndef REFRACT_COMMON_WORDS_H
#define REFRACT_COMMON_WORDS_H

#include "common/problem.h"

/* The names in a table whose rows each start with one. A null name is a gap. */
typedef struct Keywords {
    const void *rows;
    size_t count, stride;
} Keywords;
#define KEYWORDS(table) ((Keywords){table, COUNT_OF(table), sizeof *(table)})

/* The word's row, or -1. */
int keyword_find(Keywords keywords, const char *word);
/* The same, and with -1 a problem that calls the word an unknown `what` and suggests another. */
int keyword_require(Keywords keywords, const char *word, const char *what, Problem *problem);

/* Decimal or 0x hexadecimal digits and nothing else. False also when it does not fit. */
bool word_to_unsigned(const char *word, uint64_t *value);

#endif

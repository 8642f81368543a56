/* Words that people type: keywords in any letter case, and integers. */
#ifndef REFRACT_COMMON_WORDS_H
#define REFRACT_COMMON_WORDS_H

#include "common/problem.h"

#include <refract/spirv.h>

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

/* Where `name` stands in C-like text with no letter, digit or _ beside it; or null. */
const char *identifier_find(const char *text, const char *name, size_t length);
bool has_identifier(const char *text, const char *name);

/* Decimal or 0x hexadecimal digits and nothing else. False also when it does not fit. */
bool word_to_unsigned(const char *word, uint64_t *value);
/* ID=VALUE. The value is an integer, true or false, a float with a point, or a double that ends in
 * lf. */
bool word_to_specialisation(const char *word, refract_specialisation *constant);

#endif

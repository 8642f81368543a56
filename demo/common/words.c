#include "common/words.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_KEYWORD = 40, MOST_LISTED = 13 };

static const char *keyword_at(Keywords keywords, size_t row) {
    return *(const char *const *)((const char *)keywords.rows + row * keywords.stride);
}

int keyword_find(Keywords keywords, const char *word) {
    for (size_t row = 0; row < keywords.count; row++) {
        const char *name = keyword_at(keywords, row);
        if (name && strcasecmp(name, word) == 0) {
            return (int)row;
        }
    }
    return -1;
}

/* The length of the longest subsequence that both have. */
static size_t shared_letters(const char *word, const char *name) {
    size_t lengths[LONGEST_KEYWORD + 1] = {0};
    const size_t columns = strnlen(name, LONGEST_KEYWORD);
    for (; *word; word++) {
        size_t before = 0;
        for (size_t column = 1; column <= columns; column++) {
            const size_t above = lengths[column];
            if (tolower((unsigned char)*word) == tolower((unsigned char)name[column - 1])) {
                lengths[column] = before + 1;
            } else if (lengths[column - 1] > above) {
                lengths[column] = lengths[column - 1];
            }
            before = above;
        }
    }
    return lengths[columns];
}

static const char *most_alike(Keywords keywords, const char *word) {
    const char *best = NULL;
    double best_likeness = 0.7;
    for (size_t row = 0; row < keywords.count; row++) {
        const char *name = keyword_at(keywords, row);
        const double likeness =
            name ? 2.0 * (double)shared_letters(word, name) / (double)(strlen(word) + strlen(name))
                 : 0;
        if (likeness > best_likeness) {
            best_likeness = likeness;
            best = name;
        }
    }
    return best;
}

static char *list_of(Keywords keywords) {
    char *list = format_text("%s", "");
    for (size_t row = 0; row < keywords.count && keywords.count <= MOST_LISTED; row++) {
        const char *name = keyword_at(keywords, row);
        if (name && *name) {
            char *longer = format_text("%s%s%s", list, *list ? ", " : "; choose from ", name);
            free(list);
            list = longer;
        }
    }
    return list;
}

int keyword_require(Keywords keywords, const char *word, const char *what, Problem *problem) {
    const int row = keyword_find(keywords, word);
    if (row < 0) {
        const char *alike = most_alike(keywords, word);
        char *hint = alike ? format_text("; did you mean '%s'?", alike) : list_of(keywords);
        problem_raise(problem, "unknown %s '%.60s'%s", what, word, hint);
        free(hint);
    }
    return row;
}

const char *identifier_find(const char *text, const char *name, size_t length) {
    while (*text) {
        size_t span = 0;
        while (isalnum((unsigned char)text[span]) || text[span] == '_') {
            span++;
        }
        if (span == length && strncmp(text, name, length) == 0) {
            return text;
        }
        text += span ? span : 1;
    }
    return NULL;
}

bool has_identifier(const char *text, const char *name) {
    return identifier_find(text, name, strlen(name));
}

bool word_to_unsigned(const char *word, uint64_t *value) {
    const bool hexadecimal = strncasecmp(word, "0x", 2) == 0;
    char *end = NULL;
    errno = 0;
    *value = strtoull(word, &end, hexadecimal ? 16 : 10);
    return isdigit((unsigned char)*word) && !*end && !errno;
}

static bool word_to_bits(const char *word, uint64_t *bits) {
    static const char *const truths[] = {"false", "true"};
    const int truth = keyword_find(KEYWORDS(truths), word);
    if (truth >= 0) {
        *bits = (uint64_t)truth;
        return true;
    }
    if (!strchr(word, '.')) {
        const bool is_number = word_to_unsigned(word + (*word == '-'), bits);
        *bits = *word == '-' ? 0 - *bits : *bits;
        return is_number;
    }
    char *end = NULL;
    const double real = strtod(word, &end);
    *bits = 0;
    if (strcasecmp(end, "lf") == 0) {
        memcpy(bits, &real, sizeof real);
        return true;
    }
    memcpy(bits, &(float){(float)real}, sizeof(float));
    return !*end;
}

bool word_to_specialisation(const char *word, refract_specialisation *constant) {
    char *end = NULL;
    const uint64_t id = strtoull(word, &end, 10);
    *constant = (refract_specialisation){.id = (uint32_t)id};
    return isdigit((unsigned char)*word) && id <= UINT32_MAX && *end == '=' &&
           word_to_bits(end + 1, &constant->bits);
}

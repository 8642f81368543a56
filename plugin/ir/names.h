/* How the text form spells things. */
#ifndef REFRACT_IR_NAMES_H
#define REFRACT_IR_NAMES_H

#include "base/suggest.h"

#include <refract/ir.h>

/* These follow the public refract_vocabulary. */
enum {
    NAMES_PUBLIC_END = REFRACT_NAMES_IMAGE_FORMAT + 1,
    NAMES_DECLARATION = NAMES_PUBLIC_END,
    NAMES_NUMBER,
    NAMES_DOMAIN,
    NAMES_SPACING,
    NAMES_TOPOLOGY,
    NAMES_MODIFIER, /* by bit */
    NAMES_FLAG,     /* a declaration's, by bit */
};

/* A constant string, or null for a number with no name. */
const char *name_of(uint32_t vocabulary, uint32_t number);
/* Ignores letter case. */
bool name_find(uint32_t vocabulary, Slice name, uint32_t *number);
/* The same, but an unknown name is a syntax error, with a suggestion. */
uint32_t name_require(Job *job, uint32_t vocabulary, Slice name);
/* Lets the suggestion consider each of its names. */
void names_suggest(Suggestion *suggestion, uint32_t vocabulary);

#endif

/* Commands that the tools print for people to run. */
#ifndef REFRACT_COMMON_QUOTING_H
#define REFRACT_COMMON_QUOTING_H

#include "common/memory.h"

/* Prints a space and then the text, as one word of this system's shell. A character that no quotes
 * make safe becomes an underscore. */
void print_word(FILE *stream, const char *format, ...) FORMATS_LIKE_PRINTF(2, 3);

#endif

/* A scene's text as lines. Line N of the file is item N - 1. */
#ifndef REFRACT_REDUCE_LINES_H
#define REFRACT_REDUCE_LINES_H

#include "common/memory.h"

Strings lines_split(const char *text);
/* Leaves out those for which `dropped`, which may be null, holds. For the caller to free. */
char *lines_join(const Strings *lines, const bool *dropped);
uint32_t lines_count(const char *text);

/* Whether the first word is this one, in any letter case. */
bool line_is(const char *line, const char *keyword);
/* Whether it is an `expect`, or says how closely later ones must be met. */
bool line_expects(const char *line);

#endif

/* Why something did not work, kept until someone can show it. */
#ifndef REFRACT_COMMON_PROBLEM_H
#define REFRACT_COMMON_PROBLEM_H

#include "common/memory.h"

#include <stdio.h>

/* All zeros is no problem. It owns its strings, and the first that is raised sticks. */
typedef struct Problem {
    char *message;   /* null while there is no problem */
    char *file;      /* or null */
    uint32_t line;   /* or 0 */
    char *feature;   /* set when nothing is wrong, but the driver lacks this */
    bool is_mistake; /* on the command line */
    char *driver_log;
    char *source; /* the GLSL that the driver refused */
} Problem;

/* Both return false, so that a failing function can return their result. */
bool problem_raise(Problem *problem, const char *format, ...) FORMATS_LIKE_PRINTF(2, 3);
bool problem_lack(Problem *problem, const char *feature, const char *format, ...)
    FORMATS_LIKE_PRINTF(3, 4);
/* Lays a problem, if there is one, to the command line. Returns whether there is none. */
bool problem_blame_usage(Problem *problem);
/* Gives a raised problem its place, unless it already has a line. */
void problem_locate(Problem *problem, const char *file, uint32_t line);
/* "FILE:LINE: MESSAGE", and then the driver's log and the numbered source. */
void problem_print(const Problem *problem, FILE *stream);
Problem problem_copy(const Problem *problem);
void problem_clear(Problem *problem);

/* Prints a stranger's text with a question mark for each control character but a tab, so that it
 * cannot steer a terminal or pass for another line. */
void print_inert(FILE *stream, const char *format, ...) FORMATS_LIKE_PRINTF(2, 3);

#endif

/* The answers so far, each on disk as soon as it is known. A survey resumes by starting again, and
 * finding them here. */
#ifndef REFRACT_SURVEY_JOURNAL_H
#define REFRACT_SURVEY_JOURNAL_H

#include "common/problem.h"
#include "survey/json.h"

typedef struct Journal {
    char *path;
    FILE *file;
    json_t *answers; /* by key */
} Journal;

/* The journal of the survey file `output`; empty unless it is resumed. Close it in any case. */
bool journal_open(Journal *journal, const char *output, bool resume, Problem *problem);
void journal_close(Journal *journal, bool keep);

/* A null `answer` forgets the key. A durable entry outlasts a machine that freezes next. */
bool journal_put(Journal *journal, const char *key, json_t *answer, bool durable, Problem *problem);

#endif

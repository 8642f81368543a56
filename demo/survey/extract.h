/* Gives back the scenes that a survey holds. */
#ifndef REFRACT_SURVEY_EXTRACT_H
#define REFRACT_SURVEY_EXTRACT_H

#include "common/problem.h"
#include "survey/json.h"

/* A stranger's name as a relative path that stays below its folder, on every system, and that no
 * shell expands. For the caller to free. */
char *safe_path(const char *name);

/* Gives each scene that has a "text" a "file" of its own: the safe path that it is extracted to. */
void survey_name_files(const json_t *survey);

/* Never replaces a file that has other content. */
bool survey_extract(const json_t *survey, const char *folder, uint32_t *count, Problem *problem);

#endif

/* The survey file; docs/survey.md describes it. No GL. */
#ifndef REFRACT_SURVEY_FILE_H
#define REFRACT_SURVEY_FILE_H

#include "common/problem.h"
#include "survey/json.h"

/* One with no findings yet. */
json_t *survey_file_create(void);
bool survey_file_save(const json_t *survey, const char *path, Problem *problem);

/* Null with a problem. In the result every member that this release knows has its proper type. */
json_t *survey_file_parse(const char *path, const char *text, size_t bytes, Problem *problem);
json_t *survey_file_load(const char *path, Problem *problem);

/* One line: how many scenes, and how their runs with the workarounds on ended. */
void survey_print_counts(const json_t *survey, FILE *stream);

/* A run's "result"; but "unchecked" for one that passed a scene which expects nothing. */
const char *run_outcome(const json_t *scene, const json_t *run);
/* Whether a run failed, crashed or hung. */
bool run_went_wrong(const json_t *run);
/* One of a scene's runs, or null. */
json_t *run_find(const json_t *scene, const char *emitter, bool workarounds);

#endif

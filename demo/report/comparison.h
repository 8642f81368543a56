/* What differs between surveys, and why. It is JSON, since that is what the page reads. No GL.
 *
 * "surveys"      the files, each with a "label"
 * "rows"         a scene's "name", and its "entries": its index in each survey's "scenes", or null
 * "verdicts"     each "word" and its "title", the gravest first
 * "differences"  a "subject", a "name", a "verdict", a scene's "row", and "findings": each a
 *                "survey" by index, a "text", and the "emitter" and "workarounds" of its run
 * "updates"      "from" and "to" by index, and "changes": each a "name", a "text" and "regression"
 */
#ifndef REFRACT_REPORT_COMPARISON_H
#define REFRACT_REPORT_COMPARISON_H

#include "common/problem.h"
#include "survey/file.h"

/* The gravest first. */
typedef enum Judgement {
    JUDGED_DRIVER_BUG,
    JUDGED_UNDECIDED,
    JUDGED_AVOIDABLE,
    JUDGED_AVOIDED,
    JUDGED_ALLOWED,
    JUDGEMENT_COUNT
} Judgement;

typedef struct JudgementName {
    const char *word; /* a difference's "verdict" */
    const char *title;
} JudgementName;
extern const JudgementName judgement_names[JUDGEMENT_COUNT];

/* Takes `surveys` over: an array of loaded files with their labels. With `in_sequence`, where no
 * two are of one driver, the others count as updates of the first. */
json_t *comparison_create(json_t *surveys, bool in_sequence);
uint32_t comparison_regressions(const json_t *comparison);

void comparison_print(const json_t *comparison, FILE *stream);
/* One HTML file that needs no other. */
bool comparison_write_page(const json_t *comparison, const char *path, Problem *problem);

/* ---- For its parts ---- */

void add_scene_differences(json_t *comparison);
void add_driver_differences(json_t *comparison);
void add_updates(json_t *comparison, bool in_sequence);

/* Adds to the difference with that subject, name and judgement, which is made if it is new, and
 * gives the finding. `row` is a scene's, and else null. */
json_t *add_finding(json_t *comparison, const char *subject, const char *name, const json_t *row,
                    Judgement judgement, size_t survey, const char *format, ...)
    FORMATS_LIKE_PRINTF(7, 8);

size_t survey_count(const json_t *comparison);
json_t *survey_at(const json_t *comparison, size_t survey);
/* Null if that survey did not run the row's scene. */
json_t *scene_in(const json_t *comparison, const json_t *row, size_t survey);
/* Whether two surveys are of one device, whatever the driver's version. */
bool same_device(const json_t *survey, const json_t *other);

#endif

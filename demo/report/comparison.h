/* What differs between surveys, and why. It is JSON, since that is what the page reads. No GL.
 *
 * "surveys"      the files, each with a "label", a "path" and "times": by emitter, the
 *                milliseconds of each scene that passed
 * "rows"         a scene's "name", and its "entries": its index in each survey's "scenes", or null.
 *                "alike" gives, for a picture, the first that differs from it only by noise
 * "verdicts"     each "word", its "title" and its "meaning", the gravest first
 * "conclusion"   sentences: each a "text", a "verdict", and maybe a "difference" and "commands"
 * "differences"  the gravest and largest first: a "subject", a "name", a "verdict", a scene's
 *                "row", whether it is harmless and "shared" by all, and "findings"
 *   a finding    a "survey" by index, a "text", and "commands": each a "purpose" and its "lines".
 *                Of a run also its "emitter" and "workarounds", the "amount" of its picture that
 *                differs, and what gets it right: a "witness" by index, or an emitter "against"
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
    const char *title, *meaning;
} JudgementName;
extern const JudgementName judgement_names[JUDGEMENT_COUNT];

/* Null with a problem. */
json_t *surveys_load(char *const *paths, size_t count, Problem *problem);
/* Takes `surveys` over. With `in_sequence`, where no
 * two are of one driver, the others count as updates of the first. */
json_t *comparison_create(json_t *surveys, bool in_sequence);
uint32_t comparison_regressions(const json_t *comparison);

void comparison_print(const json_t *comparison, FILE *stream);
/* One HTML file that needs no other. It takes out of the comparison what the page does not show. */
bool comparison_write_page(json_t *comparison, const char *path, Problem *problem);

/* ---- For its parts ---- */

void add_scene_differences(json_t *comparison);
void add_picture_differences(json_t *comparison, json_t *row);
void add_driver_differences(json_t *comparison);
void add_updates(json_t *comparison, bool in_sequence);
void add_commands(json_t *comparison);
void add_conclusion(json_t *comparison);
/* The commands that run a survey's scenes on the reader's own driver, and compare the two. */
json_t *commands_to_repeat(const json_t *survey);

/* Adds to the difference with that subject, name and judgement, which is made if it is new, and
 * gives the finding. `row` is a scene's, and else null. */
json_t *add_finding(json_t *comparison, const char *subject, const char *name, const json_t *row,
                    Judgement judgement, size_t survey, const char *format, ...)
    FORMATS_LIKE_PRINTF(7, 8);

/* One run, and where it stands in the comparison. */
typedef struct RunPlace {
    json_t *comparison;
    const json_t *row;
    size_t survey;
    const json_t *scene, *run;
} RunPlace;

/* Gives the finding. */
json_t *add_run_finding(const RunPlace *place, Judgement judgement, const char *text,
                        const char *ending);

size_t survey_count(const json_t *comparison);
json_t *survey_at(const json_t *comparison, size_t survey);
/* Null if that survey did not run the row's scene. */
json_t *scene_in(const json_t *comparison, const json_t *row, size_t survey);
/* Whether two surveys are of one device, whatever the driver's version. */
bool same_device(const json_t *survey, const json_t *other);

#endif

/* What the survey's child process does. A request is an object whose "task" names one of these. */
#ifndef REFRACT_SURVEY_TASKS_H
#define REFRACT_SURVEY_TASKS_H

#include "common/context.h"
#include "scene/player.h"
#include "survey/json.h"

/* The parent fills in the first two, and each child opens the rest for itself. */
typedef struct Rig {
    const char *driver;
    PipelineOptions pipeline;
    Plugin *plugin;
    Context *context;
    refract_device device;
} Rig;

/* Runs in the child. Any reply may have a "result", and a "message" with it. */
json_t *task_answer(Rig *rig, const json_t *request);

/* Each adds to `reply`. */
typedef void SurveyTask(Rig *rig, const json_t *request, json_t *reply, Problem *problem);

/* Gives "driver", "extensions" and "limits", and "profile" as it is with no probe. */
SurveyTask task_describe;
/* Gives "profile". */
SurveyTask task_probe;
/* Takes "index", and gives that behaviour's or function's measurements. */
SurveyTask task_behaviour, task_accuracy;
/* Takes "scene", "profile" and "backend". Gives a run, and its "pictures" by digest. */
SurveyTask task_play;
/* Takes "scene", "profile" and a run's "values". Gives those with the reference's beside them, and
 * "reference_passes". It makes no GL call. */
SurveyTask task_reference;
/* Takes "scene", which expects nothing. Gives its "text" with the reference's
 * results as expectations, if there are any. It makes no GL call. */
SurveyTask task_expect;

/* What the file says of a behaviour or a function whether it was measured or not; null past the
 * last. */
json_t *behaviour_heading(size_t index);
json_t *accuracy_heading(size_t index);

#endif

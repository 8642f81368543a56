/* Records what a driver does. All GL runs in a child process; see docs/survey.md. */
#ifndef REFRACT_SURVEY_SURVEY_H
#define REFRACT_SURVEY_SURVEY_H

#include "common/child.h"
#include "survey/journal.h"
#include "survey/tasks.h"

typedef struct SurveyInfo {
    Plugin *plugin;
    const char *driver;
    refract_profile profile; /* optional: in place of probing */
    const Strings *settings;
    PipelineOptions pipeline; /* with no back end named, each that the driver takes */
    uint32_t seconds;         /* for a run of a scene */
    const char *output;
    bool resume;
    bool own_scenes; /* they came with Refract */
} SurveyInfo;

/* Must not move while it is open. */
typedef struct Survey {
    SurveyInfo info;
    json_t *file;
    Problem stop;    /* why it can go no further */
    char *profile;   /* as text, with the settings applied */
    json_t *setting; /* a digest of the driver and the options: what every answer depends on */
    char *cache_folder;
    Rig rig;
    Child child;
    Journal journal;
} Survey;

/* Finds out who the driver is. Close it whatever the result. */
bool survey_open(Survey *survey, const SurveyInfo *info, Problem *problem);
/* Runs the probes, and measures what GL leaves open. */
void survey_measure(Survey *survey);
/* After that, runs a scene in every way. False with a problem if it is not a valid scene. */
bool survey_scene(Survey *survey, const char *path, const char *name, Problem *problem);
/* Writes the file, also when the survey has stopped. */
bool survey_save(Survey *survey, Problem *problem);
/* The journal stays unless all is `done`. */
void survey_close(Survey *survey, bool done);

/* For its parts. Gives a copy of the journal's answer to `question`, or else the child's to
 * `request`, and takes both over. Null once the survey has stopped; `what` names it then. */
json_t *survey_ask(Survey *survey, const char *what, json_t *question, json_t *request);

#endif

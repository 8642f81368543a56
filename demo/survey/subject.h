/* A scene as a survey holds it, and what the plugin makes of it. No GL. */
#ifndef REFRACT_SURVEY_SUBJECT_H
#define REFRACT_SURVEY_SUBJECT_H

#include "scene/modules.h"
#include "survey/json.h"

typedef struct SurveySubject {
    Scene *scene;
    SceneModules modules; /* none for plain GLSL */
    json_t *text;         /* without its comments, which may name people or paths */
    json_t *digest;       /* of its words, so however it was saved */
} SurveySubject;

/* Free it whatever the result. */
bool subject_load(SurveySubject *subject, Plugin *plugin, const char *path, bool imports,
                  Problem *problem);
void subject_free(SurveySubject *subject);

/* A digest of all the code that the driver would get. A pipeline that needs a missing feature
 * counts as that feature's name; any other refusal gives null, with a problem. */
json_t *subject_code_digest(const SurveySubject *subject, refract_profile profile,
                            const PipelineOptions *options, Problem *problem);
/* Readable GLSL of the last pipeline used up to `line`, or with 0 of all; for the caller to free.
 */
char *subject_glsl(const SurveySubject *subject, refract_profile profile, PipelineOptions options,
                   uint32_t line);

#endif

/* A scene through each emitter, with the workarounds on and off, and which of them matter. */
#include "common/profiles.h"

#include "survey/file.h"
#include "survey/subject.h"
#include "survey/survey.h"

#include <stdlib.h>

static const char *const emitters[] = {
    [REFRACT_BACKEND_GLSL] = "glsl", [REFRACT_BACKEND_SPIRV] = "spirv"};

/* One scene on one emitter. */
typedef struct Trial {
    Survey *survey;
    const SurveySubject *subject;
    const char *name;
    PipelineOptions options;
    Problem *problem; /* the scene's own */
} Trial;

/* Turns a workaround on or off; or all of them, with a null name. All zeros changes nothing. */
typedef struct Change {
    const char *value, *name;
} Change;

static bool may_switch(const json_t *setting) {
    return member_is(setting, "kind", "fault") && !member_flag(setting, "prevents_hang");
}

static refract_profile changed_profile(const Trial *trial, Change change) {
    Plugin *plugin = trial->survey->info.plugin;
    refract_profile profile = {0};
    profile_from_text(plugin, trial->survey->profile, &profile, trial->problem);
    EACH_ITEM (setting, json_object_get(trial->survey->file, "profile")) {
        if (change.value && may_switch(setting) &&
            (!change.name || member_is(setting, "name", change.name))) {
            PLUGIN_CALL(plugin, trial->problem, profile_set, profile, member_text(setting, "name"),
                        change.value);
        }
    }
    return profile;
}

/* The worker's answer, with the digest of the "code". Equal code runs only once, since the journal
 * knows the answer then. Null if the survey has stopped, or the scene is invalid. */
static json_t *play(const Trial *trial, Change change) {
    Plugin *plugin = trial->survey->info.plugin;
    const SurveySubject *subject = trial->subject;
    const refract_profile profile = changed_profile(trial, change);
    json_t *code = subject_code_digest(subject, profile, &trial->options, trial->problem);
    char *settings = code ? profile_text(plugin, profile, trial->problem) : NULL;
    json_t *run = NULL;
    if (settings) {
        const int backend = (int)trial->options.backend;
        run = survey_ask(trial->survey, trial->name,
                         json_pack("[OOi]", subject->digest, code, backend),
                         json_pack("{ss sO ss si}", "task", "play", "scene", subject->text,
                                   "profile", settings, "backend", backend));
        json_object_set(run, "code", code);
    }
    free(settings);
    json_decref(code);
    plugin->api->profile_destroy(plugin->instance, profile);
    return run;
}

static bool passes_with(const Trial *trial, Change change) {
    json_t *run = play(trial, change);
    const bool passed = member_is(run, "result", "passed");
    json_decref(run);
    return passed;
}

/* For a run that fails with no workarounds: those that the scene cannot do without. For one that
 * fails with the profile's: any other that is enough to mend it. */
static void add_workarounds(const Trial *trial, json_t *run, bool workarounds) {
    if (member_is(run, "result", "hung") ||
        !passes_with(trial, (Change){.value = workarounds ? "on" : NULL})) {
        return;
    }
    json_t *found = json_array();
    EACH_ITEM (setting, json_object_get(trial->survey->file, "profile")) {
        const Change change = {workarounds ? "on" : "off", member_text(setting, "name")};
        if (may_switch(setting) && member_flag(setting, "active") != workarounds &&
            passes_with(trial, change) == workarounds && !trial->survey->stop.message) {
            json_array_append_new(found, json_string(change.name));
        }
    }
    json_object_set_new(run, "remedies", found);
}

static void add_reference(const Trial *trial, json_t *run) {
    json_t *request =
        json_pack("{ss sO ss sO*}", "task", "reference", "scene", trial->subject->text, "profile",
                  trial->survey->profile, "values", json_object_get(run, "values"));
    json_t *answer = survey_ask(trial->survey, trial->name, json_incref(request), request);
    if (!json_object_get(answer, "result")) {
        json_object_update(run, answer);
    }
    json_decref(answer);
}

static void add_glsl(const Trial *trial, json_t *run, Change change) {
    Plugin *plugin = trial->survey->info.plugin;
    const refract_profile profile = changed_profile(trial, change);
    char *glsl =
        subject_glsl(trial->subject, profile, trial->options, (uint32_t)member_number(run, "line"));
    member_set_text(run, "glsl", *glsl ? glsl : NULL);
    free(glsl);
    plugin->api->profile_destroy(plugin->instance, profile);
}

/* `first` is the run with the workarounds on, if this is the one with them off. */
static json_t *record_run(const Trial *trial, const json_t *first) {
    const Change change = {.value = first ? "off" : NULL};
    json_t *answer = play(trial, change);
    if (!answer) {
        return NULL;
    }
    json_t *run = json_pack("{ss sb sO sO}", "emitter", emitters[trial->options.backend],
                            "workarounds", !first, "result", json_object_get(answer, "result"),
                            "code", json_object_get(answer, "code"));
    if (first && members_agree(run, first, "code")) {
        json_object_set_new(run, "same_code", json_true());
        json_decref(answer);
        return run;
    }
    json_object_update(json_object_get(trial->survey->file, "pictures"),
                       json_object_get(answer, "pictures"));
    json_object_del(answer, "pictures");
    json_object_update_new(run, answer);
    if (run_went_wrong(run) || json_object_get(run, "values")) {
        add_reference(trial, run);
    }
    if (run_went_wrong(run)) {
        if (!json_object_get(run, "glsl")) {
            add_glsl(trial, run, change);
        }
        add_workarounds(trial, run, !first);
    }
    return run;
}

static void add_runs(const Trial *trial, json_t *record) {
    json_t *with = record_run(trial, NULL);
    json_t *without = with ? record_run(trial, with) : NULL;
    json_t *runs[] = {with, without};
    for (size_t index = 0; index < COUNT_OF(runs) && runs[index]; index++) {
        json_object_del(runs[index], "code");
        member_append(record, "runs", runs[index]);
    }
}

static bool uses_emitter(const Survey *survey, const Scene *scene, uint32_t backend) {
    if (scene->plain_glsl) {
        return backend == REFRACT_BACKEND_GLSL;
    }
    if (survey->info.pipeline.backend != REFRACT_BACKEND_AUTO) {
        return backend == survey->info.pipeline.backend;
    }
    const json_t *profile = json_object_get(survey->file, "profile");
    return backend == REFRACT_BACKEND_GLSL ||
           member_flag(item_with(profile, "name", "GL_ARB_gl_spirv"), "active");
}

static bool checks_picture(const Scene *scene) {
    for (uint32_t index = 0; index < scene->commands.count; index++) {
        const Command *command = &scene->commands.items[index];
        if ((command->kind == COMMAND_EXPECT_COLOR || command->kind == COMMAND_EXPECT_PIXELS ||
             command->kind == COMMAND_EXPECT_TEXELS) &&
            command->expectation.contents.object == scene->picture) {
            return true;
        }
    }
    return false;
}

/* Whether the reference could say what a scene that expects nothing should compute. */
static bool expect_reference(Survey *survey, SurveySubject *subject, const char *name) {
    json_t *request = json_pack("{ss sO}", "task", "expect", "scene", subject->text);
    json_t *answer = survey_ask(survey, name, json_incref(request), request);
    json_t *text = json_object_get(answer, "text");
    if (text) {
        json_decref(subject->text);
        subject->text = json_incref(text);
    }
    json_decref(answer);
    return text;
}

bool survey_scene(Survey *survey, const char *path, const char *name, Problem *problem) {
    SurveySubject subject;
    if (subject_load(&subject, survey->info.plugin, path, survey->info.pipeline.imports, problem)) {
        const bool is_checked =
            scene_checks_anything(subject.scene) || expect_reference(survey, &subject, name);
        json_t *record =
            json_pack("{so sO sb so* so* sO}", "name", text_value(name), "digest", subject.digest,
                      "checks_picture", checks_picture(subject.scene), "unchecked",
                      is_checked ? NULL : json_true(), "own",
                      survey->info.own_scenes ? json_true() : NULL, "text", subject.text);
        Trial trial = {survey, &subject, name, survey->info.pipeline, problem};
        for (uint32_t backend = REFRACT_BACKEND_GLSL; backend < COUNT_OF(emitters); backend++) {
            trial.options.backend = backend;
            if (uses_emitter(survey, subject.scene, backend)) {
                add_runs(&trial, record);
            }
        }
        if (json_object_get(record, "runs")) {
            member_append(survey->file, "scenes", json_incref(record));
        }
        json_decref(record);
    }
    subject_free(&subject);
    problem_locate(problem, path, 0);
    return !problem->message;
}

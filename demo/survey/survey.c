#include "survey/survey.h"

#include "common/driver_caches.h"
#include "common/files.h"
#include "common/profiles.h"
#include "survey/file.h"

#include <stdlib.h>

/* For opening the driver, the probes and each measurement, whatever the limit on scenes. */
enum { SETUP_SECONDS = 60 };

static json_t *digest_of_json(json_t *value) {
    char *text = json_dumps(value, JSON_COMPACT);
    json_t *digest = digest_value(text, strlen(text));
    free(text);
    json_decref(value);
    return digest;
}

static void put_json(Message *message, const json_t *value) {
    char *text = json_dumps(value, JSON_COMPACT);
    message_put(message, text, strlen(text));
    free(text);
}

static void answer_task(void *rig, Message *request, Message *reply) {
    json_t *task = json_loadb(request->data, request->bytes, 0, NULL);
    json_t *answer = task_answer(rig, task);
    put_json(reply, answer);
    json_decref(answer);
    json_decref(task);
}

static void carry_rig(Parcel *parcel, void *rig) {
    carry_text(parcel, &((Rig *)rig)->driver);
}

/* The child's answer, or {"result": "crashed" or "hung", "message"}; or null with a problem. */
static json_t *ask_child(Survey *survey, const json_t *task, Problem *problem) {
    const uint32_t seconds = json_object_get(task, "scene") ? survey->info.seconds : SETUP_SECONDS;
    Message request = {0};
    put_json(&request, task);
    Reply reply;
    json_t *answer = NULL;
    if (child_ask(&survey->child, &request, seconds, &reply, problem)) {
        answer = reply.kind == REPLY_ANSWER
                     ? json_loadb(reply.answer.data, reply.answer.bytes, 0, NULL)
                     : json_pack("{ss ss}", "result", reply.kind == REPLY_HANG ? "hung" : "crashed",
                                 "message", reply.cause);
    }
    message_clear(&reply.answer);
    message_clear(&request);
    return answer;
}

static json_t *ask_and_record(Survey *survey, const char *what, const char *key,
                              const json_t *request) {
    const bool on_gpu = member_flag(json_object_get(survey->file, "driver"), "hardware") &&
                        !member_is(request, "task", "reference") &&
                        !member_is(request, "task", "expect");
    if (on_gpu) {
        /* If the whole machine freezes, this is the answer that a resumed survey finds. */
        json_t *frozen = json_pack("{ss ss}", "result", "hung", "message",
                                   "the survey or the machine went down while it ran");
        journal_put(&survey->journal, key, frozen, true, &survey->stop);
        json_decref(frozen);
    }
    json_t *answer = ask_child(survey, request, &survey->stop);
    journal_put(&survey->journal, key, answer, false, &survey->stop);
    if (member_is(answer, "result", "hung")) {
        child_kill(&survey->child);
        if (on_gpu) {
            problem_raise(&survey->stop, "%s hung the GPU, which may need a restart", what);
        }
    }
    return answer;
}

json_t *survey_ask(Survey *survey, const char *what, json_t *question, json_t *request) {
    json_t *key = digest_of_json(json_pack("[Oo]", survey->setting, question));
    json_t *answer = NULL;
    if (!survey->stop.message) {
        answer = json_incref(json_object_get(survey->journal.answers, json_string_value(key)));
        answer = answer ? answer : ask_and_record(survey, what, json_string_value(key), request);
    }
    json_t *copy = json_copy(answer);
    json_decref(answer);
    json_decref(key);
    json_decref(request);
    return copy;
}

static json_t *ask_plainly(Survey *survey, const char *what, json_t *request) {
    return survey_ask(survey, what, json_incref(request), request);
}

static void keep_profile(Survey *survey, const json_t *answer) {
    free(survey->profile);
    survey->profile = format_text("%s", member_text(answer, "profile"));
}

/* Those that are not the default. */
static void add_options(const SurveyInfo *info, json_t *options) {
    const PipelineOptions *pipeline = &info->pipeline;
    member_set_text(options, "optimise",
                    pipeline->flags & REFRACT_PIPELINE_UNOPTIMISED ? "0" : NULL);
    member_set_text(options, "separable",
                    pipeline->flags & REFRACT_PIPELINE_SEPARABLE ? "on" : NULL);
    member_set_text(options, "allow-degraded",
                    pipeline->flags & REFRACT_PIPELINE_ALLOW_DEGRADED ? "on" : NULL);
    member_set_text(options, "import", pipeline->imports ? "on" : NULL);
    member_set_text(options, "accuracy", pipeline->accuracy ? "exact" : NULL);
    member_set_text(options, "profile", info->profile.id ? "from a file" : NULL);
    if (pipeline->loop_limit != DEFAULT_LOOP_LIMIT) {
        json_object_set_new(options, "loop-limit", json_sprintf("%u", pipeline->loop_limit));
    }
    for (uint32_t index = 0; index < info->settings->count; index++) {
        const char *setting = info->settings->items[index];
        const size_t length = strcspn(setting, "=");
        json_object_setn_new(options, setting, length, text_value(setting + length + 1));
    }
}

static bool describe_driver(Survey *survey, Problem *problem) {
    json_t *request = json_pack("{ss}", "task", "describe");
    json_t *answer = ask_child(survey, request, problem);
    if (json_object_get(answer, "result")) {
        problem_raise(problem, "cannot open the driver: %s", member_text(answer, "message"));
        problem->is_mistake = member_flag(answer, "is_mistake");
    } else if (answer) {
        keep_profile(survey, answer);
        json_object_del(answer, "profile");
        member_set_text(json_object_get(answer, "driver"), "chosen", survey->info.driver);
        json_object_update(survey->file, answer);
    }
    json_decref(answer);
    json_decref(request);
    return !problem->message;
}

bool survey_open(Survey *survey, const SurveyInfo *info, Problem *problem) {
    *survey = (Survey){
        .info = *info,
        .file = survey_file_create(),
        .rig = {.driver = info->driver, .pipeline = info->pipeline},
        .child = {.answer = answer_task,
                  .user = &survey->rig,
                  .user_bytes = sizeof(Rig),
                  .carry = carry_rig},
    };
    interrupts_catch();
    add_options(info, json_object_get(survey->file, "options"));
    if (!driver_caches_cool(true, &survey->cache_folder, problem) ||
        !describe_driver(survey, problem)) {
        return false;
    }
    survey->setting = digest_of_json(json_incref(survey->file));
    return journal_open(&survey->journal, info->output, info->resume, problem);
}

static void probe(Survey *survey) {
    json_t *answer = ask_plainly(survey, "a probe", json_pack("{ss}", "task", "probe"));
    if (json_object_get(answer, "result")) {
        member_set_text(survey->file, "probe_failure", member_text(answer, "message"));
    } else if (answer) {
        keep_profile(survey, answer);
    }
    json_decref(answer);
}

static void add_profile(Survey *survey) {
    static const char *const kinds[] = {"text", "extension", "number", "fault"};
    Plugin *plugin = survey->info.plugin;
    refract_profile profile = survey->info.profile;
    if (!(profile.id || profile_from_text(plugin, survey->profile, &profile, &survey->stop)) ||
        !plugin_apply_settings(plugin, profile, survey->info.settings, &survey->stop)) {
        return;
    }
    free(survey->profile);
    survey->profile = profile_text(plugin, profile, &survey->stop);
    refract_setting setting = {.size = sizeof setting};
    for (uint32_t index = 0;
         plugin->api->profile_setting(plugin->instance, profile, index, &setting) == REFRACT_OK;
         index++) {
        if (setting.kind != REFRACT_SETTING_TEXT && setting.kind < COUNT_OF(kinds)) {
            member_append(
                survey->file, "profile",
                json_pack("{ss ss ss sb ss sO*}", "name", setting.name, "kind", kinds[setting.kind],
                          "value", setting.text, "active", setting.active, "summary",
                          setting.summary, "prevents_hang",
                          setting.flags & REFRACT_SETTING_PREVENTS_HANG ? json_true() : NULL));
        }
    }
}

static void measure_each(Survey *survey, const char *task, json_t *(*heading_of)(size_t index),
                         const char *list) {
    json_t *heading = NULL;
    for (size_t index = 0; (heading = heading_of(index)); index++) {
        json_t *answer =
            ask_plainly(survey, member_text(heading, "name"),
                        json_pack("{ss sI}", "task", task, "index", (json_int_t)index));
        if (json_object_get(answer, "result")) {
            member_set_text(heading, "message", member_text(answer, "message"));
        } else {
            json_object_update(heading, answer);
        }
        if (answer) {
            member_append(survey->file, list, json_incref(heading));
        }
        json_decref(answer);
        json_decref(heading);
    }
}

void survey_measure(Survey *survey) {
    if (!survey->info.profile.id) {
        probe(survey);
    }
    add_profile(survey);
    measure_each(survey, "behaviour", behaviour_heading, "behaviours");
    measure_each(survey, "accuracy", accuracy_heading, "accuracy");
}

bool survey_save(Survey *survey, Problem *problem) {
    member_set_text(survey->file, "stopped", survey->stop.message);
    return survey_file_save(survey->file, survey->info.output, problem);
}

void survey_close(Survey *survey, bool done) {
    child_kill(&survey->child);
    journal_close(&survey->journal, !done);
    if (survey->cache_folder) {
        folder_remove(survey->cache_folder);
    }
    free(survey->cache_folder);
    free(survey->profile);
    json_decref(survey->setting);
    json_decref(survey->file);
    problem_clear(&survey->stop);
}

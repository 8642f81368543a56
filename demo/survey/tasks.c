#include "survey/tasks.h"

#include "common/hardware.h"
#include "common/profiles.h"
#include "common/words.h"

#include <glad/gl.h>
#include <stdlib.h>

static const struct {
    const char *name;
    GLenum query;
} limits[] = {
#define LIMIT(name) {"GL_" #name, GL_##name},
#include "survey/limits.inc"
#undef LIMIT
};

static json_t *driver_string(GLenum name) {
    return text_value((const char *)glGetString(name));
}

static void add_profile(Rig *rig, json_t *reply, Problem *problem) {
    refract_profile profile = {0};
    char *text = PLUGIN_CALL(rig->plugin, problem, device_get_profile, rig->device, &profile)
                     ? profile_text(rig->plugin, profile, problem)
                     : NULL;
    member_set_text(reply, "profile", text);
    free(text);
    rig->plugin->api->profile_destroy(rig->plugin->instance, profile);
}

void task_describe(Rig *rig, const json_t *request, json_t *reply, Problem *problem) {
    (void)request;
    json_t *extensions = json_array();
    GLint count = 0;
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLuint index = 0; index < (GLuint)count; index++) {
        json_array_append_new(extensions,
                              text_value((const char *)glGetStringi(GL_EXTENSIONS, index)));
    }
    json_t *values = json_object();
    for (size_t index = 0; index < COUNT_OF(limits); index++) {
        GLint64 value = 0;
        glGetInteger64v(limits[index].query, &value);
        json_object_set_new(values, limits[index].name, json_integer(value));
    }
    json_object_set_new(
        reply, "driver",
        json_pack("{so so so so sb}", "vendor", driver_string(GL_VENDOR), "renderer",
                  driver_string(GL_RENDERER), "version", driver_string(GL_VERSION), "glsl",
                  driver_string(GL_SHADING_LANGUAGE_VERSION), "hardware", context_is_hardware()));
    json_object_set_new(reply, "extensions", extensions);
    json_object_set_new(reply, "limits", values);
    add_profile(rig, reply, problem);
}

void task_probe(Rig *rig, const json_t *request, json_t *reply, Problem *problem) {
    (void)request;
    if (PLUGIN_CALL(rig->plugin, problem, device_probe, rig->device)) {
        add_profile(rig, reply, problem);
    }
}

static bool open_plugin(Rig *rig, Problem *problem) {
    if (!rig->plugin || !rig->plugin->instance) {
        rig->plugin = rig->plugin ? rig->plugin : ALLOCATE(Plugin, 1);
        plugin_open(rig->plugin, NULL, problem);
        rig->plugin->warnings = NULL;
    }
    return !problem->message;
}

static bool open_device(Rig *rig, Problem *problem) {
    const refract_device_info info = {.size = sizeof info,
                                      .get_proc_address = context_get_proc_address};
    rig->context = rig->context ? rig->context : context_create(rig->driver, problem);
    return rig->context && (rig->device.id ||
                            PLUGIN_CALL(rig->plugin, problem, device_create, &info, &rig->device));
}

static void add_problem(json_t *reply, const Problem *problem) {
    member_set_text(reply, "result", problem->feature ? "skipped" : "failed");
    member_set_text(reply, "message", problem->message);
    member_set_text(reply, "feature", problem->feature);
    member_set_text(reply, "log", problem->driver_log);
    member_set_text(reply, "glsl", problem->source);
    if (problem->is_mistake) {
        json_object_set_new(reply, "is_mistake", json_true());
    }
    if (problem->line) {
        json_object_set_new(reply, "line", json_integer(problem->line));
    }
}

json_t *task_answer(Rig *rig, const json_t *request) {
    static const struct {
        const char *name;
        SurveyTask *run;
    } tasks[] = {
        {"describe", task_describe}, {"probe", task_probe}, {"behaviour", task_behaviour},
        {"accuracy", task_accuracy}, {"play", task_play},   {"reference", task_reference},
        {"expect", task_expect},
    };
    json_t *reply = json_object();
    Problem problem = {0};
    const int row =
        keyword_require(KEYWORDS(tasks), member_text(request, "task"), "task", &problem);
    const bool ready = row >= 0 && open_plugin(rig, &problem) && open_device(rig, &problem);
    if (ready) {
        tasks[row].run(rig, request, reply, &problem);
    }
    if (problem.message) {
        add_problem(reply, &problem);
    }
    /* A system's watchdog may end a hang before the time limit does. */
    if (ready && glGetGraphicsResetStatus() != GL_NO_ERROR) {
        member_set_text(reply, "result", "hung");
        member_set_text(reply, "message", "the system reset the GPU");
    }
    problem_clear(&problem);
    return reply;
}

#include "cli/session.h"

#include "cli/progress.h"
#include "common/clock.h"
#include "common/files.h"

#include <stdlib.h>

static bool load_profile(Session *session, Problem *problem) {
    const char *path = session->options->profile;
    size_t bytes = 0;
    char *text = file_read(path, &bytes, problem);
    const bool loaded = text && PLUGIN_CALL(&session->plugin, problem, profile_parse, path, text,
                                            bytes, &session->profile);
    free(text);
    return loaded;
}

/* Plain GL 4.5, which takes SPIR-V too if that is asked for. */
static bool create_profile(Session *session, Problem *problem) {
    Plugin *plugin = &session->plugin;
    return PLUGIN_CALL(plugin, problem, profile_create, &session->profile) &&
           (session->options->pipeline.backend != REFRACT_BACKEND_SPIRV ||
            PLUGIN_CALL(plugin, problem, profile_set, session->profile, "GL_ARB_gl_spirv", "on"));
}

static bool open_device(Session *session, Problem *problem) {
    Plugin *plugin = &session->plugin;
    const refract_device_info info = {
        .size = sizeof info,
        .flags = session->options->pipeline.at_once ? REFRACT_DEVICE_DRAW_AT_ONCE : 0U,
        .get_proc_address = context_get_proc_address,
        .profile = session->profile,
    };
    session->context = context_create(session->options->driver, problem);
    session->device_created_at = clock_milliseconds();
    if (!session->context ||
        !PLUGIN_CALL(plugin, problem, device_create, &info, &session->device)) {
        return false;
    }
    const double start = clock_milliseconds();
    const bool probed =
        session->profile.id || PLUGIN_CALL(plugin, problem, device_probe, session->device);
    session->probe_milliseconds = clock_milliseconds() - start;
    /* The device has filled in what a saved profile lacks. */
    return probed && PLUGIN_CALL(plugin, problem, profile_destroy, session->profile) &&
           PLUGIN_CALL(plugin, problem, device_get_profile, session->device, &session->profile);
}

bool session_open(Session *session, const Options *options, SessionKind kind, Problem *problem) {
    *session = (Session){.options = options};
    Plugin *plugin = &session->plugin;
    if (!plugin_open(plugin, NULL, problem) ||
        (options->profile && !load_profile(session, problem))) {
        return false;
    }
    if (kind == SESSION_NO_DRIVER) {
        return (session->profile.id || create_profile(session, problem)) &&
               plugin_apply_settings(&session->plugin, session->profile,
                                     &session->options->settings, problem);
    }
    return open_device(session, problem) &&
           plugin_apply_settings(&session->plugin, session->profile, &session->options->settings,
                                 problem) &&
           PLUGIN_CALL(plugin, problem, device_set_profile, session->device, session->profile);
}

void session_close(Session *session) {
    if (session->device.id) {
        session->plugin.api->device_destroy(session->plugin.instance, session->device,
                                            REFRACT_CONTEXT_CURRENT);
    }
    plugin_close(&session->plugin);
    context_destroy(session->context);
    *session = (Session){0};
}

PlayerInfo session_player_info(Session *session, const Scene *scene) {
    return (PlayerInfo){
        .scene = scene,
        .plugin = &session->plugin,
        .device = session->device,
        .options = session->options->pipeline,
    };
}

bool find_scenes(const Options *options, Strings *paths, Problem *problem) {
    for (int index = 0; index < options->operand_count; index++) {
        if (!files_find(options->operands[index], ".scene", paths, problem)) {
            return false;
        }
    }
    return true;
}

int exit_status(Problem *problem) {
    if (!problem->message) {
        return EXIT_SUCCESS;
    }
    fflush(stdout);
    fputs(problem->file ? "" : "refract: ", stderr);
    problem_print(problem, stderr);
    const int status = problem->is_mistake ? EXIT_USAGE : EXIT_FAILURE;
    problem_clear(problem);
    return status;
}

void leave_scene_out(const char *path, Problem *problem, uint32_t *failures) {
    *failures += !problem->feature;
    progress_hide();
    problem_locate(problem, problem->file ? problem->file : path, 0);
    exit_status(problem);
}

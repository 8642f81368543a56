#include "cli/session.h"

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

static bool apply_settings(Session *session, Problem *problem) {
    const Strings *settings = &session->options->settings;
    bool applied = true;
    for (uint32_t index = 0; index < settings->count && applied; index++) {
        const char *setting = settings->items[index];
        const char *value = strchr(setting, '=') + 1;
        char *name = format_text("%.*s", (int)(value - 1 - setting), setting);
        applied =
            PLUGIN_CALL(&session->plugin, problem, profile_set, session->profile, name, value);
        free(name);
    }
    return applied;
}

static bool open_device(Session *session, Problem *problem) {
    Plugin *plugin = &session->plugin;
    const refract_device_info info = {
        .size = sizeof info,
        .get_proc_address = context_get_proc_address,
        .profile = session->profile,
    };
    session->context = context_create(session->options->driver, problem);
    if (!session->context ||
        !PLUGIN_CALL(plugin, problem, device_create, &info, &session->device)) {
        return false;
    }
    return session->profile.id ||
           (PLUGIN_CALL(plugin, problem, device_probe, session->device) &&
            PLUGIN_CALL(plugin, problem, device_get_profile, session->device, &session->profile));
}

bool session_open(Session *session, const Options *options, SessionKind kind, Problem *problem) {
    *session = (Session){.options = options};
    Plugin *plugin = &session->plugin;
    if (!plugin_open(plugin, NULL, problem) ||
        (options->profile && !load_profile(session, problem))) {
        return false;
    }
    if (kind == SESSION_NO_DRIVER) {
        return (session->profile.id ||
                PLUGIN_CALL(plugin, problem, profile_create, &session->profile)) &&
               apply_settings(session, problem);
    }
    return open_device(session, problem) && apply_settings(session, problem) &&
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
    problem_clear(problem);
    return EXIT_FAILURE;
}

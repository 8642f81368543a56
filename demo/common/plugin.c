#include "common/plugin.h"

#include "common/places.h"

#include <stdlib.h>

static void *REFRACT_CALL counted_allocate(void *user, size_t bytes) {
    Plugin *plugin = user;
    void *memory = malloc(bytes);
    if (memory) {
        const size_t live = atomic_fetch_add(&plugin->live_bytes, bytes) + bytes;
        size_t peak = atomic_load(&plugin->peak_bytes);
        while (live > peak && !atomic_compare_exchange_weak(&plugin->peak_bytes, &peak, live)) {
        }
    }
    return memory;
}

static void REFRACT_CALL counted_release(void *user, void *memory, size_t bytes) {
    Plugin *plugin = user;
    if (memory) {
        atomic_fetch_sub(&plugin->live_bytes, bytes);
        free(memory);
    }
}

static char *copy_unless_empty(const char *text) {
    return *text ? format_text("%s", text) : NULL;
}

static Problem problem_from(const refract_diagnostic *diagnostic, const char *prefix) {
    const bool unsupported = diagnostic->code == REFRACT_ERROR_UNSUPPORTED;
    const bool by_number = !diagnostic->line && diagnostic->instruction != REFRACT_NONE;
    return (Problem){
        .message = by_number ? format_text("%sinstruction %u: %s", prefix, diagnostic->instruction,
                                           diagnostic->message)
                             : format_text("%s%s", prefix, diagnostic->message),
        .file = copy_unless_empty(diagnostic->name),
        .line = diagnostic->line,
        .feature = unsupported ? format_text("%s", diagnostic->feature) : NULL,
        .driver_log = copy_unless_empty(diagnostic->driver_log),
        .source = copy_unless_empty(diagnostic->source),
    };
}

static void REFRACT_CALL hear(void *user, const refract_diagnostic *diagnostic) {
    Plugin *plugin = user;
    pthread_mutex_lock(&plugin->lock);
    if (diagnostic->severity == REFRACT_SEVERITY_ERROR && !plugin->logged.message) {
        plugin->logged = problem_from(diagnostic, "");
    } else if (diagnostic->severity == REFRACT_SEVERITY_WARNING && plugin->warnings) {
        Problem warning = problem_from(diagnostic, "warning: ");
        problem_print(&warning, plugin->warnings);
        problem_clear(&warning);
    }
    pthread_mutex_unlock(&plugin->lock);
}

static char *default_path(void) {
    const char *chosen = getenv("REFRACT_PLUGIN");
    if (chosen && *chosen) {
        return format_text("%s", chosen);
    }
    return path_near_program(REFRACT_LIBRARY_NAME, REFRACT_LIBRARY_FOLDER);
}

bool plugin_open(Plugin *plugin, const char *path, Problem *problem) {
    *plugin = (Plugin){.warnings = stderr, .lock = PTHREAD_MUTEX_INITIALIZER};
    char *found = path ? NULL : default_path();
    plugin->api = refract_load(&plugin->library, path ? path : found);
    free(found);
    if (!plugin->api) {
        return problem_raise(problem, "cannot load the plugin: %s", plugin->library.error);
    }
    const char *validates = getenv("REFRACT_VALIDATE");
    const refract_instance_info info = {
        .size = sizeof info,
        .flags = validates && *validates == '1' ? REFRACT_INSTANCE_VALIDATE : 0U,
        .user = plugin,
        .allocate = counted_allocate,
        .release = counted_release,
        .log = hear,
    };
    return plugin_check(plugin, plugin->api->instance_create(&info, &plugin->instance), problem);
}

void plugin_close(Plugin *plugin) {
    if (plugin->instance) {
        plugin->api->instance_destroy(plugin->instance);
    }
    refract_unload(&plugin->library);
    problem_clear(&plugin->logged);
    plugin->instance = NULL;
    plugin->api = NULL;
}

bool plugin_check(Plugin *plugin, refract_status status, Problem *problem) {
    pthread_mutex_lock(&plugin->lock);
    if (status != REFRACT_OK && !problem->message) {
        *problem = plugin->logged;
        plugin->logged = (Problem){0};
    }
    problem_clear(&plugin->logged);
    pthread_mutex_unlock(&plugin->lock);
    return status == REFRACT_OK ||
           problem_raise(problem, "the plugin answered with status %d", status);
}

bool plugin_apply_settings(Plugin *plugin, refract_profile profile, const Strings *settings,
                           Problem *problem) {
    bool applied = true;
    for (uint32_t index = 0; index < settings->count && applied; index++) {
        const char *setting = settings->items[index];
        const char *value = strchr(setting, '=') + 1;
        char *name = format_text("%.*s", (int)(value - 1 - setting), setting);
        applied = PLUGIN_CALL(plugin, problem, profile_set, profile, name, value);
        free(name);
    }
    return applied || problem_blame_usage(problem);
}

#include "viewer/renderer.h"

#include <glad/gl.h>
#include <stdlib.h>

typedef struct Launch {
    Renderer *renderer;
    pthread_barrier_t created;
} Launch;

/* Only the thread itself can find out whether it gets a context. */
static void *compile_in_background(void *argument) {
    Launch *launch = argument;
    Renderer *renderer = launch->renderer;
    const Plugin *plugin = &renderer->plugin;
    const bool has_context = renderer->toolkit->lend_context(renderer->window, true);
    const refract_status status =
        plugin->api->worker_create(plugin->instance, renderer->device,
                                   has_context ? REFRACT_WORKER_CONTEXT : 0, &renderer->worker);
    pthread_barrier_wait(&launch->created);
    if (status == REFRACT_OK) {
        plugin->api->worker_run(plugin->instance, renderer->worker);
    }
    renderer->toolkit->lend_context(renderer->window, false);
    return NULL;
}

static bool start_worker(Renderer *renderer, Problem *problem) {
    Launch launch = {.renderer = renderer};
    pthread_barrier_init(&launch.created, NULL, 2);
    const int error = pthread_create(&renderer->thread, NULL, compile_in_background, &launch);
    if (!error) {
        pthread_barrier_wait(&launch.created);
    }
    pthread_barrier_destroy(&launch.created);
    return !error || problem_raise(problem, "cannot start a thread: %s", strerror(error));
}

static bool publish_profile(Renderer *renderer, Problem *problem) {
    Plugin *plugin = &renderer->plugin;
    refract_setting setting = {.size = sizeof setting};
    for (uint32_t index = 0, count = 0;
         plugin->api->profile_setting(plugin->instance, renderer->profile, index, &setting) ==
         REFRACT_OK;
         index++) {
        if (setting.kind == REFRACT_SETTING_FAULT) {
            if (count == renderer->workarounds.count) {
                ARRAY_APPEND(renderer->workarounds) =
                    (WorkaroundSwitch){.was_applied = setting.active};
            }
            renderer->workarounds.items[count++].setting = setting;
        }
    }
    return PLUGIN_CALL(plugin, problem, device_set_profile, renderer->device, renderer->profile);
}

bool renderer_open(Renderer *renderer, const Toolkit *toolkit, Window *window,
                   const Strings *settings, Problem *problem) {
    *renderer = (Renderer){
        .toolkit = toolkit,
        .window = window,
        .driver = (const char *)glGetString(GL_RENDERER),
        .version = (const char *)glGetString(GL_VERSION),
    };
    Plugin *plugin = &renderer->plugin;
    const refract_device_info info = {sizeof info, .get_proc_address = toolkit->get_proc_address};
    return plugin_open(plugin, NULL, problem) &&
           PLUGIN_CALL(plugin, problem, device_create, &info, &renderer->device) &&
           PLUGIN_CALL(plugin, problem, device_probe, renderer->device) &&
           PLUGIN_CALL(plugin, problem, device_get_profile, renderer->device, &renderer->profile) &&
           plugin_apply_settings(plugin, renderer->profile, settings, problem) &&
           publish_profile(renderer, problem) && start_worker(renderer, problem);
}

void renderer_close(Renderer *renderer) {
    Plugin *plugin = &renderer->plugin;
    if (renderer->worker.id) {
        plugin->api->worker_stop(plugin->instance, renderer->worker);
        pthread_join(renderer->thread, NULL);
    }
    if (renderer->device.id) {
        plugin->api->device_destroy(plugin->instance, renderer->device, REFRACT_CONTEXT_CURRENT);
    }
    plugin_close(plugin);
    free(renderer->workarounds.items);
}

bool renderer_switch_workaround(Renderer *renderer, uint32_t workaround, Problem *problem) {
    const refract_setting *setting = &renderer->workarounds.items[workaround].setting;
    return PLUGIN_CALL(&renderer->plugin, problem, profile_set, renderer->profile, setting->name,
                       setting->active ? "off" : "on") &&
           publish_profile(renderer, problem);
}

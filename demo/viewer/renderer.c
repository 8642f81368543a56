#include "viewer/renderer.h"

#include "scene/playback.h"

#include <glad/gl.h>
#include <stdlib.h>

typedef struct WorkerStart {
    Renderer *renderer;
    pthread_barrier_t created;
} WorkerStart;

/* Only the thread itself can find out whether it gets a context. */
static void *compile_in_background(void *argument) {
    WorkerStart *start = argument;
    Renderer *renderer = start->renderer;
    const Plugin *plugin = &renderer->plugin;
    const bool has_context = renderer->toolkit->lend_context(renderer->window, true);
    const refract_status status =
        plugin->api->worker_create(plugin->instance, renderer->device,
                                   has_context ? REFRACT_WORKER_CONTEXT : 0, &renderer->worker);
    pthread_barrier_wait(&start->created);
    if (status == REFRACT_OK) {
        plugin->api->worker_run(plugin->instance, renderer->worker);
    }
    renderer->toolkit->lend_context(renderer->window, false);
    return NULL;
}

static bool start_worker(Renderer *renderer, Problem *problem) {
    WorkerStart start = {.renderer = renderer};
    pthread_barrier_init(&start.created, NULL, 2);
    const int error = pthread_create(&renderer->thread, NULL, compile_in_background, &start);
    if (!error) {
        pthread_barrier_wait(&start.created);
    }
    pthread_barrier_destroy(&start.created);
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

static bool create_device(Renderer *renderer, Problem *problem) {
    const refract_device_info info = {
        .size = sizeof info,
        .flags = renderer->draws_at_once ? REFRACT_DEVICE_DRAW_AT_ONCE : 0U,
        .get_proc_address = renderer->toolkit->get_proc_address,
        .profile = renderer->profile,
    };
    return PLUGIN_CALL(&renderer->plugin, problem, device_create, &info, &renderer->device);
}

/* The interpreter is not left to the worker. With its disk cache off, NVIDIA's driver would compile
 * it again for the window's context, in the first draw. */
static bool start_compiling(Renderer *renderer, Problem *problem) {
    if (renderer->draws_at_once) {
        playback_await_interpreter(&renderer->plugin, renderer->device);
    }
    return start_worker(renderer, problem);
}

static void destroy_device(Renderer *renderer) {
    const Plugin *plugin = &renderer->plugin;
    if (renderer->worker.id) {
        plugin->api->worker_stop(plugin->instance, renderer->worker);
        pthread_join(renderer->thread, NULL);
    }
    if (renderer->device.id) {
        plugin->api->device_destroy(plugin->instance, renderer->device, REFRACT_CONTEXT_CURRENT);
    }
    renderer->worker = (refract_worker){0};
    renderer->device = (refract_device){0};
}

bool renderer_open(Renderer *renderer, const Toolkit *toolkit, Window *window,
                   const Strings *settings, bool draws_at_once, Problem *problem) {
    *renderer = (Renderer){
        .toolkit = toolkit,
        .window = window,
        .draws_at_once = draws_at_once,
        .driver = (const char *)glGetString(GL_RENDERER),
        .version = (const char *)glGetString(GL_VERSION),
    };
    Plugin *plugin = &renderer->plugin;
    return plugin_open(plugin, NULL, problem) && create_device(renderer, problem) &&
           PLUGIN_CALL(plugin, problem, device_probe, renderer->device) &&
           PLUGIN_CALL(plugin, problem, device_get_profile, renderer->device, &renderer->profile) &&
           plugin_apply_settings(plugin, renderer->profile, settings, problem) &&
           publish_profile(renderer, problem) && start_compiling(renderer, problem);
}

void renderer_close(Renderer *renderer) {
    destroy_device(renderer);
    plugin_close(&renderer->plugin);
    free(renderer->workarounds.items);
}

bool renderer_draw_at_once(Renderer *renderer, bool draws_at_once, Problem *problem) {
    if (renderer->device.id && renderer->draws_at_once == draws_at_once) {
        return true;
    }
    destroy_device(renderer);
    renderer->draws_at_once = draws_at_once;
    return create_device(renderer, problem) && start_compiling(renderer, problem);
}

bool renderer_switch_workaround(Renderer *renderer, uint32_t workaround, Problem *problem) {
    const refract_setting *setting = &renderer->workarounds.items[workaround].setting;
    return PLUGIN_CALL(&renderer->plugin, problem, profile_set, renderer->profile, setting->name,
                       setting->active ? "off" : "on") &&
           publish_profile(renderer, problem);
}

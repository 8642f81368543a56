#include "viewer/renderer.h"

#include "scene/playback.h"
#include "viewer/wishes.h"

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
    const bool has_context = renderer->toolkit->lend_context(renderer->window, CONTEXT_OF_WORKER);
    const refract_status status =
        plugin->api->worker_create(plugin->instance, renderer->device,
                                   has_context ? REFRACT_WORKER_CONTEXT : 0, &renderer->worker);
    pthread_barrier_wait(&start->created);
    if (status == REFRACT_OK) {
        plugin->api->worker_run(plugin->instance, renderer->worker);
    }
    renderer->toolkit->lend_context(renderer->window, CONTEXT_NONE);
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

static bool list_workarounds(Renderer *renderer, Problem *problem) {
    const Plugin *plugin = &renderer->plugin;
    refract_setting setting = {.size = sizeof setting};
    for (uint32_t index = 0; plugin->api->profile_setting(plugin->instance, renderer->profile,
                                                          index, &setting) == REFRACT_OK;
         index++) {
        if (setting.kind == REFRACT_SETTING_FAULT) {
            ARRAY_APPEND(renderer->workarounds) =
                (WorkaroundSwitch){setting.name, setting.summary, setting.active};
        }
    }
    return renderer->workarounds.count <= MOST_WORKAROUNDS ||
           problem_raise(problem, "the plugin has more workarounds than this viewer can list");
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
 * it again for the show's context, in the first draw. */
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
                   const Strings *settings, Problem *problem) {
    *renderer = (Renderer){
        .toolkit = toolkit,
        .window = window,
        .driver = (const char *)glGetString(GL_RENDERER),
        .version = (const char *)glGetString(GL_VERSION),
    };
    Plugin *plugin = &renderer->plugin;
    return plugin_open(plugin, NULL, problem) && create_device(renderer, problem) &&
           PLUGIN_CALL(plugin, problem, device_probe, renderer->device) &&
           PLUGIN_CALL(plugin, problem, device_get_profile, renderer->device, &renderer->profile) &&
           plugin_apply_settings(plugin, renderer->profile, settings, problem) &&
           list_workarounds(renderer, problem) &&
           PLUGIN_CALL(plugin, problem, device_set_profile, renderer->device, renderer->profile) &&
           start_compiling(renderer, problem);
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

bool renderer_make_profile(Renderer *renderer, const bool *is_switched, refract_profile *profile,
                           Problem *problem) {
    Plugin *plugin = &renderer->plugin;
    bool made =
        PLUGIN_CALL(plugin, problem, device_set_profile, renderer->device, renderer->profile) &&
        PLUGIN_CALL(plugin, problem, device_get_profile, renderer->device, profile);
    for (uint32_t index = 0; index < renderer->workarounds.count && made; index++) {
        const WorkaroundSwitch *workaround = &renderer->workarounds.items[index];
        made = !is_switched[index] ||
               PLUGIN_CALL(plugin, problem, profile_set, *profile, workaround->name,
                           workaround->is_applied ? "off" : "on");
    }
    return made;
}

#include "cli/batch.h"

#include "cli/progress.h"
#include "common/child.h"
#include "scene/player.h"

#include <stdlib.h>
#include <time.h>

Batch batch_of(Session *session, const Scene *scene) {
    return (Batch){session, scene, .pipelines = ALLOCATE(refract_pipeline, scene->pipelines.count)};
}

bool batch_parse(Batch *batch, Problem *problem) {
    return scene_modules_parse(&batch->modules, &batch->session->plugin, batch->scene, problem);
}

static refract_status submit_one(Batch *batch, uint32_t index, Route route,
                                 const refract_submit_info *submit) {
    const Session *session = batch->session;
    const refract_api *api = session->plugin.api;
    refract_pipeline *pipeline = &batch->pipelines[index];
    if (route == ROUTE_STORED) {
        return api->pipeline_submit_stored(session->plugin.instance, session->device, submit,
                                           pipeline);
    }
    const refract_pipeline_info info =
        scene_pipeline_info(&batch->modules, index, &session->options->pipeline);
    return (route == ROUTE_BLOCKING ? api->pipeline_create : api->pipeline_submit)(
        session->plugin.instance, session->device, &info, submit, pipeline);
}

bool batch_submit(Batch *batch, Route route, refract_cache cache, Problem *problem) {
    refract_status status = REFRACT_OK;
    for (uint32_t index = 0; index < batch->scene->pipelines.count && status == REFRACT_OK;
         index++) {
        char *key = format_text("%s#%u", batch->scene->path, index);
        const refract_submit_info submit = {sizeof submit, .cache = cache,
                                            .key = {key, strlen(key)}};
        status = submit_one(batch, index, route, &submit);
        free(key);
    }
    return plugin_check(&batch->session->plugin, status, problem);
}

bool batch_is_pending(const Batch *batch) {
    const Plugin *plugin = &batch->session->plugin;
    for (uint32_t index = 0; index < batch->scene->pipelines.count; index++) {
        if (plugin->api->pipeline_poll(plugin->instance, batch->pipelines[index]) ==
            REFRACT_PENDING) {
            return true;
        }
    }
    return false;
}

bool batch_wait(const Batch *batch, Problem *problem) {
    bool ready = true;
    for (uint32_t index = 0; index < batch->scene->pipelines.count && ready; index++) {
        ready =
            PLUGIN_CALL(&batch->session->plugin, problem, pipeline_wait, batch->pipelines[index]);
    }
    return ready;
}

bool batch_play(const Batch *batch, double *milliseconds, Problem *problem) {
    PlayerInfo info = session_player_info(batch->session, batch->scene);
    info.pipelines = batch->scene->plain_glsl ? NULL : batch->pipelines;
    Player *player = player_create(&info, problem);
    const bool passed = player && scene_play(batch->scene, player_executor(player), problem);
    *milliseconds = passed ? player_first_draw_milliseconds(player) : 0;
    player_destroy(player);
    return passed;
}

void batch_free(Batch *batch) {
    const Plugin *plugin = &batch->session->plugin;
    for (uint32_t index = 0; index < batch->scene->pipelines.count; index++) {
        plugin->api->pipeline_destroy(plugin->instance, batch->pipelines[index]);
    }
    scene_modules_free(&batch->modules);
    free(batch->pipelines);
}

void sleep_milliseconds(double milliseconds) {
    if (milliseconds > 0) {
        const long long nanoseconds = (long long)(milliseconds * 1e6);
        nanosleep(&(struct timespec){nanoseconds / 1000000000, (long)(nanoseconds % 1000000000)},
                  NULL);
    }
}

/* False once the queue is empty. */
static bool pump(const Session *session) {
    const uint64_t budget_nanoseconds = 50000000;
    const Plugin *plugin = &session->plugin;
    if (plugin->api->device_pump(plugin->instance, session->device, budget_nanoseconds) !=
        REFRACT_PENDING) {
        return false;
    }
    sleep_milliseconds(1);
    return true;
}

static void drain(const Session *session) {
    while (pump(session)) {
    }
}

typedef struct Slot {
    Scene *scene;
    Batch batch;
    Problem problem;
} Slot;

static void fill_slot(Slot *slot, Session *session, const char *path, refract_cache cache) {
    *slot = (Slot){0};
    slot->scene = scene_open(path, session->options->pipeline.imports, &slot->problem);
    if (slot->scene) {
        slot->batch = batch_of(session, slot->scene);
        if (batch_parse(&slot->batch, &slot->problem)) {
            batch_submit(&slot->batch, ROUTE_QUEUE, cache, &slot->problem);
        }
    }
}

static void empty_slot(Slot *slot, const char *path, uint32_t *failures) {
    if (slot->problem.message || !batch_wait(&slot->batch, &slot->problem)) {
        leave_scene_out(path, &slot->problem, failures);
    }
    if (slot->scene) {
        batch_free(&slot->batch);
        scene_free(slot->scene);
    }
}

void store_scenes(Session *session, const Strings *paths, refract_cache cache, uint32_t *failures) {
    Slot slots[32];
    for (uint32_t done = 0, begun = 0; done < paths->count; done++) {
        for (; begun < paths->count && begun - done < COUNT_OF(slots); begun++) {
            fill_slot(&slots[begun % COUNT_OF(slots)], session, paths->items[begun], cache);
        }
        progress_show(done, paths->count, paths->items[done]);
        empty_slot(&slots[done % COUNT_OF(slots)], paths->items[done], failures);
        child_note_progress();
    }
    drain(session);
    progress_hide();
}

bool warm_cache(Session *session, const refract_warmup_info *info, const atomic_bool *stop,
                refract_progress *progress, Problem *problem) {
    Plugin *plugin = &session->plugin;
    refract_warmup warmup;
    if (!PLUGIN_CALL(plugin, problem, warmup_create, session->device, info, &warmup)) {
        return false;
    }
    *progress = (refract_progress){.size = sizeof *progress};
    uint32_t noted = 0;
    while (plugin->api->warmup_poll(plugin->instance, warmup, progress) == REFRACT_PENDING) {
        const uint32_t done = progress->ready + progress->failed + progress->skipped;
        progress_show(done, progress->total, "");
        if (done > noted) {
            noted = done;
            child_note_progress();
        }
        if (stop && *stop) {
            plugin->api->warmup_cancel(plugin->instance, warmup);
        }
        pump(session);
    }
    drain(session);
    progress_hide();
    return PLUGIN_CALL(plugin, problem, warmup_destroy, warmup);
}

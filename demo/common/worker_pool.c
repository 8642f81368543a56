#include "common/worker_pool.h"

#include <stdlib.h>

typedef struct PoolWorker {
    Plugin *plugin;
    refract_worker handle;
    Context *context;
    pthread_t thread;
    bool has_thread;
} PoolWorker;

struct WorkerPool {
    PoolWorker *workers;
    uint32_t count;
};

static void *work(void *argument) {
    const PoolWorker *worker = argument;
    const Plugin *plugin = worker->plugin;
    if (worker->context && !context_make_current(worker->context)) {
        /* The device's pump then takes its share of the work back. */
        plugin->api->worker_stop(plugin->instance, worker->handle);
        return NULL;
    }
    plugin->api->worker_run(plugin->instance, worker->handle);
    if (worker->context) {
        context_release(worker->context);
    }
    return NULL;
}

static bool start(PoolWorker *worker, refract_device device, const Context *context,
                  Problem *problem) {
    worker->context = context ? context_create_shared(context, problem) : NULL;
    if ((context && !worker->context) ||
        !PLUGIN_CALL(worker->plugin, problem, worker_create, device,
                     context ? REFRACT_WORKER_CONTEXT : 0, &worker->handle)) {
        return false;
    }
    const int error = pthread_create(&worker->thread, NULL, work, worker);
    worker->has_thread = !error;
    return !error || problem_raise(problem, "cannot start a thread: %s", strerror(error));
}

WorkerPool *worker_pool_start(Plugin *plugin, refract_device device, const Context *context,
                              uint32_t count, Problem *problem) {
    WorkerPool *pool = ALLOCATE(WorkerPool, 1);
    pool->workers = ALLOCATE(PoolWorker, count);
    while (pool->count < count) {
        PoolWorker *worker = &pool->workers[pool->count++];
        worker->plugin = plugin;
        if (!start(worker, device, context, problem)) {
            worker_pool_stop(pool);
            return NULL;
        }
    }
    return pool;
}

void worker_pool_stop(WorkerPool *pool) {
    if (!pool) {
        return;
    }
    for (const PoolWorker *worker = pool->workers; worker < pool->workers + pool->count; worker++) {
        if (worker->has_thread) {
            worker->plugin->api->worker_stop(worker->plugin->instance, worker->handle);
        }
    }
    for (const PoolWorker *worker = pool->workers; worker < pool->workers + pool->count; worker++) {
        if (worker->has_thread) {
            pthread_join(worker->thread, NULL);
        }
        worker->plugin->api->worker_destroy(worker->plugin->instance, worker->handle);
        context_destroy(worker->context);
    }
    free(pool->workers);
    free(pool);
}

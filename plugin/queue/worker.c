#include "queue/worker.h"

#include "queue/scheduler.h"

struct Worker {
    ListLink link;
    Queue *queue;
    bool uses_context;
    bool is_running, is_stopped;
};

refract_status worker_create(Queue *queue, bool has_context, Worker **created) {
    Worker *worker = *created = host_allocate(queue->host, sizeof *worker);
    if (!worker) {
        return REFRACT_ERROR_MEMORY;
    }
    queue_lock(queue);
    *worker = (Worker){
        .queue = queue,
        .uses_context = has_context && !profile_works_around(&queue->snapshot->profile,
                                                             WORKAROUND_WORKER_CONTEXTS),
    };
    list_link(&queue->workers, &worker->link);
    queue->workers_lent++;
    queue->contexts_lent += worker->uses_context;
    queue_unlock(queue);
    return REFRACT_OK;
}

static void work(Worker *worker) {
    Queue *queue = worker->queue;
    WarmDraw warm_draw = {0};
    const ThreadContext thread = {.warm_draw = &warm_draw, .is_worker = true, .is_blocking = true};
    const uint32_t heaps = HEAPS_WITHOUT_CONTEXT | (worker->uses_context ? 1U << HEAP_COMPILE : 0);
    while (!worker->is_stopped) {
        Task *task = scheduler_choose(queue, heaps);
        if (task) {
            scheduler_perform(queue, task, &thread);
        } else {
            pthread_cond_wait(&queue->changed, &queue->lock);
        }
    }
    if (!queue->context_is_lost) {
        queue_unlock(queue);
        warm_draw_delete(&queue->context->gl, &warm_draw);
        queue_lock(queue);
    }
}

/* Releases the queue's lock. */
static refract_status refuse_running(Queue *queue) {
    queue_unlock(queue);
    return host_error(queue->host, REFRACT_ERROR_ARGUMENT, "the worker is still running");
}

refract_status worker_enter(Worker *worker) {
    Queue *queue = worker->queue;
    queue_lock(queue);
    if (worker->is_running) {
        return refuse_running(queue);
    }
    worker->is_running = true;
    queue->workers_running++;
    queue_unlock(queue);
    return REFRACT_OK;
}

void worker_run(Worker *worker) {
    Queue *queue = worker->queue;
    queue_lock(queue);
    work(worker);
    worker->is_running = false;
    queue->workers_running--;
    pthread_cond_broadcast(&queue->changed);
    queue_unlock(queue);
}

static void stop(Worker *worker) {
    Queue *queue = worker->queue;
    if (!worker->is_stopped) {
        worker->is_stopped = true;
        queue->workers_lent--;
        queue->contexts_lent -= worker->uses_context;
        pthread_cond_broadcast(&queue->changed);
    }
}

void worker_stop(Worker *worker) {
    Queue *queue = worker->queue;
    queue_lock(queue);
    stop(worker);
    queue_unlock(queue);
}

refract_status worker_destroy(Worker *worker) {
    Queue *queue = worker->queue;
    queue_lock(queue);
    if (worker->is_running) {
        return refuse_running(queue);
    }
    stop(worker);
    list_unlink(&worker->link);
    queue_unlock(queue);
    host_release(queue->host, worker, sizeof *worker);
    return REFRACT_OK;
}

void workers_free(Queue *queue) {
    for (ListLink *link = queue->workers; link; link = link->next) {
        stop(CONTAINER_OF(link, Worker, link));
    }
    while (queue->workers_running) {
        pthread_cond_wait(&queue->changed, &queue->lock);
    }
    for (ListLink *link = queue->workers, *next; link; link = next) {
        next = link->next;
        host_release(queue->host, CONTAINER_OF(link, Worker, link), sizeof(Worker));
    }
}

#include "queue/queue.h"

#include "base/try.h"
#include "queue/scheduler.h"
#include "queue/tiers.h"
#include "queue/worker.h"

#include <time.h>

refract_status queue_create(const Host *host, GlContext *context, const Profile *profile,
                            Queue **created) {
    ProfileSnapshot *snapshot = snapshot_create(host, profile);
    Queue *queue = *created = snapshot ? host_allocate(host, sizeof *queue) : NULL;
    if (!queue) {
        snapshot_release(host, snapshot);
        return REFRACT_ERROR_MEMORY;
    }
    memset(queue, 0, sizeof *queue);
    queue->host = host;
    queue->context = context;
    queue->snapshot = snapshot;
    pthread_mutex_init(&queue->lock, NULL);
    pthread_cond_init(&queue->changed, NULL);
    return REFRACT_OK;
}

void queue_destroy(Queue *queue, bool context_is_lost) {
    queue_lock(queue);
    queue->context_is_lost = context_is_lost;
    for (ListLink *link = queue->pipelines, *next; link; link = next) {
        next = link->next;
        Pipeline *pipeline = CONTAINER_OF(link, Pipeline, link);
        if (!context_is_lost && pipeline->is_held) {
            tiers_delete_objects(pipeline);
        }
        scheduler_release(pipeline);
    }
    workers_free(queue);
    scheduler_drain(queue, HEAPS_WITHOUT_CONTEXT);
    queue_unlock(queue);
    queue_collect_garbage(queue);
    snapshot_release(queue->host, queue->snapshot);
    pthread_cond_destroy(&queue->changed);
    pthread_mutex_destroy(&queue->lock);
    host_release(queue->host, queue, sizeof *queue);
}

Profile queue_profile(Queue *queue) {
    queue_lock(queue);
    const Profile profile = queue->snapshot->profile;
    queue_unlock(queue);
    return profile;
}

refract_status queue_set_profile(Queue *queue, const Profile *profile) {
    ProfileSnapshot *snapshot = snapshot_create(queue->host, profile);
    if (!snapshot) {
        return REFRACT_ERROR_MEMORY;
    }
    queue_lock(queue);
    snapshot_release(queue->host, queue->snapshot);
    queue->snapshot = snapshot;
    queue_unlock(queue);
    return REFRACT_OK;
}

refract_status queue_submit(Queue *queue, const Submission *submission, Recipe *recipe,
                            Pipeline **submitted) {
    Pipeline *pipeline = pipeline_allocate(queue->host, submission, recipe);
    if (!pipeline) {
        return REFRACT_ERROR_MEMORY;
    }
    queue_lock(queue);
    const refract_status status = scheduler_admit(queue, pipeline);
    queue_unlock(queue);
    *submitted = status == REFRACT_OK ? pipeline : NULL;
    return status;
}

void queue_set_priority(Pipeline *pipeline, int32_t priority) {
    queue_lock(pipeline->queue);
    scheduler_set_priority(pipeline, priority);
    queue_unlock(pipeline->queue);
}

void queue_cancel(Pipeline *pipeline) {
    queue_lock(pipeline->queue);
    scheduler_cancel(pipeline);
    queue_unlock(pipeline->queue);
}

void queue_release(Pipeline *pipeline) {
    Queue *queue = pipeline->queue;
    queue_lock(queue);
    scheduler_release(pipeline);
    queue_unlock(queue);
}

void queue_collect_garbage(Queue *queue) {
    queue_lock(queue);
    ListLink *garbage = queue->garbage;
    queue->garbage = NULL;
    queue_unlock(queue);
    while (garbage) {
        Build *build = CONTAINER_OF(garbage, Build, link);
        garbage = garbage->next;
        build_destroy(build, queue->context_is_lost);
    }
}

static uint64_t clock_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

static refract_status pump(Queue *queue, uint64_t budget_nanoseconds) {
    const uint64_t start = clock_nanoseconds();
    const ThreadContext thread = {.warm_draw = &queue->context->warm_draw};
    queue_collect_garbage(queue);
    queue_lock(queue);
    queue->is_pumped = true;
    scheduler_retry_stalled(queue);
    for (Task *task; (task = scheduler_choose_for_pump(queue));) {
        if (scheduler_perform(queue, task, &thread) &&
            clock_nanoseconds() - start >= budget_nanoseconds) {
            break;
        }
    }
    const bool pending = scheduler_has_work(queue);
    queue_unlock(queue);
    return pending ? REFRACT_PENDING : REFRACT_OK;
}

refract_status queue_pump(Queue *queue, uint64_t budget_nanoseconds) {
    queue_lock(queue);
    pacing_stop(queue);
    queue_unlock(queue);
    return pump(queue, budget_nanoseconds);
}

refract_status queue_pace(Queue *queue, int64_t spare_nanoseconds) {
    queue_lock(queue);
    pacing_end_frame(queue, spare_nanoseconds);
    queue_unlock(queue);
    return pump(queue, spare_nanoseconds > 0 ? (uint64_t)spare_nanoseconds : 0);
}

static refract_status poll_builds(Pipeline *pipeline) {
    queue_lock(pipeline->queue);
    return scheduler_unlock_and_report(pipeline, pipeline_status(pipeline));
}

refract_status queue_poll(Pipeline *pipeline) {
    if (pipeline->is_compiled) {
        return REFRACT_OK;
    }
    TRY(poll_builds(pipeline));
    if (pipeline->submission.interpreted_stages) {
        return tiers_insist(pipeline, &(Pipeline *){NULL});
    }
    tiers_use_compiled(pipeline);
    return REFRACT_OK;
}

static void wait_for_builds(Pipeline *pipeline) {
    Queue *queue = pipeline->queue;
    const ThreadContext thread = {.warm_draw = &queue->context->warm_draw, .is_blocking = true};
    queue_lock(queue);
    while (pipeline_status(pipeline) == REFRACT_PENDING) {
        scheduler_advance(pipeline, &thread);
    }
    /* A host that only ever waits never pumps, so nobody else would write the cache or keep
     * its cap. */
    if (!queue->workers_lent) {
        scheduler_drain(queue, 1U << HEAP_STORE | (queue->is_pumped ? 0 : 1U << HEAP_UPKEEP));
    }
    queue_unlock(queue);
}

refract_status queue_wait(Pipeline *pipeline) {
    if (!pipeline->submission.interpreted_stages) {
        wait_for_builds(pipeline);
        return queue_poll(pipeline);
    }
    refract_status status = REFRACT_PENDING;
    for (Pipeline *awaited = pipeline; status == REFRACT_PENDING && awaited;) {
        wait_for_builds(awaited);
        status = tiers_insist(pipeline, &awaited);
    }
    return status;
}

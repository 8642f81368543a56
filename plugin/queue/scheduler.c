#include "queue/scheduler.h"

#include "queue/joining.h"

enum {
    /* Bounds the code and the binaries that wait in memory for a context. */
    MAX_PREPARED = 64,
    /* Bounds the builds that are with the driver's threads, where priorities do not apply. */
    MAX_STALLED = 32,
};

static const HeapName heap_of_step[STEP_COUNT] = {
    [STEP_LOAD_ENTRY] = HEAP_PREPARE,
    [STEP_STORE_ENTRY] = HEAP_STORE,
    [STEP_MARK_ENTRY] = HEAP_STORE,
    [STEP_TRANSLATE] = HEAP_PREPARE,
    [STEP_BEGIN] = HEAP_COMPILE,
    [STEP_COMPILE] = HEAP_STARTED,
    [STEP_LINK] = HEAP_STARTED,
    [STEP_CHECK] = HEAP_STARTED,
    [STEP_FINISH] = HEAP_STARTED,
    [STEP_STORE_BINARY] = HEAP_STORE,
    [STEP_OFFER_BINARY] = HEAP_PREPARE,
    [STEP_MARK_BINARY] = HEAP_STORE,
    [STEP_UPKEEP_FOR_ENTRY] = HEAP_UPKEEP,
    [STEP_UPKEEP_FOR_BINARY] = HEAP_UPKEEP,
};

static Task *task_of(HeapNode *node) {
    return node ? CONTAINER_OF(node, Task, node) : NULL;
}

static void enqueue(Queue *queue, Task *task) {
    if (task->step != STEP_NONE) {
        heap_add(&queue->heaps[heap_of_step[task->step]], &task->node);
    }
}

static bool is_wanted(const Pipeline *pipeline) {
    return pipeline->is_held && pipeline->status == REFRACT_PENDING;
}

/* A build has the highest priority of the pipelines that still want it, or else is cancelled. */
static void update_priority(Build *build) {
    if (build->claims.top) {
        build->task.node.priority = build->claims.top->priority;
    } else {
        build->status = REFRACT_ERROR_CANCELLED;
        build->task.step = STEP_NONE;
    }
}

static void review_build(Queue *queue, Build *build) {
    if (build->task.busy) {
        return;
    }
    heap_remove(&build->task.node);
    if (build->status == REFRACT_PENDING) {
        update_priority(build);
    }
    if (build->owes_mark && build->status == REFRACT_OK && build->task.step == STEP_NONE) {
        build->owes_mark = false;
        build->task.step = STEP_MARK_BINARY;
    }
    if (build->task.step == STEP_BEGIN && pacing_holds(queue, build)) {
        heap_add(&queue->heaps[HEAP_HELD], &build->task.node);
    } else {
        enqueue(queue, &build->task);
    }
    /* A failure is not shared with later requests, as memory may only have been short. */
    if (build->status != REFRACT_PENDING && build->status != REFRACT_OK) {
        list_unlink(&build->link);
    }
    if (!build->members && build->task.step == STEP_NONE) {
        list_unlink(&build->link);
        list_link(&queue->garbage, &build->link);
    }
}

void scheduler_review_build(Queue *queue, Build *build) {
    review_build(queue, build);
    pthread_cond_broadcast(&queue->changed);
}

/* Only what has compiled is stored: a shader that brings the driver down must not do so again at
 * every start. */
static void review_own_task(Pipeline *pipeline) {
    Task *task = &pipeline->task;
    if (task->busy) {
        return;
    }
    heap_remove(&task->node);
    if (task->step == STEP_LOAD_ENTRY && !is_wanted(pipeline)) {
        task->step = STEP_NONE;
    }
    if (pipeline->owes_entry && pipeline_status(pipeline) == REFRACT_OK) {
        pipeline->owes_entry = false;
        task->step = STEP_STORE_ENTRY;
    }
    enqueue(pipeline->queue, task);
}

static void review_claim(const Pipeline *pipeline, Part *part) {
    heap_remove(&part->claim);
    if (part->build && is_wanted(pipeline)) {
        part->claim.priority = pipeline->is_urgent ? INT32_MAX : pipeline->task.node.priority;
        /* The newest first, so that one of equal priority is added in constant time. */
        part->claim.order = ~pipeline->task.node.order;
        heap_add(&part->build->claims, &part->claim);
    }
}

static void review(Pipeline *pipeline) {
    Queue *queue = pipeline->queue;
    review_own_task(pipeline);
    const bool is_over = !pipeline->is_held && pipeline->task.step == STEP_NONE;
    for (Part *part = pipeline->parts; part < pipeline->parts + MAX_PARTS; part++) {
        review_claim(pipeline, part);
        if (is_over) {
            list_unlink(&part->membership);
        }
        if (part->build) {
            review_build(queue, part->build);
        }
    }
    if (is_over) {
        list_unlink(&pipeline->listing);
        list_unlink(&pipeline->link);
        pipeline_free(pipeline);
    }
    pthread_cond_broadcast(&queue->changed);
}

void scheduler_hurry(Pipeline *pipeline) {
    pipeline->is_urgent = true;
    review(pipeline);
}

void scheduler_set_priority(Pipeline *pipeline, int32_t priority) {
    heap_remove(&pipeline->task.node);
    pipeline->task.node.priority = priority;
    review(pipeline);
}

void scheduler_cancel(Pipeline *pipeline) {
    if (pipeline_status(pipeline) == REFRACT_PENDING) {
        pipeline->status = REFRACT_ERROR_CANCELLED;
        review(pipeline);
    }
}

void scheduler_release(Pipeline *pipeline) {
    pipeline->is_held = false;
    review(pipeline);
}

refract_status scheduler_admit(Queue *queue, Pipeline *pipeline) {
    pipeline->queue = queue;
    pipeline->snapshot = snapshot_retain(queue->snapshot);
    pipeline->task.node.order = queue->arrivals++;
    list_link(&queue->pipelines, &pipeline->link);
    refract_status status = REFRACT_OK;
    if (!pipeline->submission.is_stored) {
        status = join_builds(pipeline, queue->host);
    } else if (join_loaded(pipeline)) {
        pipeline->task.step = STEP_MARK_ENTRY;
    }
    pipeline->is_held = status == REFRACT_OK;
    review(pipeline);
    return status;
}

static void load_entry(Pipeline *pipeline) {
    queue_unlock(pipeline->queue);
    refract_status status = pipeline_load_entry(pipeline);
    queue_lock(pipeline->queue);
    if (is_wanted(pipeline)) {
        const Host host = failure_recorder(&pipeline->failure);
        status = status == REFRACT_OK ? join_builds(pipeline, &host) : status;
        pipeline->status = status == REFRACT_OK ? REFRACT_PENDING : status;
    }
}

static void perform_for_pipeline(Pipeline *pipeline) {
    TaskStep next = STEP_NONE;
    if (pipeline->task.step == STEP_LOAD_ENTRY) {
        load_entry(pipeline);
    } else {
        queue_unlock(pipeline->queue);
        next = pipeline_store_entry(pipeline);
        queue_lock(pipeline->queue);
    }
    pipeline->task.step = next;
    pipeline->task.busy = false;
    review(pipeline);
}

static void record_result(Build *build, StepResult result) {
    build->task.step = result.next;
    if (result.status != REFRACT_PENDING) {
        build->status = result.status;
        for (ListLink *link = build->members; link; link = link->next) {
            review_own_task(CONTAINER_OF(link, Part, membership)->pipeline);
        }
    } else if (build->status == REFRACT_PENDING) {
        update_priority(build);
    }
}

static bool perform_for_build(Queue *queue, Build *build, const ThreadContext *thread) {
    Task *task = &build->task;
    const bool compiles = task->step >= STEP_BEGIN && task->step <= STEP_FINISH;
    StepResult result;
    queue->pacing.compiling += compiles;
    /* A worker goes on to the end, as no other context can take over from its own. */
    do {
        queue_unlock(queue);
        result = build_perform(build, thread);
        queue_lock(queue);
        record_result(build, result);
    } while (thread->is_worker && heap_of_step[task->step] == HEAP_STARTED);
    queue->pacing.compiling -= compiles;
    queue->pacing.has_compiled |= compiles;
    task->busy = false;
    review_build(queue, build);
    if (result.stalled && task->node.heap) {
        heap_remove(&task->node);
        heap_add(&queue->heaps[HEAP_STALLED], &task->node);
    }
    if (!result.stalled) {
        pthread_cond_broadcast(&queue->changed);
    }
    return !result.stalled;
}

bool scheduler_perform(Queue *queue, Task *task, const ThreadContext *thread) {
    bool advanced = true;
    heap_remove(&task->node);
    task->busy = true;
    queue->busy_tasks++;
    if (task->step < STEP_TRANSLATE) {
        perform_for_pipeline(CONTAINER_OF(task, Pipeline, task));
    } else {
        advanced = perform_for_build(queue, CONTAINER_OF(task, Build, task), thread);
    }
    queue->busy_tasks--;
    return advanced;
}

void scheduler_advance_task(Queue *queue, Task *task, const ThreadContext *thread) {
    if (task->busy) {
        pthread_cond_wait(&queue->changed, &queue->lock);
    } else {
        scheduler_perform(queue, task, thread);
    }
}

void scheduler_advance(Pipeline *pipeline, const ThreadContext *thread) {
    Task *task = &pipeline->task; /* until it has builds */
    for (uint32_t part = 0; part < pipeline->part_count; part++) {
        Build *build = pipeline->parts[part].build;
        if (build && build->status == REFRACT_PENDING && (task == &pipeline->task || task->busy)) {
            task = &build->task;
        }
    }
    scheduler_advance_task(pipeline->queue, task, thread);
}

refract_status scheduler_unlock_and_report(Pipeline *pipeline, refract_status status) {
    const Failure *failure = pipeline_failure(pipeline);
    queue_unlock(pipeline->queue);
    return failure_report(failure, status);
}

/* Whether enough builds are waiting for a context, and none that is untranslated is more urgent. */
static bool is_ahead_of_compiling(const Queue *queue) {
    const Heap *prepared = &queue->heaps[HEAP_COMPILE];
    const HeapNode *next = queue->heaps[HEAP_PREPARE].top;
    return next && prepared->count >= MAX_PREPARED && heap_precedes(prepared->top, next);
}

Task *scheduler_choose(Queue *queue, uint32_t heaps) {
    /* Until it is written, finished work holds memory and can be lost. */
    if (heaps & 1U << HEAP_STORE && queue->heaps[HEAP_STORE].top) {
        return task_of(queue->heaps[HEAP_STORE].top);
    }
    if (is_ahead_of_compiling(queue)) {
        heaps &= ~(1U << HEAP_PREPARE);
    }
    HeapNode *best = NULL;
    for (HeapName name = 0; name < HEAP_COUNT; name++) {
        HeapNode *top = heaps >> name & 1 ? queue->heaps[name].top : NULL;
        if (top && (!best || (name != HEAP_UPKEEP && heap_precedes(top, best)))) {
            best = top;
        }
    }
    return task_of(best);
}

Task *scheduler_choose_for_pump(Queue *queue) {
    uint32_t heaps = 1U << HEAP_STARTED;
    if (!queue->workers_lent) {
        heaps |= HEAPS_WITHOUT_CONTEXT;
    }
    if (!queue->contexts_lent && queue->heaps[HEAP_STALLED].count < MAX_STALLED) {
        heaps |= 1U << HEAP_COMPILE;
    }
    return scheduler_choose(queue, heaps);
}

bool scheduler_has_work(const Queue *queue) {
    uint32_t count = queue->busy_tasks;
    for (HeapName name = 0; name < HEAP_COUNT; name++) {
        count += queue->heaps[name].count;
    }
    return count > 0;
}

void scheduler_retry_stalled(Queue *queue) {
    for (Task *task; (task = task_of(queue->heaps[HEAP_STALLED].top));) {
        heap_remove(&task->node);
        enqueue(queue, task);
    }
}

void scheduler_drain(Queue *queue, uint32_t heaps) {
    for (Task *task; (task = scheduler_choose(queue, heaps));) {
        scheduler_perform(queue, task, &(ThreadContext){0});
    }
}

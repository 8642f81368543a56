#include "gl/queue.h"

#include <time.h>

enum {
    /* Bounds the code and the binaries that wait in memory for a context. */
    MAX_PREPARED = 64,
    /* Once the driver has a build, priorities no longer apply to it. */
    MAX_STALLED = 32,
};

static const LaneName lane_of_step[STEP_COUNT] = {
    [STEP_LOAD_ENTRY] = LANE_PREPARE, [STEP_STORE_ENTRY] = LANE_STORE,
    [STEP_TRANSLATE] = LANE_PREPARE,  [STEP_BEGIN] = LANE_COMPILE,
    [STEP_COMPILE] = LANE_STARTED,    [STEP_LINK] = LANE_STARTED,
    [STEP_CHECK] = LANE_STARTED,      [STEP_FINISH] = LANE_STARTED,
    [STEP_STORE_BINARY] = LANE_STORE,
};

static void enqueue(Device *device, Task *task) {
    if (task->step != STEP_NONE) {
        lane_add(&device->lanes[lane_of_step[task->step]], task);
    }
}

static bool is_wanted(const Pipeline *pipeline) {
    return pipeline->is_held && pipeline->status == REFRACT_PENDING;
}

/* A build is as urgent as the most urgent member that still wants it, and ends if none does. */
static void weigh(Build *build) {
    bool wanted = false;
    for (Link *link = build->members; link; link = link->next) {
        const Pipeline *member = CONTAINER_OF(link, Pipeline, membership);
        if (is_wanted(member) && (!wanted || member->task.priority > build->task.priority)) {
            build->task.priority = member->task.priority;
            wanted = true;
        }
    }
    if (!wanted) {
        build->status = REFRACT_ERROR_CANCELLED;
        build->task.step = STEP_NONE;
    }
}

static void review_build(Build *build) {
    if (build->task.busy) {
        return;
    }
    lane_remove(&build->task);
    if (build->status == REFRACT_PENDING) {
        weigh(build);
    }
    enqueue(build->device, &build->task);
    /* A failure is not shared with later requests, as it may have been for want of memory. */
    if (build->status != REFRACT_PENDING && build->status != REFRACT_OK) {
        link_remove(&build->link);
    }
    if (!build->members && build->task.step == STEP_NONE) {
        link_remove(&build->link);
        link_insert(&build->device->garbage, &build->link);
    }
}

/* Only what has compiled is stored: a shader that brings the driver down must not do so again at
 * every start. */
static void review_own_task(Pipeline *pipeline) {
    Task *task = &pipeline->task;
    if (task->busy) {
        return;
    }
    lane_remove(task);
    if (task->step == STEP_LOAD_ENTRY && !is_wanted(pipeline)) {
        task->step = STEP_NONE;
    }
    if (pipeline->owes_entry && pipeline_status(pipeline) == REFRACT_OK) {
        pipeline->owes_entry = false;
        task->step = STEP_STORE_ENTRY;
    }
    enqueue(pipeline->device, task);
}

void queue_review(Pipeline *pipeline) {
    Device *device = pipeline->device;
    Build *build = pipeline->build;
    review_own_task(pipeline);
    if (!pipeline->is_held && pipeline->task.step == STEP_NONE) {
        link_remove(&pipeline->membership);
        link_remove(&pipeline->link);
        pipeline_free(pipeline);
    }
    if (build) {
        review_build(build);
    }
    pthread_cond_broadcast(&device->changed);
}

void queue_cancel(Pipeline *pipeline) {
    if (pipeline_status(pipeline) == REFRACT_PENDING) {
        pipeline->status = REFRACT_ERROR_CANCELLED;
        queue_review(pipeline);
    }
}

void queue_let_go(Pipeline *pipeline) {
    pipeline->is_held = false;
    queue_review(pipeline);
}

static Build *find_build(Link *bucket, Digest digest) {
    for (Link *link = bucket; link; link = link->next) {
        Build *build = CONTAINER_OF(link, Build, link);
        if (digest_equal(build->digest, digest)) {
            return build;
        }
    }
    return NULL;
}

/* Gives a pipeline whose recipe is known the build of an equal request, or a new one. */
static refract_status join(Pipeline *pipeline, const Host *host) {
    Device *device = pipeline->device;
    const Digest digest =
        digest_chain(recipe_digest(&pipeline->recipe), &pipeline->settings->digest, sizeof digest);
    Link **bucket = &device->builds[(digest.bytes[0] << 8 | digest.bytes[1]) % BUILD_BUCKETS];
    Build *build = find_build(*bucket, digest);
    if (!build) {
        const refract_status status =
            build_create(device, host, pipeline->settings, &pipeline->recipe, &build);
        if (status != REFRACT_OK) {
            return status;
        }
        build->digest = digest;
        build->task.arrival = pipeline->task.arrival;
        link_insert(bucket, &build->link);
    }
    if (build->task.step == STEP_TRANSLATE && !build->task.busy && !build->cache) {
        build->cache = cache_retain(pipeline->submission.cache);
    }
    if (pipeline->submission.rehearses) {
        build->rehearses = true;
    }
    pipeline->build = build;
    link_insert(&build->members, &pipeline->membership);
    if (!pipeline->owes_entry) {
        recipe_release(host, &pipeline->recipe);
    }
    return REFRACT_OK;
}

refract_status queue_admit(Pipeline *pipeline) {
    Device *device = pipeline->device;
    device_lock(device);
    pipeline->settings = settings_retain(device->settings);
    pipeline->task.arrival = device->arrivals++;
    link_insert(&device->pipelines, &pipeline->link);
    const refract_status status =
        pipeline->submission.is_stored ? REFRACT_OK : join(pipeline, device->host);
    pipeline->is_held = status == REFRACT_OK;
    queue_review(pipeline);
    device_unlock(device);
    return status;
}

static void perform_for_pipeline(Pipeline *pipeline) {
    device_unlock(pipeline->device);
    refract_status status = pipeline_perform(pipeline).status;
    device_lock(pipeline->device);
    if (pipeline->task.step == STEP_LOAD_ENTRY && is_wanted(pipeline)) {
        const Host host = failure_recorder(&pipeline->failure);
        status = status == REFRACT_OK ? join(pipeline, &host) : status;
        pipeline->status = status == REFRACT_OK ? REFRACT_PENDING : status;
    }
    pipeline->task.step = STEP_NONE;
    pipeline->task.busy = false;
    queue_review(pipeline);
}

static void record_outcome(Build *build, Outcome outcome) {
    build->task.step = outcome.next;
    if (outcome.status != REFRACT_PENDING) {
        build->status = outcome.status;
        for (Link *link = build->members; link; link = link->next) {
            review_own_task(CONTAINER_OF(link, Pipeline, membership));
        }
    } else if (build->status == REFRACT_PENDING) {
        weigh(build);
    }
}

static bool perform_for_build(Build *build, const Performer *performer) {
    Device *device = build->device;
    Task *task = &build->task;
    Outcome outcome;
    /* What a worker's context has begun, no other can go on with. */
    do {
        device_unlock(device);
        outcome = build_perform(build, performer);
        device_lock(device);
        record_outcome(build, outcome);
    } while (performer->is_worker && lane_of_step[task->step] == LANE_STARTED);
    task->busy = false;
    review_build(build);
    if (outcome.stalled && task->lane) {
        lane_remove(task);
        lane_add(&device->lanes[LANE_STALLED], task);
    }
    if (!outcome.stalled) {
        pthread_cond_broadcast(&device->changed);
    }
    return !outcome.stalled;
}

bool queue_perform(Device *device, Task *task, const Performer *performer) {
    bool advanced = true;
    lane_remove(task);
    task->busy = true;
    device->busy_tasks++;
    if (task->step < STEP_TRANSLATE) {
        perform_for_pipeline(CONTAINER_OF(task, Pipeline, task));
    } else {
        advanced = perform_for_build(CONTAINER_OF(task, Build, task), performer);
    }
    device->busy_tasks--;
    return advanced;
}

static bool is_ahead_of_compiling(const Device *device) {
    const Lane *prepared = &device->lanes[LANE_COMPILE];
    const Task *next = device->lanes[LANE_PREPARE].top;
    return next && prepared->count >= MAX_PREPARED && task_precedes(prepared->top, next);
}

Task *queue_choose(Device *device, uint32_t lanes) {
    /* Until it is written, finished work holds memory and can be lost. */
    if (lanes & 1U << LANE_STORE && device->lanes[LANE_STORE].top) {
        return device->lanes[LANE_STORE].top;
    }
    if (is_ahead_of_compiling(device)) {
        lanes &= ~(1U << LANE_PREPARE);
    }
    Task *best = NULL;
    for (LaneName name = 0; name < LANE_COUNT; name++) {
        Task *top = lanes >> name & 1 ? device->lanes[name].top : NULL;
        if (top && (!best || task_precedes(top, best))) {
            best = top;
        }
    }
    return best;
}

static uint32_t lanes_left_to_host(const Device *device) {
    uint32_t lanes = 1U << LANE_STARTED;
    if (!device->workers_lent) {
        lanes |= LANES_WITHOUT_CONTEXT;
    }
    if (!device->contexts_lent && device->lanes[LANE_STALLED].count < MAX_STALLED) {
        lanes |= 1U << LANE_COMPILE;
    }
    return lanes;
}

static uint64_t clock_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

static bool has_work(const Device *device) {
    uint32_t count = device->busy_tasks;
    for (LaneName name = 0; name < LANE_COUNT; name++) {
        count += device->lanes[name].count;
    }
    return count > 0;
}

refract_status queue_pump(Device *device, uint64_t budget_nanoseconds) {
    const uint64_t start = clock_nanoseconds();
    const Performer performer = {.rehearsal = &device->rehearsal};
    queue_collect_garbage(device);
    device_lock(device);
    for (Task *task; (task = device->lanes[LANE_STALLED].top);) {
        lane_remove(task);
        enqueue(device, task);
    }
    for (Task *task; (task = queue_choose(device, lanes_left_to_host(device)));) {
        if (queue_perform(device, task, &performer) &&
            clock_nanoseconds() - start >= budget_nanoseconds) {
            break;
        }
    }
    const bool pending = has_work(device);
    device_unlock(device);
    return pending ? REFRACT_PENDING : REFRACT_OK;
}

void queue_store_all(Device *device) {
    for (Task *task; (task = device->lanes[LANE_STORE].top);) {
        queue_perform(device, task, &(Performer){0});
    }
}

void queue_abandon_all(Device *device) {
    for (Link *link = device->pipelines, *next; link; link = next) {
        next = link->next;
        queue_let_go(CONTAINER_OF(link, Pipeline, link));
    }
}

void queue_collect_garbage(Device *device) {
    device_lock(device);
    Link *garbage = device->garbage;
    device->garbage = NULL;
    device_unlock(device);
    while (garbage) {
        Build *build = CONTAINER_OF(garbage, Build, link);
        garbage = garbage->next;
        build_destroy(build);
    }
}

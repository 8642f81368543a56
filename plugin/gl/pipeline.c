#include "gl/pipeline.h"

#include "cache/try.h"
#include "gl/queue.h"

static Slice copy_slice(Slice slice, char **room) {
    const Slice copy = {*room, *room + slice_length(slice)};
    if (!slice_is_empty(slice)) {
        memcpy(*room, slice.begin, slice_length(slice));
    }
    *room += slice_length(slice);
    return copy;
}

refract_status pipeline_submit(Device *device, const Submission *submission, Recipe *recipe,
                               Pipeline **submitted) {
    const Label *label = &submission->label;
    const size_t bytes =
        sizeof(Pipeline) + slice_length(label->key) + slice_length(label->user_data);
    Pipeline *pipeline = host_allocate(device->host, bytes);
    if (!pipeline) {
        recipe_release(device->host, recipe);
        return REFRACT_ERROR_MEMORY;
    }
    *pipeline = (Pipeline){
        .task = {.step = submission->is_stored ? STEP_LOAD_ENTRY : STEP_NONE,
                 .priority = submission->priority},
        .status = REFRACT_PENDING,
        .is_held = true,
        .owes_entry = submission->cache && !submission->is_stored,
        .device = device,
        .bytes = bytes,
        .submission = *submission,
        .recipe = *recipe,
        .failure.host = device->host,
    };
    cache_retain(submission->cache);
    char *room = (char *)(pipeline + 1);
    pipeline->submission.label.key = copy_slice(label->key, &room);
    pipeline->submission.label.user_data = copy_slice(label->user_data, &room);
    TRY(queue_admit(pipeline));
    *submitted = pipeline;
    return REFRACT_OK;
}

void pipeline_free(Pipeline *pipeline) {
    const Host *host = pipeline->device->host;
    cache_release(pipeline->submission.cache);
    settings_release(host, pipeline->settings);
    recipe_release(host, &pipeline->recipe);
    failure_release(&pipeline->failure);
    host_release(host, pipeline, pipeline->bytes);
}

Outcome pipeline_perform(Pipeline *pipeline) {
    const Submission *submission = &pipeline->submission;
    if (pipeline->task.step == STEP_LOAD_ENTRY) {
        const Host host = failure_recorder(&pipeline->failure);
        const uint64_t *version = submission->any_version ? NULL : &submission->label.version;
        return (Outcome){.status = entry_load(submission->cache, &host, submission->stored_name,
                                              version, &pipeline->recipe)};
    }
    const Host lenient = lenient_host(pipeline->device->host);
    entry_store(submission->cache, &lenient, &submission->label, &pipeline->recipe);
    recipe_release(&lenient, &pipeline->recipe);
    return (Outcome){.status = REFRACT_PENDING};
}

refract_status pipeline_status(const Pipeline *pipeline) {
    return pipeline->status == REFRACT_PENDING && pipeline->build ? pipeline->build->status
                                                                  : pipeline->status;
}

const Failure *pipeline_failure(const Pipeline *pipeline) {
    return pipeline->build ? &pipeline->build->failure : &pipeline->failure;
}

/* Releases the device's lock, and tells the host why if `status` is an error. */
static refract_status conclude(Pipeline *pipeline, refract_status status) {
    const Failure *failure = pipeline_failure(pipeline);
    device_unlock(pipeline->device);
    return failure_report(failure, pipeline->device->host, status);
}

/* The next step of a pending pipeline: on this thread, unless another has it in hand. */
static void advance(Pipeline *pipeline, const Performer *performer) {
    Device *device = pipeline->device;
    Task *task = pipeline->build ? &pipeline->build->task : &pipeline->task;
    if (task->busy) {
        pthread_cond_wait(&device->changed, &device->lock);
    } else {
        queue_perform(device, task, performer);
    }
}

static const BindPlan *finished_plan(const Pipeline *pipeline) {
    const Build *build = pipeline->build;
    return build && build->task.step != STEP_TRANSLATE ? build->plan : NULL;
}

refract_status pipeline_reflect(Pipeline *pipeline, const refract_reflection **reflection) {
    device_lock(pipeline->device);
    while (pipeline_status(pipeline) == REFRACT_PENDING && !finished_plan(pipeline)) {
        advance(pipeline, &(Performer){0});
    }
    const BindPlan *plan = finished_plan(pipeline);
    *reflection = plan ? &plan->reflection : NULL;
    return conclude(pipeline, plan ? REFRACT_OK : pipeline_status(pipeline));
}

refract_status pipeline_poll(Pipeline *pipeline) {
    if (pipeline->ready) {
        return REFRACT_OK;
    }
    device_lock(pipeline->device);
    TRY(conclude(pipeline, pipeline_status(pipeline)));
    Programs *programs = &pipeline->build->programs;
    if (!programs->pipeline) {
        programs->pipeline = programs_create_pipeline(&pipeline->device->gl, programs);
    }
    pipeline->ready = pipeline->build;
    return REFRACT_OK;
}

refract_status pipeline_wait(Pipeline *pipeline) {
    Device *device = pipeline->device;
    const Performer performer = {.rehearsal = &device->rehearsal, .is_patient = true};
    device_lock(device);
    while (pipeline_status(pipeline) == REFRACT_PENDING) {
        advance(pipeline, &performer);
    }
    /* A host that only ever waits never pumps. */
    if (!device->workers_lent) {
        queue_store_all(device);
    }
    device_unlock(device);
    return pipeline_poll(pipeline);
}

void pipeline_cancel(Pipeline *pipeline) {
    device_lock(pipeline->device);
    queue_cancel(pipeline);
    device_unlock(pipeline->device);
}

void pipeline_set_priority(Pipeline *pipeline, int32_t priority) {
    device_lock(pipeline->device);
    lane_remove(&pipeline->task);
    pipeline->task.priority = priority;
    queue_review(pipeline);
    device_unlock(pipeline->device);
}

void pipeline_release(Pipeline *pipeline) {
    Device *device = pipeline->device;
    device_lock(device);
    queue_let_go(pipeline);
    device_unlock(device);
}

void pipeline_destroy(Pipeline *pipeline) {
    Device *device = pipeline->device;
    pipeline_release(pipeline);
    queue_collect_garbage(device);
}

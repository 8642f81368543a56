#include "queue/pipeline.h"

#include "base/try.h"

static Slice copy_slice(Slice slice, char **room) {
    const Slice copy = {*room, *room + slice_length(slice)};
    if (!slice_is_empty(slice)) {
        memcpy(*room, slice.begin, slice_length(slice));
    }
    *room += slice_length(slice);
    return copy;
}

Pipeline *pipeline_allocate(const Host *host, const Submission *submission, Recipe *recipe) {
    const Label *label = &submission->label;
    const size_t bytes =
        sizeof(Pipeline) + slice_length(label->key) + slice_length(label->user_data);
    Pipeline *pipeline = host_allocate(host, bytes);
    if (!pipeline) {
        recipe_release(host, recipe);
        return NULL;
    }
    *pipeline = (Pipeline){
        .task = {.step = submission->is_stored ? STEP_LOAD_ENTRY : STEP_NONE,
                 .node.priority = submission->priority},
        .status = REFRACT_PENDING,
        .is_held = true,
        .owes_entry = submission->cache && !submission->is_stored,
        .host = host,
        .bytes = bytes,
        .submission = *submission,
        .recipe = *recipe,
        .failure.host = host,
    };
    cache_retain(submission->cache);
    char *room = (char *)(pipeline + 1);
    pipeline->submission.label.key = copy_slice(label->key, &room);
    pipeline->submission.label.user_data = copy_slice(label->user_data, &room);
    return pipeline;
}

void pipeline_free(Pipeline *pipeline) {
    const Host *host = pipeline->host;
    cache_release(pipeline->submission.cache);
    snapshot_release(host, pipeline->snapshot);
    recipe_release(host, &pipeline->recipe);
    failure_release(&pipeline->failure);
    host_release(host, pipeline, pipeline->bytes);
}

refract_status pipeline_load_entry(Pipeline *pipeline) {
    const Submission *submission = &pipeline->submission;
    const Host host = failure_recorder(&pipeline->failure);
    const uint64_t *version = submission->any_version ? NULL : &submission->label.version;
    const Digest name = submission->stored_name;
    TRY(entry_load(submission->cache, &host, name, version, &pipeline->recipe));
    if (submission->is_warmup) {
        pipeline->last_use = cache_last_use(submission->cache, SUBFOLDER_ENTRIES, name);
    } else {
        cache_mark_used(submission->cache, SUBFOLDER_ENTRIES, name);
    }
    return REFRACT_OK;
}

TaskStep pipeline_store_entry(Pipeline *pipeline) {
    Cache *cache = pipeline->submission.cache;
    if (pipeline->task.step == STEP_STORE_ENTRY) {
        entry_store(cache, &cache->lenient, &pipeline->submission.label, &pipeline->recipe);
        recipe_release(pipeline->host, &pipeline->recipe);
    }
    return cap_keep(cache) ? STEP_UPKEEP_FOR_ENTRY : STEP_NONE;
}

refract_status pipeline_status(const Pipeline *pipeline) {
    return pipeline->status == REFRACT_PENDING && pipeline->build ? pipeline->build->status
                                                                  : pipeline->status;
}

const Failure *pipeline_failure(const Pipeline *pipeline) {
    return pipeline->build ? &pipeline->build->failure : &pipeline->failure;
}

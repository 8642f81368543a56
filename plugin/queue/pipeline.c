#include "queue/pipeline.h"

#include "base/try.h"
#include "queue/interim.h"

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
        .owes_entry = submission->cache && !submission->is_stored &&
                      !submission->interpreted_stages &&
                      recipe->request.scope.kind == REQUEST_PIPELINE,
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
    interim_destroy(pipeline->interim);
    if (pipeline->merged) {
        translation_destroy(host, pipeline->merged);
    }
    failure_release(&pipeline->failure);
    host_release(host, pipeline, pipeline->bytes);
}

refract_status pipeline_load_entry(Pipeline *pipeline) {
    const Submission *submission = &pipeline->submission;
    const Host host = failure_recorder(&pipeline->failure);
    const uint64_t *version = submission->any_version ? NULL : &submission->label.version;
    const Digest name = submission->stored_name;
    TRY(entry_load(submission->cache, &host, name, version, &pipeline->recipe, &pipeline->edition));
    if (submission->is_warmup) {
        pipeline->last_use = cache_last_use(submission->cache, SUBFOLDER_ENTRIES, name);
    } else {
        cache_mark_used(submission->cache, SUBFOLDER_ENTRIES, name);
    }
    return REFRACT_OK;
}

TaskStep pipeline_store_entry(Pipeline *pipeline) {
    Cache *cache = pipeline->submission.cache;
    if (pipeline->task.step == STEP_MARK_ENTRY) {
        cache_mark_used(cache, SUBFOLDER_ENTRIES, pipeline->submission.stored_name);
        return STEP_NONE;
    }
    if (pipeline->task.step == STEP_STORE_ENTRY) {
        entry_store(cache, &cache->lenient, &pipeline->submission.label, &pipeline->recipe);
        recipe_release(pipeline->host, &pipeline->recipe);
    }
    return cap_keep(cache) ? STEP_UPKEEP_FOR_ENTRY : STEP_NONE;
}

refract_status pipeline_report_declined(const Pipeline *pipeline, const char *name) {
    return driver_lacks(pipeline->host, name, "the interpreter declines the pipeline: %s", name);
}

/* The build that has failed, or else one that is pending, or else null. */
static const Build *unready_build(const Pipeline *pipeline) {
    const Build *found = NULL;
    for (uint32_t part = 0; part < pipeline->part_count; part++) {
        const Build *build = pipeline->parts[part].build;
        if (build && build->status != REFRACT_OK && (!found || found->status == REFRACT_PENDING)) {
            found = build;
        }
    }
    return found;
}

refract_status pipeline_status(const Pipeline *pipeline) {
    if (pipeline->status != REFRACT_PENDING || !pipeline->part_count) {
        return pipeline->status;
    }
    const Build *build = unready_build(pipeline);
    return build ? build->status : REFRACT_OK;
}

bool pipeline_is_from_binaries(const Pipeline *pipeline) {
    bool is_loaded = true;
    for (uint32_t part = 0; part < pipeline->part_count; part++) {
        is_loaded &= pipeline->parts[part].build->programs.from_binary;
    }
    return is_loaded;
}

const Failure *pipeline_failure(const Pipeline *pipeline) {
    const Build *build = pipeline->status == REFRACT_PENDING ? unready_build(pipeline) : NULL;
    return build ? &build->failure : &pipeline->failure;
}

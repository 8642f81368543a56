/* Pipelines, from submission to the end. */
#include "api/instance.h"

#include "queue/scheduler.h"
#include "queue/tiers.h"

static refract_status read_submission(refract_instance *instance, const Device *device,
                                      const refract_submit_info *theirs, Submission *submission) {
    READ_OPTIONAL_STRUCT(refract_submit_info, submit, theirs);
    REQUIRE_FLAGS(submit.interpreted_stages, (1U << REFRACT_STAGE_COUNT) - 1);
    REQUIRE(!submit.interpreted_stages || device->queue->interpreter.is_wanted,
            "submit.interpreted_stages needs a device with REFRACT_DEVICE_DRAW_AT_ONCE");
    REQUIRE(!submit.reserved, "submit.reserved is not 0");
    submission->interpreted_stages = submit.interpreted_stages;
    REQUIRE_BYTES(submit.key);
    REQUIRE_BYTES(submit.user_data);
    if (submit.key.count > REFRACT_MAX_LABEL_BYTES ||
        submit.user_data.count > REFRACT_MAX_LABEL_BYTES - submit.key.count) {
        return host_error(&instance->host, REFRACT_ERROR_LIMIT,
                          "an entry's key and user data are limited to %u bytes",
                          REFRACT_MAX_LABEL_BYTES);
    }
    submission->priority = submit.priority;
    if (submit.cache.id) {
        RESOLVE(Cache, cache, HANDLE_CACHE, submit.cache);
        submission->cache = cache;
        submission->label =
            (Label){slice_of_bytes(submit.key), slice_of_bytes(submit.user_data), submit.version};
    }
    return REFRACT_OK;
}

static refract_status submit_recipe(refract_instance *instance, Device *device,
                                    const Submission *submission, Recipe *recipe,
                                    refract_pipeline *handle) {
    Pipeline *pipeline;
    TRY(queue_submit(device->queue, submission, recipe, &pipeline));
    const refract_status status = handles_add(&instance->handles, &instance->host, HANDLE_PIPELINE,
                                              pipeline, device, &handle->id);
    if (status != REFRACT_OK) {
        queue_release(pipeline);
    }
    return status;
}

static refract_status submit_info(refract_instance *instance, refract_device device_handle,
                                  const refract_pipeline_info *info,
                                  const refract_submit_info *submit, bool wants_warm_draw,
                                  refract_pipeline *handle) {
    OUTPUT_HANDLE(handle);
    RESOLVE(Device, device, HANDLE_DEVICE, device_handle);
    Submission submission = {.wants_warm_draw = wants_warm_draw};
    TRY(read_submission(instance, device, submit, &submission));
    Recipe recipe;
    TRY(recipe_from_info(instance, info, &recipe));
    return submit_recipe(instance, device, &submission, &recipe, handle);
}

refract_status api_pipeline_submit(refract_instance *instance, refract_device device,
                                   const refract_pipeline_info *info,
                                   const refract_submit_info *submit, refract_pipeline *handle) {
    return submit_info(instance, device, info, submit, true, handle);
}

refract_status api_pipeline_create(refract_instance *instance, refract_device device,
                                   const refract_pipeline_info *info,
                                   const refract_submit_info *submit, refract_pipeline *handle) {
    TRY(submit_info(instance, device, info, submit, false, handle));
    const refract_status status = api_pipeline_wait(instance, *handle);
    if (status != REFRACT_OK) {
        api_pipeline_destroy(instance, *handle);
        handle->id = 0;
    }
    return status;
}

refract_status api_pipeline_submit_stored(refract_instance *instance, refract_device device_handle,
                                          const refract_submit_info *submit,
                                          refract_pipeline *handle) {
    OUTPUT_HANDLE(handle);
    RESOLVE(Device, device, HANDLE_DEVICE, device_handle);
    Submission submission = {.wants_warm_draw = true, .is_stored = true};
    TRY(read_submission(instance, device, submit, &submission));
    REQUIRE(submission.cache, "a stored pipeline needs submit.cache");
    submission.stored_name = entry_name(submission.label.key);
    submission.stored_checksum = entry_checksum(submission.cache, submission.stored_name);
    return submit_recipe(instance, device, &submission, &(Recipe){0}, handle);
}

refract_status api_pipeline_poll(refract_instance *instance, refract_pipeline handle) {
    RESOLVE(Pipeline, pipeline, HANDLE_PIPELINE, handle);
    return queue_poll(pipeline);
}

refract_status api_pipeline_wait(refract_instance *instance, refract_pipeline handle) {
    RESOLVE(Pipeline, pipeline, HANDLE_PIPELINE, handle);
    return queue_wait(pipeline);
}

refract_status api_pipeline_cancel(refract_instance *instance, refract_pipeline handle) {
    RESOLVE(Pipeline, pipeline, HANDLE_PIPELINE, handle);
    queue_cancel(pipeline);
    return REFRACT_OK;
}

refract_status api_pipeline_set_priority(refract_instance *instance, refract_pipeline handle,
                                         int32_t priority) {
    RESOLVE(Pipeline, pipeline, HANDLE_PIPELINE, handle);
    queue_set_priority(pipeline, priority);
    return REFRACT_OK;
}

refract_status api_pipeline_reflect(refract_instance *instance, refract_pipeline handle,
                                    refract_reflection *theirs) {
    RESOLVE(Pipeline, pipeline, HANDLE_PIPELINE, handle);
    const refract_reflection *reflection;
    TRY(queue_reflect(pipeline, &reflection));
    return WRITE_STRUCT(refract_reflection, theirs, *reflection);
}

refract_status api_pipeline_programs(refract_instance *instance, refract_pipeline handle,
                                     refract_programs *theirs) {
    RESOLVE(Pipeline, pipeline, HANDLE_PIPELINE, handle);
    TRY(queue_poll(pipeline));
    const refract_programs programs = programs_describe(&pipeline->drawable.programs);
    return WRITE_STRUCT(refract_programs, theirs, programs);
}

refract_status api_pipeline_destroy(refract_instance *instance, refract_pipeline pipeline) {
    return instance_dispose(instance, HANDLE_PIPELINE, pipeline.id);
}

refract_status api_pipeline_tier(refract_instance *instance, refract_pipeline handle,
                                 refract_tier_info *theirs) {
    RESOLVE(Pipeline, pipeline, HANDLE_PIPELINE, handle);
    refract_tier_info info;
    const refract_status status = tiers_choose(pipeline, &info);
    TRY(status == REFRACT_PENDING ? REFRACT_OK : status);
    return WRITE_STRUCT(refract_tier_info, theirs, info);
}

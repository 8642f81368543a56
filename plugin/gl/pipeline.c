#include "gl/pipeline.h"

#include "cache/try.h"

static refract_status build(Pipeline *pipeline, const Translation *translation) {
    const Gl *gl = &pipeline->device->gl;
    const Host *host = pipeline->device->host;
    Programs *programs = &pipeline->programs;
    *programs = programs_for(&translation->reflection);
    while (programs->uncompiled) {
        TRY(programs_compile_next(gl, host, programs, translation));
    }
    programs_link(gl, programs, false);
    TRY(programs_check(gl, host, programs, translation));
    programs->pipeline = programs_create_pipeline(gl, programs);
    pipeline->plan = bind_plan_create(host, &translation->reflection);
    return pipeline->plan ? REFRACT_OK : REFRACT_ERROR_MEMORY;
}

refract_status pipeline_create(Device *device, const Recipe *recipe, Pipeline **created) {
    Pipeline *pipeline = *created = host_allocate(device->host, sizeof *pipeline);
    if (!pipeline) {
        return REFRACT_ERROR_MEMORY;
    }
    *pipeline = (Pipeline){.next = device->pipelines, .link = &device->pipelines, .device = device};
    if (pipeline->next) {
        pipeline->next->link = &pipeline->next;
    }
    device->pipelines = pipeline;
    const Profile profile = device_profile(device);
    Translation *translation;
    refract_status status = recipe_translate(device->host, &profile, recipe, &translation);
    if (status == REFRACT_OK) {
        status = build(pipeline, translation);
        translation_destroy(device->host, translation);
    }
    if (status != REFRACT_OK) {
        pipeline_destroy(pipeline, REFRACT_CONTEXT_CURRENT);
    }
    return status;
}

void pipeline_destroy(Pipeline *pipeline, uint32_t teardown) {
    *pipeline->link = pipeline->next;
    if (pipeline->next) {
        pipeline->next->link = pipeline->link;
    }
    if (teardown == REFRACT_CONTEXT_CURRENT) {
        programs_delete(&pipeline->device->gl, &pipeline->programs);
    }
    bind_plan_destroy(pipeline->device->host, pipeline->plan);
    host_release(pipeline->device->host, pipeline, sizeof *pipeline);
}

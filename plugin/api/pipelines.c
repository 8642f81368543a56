/* Pipelines and binding. */
#include "api/instance.h"

#include "gl/pipeline.h"

refract_status api_pipeline_create(refract_instance *instance, refract_device device_handle,
                                   const refract_pipeline_info *info,
                                   const refract_submit_info *theirs, refract_pipeline *handle) {
    OUTPUT_HANDLE(handle);
    RESOLVE(Device, device, HANDLE_DEVICE, device_handle);
    READ_OPTIONAL_STRUCT(refract_submit_info, submit, theirs);
    Recipe recipe;
    TRY(recipe_from_info(instance, info, &recipe));
    Pipeline *pipeline;
    refract_status status = pipeline_create(device, &recipe, &pipeline);
    recipe_release(&instance->host, &recipe);
    TRY(status);
    status = handles_add(&instance->handles, &instance->host, HANDLE_PIPELINE, pipeline, device,
                         &handle->id);
    if (status != REFRACT_OK) {
        pipeline_destroy(pipeline, REFRACT_CONTEXT_CURRENT);
    }
    return status;
}

refract_status api_pipeline_reflect(refract_instance *instance, refract_pipeline handle,
                                    refract_reflection *reflection) {
    RESOLVE(Pipeline, pipeline, HANDLE_PIPELINE, handle);
    return WRITE_STRUCT(refract_reflection, reflection, pipeline->plan->reflection);
}

refract_status api_pipeline_programs(refract_instance *instance, refract_pipeline handle,
                                     refract_programs *theirs) {
    RESOLVE(Pipeline, pipeline, HANDLE_PIPELINE, handle);
    const refract_programs programs = programs_describe(&pipeline->programs);
    return WRITE_STRUCT(refract_programs, theirs, programs);
}

refract_status api_pipeline_destroy(refract_instance *instance, refract_pipeline handle) {
    if (instance && !handle.id) {
        return REFRACT_OK;
    }
    RESOLVE(Pipeline, pipeline, HANDLE_PIPELINE, handle);
    handles_remove(&instance->handles, HANDLE_PIPELINE, handle.id);
    pipeline_destroy(pipeline, REFRACT_CONTEXT_CURRENT);
    return REFRACT_OK;
}

/* Points `*values` at a struct of this release's size: the host's own if it is one. */
static refract_status read_values(refract_instance *instance, const refract_draw_values **values,
                                  refract_draw_values *copy) {
    if (*values && (*values)->size != sizeof *copy) {
        TRY(struct_read(instance, LAYOUT_OF(refract_draw_values), copy, *values));
        *values = copy;
    }
    return REFRACT_OK;
}

refract_status api_bind(refract_instance *instance, refract_pipeline handle,
                        const refract_binding *bindings, uint32_t binding_count,
                        const refract_draw_values *values) {
    RESOLVE(Pipeline, pipeline, HANDLE_PIPELINE, handle);
    const uint32_t declared = pipeline->plan->reflection.resource_count;
    REQUIRE(binding_count == declared, "%u bindings for a pipeline of %u resources", binding_count,
            declared);
    REQUIRE(bindings || !binding_count, "'bindings' is null");
    refract_draw_values copy;
    TRY(read_values(instance, &values, &copy));
    programs_use(&pipeline->device->gl, &pipeline->programs);
    bind_all(pipeline->device, pipeline->plan, bindings, values);
    return REFRACT_OK;
}

refract_status api_bind_private(refract_instance *instance, refract_pipeline handle,
                                const refract_draw_values *values) {
    RESOLVE(Pipeline, pipeline, HANDLE_PIPELINE, handle);
    refract_draw_values copy;
    TRY(read_values(instance, &values, &copy));
    bind_private(pipeline->device, pipeline->plan, values);
    return REFRACT_OK;
}

refract_status api_unbound_binding(refract_instance *instance, refract_pipeline handle,
                                   uint32_t resource, refract_binding *binding) {
    REQUIRE_POINTER(binding);
    RESOLVE(Pipeline, pipeline, HANDLE_PIPELINE, handle);
    const refract_reflection *reflection = &pipeline->plan->reflection;
    REQUIRE(resource < reflection->resource_count, "there is no resource %u in a pipeline of %u",
            resource, reflection->resource_count);
    *binding = placeholder_for(&pipeline->device->gl, &pipeline->device->placeholders,
                               &reflection->resources[resource]);
    return REFRACT_OK;
}

#include "api/instance.h"

#include "queue/scheduler.h"
#include "queue/tiers.h"

/* Points `*values` at a struct of this release's size: the host's own if it is one. */
static refract_status read_values(refract_instance *instance, const refract_draw_values **values,
                                  refract_draw_values *copy) {
    if (*values && (*values)->size != sizeof *copy) {
        TRY(struct_read(instance, LAYOUT_OF(refract_draw_values), copy, *values));
        *values = copy;
    }
    return REFRACT_OK;
}

/* These take no lock once the pipeline has been seen to be compiled. */

static refract_status choose_tier(Pipeline *pipeline) {
    return pipeline->is_compiled ? REFRACT_OK : tiers_choose(pipeline, &(refract_tier_info){0});
}

static refract_status load_interpreter(Pipeline *pipeline, const refract_draw_values *values) {
    return pipeline->is_compiled ? REFRACT_OK : tiers_load(pipeline, values);
}

refract_status api_bind(refract_instance *instance, refract_pipeline handle,
                        const refract_binding *bindings, uint32_t binding_count,
                        const refract_draw_values *values) {
    RESOLVE(Pipeline, pipeline, HANDLE_PIPELINE, handle);
    TRY(choose_tier(pipeline));
    const Drawable *drawable = &pipeline->drawable;
    REQUIRE(binding_count == drawable->resource_count, "%u bindings for a pipeline of %u resources",
            binding_count, drawable->resource_count);
    REQUIRE(bindings || !binding_count, "'bindings' is null");
    refract_draw_values copy;
    TRY(read_values(instance, &values, &copy));
    TRY(load_interpreter(pipeline, values));
    GlContext *context = pipeline->queue->context;
    TRY(bind_targets(&context->gl, &instance->host, drawable));
    programs_use(&context->gl, &drawable->programs);
    bind_all(context, drawable, bindings, values);
    if (drawable->may_alias_images && bind_aliases_images(drawable, bindings)) {
        warm_draw_run(&context->gl, &context->warm_draw, &drawable->programs);
        bind_all(context, drawable, bindings, values);
    }
    return REFRACT_OK;
}

refract_status api_bind_private(refract_instance *instance, refract_pipeline handle,
                                const refract_draw_values *values) {
    RESOLVE(Pipeline, pipeline, HANDLE_PIPELINE, handle);
    TRY(choose_tier(pipeline));
    refract_draw_values copy;
    TRY(read_values(instance, &values, &copy));
    TRY(load_interpreter(pipeline, values));
    GlContext *context = pipeline->queue->context;
    TRY(bind_targets(&context->gl, &instance->host, &pipeline->drawable));
    if (pipeline->queue->interpreter.is_wanted) {
        programs_use(&context->gl, &pipeline->drawable.programs);
    }
    bind_private(context, &pipeline->drawable, values);
    return REFRACT_OK;
}

refract_status api_unbound_binding(refract_instance *instance, refract_pipeline handle,
                                   uint32_t resource, refract_binding *binding) {
    REQUIRE_POINTER(binding);
    RESOLVE(Pipeline, pipeline, HANDLE_PIPELINE, handle);
    TRY(choose_tier(pipeline));
    const Drawable *drawable = &pipeline->drawable;
    REQUIRE(resource < drawable->resource_count, "there is no resource %u in a pipeline of %u",
            resource, drawable->resource_count);
    GlContext *context = pipeline->queue->context;
    *binding = placeholder_for(&context->gl, &context->placeholders,
                               drawable_resource(drawable, resource));
    return REFRACT_OK;
}

#include "api/instance.h"

/* Declares `build` as that of a pipeline that is ready, or returns why not. It takes no lock once
 * the pipeline has been seen to be ready. */
#define RESOLVE_READY(build, handle)                          \
    RESOLVE(Pipeline, pipeline, HANDLE_PIPELINE, handle);     \
    TRY(pipeline->ready ? REFRACT_OK : queue_poll(pipeline)); \
    const Build *const build = pipeline->ready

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
    RESOLVE_READY(build, handle);
    const uint32_t declared = build->plan->reflection.resource_count;
    REQUIRE(binding_count == declared, "%u bindings for a pipeline of %u resources", binding_count,
            declared);
    REQUIRE(bindings || !binding_count, "'bindings' is null");
    refract_draw_values copy;
    TRY(read_values(instance, &values, &copy));
    programs_use(&build->context->gl, &build->programs);
    bind_all(build->context, build->plan, bindings, values);
    if (build->plan->image_count > 1 &&
        profile_works_around(&build->snapshot->profile, WORKAROUND_ALIASED_IMAGES) &&
        bind_aliases_images(build->plan, bindings)) {
        warm_draw_run(&build->context->gl, &build->context->warm_draw, &build->programs);
        bind_all(build->context, build->plan, bindings, values);
    }
    return REFRACT_OK;
}

refract_status api_bind_private(refract_instance *instance, refract_pipeline handle,
                                const refract_draw_values *values) {
    RESOLVE_READY(build, handle);
    refract_draw_values copy;
    TRY(read_values(instance, &values, &copy));
    bind_private(build->context, build->plan, values);
    return REFRACT_OK;
}

refract_status api_unbound_binding(refract_instance *instance, refract_pipeline handle,
                                   uint32_t resource, refract_binding *binding) {
    REQUIRE_POINTER(binding);
    RESOLVE_READY(build, handle);
    const refract_reflection *reflection = &build->plan->reflection;
    REQUIRE(resource < reflection->resource_count, "there is no resource %u in a pipeline of %u",
            resource, reflection->resource_count);
    *binding = placeholder_for(&build->context->gl, &build->context->placeholders,
                               &reflection->resources[resource]);
    return REFRACT_OK;
}

#include "translate/stages.h"

#include "ir/names.h"
#include "passes/passes.h"
#include "translate/limits.h"

/* Refuses the shader, or warns and returns true, if something that it needs is approximated. */
static bool report_shortfalls(Job *job, const StageContext *context, const Shader *shader,
                              Shortfalls shortfalls) {
    for (Value value = 1; shortfalls.count && value < shader->nodes.count; value++) {
        const Node *node = &shader->nodes.items[value];
        if (node->operation == OP_COPY && node->immediate) {
            shortfalls.items[node->immediate - 1].matters = true;
        }
    }
    const char *reported = NULL;
    for (uint32_t index = 0; index < shortfalls.count; index++) {
        const Shortfall shortfall = shortfalls.items[index];
        if (!shortfall.matters || shortfall.feature == reported) {
            continue;
        }
        job->place = body_place(shader->body, shortfall.instruction);
        if (!(context->request->state.flags & REFRACT_PIPELINE_ALLOW_DEGRADED)) {
            const bool is_spirv = context->request->state.backend == REFRACT_BACKEND_SPIRV;
            job_refuse(job, shortfall.feature, "this needs %s, which the driver lacks%s",
                       shortfall.feature, is_spirv ? " in SPIR-V" : "");
        }
        job_warn(job, shortfall.feature, "this is only approximated, as the driver lacks %s",
                 shortfall.feature);
        reported = shortfall.feature;
    }
    return reported;
}

static bool compile_stage(const PassManager *passes, const StageContext *context, Shader *shader) {
    Job *job = passes->context.job;
    Shortfalls shortfalls = {0};
    job->place = body_place(&context->module->body, REFRACT_NONE);
    *shader = lower(job, context, &shortfalls);
    passes_finish_lowering(passes, shader);
    const bool is_degraded = report_shortfalls(job, context, shader, shortfalls);
    passes_run_before_binding(passes, shader);
    limits_check(job, context->profile, shader);
    return is_degraded;
}

/* `stand_in` is for the first stage of a partial pipeline, and for a stage on its own. */
static const Module *producer_of(const Request *request, uint32_t stage, const Module *stand_in) {
    if (stage == REFRACT_STAGE_VERTEX || stage == REFRACT_STAGE_COMPUTE) {
        return NULL;
    }
    while (stage-- > 0) {
        if (request->modules[stage]) {
            return request->modules[stage];
        }
    }
    return stand_in;
}

bool stages_compile(const PassManager *passes, StageContext context, Shader *shaders) {
    const Request *request = context.request;
    const Seam *seam = request_is_stage(request) ? &request->scope.seam : NULL;
    StageLink link;
    Module stand_in = {.body.stage = REFRACT_STAGE_VERTEX};
    memset(stand_in.interface.outputs, 0xf, ATTRIBUTE_VECTORS);
    memset(stand_in.interface.patch_outputs, 0xf, PATCH_VECTORS);
    if (seam) {
        memcpy(stand_in.interface.outputs, seam->components, ATTRIBUTE_VECTORS);
        link = link_at(seam->components, seam->locations);
        context.link = &link;
    }
    context.feedback =
        feedback_plan(passes->context.job, request, context.profile, context.workarounds);
    bool is_degraded = false;
    for (uint32_t stage = REFRACT_STAGE_COUNT; stage-- > 0;) {
        if (!request->modules[stage]) {
            continue;
        }
        context.module = request->modules[stage];
        context.producer = producer_of(request, stage, &stand_in);
        if (!context.link && request->state.flags & REFRACT_PIPELINE_PARTIAL) {
            link = link_outputs(context.module);
            context.link = &link;
        }
        context.feeds_rasteriser = context.module == request_last_vertex_stage(request);
        is_degraded |= compile_stage(passes, &context, &shaders[stage]);
        if (context.producer && seam) {
            place_inputs(&shaders[stage], seam->locations);
        } else if (context.producer) {
            link = link_inputs(&shaders[stage]);
            context.link = &link;
        }
    }
    passes->context.job->place = NOWHERE;
    return is_degraded;
}

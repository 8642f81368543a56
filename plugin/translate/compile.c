#include "translate/compile.h"

#include "backends/spirv/spirv.h"
#include "ir/names.h"
#include "passes/passes.h"

static void report_shortfalls(Job *job, const StageContext *context, const Shader *shader,
                              Shortfalls shortfalls, bool *is_degraded) {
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
            job_refuse(job, shortfall.feature, "this needs %s, which the driver lacks",
                       shortfall.feature);
        }
        job_warn(job, shortfall.feature, "this is only approximated, as the driver lacks %s",
                 shortfall.feature);
        reported = shortfall.feature;
        *is_degraded = true;
    }
}

static void check_nesting(Job *job, const Profile *profile, const Shader *shader) {
    const uint32_t deepest = profile->limits[LIMIT_NESTING];
    uint32_t depth = 0;
    for (Value value = 1; deepest && value < shader->nodes.count; value++) {
        const Node *node = &shader->nodes.items[value];
        depth += node->operation == OP_IF || node->operation == OP_LOOP;
        depth -= node->operation == OP_END_IF || node->operation == OP_END_LOOP;
        if (depth + (node->operation == OP_BREAK) > deepest) {
            job->place = body_place(shader->body, node->source);
            job_refuse(job, limit_name(LIMIT_NESTING),
                       "the driver ignores control flow that nests more than %u deep", deepest);
        }
    }
}

static void note_need(uint32_t *needs, Limit limit, uint32_t need) {
    needs[limit] = need > needs[limit] ? need : needs[limit];
}

static void check_limits(Job *job, const Profile *profile, const Shader *shader) {
    const StageLayout *layout = &shader->layout;
    const uint32_t stage = shader->body->stage;
    uint32_t needs[LIMIT_COUNT] = {
        [LIMIT_WORKGROUP_INVOCATIONS] =
            layout->workgroup[0] * layout->workgroup[1] * layout->workgroup[2],
        [LIMIT_GEOMETRY_VERTICES] = stage == REFRACT_STAGE_GEOMETRY ? layout->output_vertices : 0,
    };
    for (uint32_t index = 1; index < shader->globals.count; index++) {
        const Global *global = &shader->globals.items[index];
        switch (global_is_used(global) && !global->built_in ? global->space : SPACE_VARIABLE) {
        case SPACE_UNIFORM:
            needs[LIMIT_UNIFORM_BLOCKS]++;
            note_need(needs, LIMIT_UNIFORM_BLOCK_BYTES, 16 * global->length);
            break;
        case SPACE_STORAGE: needs[LIMIT_STORAGE_BLOCKS]++; break;
        case SPACE_TEXTURE: needs[LIMIT_TEXTURES]++; break;
        case SPACE_IMAGE: needs[LIMIT_IMAGES]++; break;
        case SPACE_OUTPUT: note_need(needs, LIMIT_VARYINGS, global->number + 1); break;
        default: break;
        }
        if (global->space == SPACE_OUTPUT && global_is_used(global)) {
            needs[LIMIT_GEOMETRY_COMPONENTS] += needs[LIMIT_GEOMETRY_VERTICES] *
                                                components_of(global->type) *
                                                (global->length ? global->length : 1);
        }
    }
    job->place = body_place(shader->body, REFRACT_NONE);
    for (Limit limit = 0; limit < LIMIT_COUNT; limit++) {
        if (needs[limit] > profile->limits[limit]) {
            job_refuse(job, limit_name(limit), "the %s shader needs %u %s, and the driver has %u",
                       name_of(REFRACT_NAMES_STAGE, stage), needs[limit], limit_name(limit),
                       profile->limits[limit]);
        }
    }
}

static void run_passes(Job *job, Shader *shader, const Profile *profile,
                       const PipelineState *state) {
    const bool optimises = !(state->flags & REFRACT_PIPELINE_UNOPTIMISED);
    if (state->backend == REFRACT_BACKEND_SPIRV) {
        spirv_remedy(job, shader, profile, optimises);
    }
    if (optimises) {
        retype(job, shader);
    }
    keep_bits(job, shader, profile, optimises);
    if (optimises) {
        vectorise(job, shader);
    }
    if (profile_remedies(profile, FAULT_LOOP_EXIT)) {
        hold_exits(job, shader, optimises);
    }
    if (profile_remedies(profile, FAULT_ZERO_CHOICE)) {
        hide_choices(job, shader, optimises);
    }
    summarise(shader, profile);
    if (profile_remedies(profile, FAULT_UNIFORM_BRANCH)) {
        hide_offsets(job, shader, optimises);
    }
    if (profile_remedies(profile, FAULT_NEGATED_COMPARISON)) {
        shield_comparisons(job, shader, optimises);
    }
    settle_precise(shader, profile);
}

Shader compile(Job *job, const StageContext *context, bool *is_degraded) {
    Shortfalls shortfalls = {0};
    job->place = body_place(&context->module->body, REFRACT_NONE);
    Shader shader = lower(job, context, &shortfalls);
    prune(job, &shader);
    report_shortfalls(job, context, &shader, shortfalls, is_degraded);
    run_passes(job, &shader, context->profile, &context->request->state);
    check_nesting(job, context->profile, &shader);
    check_limits(job, context->profile, &shader);
    return shader;
}

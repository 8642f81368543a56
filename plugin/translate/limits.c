#include "translate/limits.h"

#include "ir/names.h"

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

static uint32_t limit_in_stage(const Profile *profile, Limit limit, uint32_t stage) {
    const uint32_t without = limit == LIMIT_STORAGE_BLOCKS
                                 ? profile->limits[LIMIT_STAGES_WITHOUT_STORAGE]
                             : limit == LIMIT_IMAGES ? profile->limits[LIMIT_STAGES_WITHOUT_IMAGES]
                                                     : 0;
    return without >> stage & 1 ? 0 : profile->limits[limit];
}

static void check_resources(Job *job, const Profile *profile, const Shader *shader) {
    const StageLayout *layout = &shader->layout;
    const uint32_t stage = shader->stage;
    uint32_t needs[LIMIT_COUNT] = {
        [LIMIT_WORKGROUP_INVOCATIONS] = workgroup_invocations(shader),
        [LIMIT_GEOMETRY_VERTICES] = stage == REFRACT_STAGE_GEOMETRY ? layout->output_vertices : 0,
    };
    for (uint32_t index = 1; index < shader->globals.count; index++) {
        const Global *global = &shader->globals.items[index];
        switch (global_is_used(global) && !global->built_in ? global->space : SPACE_VARIABLE) {
        case SPACE_UNIFORM:
            needs[LIMIT_UNIFORM_BLOCKS]++;
            note_need(needs, LIMIT_UNIFORM_BLOCK_BYTES, 16 * global->length);
            break;
        case SPACE_SHARED: needs[LIMIT_SHARED_BYTES] += 4 * global->length; break;
        case SPACE_STORAGE: needs[LIMIT_STORAGE_BLOCKS]++; break;
        case SPACE_TEXTURE: needs[LIMIT_TEXTURES] += global_elements(global); break;
        case SPACE_IMAGE: needs[LIMIT_IMAGES] += global_elements(global); break;
        case SPACE_OUTPUT: note_need(needs, LIMIT_VARYINGS, global->number + 1); break;
        default: break;
        }
        if (global->space == SPACE_OUTPUT && global_is_used(global)) {
            needs[LIMIT_GEOMETRY_COMPONENTS] += needs[LIMIT_GEOMETRY_VERTICES] *
                                                components_of(global->type) *
                                                global_elements(global);
        }
    }
    job->place = body_place(shader->body, REFRACT_NONE);
    for (Limit limit = 0; limit < LIMIT_COUNT; limit++) {
        const uint32_t offered = limit_in_stage(profile, limit, stage);
        if (needs[limit] > offered) {
            job_refuse(job, limit_name(limit), "the %s shader needs %u %s, and the driver has %u",
                       name_of(REFRACT_NAMES_STAGE, stage), needs[limit], limit_name(limit),
                       offered);
        }
    }
}

void limits_check(Job *job, const Profile *profile, const Shader *shader) {
    check_nesting(job, profile, shader);
    check_resources(job, profile, shader);
}

#include "cache/recipe.h"

#include "base/try.h"

refract_status recipe_reserve_overrides(const Host *host, Recipe *recipe, uint32_t count,
                                        refract_override **overrides) {
    *overrides = NULL;
    if (count > MAX_OVERRIDES) {
        return host_error(host, REFRACT_ERROR_LIMIT, "%u overrides; the limit is %d", count,
                          MAX_OVERRIDES);
    }
    if (count) {
        *overrides = host_allocate(host, count * sizeof **overrides);
        if (!*overrides) {
            return REFRACT_ERROR_MEMORY;
        }
    }
    recipe->request.overrides = *overrides;
    recipe->request.override_count = count;
    return REFRACT_OK;
}

void recipe_release(const Host *host, Recipe *recipe) {
    const Request *request = &recipe->request;
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        if (request->modules[stage]) {
            module_release(host, request->modules[stage]);
        }
    }
    host_release(host, (void *)request->overrides,
                 request->override_count * sizeof *request->overrides);
    *recipe = (Recipe){0};
}

refract_status recipe_copy(const Host *host, const Recipe *recipe, Recipe *copy) {
    const Request *request = &recipe->request;
    *copy = (Recipe){.request = {.state = request->state, .scope = request->scope}};
    refract_override *overrides;
    TRY(recipe_reserve_overrides(host, copy, request->override_count, &overrides));
    if (overrides) {
        memcpy(overrides, request->overrides, request->override_count * sizeof *overrides);
    }
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        copy->request.modules[stage] =
            request->modules[stage] ? module_retain(request->modules[stage]) : NULL;
    }
    return REFRACT_OK;
}

Digest recipe_digest(const Recipe *recipe) {
    const Request *request = &recipe->request;
    struct {
        Digest modules[REFRACT_STAGE_COUNT];
        PipelineState state;
    } fixed = {.state = request->state};
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        if (request->modules[stage]) {
            memcpy(&fixed.modules[stage], request->modules[stage]->hash, sizeof(Digest));
        }
    }
    Digest digest =
        digest_chain(digest_of(&fixed, sizeof fixed), &request->scope, sizeof request->scope);
    for (uint32_t index = 0; index < request->override_count; index++) {
        const refract_override *override = &request->overrides[index];
        if (!request_is_stage(request) || request->modules[override->stage]) {
            digest = digest_chain(digest, override, sizeof *override);
        }
    }
    return digest;
}

uint32_t recipe_stages(const Recipe *recipe) {
    uint32_t stages = 0;
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        stages |= (uint32_t)(recipe->request.modules[stage] != NULL) << stage;
    }
    return stages;
}

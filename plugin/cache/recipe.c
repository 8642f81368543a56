#include "cache/recipe.h"

#include "cache/try.h"

refract_status recipe_reserve_overrides(const Host *host, Recipe *recipe, uint32_t count) {
    if (count > MAX_OVERRIDES) {
        return host_error(host, REFRACT_ERROR_LIMIT, "%u overrides; the limit is %d", count,
                          MAX_OVERRIDES);
    }
    if (count) {
        recipe->overrides = host_allocate(host, count * sizeof *recipe->overrides);
        if (!recipe->overrides) {
            return REFRACT_ERROR_MEMORY;
        }
    }
    recipe->override_count = count;
    return REFRACT_OK;
}

void recipe_release(const Host *host, Recipe *recipe) {
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        if (recipe->modules[stage]) {
            module_release(host, recipe->modules[stage]);
        }
    }
    host_release(host, recipe->overrides, recipe->override_count * sizeof *recipe->overrides);
    *recipe = (Recipe){0};
}

refract_status recipe_translate(const Host *host, const Profile *profile, const Recipe *recipe,
                                Translation **translation) {
    Request request = {
        .state = recipe->state,
        .overrides = recipe->overrides,
        .override_count = recipe->override_count,
    };
    memcpy(request.modules, recipe->modules, sizeof request.modules);
    return translate(host, profile, &request, translation);
}

refract_status recipe_copy(const Host *host, const Recipe *recipe, Recipe *copy) {
    *copy = (Recipe){.state = recipe->state};
    TRY(recipe_reserve_overrides(host, copy, recipe->override_count));
    for (uint32_t index = 0; index < copy->override_count; index++) {
        copy->overrides[index] = recipe->overrides[index];
    }
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        copy->modules[stage] =
            recipe->modules[stage] ? module_retain(recipe->modules[stage]) : NULL;
    }
    return REFRACT_OK;
}

Digest recipe_digest(const Recipe *recipe) {
    struct {
        Digest modules[REFRACT_STAGE_COUNT];
        PipelineState state;
    } fixed = {.state = recipe->state};
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        if (recipe->modules[stage]) {
            memcpy(&fixed.modules[stage], recipe->modules[stage]->hash, sizeof(Digest));
        }
    }
    return digest_chain(digest_of(&fixed, sizeof fixed), recipe->overrides,
                        recipe->override_count * sizeof *recipe->overrides);
}

uint32_t recipe_stages(const Recipe *recipe) {
    uint32_t stages = 0;
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        stages |= (uint32_t)(recipe->modules[stage] != NULL) << stage;
    }
    return stages;
}

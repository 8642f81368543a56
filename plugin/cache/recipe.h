/* A recipe is a request that owns its parts: what a queue keeps, and a cache entry stores. */
#ifndef REFRACT_CACHE_RECIPE_H
#define REFRACT_CACHE_RECIPE_H

#include "translate/translation.h"

/* One for each resource that a pipeline can declare. */
enum {
    MAX_OVERRIDES = REFRACT_STAGE_COUNT * (REFRACT_MAX_CBUFS + REFRACT_MAX_STORAGE_BUFFERS +
                                           REFRACT_MAX_TEXTURES + REFRACT_MAX_IMAGES)
};

/* All zeros is an empty one. */
typedef struct Recipe {
    Module *modules[REFRACT_STAGE_COUNT];
    PipelineState state;
    refract_override *overrides;
    uint32_t override_count;
} Recipe;

/* Makes room for the caller to fill. */
refract_status recipe_reserve_overrides(const Host *host, Recipe *recipe, uint32_t count);
/* Leaves it empty. */
void recipe_release(const Host *host, Recipe *recipe);
refract_status recipe_translate(const Host *host, const Profile *profile, const Recipe *recipe,
                                Translation **translation);

#endif

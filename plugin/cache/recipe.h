/* A recipe is a request that owns its parts: what a queue keeps, and a cache entry stores. */
#ifndef REFRACT_CACHE_RECIPE_H
#define REFRACT_CACHE_RECIPE_H

#include "cache/digest.h"
#include "request/request.h"

/* One for each resource that a pipeline can declare. */
enum {
    MAX_OVERRIDES = REFRACT_STAGE_COUNT * (REFRACT_MAX_CBUFS + REFRACT_MAX_STORAGE_BUFFERS +
                                           REFRACT_MAX_TEXTURES + REFRACT_MAX_IMAGES)
};

/* All zeros is an empty one. */
typedef struct Recipe {
    Request request;
} Recipe;

/* Gives it `count` overrides, which the caller fills in through `*overrides`. */
refract_status recipe_reserve_overrides(const Host *host, Recipe *recipe, uint32_t count,
                                        refract_override **overrides);
/* Leaves it empty. */
void recipe_release(const Host *host, Recipe *recipe);
/* `copy` is empty after a failure. */
refract_status recipe_copy(const Host *host, const Recipe *recipe, Recipe *copy);
/* Equal for recipes that translate alike. It may differ between releases. */
Digest recipe_digest(const Recipe *recipe);
/* A bit for each. */
uint32_t recipe_stages(const Recipe *recipe);

#endif

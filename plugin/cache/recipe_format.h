/* The portable form of a recipe, which every later release must read: an entry's body. */
#ifndef REFRACT_CACHE_RECIPE_FORMAT_H
#define REFRACT_CACHE_RECIPE_FORMAT_H

#include "cache/module_file.h"
#include "cache/recipe.h"

/* A recipe's modules, as a cache holds them. */
typedef struct ModuleFiles {
    uint32_t stages; /* a bit for each */
    ModuleFile by_stage[REFRACT_STAGE_COUNT];
} ModuleFiles;

static inline bool has_stage(const ModuleFiles *modules, uint32_t stage) {
    return modules->stages >> stage & 1;
}

/* In both, `inlined` is null for the present format. A body of format 1 holds the modules too. */
Slice recipe_encode(Job *job, const Recipe *recipe, const ModuleFiles *inlined);
/* Parses no module, and fails the job on bad input. The caller releases `recipe` whatever
 * happens. */
void recipe_decode(Job *job, Slice bytes, Recipe *recipe, ModuleFiles *inlined);

#endif

#ifndef REFRACT_GL_PIPELINE_H
#define REFRACT_GL_PIPELINE_H

#include "cache/recipe.h"
#include "gl/binding.h"
#include "gl/programs.h"

typedef struct Pipeline {
    struct Pipeline *next, **link;
    Device *device;
    BindPlan *plan;
    Programs programs;
} Pipeline;

refract_status pipeline_create(Device *device, const Recipe *recipe, Pipeline **created);
void pipeline_destroy(Pipeline *pipeline, uint32_t teardown);

#endif

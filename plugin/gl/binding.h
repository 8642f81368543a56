/* Binds a pipeline's resources with one multi-bind call for each run of binding points. */
#ifndef REFRACT_GL_BINDING_H
#define REFRACT_GL_BINDING_H

#include "gl/context.h"

/* Used resources at consecutive binding points of one space. */
typedef struct BindRun {
    uint32_t space;
    uint32_t first_binding;
    uint32_t count;
    bool is_plain; /* textures that take the host's samplers as they are */
} BindRun;

/* A pipeline's reflection, and the order to bind it in. Immutable, in one allocation. */
typedef struct BindPlan {
    size_t bytes;
    refract_reflection reflection;
    bool has_descriptions;
    uint32_t image_count; /* of the units that are used, raw views included */
    uint32_t run_count;
    BindRun *runs;
    uint32_t *order; /* indices of resources, run after run */
} BindPlan;

/* Copies the reflection. Null when memory runs out. */
BindPlan *bind_plan_create(const Host *host, const refract_reflection *reflection);
void bind_plan_destroy(const Host *host, BindPlan *plan);

/* `values` may be null. */
void bind_all(GlContext *context, const BindPlan *plan, const refract_binding *bindings,
              const refract_draw_values *values);
void bind_private(GlContext *context, const BindPlan *plan, const refract_draw_values *values);
/* Whether a texture may be bound as images of two formats. */
bool bind_aliases_images(const BindPlan *plan, const refract_binding *bindings);

#endif

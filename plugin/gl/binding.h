/* Binds a pipeline's resources with one multi-bind call for each run of binding points. */
#ifndef REFRACT_GL_BINDING_H
#define REFRACT_GL_BINDING_H

#include "gl/context.h"
#include "translate/split.h"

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
    bool has_descriptions, needs_targets;
    uint32_t image_count; /* of the units that are used, raw views included */
    uint32_t run_count;
    BindRun *runs;
    uint32_t *order; /* indices of resources, run after run */
} BindPlan;

/* Copies the reflection. Null when memory runs out. */
BindPlan *bind_plan_create(const Host *host, const refract_reflection *reflection);
void bind_plan_destroy(const Host *host, BindPlan *plan);

/* All that binding a pipeline needs. It borrows the plans and the programs. */
typedef struct Drawable {
    Programs programs;
    uint32_t plan_count;
    const BindPlan *plans[MAX_PARTS];
    uint32_t resource_count; /* that the plans declare, one after the other */
    bool has_own;            /* resources of the plugin's */
    bool may_alias_images;   /* and the driver minds */
    float alpha_reference, point_size;
} Drawable;

/* Comes before either of the next two. */
refract_status bind_targets(const Gl *gl, const Host *host, const Drawable *drawable);
/* `values` may be null. */
void bind_all(GlContext *context, const Drawable *drawable, const refract_binding *bindings,
              const refract_draw_values *values);
void bind_private(GlContext *context, const Drawable *drawable, const refract_draw_values *values);
/* Whether a texture may be bound as images of two formats. */
bool bind_aliases_images(const Drawable *drawable, const refract_binding *bindings);
const refract_resource *drawable_resource(const Drawable *drawable, uint32_t index);

#endif

/* What the draw's colour targets must be like where framebuffer fetch and the interlock stand in
 * for each other. */
#ifndef REFRACT_GL_TARGETS_H
#define REFRACT_GL_TARGETS_H

#include "gl/driver.h"

static inline bool reflection_needs_targets(const refract_reflection *reflection) {
    const refract_resource *own = reflection->resources + reflection->resource_count;
    bool needs = reflection->flags & REFRACT_REFLECTION_ORDERS_BY_FETCH;
    for (uint32_t index = 0; index < reflection->private_count; index++) {
        needs |= own[index].kind == REFRACT_RESOURCE_TARGET;
    }
    return needs;
}

/* Binds each REFRACT_RESOURCE_TARGET, or refuses GL's state as it now stands. */
refract_status targets_bind(const Gl *gl, const Host *host, const refract_reflection *reflection);
/* For the DrawBlock. */
uint32_t targets_write_masks(const Gl *gl);

#endif

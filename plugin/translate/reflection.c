#include "translate/reflection.h"

void reflect_interface(refract_reflection *reflection, const Shader *shader,
                       const Interface *interface) {
    const uint32_t stage = shader->stage;
    reflection->stages |= 1U << stage;
    reflection->flags |=
        shader->layout.interlock == INTERLOCK_BY_FETCH ? REFRACT_REFLECTION_ORDERS_BY_FETCH : 0U;
    for (uint32_t index = 1; index < shader->globals.count; index++) {
        const Global *global = &shader->globals.items[index];
        if (global->flags & GLOBAL_CAPTURED) {
            reflection->xfb_buffers |= 1U << global->declaration->xfb_buffer;
        }
        if (!global_is_used(global)) {
            continue;
        }
        if (global->built_in == BUILT_IN_CLIP_DISTANCE) {
            reflection->clip_distances =
                interface_distances(interface, REFRACT_ATTRIBUTE_CLIP_DISTANCE);
        } else if (!global->built_in && global->space == SPACE_INPUT &&
                   stage == REFRACT_STAGE_VERTEX) {
            reflection->vertex_inputs |= 1U << global->number;
        } else if (global->own_kind == REFRACT_RESOURCE_TARGET && global->flags & GLOBAL_WRITTEN) {
            reflection->color_outputs |= 1U << global->slot;
        } else if (!global->built_in && global->space == SPACE_OUTPUT &&
                   global->flags & GLOBAL_WRITTEN && stage == REFRACT_STAGE_FRAGMENT) {
            reflection->color_outputs |= 1U << global->number;
        }
    }
}

refract_reflection reflect_stages(const refract_reflection *const *stages, uint32_t count,
                                  refract_resource *room) {
    refract_reflection whole = {.size = sizeof whole,
                                .backend = stages[0]->backend,
                                .resource_stride = sizeof *room,
                                .resources = room};
    for (const refract_reflection *const *next = stages; next < stages + count; next++) {
        const refract_reflection *stage = *next;
        whole.flags |= stage->flags;
        whole.stages |= stage->stages;
        whole.vertex_inputs |= stage->vertex_inputs;
        whole.color_outputs |= stage->color_outputs;
        whole.clip_distances |= stage->clip_distances;
        for (uint32_t index = 0; index < stage->resource_count; index++) {
            room[whole.resource_count++] = stage->resources[index];
        }
    }
    for (const refract_reflection *const *next = stages; next < stages + count; next++) {
        for (uint32_t index = 0; index < (*next)->private_count; index++) {
            refract_resource *own = &room[whole.resource_count + whole.private_count++];
            *own = (*next)->resources[(*next)->resource_count + index];
            own->flags |= REFRACT_RESOURCE_USED; /* by one tier or another */
        }
    }
    return whole;
}

#include "translate/reflection.h"

void reflect_interface(refract_reflection *reflection, const Shader *shader,
                       const Interface *interface) {
    const uint32_t stage = shader->stage;
    reflection->stages |= 1U << stage;
    for (uint32_t index = 1; index < shader->globals.count; index++) {
        const Global *global = &shader->globals.items[index];
        if (global->flags & GLOBAL_CAPTURED) {
            reflection->xfb_buffers |= 1U << global->declaration->xfb_buffer;
        }
        if (!global_is_used(global)) {
            continue;
        }
        if (global->built_in == BUILT_IN_CLIP_DISTANCE) {
            reflection->clip_distances = interface_clip_distances(interface);
        } else if (!global->built_in && global->space == SPACE_INPUT &&
                   stage == REFRACT_STAGE_VERTEX) {
            reflection->vertex_inputs |= 1U << global->number;
        } else if (!global->built_in && global->space == SPACE_OUTPUT &&
                   stage == REFRACT_STAGE_FRAGMENT) {
            reflection->color_outputs |= 1U << global->number;
        }
    }
}

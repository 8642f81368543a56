/* NVIDIA gives feedback buffer 0 the last stride that it sees, and ends a vertex in any other
 * buffer at its last output. No declaration gets round both. */
#include "workarounds/code.h"

bool spirv_strides(const PassContext *context, Shader *shader) {

    uint32_t strides[XFB_BUFFERS] = {0};
    uint32_t ends[XFB_BUFFERS] = {0};
    for (uint32_t index = 1; index < shader->globals.count; index++) {
        const Global *global = &shader->globals.items[index];
        if (global->flags & GLOBAL_CAPTURED) {
            const Declaration *output = global->declaration;
            const uint32_t words = global->length ? global->length : components_of(global->type);
            const uint32_t end = output->xfb_offset + 4 * words;
            strides[output->xfb_buffer] = output->xfb_stride;
            ends[output->xfb_buffer] =
                end > ends[output->xfb_buffer] ? end : ends[output->xfb_buffer];
        }
    }
    for (uint32_t buffer = 1; buffer < XFB_BUFFERS; buffer++) {
        const bool spoils_first = strides[buffer] && strides[0] && strides[buffer] != strides[0];
        if (spoils_first || strides[buffer] != ends[buffer]) {
            const char *name = workarounds[WORKAROUND_SPIRV_STRIDES].name;
            job_refuse(
                context->job, name,
                "in SPIR-V this driver mistakes the stride of feedback buffer %u (%s); use GLSL",
                buffer, name);
        }
    }
    return false;
}

/* NVIDIA ignores the mode OriginUpperLeft, and a shader lacks the height to flip by. */
#include "workarounds/code.h"

static bool reads_position(const Shader *shader, const Node *node) {
    return node->operation == OP_READ &&
           shader->globals.items[node->immediate].built_in == BUILT_IN_FRAGMENT_POSITION;
}

bool spirv_origin(const PassContext *context, Shader *shader) {
    if (shader->layout.origin_upper_left && shader_has(shader, reads_position)) {
        const char *name = workarounds[WORKAROUND_SPIRV_ORIGIN].name;
        job_refuse(context->job, name,
                   "in SPIR-V this driver ignores origin_upper_left (%s); use GLSL", name);
    }
    return false;
}

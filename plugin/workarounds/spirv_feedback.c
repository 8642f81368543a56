/* Zink captures the wrong outputs of a stage that writes a point size. It supplies a size of 1 by
 * itself, so that one is left to it. No other can be had. */
#include "base/real.h"
#include "workarounds/code.h"

static bool captures(const Shader *shader) {
    for (uint32_t index = 1; index < shader->globals.count; index++) {
        if (shader->globals.items[index].flags & GLOBAL_CAPTURED) {
            return true;
        }
    }
    return false;
}

static Value visit(Rewrite *rewrite, Value old, Node node, void *data) {
    (void)old;
    (void)data;
    CodeBuilder *code = &rewrite->code;
    if (node.operation != OP_STORE ||
        code_global(code, node.immediate)->built_in != BUILT_IN_POINT_SIZE) {
        return code_add(code, node);
    }
    if (!code_equals(code, node.operands[1], bits_of_float(1))) {
        const char *name = workarounds[WORKAROUND_SPIRV_FEEDBACK].name;
        code->job->place = body_place(code->shader->body, REFRACT_NONE);
        job_refuse(
            code->job, name,
            "in SPIR-V this driver cannot capture outputs beside a point size (%s); use GLSL",
            name);
    }
    return 0;
}

bool spirv_feedback(const PassContext *context, Shader *shader) {
    return captures(shader) && rewrite_each(context, shader, visit, NULL);
}

/* Mesa's linker merges varyings that hold the same value, and forgets that one of them is still
 * interpolated explicitly. So for a fragment shader that does this, no two look alike. */
#include "workarounds/code.h"

static bool interpolates(const Shader *shader, const Node *node) {
    (void)shader;
    return node->operation == OP_INTERPOLATE;
}

static Value visit(Rewrite *rewrite, Value old, Node node, void *input) {
    (void)old;
    CodeBuilder *code = &rewrite->code;
    const Global output = *code_global(code, node.operation == OP_STORE ? node.immediate : 0);
    if (output.space == SPACE_OUTPUT && !output.built_in && scalar_of(output.type) == TYPE_FLOAT) {
        const uint32_t count = components_of(code_type(code, node.operands[1]));
        Value parts[MAX_COMPONENTS];
        for (uint32_t index = 0; index < count; index++) {
            parts[index] = disguised(code, code_component(code, node.operands[1], index), input,
                                     MAX_COMPONENTS * node.immediate + index);
        }
        node.operands[1] = code_join(code, parts, count);
    }
    return code_add(code, node);
}

bool duplicate_varyings(const PassContext *context, Shader *shader) {
    const Shader *fragment = &context->pipeline[REFRACT_STAGE_FRAGMENT];
    return shader != fragment && shader->stage != REFRACT_STAGE_TESS_CONTROL &&
           shader_has(fragment, interpolates) &&
           rewrite_each(context, shader, visit, &(uint32_t){0});
}

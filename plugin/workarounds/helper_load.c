/* A helper's loads from storage give 0, so derivatives of them are wrong at a primitive's edge.
 * Each lane therefore loads for the other three as well, also in a branch or an iteration that only
 * they enter. */
#include "workarounds/code.h"
#include "workarounds/quad.h"

static bool loads_storage(const Shader *shader, const Node *node) {
    if (node->operation != OP_LOAD && node->operation != OP_READ) {
        return false;
    }
    const Space space = shader->globals.items[node->immediate].space;
    return space == SPACE_STORAGE || space == SPACE_SELECTOR;
}

static Value load_own(CodeBuilder *code, Node load) {
    if (code_global(code, load.immediate)->space == SPACE_SELECTOR) {
        return code_add(code, load);
    }
    const uint32_t declared = code_global(code, load.immediate)->length;
    const Node length = {.operation = OP_LENGTH, .type = TYPE_INT, .immediate = load.immediate};
    const Value count =
        declared ? code_uint(code, declared) : code_cast(code, TYPE_UINT, code_add(code, length));
    const Value is_inside = code_binary(code, OP_LESS, load.operands[0], count);
    return code_cast(code, TYPE_UINT, quad_add_if(code, is_inside, load));
}

/* The words at this lane's index, from whichever lane can load them along the first `axes`. */
static Value load_together(CodeBuilder *code, const QuadMasks *quad, Node load, uint32_t axes) {
    if (!axes--) {
        return load_own(code, load);
    }
    const Value own = load_together(code, quad, load, axes);
    Value for_other = own;
    if (!shader_is_constant(code->shader, load.operands[0])) {
        load.operands[0] = quad_across(code, quad, axes, load.operands[0]);
        for_other = load_together(code, quad, load, axes);
    }
    const Value from_other = quad_across(code, quad, axes, for_other);
    return code_select(code, code_with(code, OP_EQUAL, own, 0), from_other, own);
}

static Value visit_load(CodeBuilder *code, const QuadMasks *quad, Node load) {
    return code_cast(code, load.type, load_together(code, quad, load, QUAD_AXES));
}

bool helper_load(const PassContext *context, Shader *shader) {
    if (shader->stage != REFRACT_STAGE_FRAGMENT || !shader_has(shader, loads_storage)) {
        return false;
    }
    const uint32_t count = shader->nodes.count;
    bool *is_load = JOB_ARRAY(context->job, bool, count);
    for (Value value = 1; value < count; value++) {
        is_load[value] = loads_storage(shader, &shader->nodes.items[value]);
    }
    const bool changes = quad_keep_together(context, shader, is_load, visit_load);
    JOB_RELEASE_ARRAY(context->job, is_load, count);
    return changes;
}

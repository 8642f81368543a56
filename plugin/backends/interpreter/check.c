/* The core code that the interpreter has no steps for, or would run differently from a compiler. */
#include "backends/interpreter/steps.h"
#include "base/real.h"

#include <math.h>

static bool holds_denormal(const Shader *shader, Value value) {
    bool found = false;
    for (uint32_t index = 0; index < components_of(shader->nodes.items[value].type); index++) {
        const Node *part =
            &shader->nodes.items[shader_trace(shader, (Component){value, index}).value];
        found |= part->operation == OP_CONSTANT && part->type == TYPE_FLOAT &&
                 fpclassify(float_of_bits(part->operands[0])) == FP_SUBNORMAL;
    }
    return found;
}

/* A compiler may work these out to other bits than the GPU does. */
static bool is_inexact_constant(const Shader *shader, const Node *node) {
    if (node->flags & NODE_DEPENDS || !node_has(node, TRAIT_ARITHMETIC)) {
        return false;
    }
    bool is_inexact =
        is_real(node->type) && (node->operation == OP_DIVIDE || node->operation == OP_FMA ||
                                (node->operation >= OP_INVERSE_SQRT && node->operation <= OP_LOG2));
    for (uint32_t operand = 0; node->operation != OP_SELECT && operand < node->count; operand++) {
        is_inexact |= holds_denormal(shader, node->operands[operand]);
    }
    return is_inexact;
}

static const char *barring_workaround(const Global *global, const Node *node,
                                      const WorkaroundSet *set) {
    Workaround workaround = WORKAROUND_UNWRITTEN_INPUTS;
    bool is_barred = global->built_in == BUILT_IN_POINT_SPRITE;
    if (node->operation == OP_QUERY_LEVEL) {
        workaround = WORKAROUND_SHADOW_LOD_QUERY;
        is_barred = global->declaration->flags & REFRACT_DECLARED_SHADOW;
    }
    return is_barred && set->has[workaround] ? workarounds[workaround].name : NULL;
}

static const char *obstacle_in(const Shader *shader, const Node *node, const WorkaroundSet *set) {
    const Global *global =
        &shader->globals.items[node_has(node, TRAIT_GLOBAL) ? node->immediate : 0];
    if (scalar_of(node->type) > TYPE_FLOAT) {
        return "doubles";
    }
    if (node->operation >= OP_BALLOT && node->operation <= OP_READ_LANE) {
        return "warps";
    }
    if (node->operation == OP_INTERPOLATE || global->flags & (GLOBAL_CENTROID | GLOBAL_SAMPLE)) {
        return "interpolation";
    }
    if (global->flags & GLOBAL_SECOND_SOURCE) {
        return "dual-source";
    }
    if (shader->layout.interlock || (global->space == SPACE_OUTPUT && node->operation == OP_LOAD)) {
        return "fragment-order";
    }
    if (shader->layout.origin_upper_left && global->built_in == BUILT_IN_FRAGMENT_POSITION) {
        return "origin-upper-left";
    }
    /* The order of the tests shows only in these two. */
    if (shader->layout.early_fragment_tests &&
        (node->operation == OP_DISCARD || global->built_in == BUILT_IN_FRAGMENT_DEPTH)) {
        return "early-fragment-tests";
    }
    if (shader->stage == REFRACT_STAGE_VERTEX && is_inexact_constant(shader, node)) {
        return "constant-functions";
    }
    return barring_workaround(global, node, set);
}

void check_interpretable(Job *job, const Shader *shader, const WorkaroundSet *set) {
    for (Value value = 1; value < shader->nodes.count; value++) {
        const char *obstacle = obstacle_in(shader, &shader->nodes.items[value], set);
        if (obstacle) {
            decline(job, obstacle);
        }
    }
}

/* A pass: the remedies for faults that only a driver's SPIR-V reader has. */
#include "core/rewrite.h"
#include "passes/passes.h"
#include "spirv/spirv.h"

/* The larger first, as a clamp does, so that a NaN comes out as it would from one. */
static Value saturate_by_bounds(Code *code, Value value) {
    const Value one =
        code_splat(code, code_convert(code, code_type(code, value), code_int(code, 1)),
                   lanes_of(code_type(code, value)));
    return code_binary(code, OP_MINIMUM, code_with(code, OP_MAXIMUM, value, 0), one);
}

static bool compares_reals(const Code *code, const Node *node) {
    return node->operation >= OP_EQUAL && node->operation <= OP_LESS_EQUAL &&
           is_real(code_type(code, node->operands[0]));
}

/* The driver's comparison then decides only between numbers. */
static Value compare_numbers(Code *code, const Node *node) {
    const Value with_nan = code_constant(code, node->type, node->operation == OP_NOT_EQUAL);
    Value result = code_add(code, *node);
    for (uint32_t index = 0; index < node->count; index++) {
        result =
            code_select(code, code_unary(code, OP_IS_NAN, node->operands[index]), with_nan, result);
    }
    return result;
}

void spirv_remedy(Job *job, Shader *shader, const Profile *profile, bool optimises) {
    const bool avoids_clamp = profile_remedies(profile, FAULT_SPIRV_CLAMP);
    const bool tests_for_nan = profile_remedies(profile, FAULT_SPIRV_UNORDERED);
    if (!avoids_clamp && !tests_for_nan) {
        return;
    }
    Rewrite rewrite = rewrite_begin(job, shader, optimises);
    Code *code = &rewrite.code;
    for (Value old = 1; old < rewrite.count; old++) {
        const Node node = rewrite_node(&rewrite, old);
        if (avoids_clamp && node.operation == OP_SATURATE) {
            rewrite.values[old] = saturate_by_bounds(code, node.operands[0]);
        } else if (tests_for_nan && compares_reals(code, &node)) {
            rewrite.values[old] = compare_numbers(code, &node);
        } else if (node.operation != OP_NOTHING) {
            rewrite.values[old] = code_add(code, node);
        }
    }
    rewrite_end(&rewrite);
    prune(job, shader);
}

/* A pass: the remedies for faults that only a driver's SPIR-V reader has. */
#include "backends/spirv/spirv.h"
#include "base/real.h"
#include "core/rewrite.h"
#include "passes/passes.h"

/* Which of them apply to this shader. */
typedef struct Remedies {
    bool avoids_clamp;
    bool tests_for_nan;
    bool drops_fences;
    bool drops_point_size;
} Remedies;

/* The larger first, as a clamp does, so that a NaN comes out as it would from one. */
static Value saturate_by_bounds(CodeBuilder *code, Value value) {
    const Type type = code_type(code, value);
    const Value one = code_convert(code, type, code_int(code, 1));
    const Value raised = code_with(code, OP_MAXIMUM, value, 0);
    return code_binary(code, OP_MINIMUM, raised, code_splat(code, one, components_of(type)));
}

/* The driver's comparison then decides only between numbers. */
static Value compare_numbers(CodeBuilder *code, const Node *node) {
    const Value with_nan = code_constant(code, node->type, node->operation == OP_NOT_EQUAL);
    Value result = code_add(code, *node);
    for (uint32_t index = 0; index < node->count; index++) {
        const Value is_nan = code_unary(code, OP_IS_NAN, node->operands[index]);
        result = code_select(code, is_nan, with_nan, result);
    }
    return result;
}

/* The driver supplies a size of 1 by itself. No other can be had. */
static void drop_point_size(CodeBuilder *code, Value size) {
    if (!code_equals(code, size, bits_of_float(1))) {
        code->job->place = body_place(code->shader->body, REFRACT_NONE);
        job_refuse(
            code->job, fault_name(FAULT_SPIRV_FEEDBACK),
            "in SPIR-V this driver cannot capture outputs beside a point size (%s); use GLSL",
            fault_name(FAULT_SPIRV_FEEDBACK));
    }
}

/* Adds what stands for the node, if the node itself cannot stay. */
static bool replace(CodeBuilder *code, Remedies remedies, const Node *node, Value *result) {
    switch (node->operation) {
    case OP_SATURATE:
        *result = remedies.avoids_clamp ? saturate_by_bounds(code, node->operands[0]) : 0;
        return remedies.avoids_clamp;
    case OP_EQUAL:
    case OP_NOT_EQUAL:
    case OP_LESS:
    case OP_LESS_EQUAL:
        if (remedies.tests_for_nan && is_real(code_type(code, node->operands[0]))) {
            *result = compare_numbers(code, node);
            return true;
        }
        return false;
    case OP_WORKGROUP_FENCE:
    case OP_DEVICE_FENCE: return remedies.drops_fences;
    case OP_STORE:
        if (remedies.drops_point_size &&
            code_global(code, node->immediate)->built_in == BUILT_IN_POINT_SIZE) {
            drop_point_size(code, node->operands[1]);
            return true;
        }
        return false;
    default: return false;
    }
}

static bool captures(const Shader *shader) {
    for (uint32_t index = 1; index < shader->globals.count; index++) {
        if (shader->globals.items[index].flags & GLOBAL_CAPTURED) {
            return true;
        }
    }
    return false;
}

static bool has_fence(const Shader *shader) {
    for (Value value = 1; value < shader->nodes.count; value++) {
        const Operation operation = shader->nodes.items[value].operation;
        if (operation == OP_WORKGROUP_FENCE || operation == OP_DEVICE_FENCE) {
            return true;
        }
    }
    return false;
}

void spirv_remedy(Job *job, Shader *shader, const Profile *profile, bool optimises) {
    const Remedies remedies = {
        .avoids_clamp = profile_remedies(profile, FAULT_SPIRV_CLAMP),
        .tests_for_nan = profile_remedies(profile, FAULT_SPIRV_UNORDERED),
        .drops_fences = profile_remedies(profile, FAULT_SPIRV_FENCE) && has_fence(shader),
        .drops_point_size = profile_remedies(profile, FAULT_SPIRV_FEEDBACK) && captures(shader),
    };
    if (!remedies.avoids_clamp && !remedies.tests_for_nan && !remedies.drops_fences &&
        !remedies.drops_point_size) {
        return;
    }
    Rewrite rewrite = rewrite_begin(job, shader, optimises);
    for (Value old = 1; old < rewrite.count; old++) {
        const Node node = rewrite_node(&rewrite, old);
        if (!replace(&rewrite.code, remedies, &node, &rewrite.values[old])) {
            rewrite.values[old] = code_add(&rewrite.code, node);
        }
    }
    rewrite_end(&rewrite);
    prune(job, shader);
}

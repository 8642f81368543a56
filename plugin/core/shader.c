#include "core/shader.h"

/* Lets the table's rows name traits by their last word. */
#define SHORT(name) name = TRAIT_##name
// clang-format off
enum {
    SHORT(PURE), SHORT(FREE), SHORT(ARITHMETIC), SHORT(COMPONENTWISE), SHORT(COMMUTES),
    SHORT(GLOBAL), SHORT(ORDERED), SHORT(EFFECT), SHORT(CONTROL), SHORT(FUSES),
    SHORT(LOOKUP), SHORT(COMPARES), SHORT(ATOMIC), SHORT(NAMES_OPENER),
};
// clang-format on

const uint16_t operation_traits[OPERATION_COUNT] = {
#define OPERATION(name, traits, ...) traits,
#include "core/operations.inc"
#undef OPERATION
};

const RoutineInfo routines[ROUTINE_COUNT] = {
#define CALLS(identifier) ((RoutineSet)1 << ROUTINE_##identifier)
#define ROUTINE(identifier, name, calls, ...) {#name, calls, {__VA_ARGS__}},
#include "core/routines.inc"
#undef ROUTINE
};

bool lookup_needs_shadow_lod(Operation operation, const Value *operands, uint32_t target) {
    const bool has_level = operation == OP_SAMPLE_LEVEL;
    const bool has_bias = operation == OP_SAMPLE && operands[LOOKUP_LOD];
    const bool is_array = target == REFRACT_TARGET_2D_ARRAY || target == REFRACT_TARGET_CUBE_ARRAY;
    return operands[LOOKUP_REFERENCE] &&
           ((is_array && (has_level || has_bias)) || (target == REFRACT_TARGET_CUBE && has_level));
}

const char *space_name(Space space) {
    static const char *const names[] = {
        [SPACE_VARIABLE] = "variable", [SPACE_LOCAL] = "local",       [SPACE_SHARED] = "shared",
        [SPACE_UNIFORM] = "uniform",   [SPACE_STORAGE] = "storage",   [SPACE_INPUT] = "input",
        [SPACE_OUTPUT] = "output",     [SPACE_SELECTOR] = "selector", [SPACE_TEXTURE] = "texture",
        [SPACE_IMAGE] = "image",
    };
    return names[space];
}

bool *shader_accessed_globals(Job *job, const Shader *shader) {
    bool *is_accessed = JOB_ARRAY(job, bool, shader->globals.count);
    for (Value value = 1; value < shader->nodes.count; value++) {
        const Node *node = &shader->nodes.items[value];
        if (node_has(node, TRAIT_GLOBAL)) {
            is_accessed[node->immediate] = true;
        }
    }
    return is_accessed;
}

uint32_t topology_vertices(uint32_t topology) {
    static const uint8_t vertices[] = {
        [REFRACT_TOPOLOGY_POINTS] = 1,
        [REFRACT_TOPOLOGY_LINES] = 2,
        [REFRACT_TOPOLOGY_LINES_ADJACENCY] = 4,
        [REFRACT_TOPOLOGY_TRIANGLES] = 3,
        [REFRACT_TOPOLOGY_TRIANGLES_ADJACENCY] = 6,
    };
    return vertices[topology];
}

uint32_t shader_unit_axis(const Shader *shader, Value vector) {
    const Node *nodes = shader->nodes.items;
    uint32_t ones = 0;
    for (uint32_t axis = 0; axis < components_of(nodes[vector].type); axis++) {
        const Node *part = &nodes[shader_trace(shader, (Component){vector, axis}).value];
        if (part->operation != OP_CONSTANT || constant_bits(part) > 1) {
            return REFRACT_NONE;
        }
        ones |= part->operands[0] << axis;
    }
    return __builtin_popcount(ones) == 1 ? (uint32_t)__builtin_ctz(ones) : REFRACT_NONE;
}

#include "core/shader.h"

/* Lets the table's rows name traits by their last word. */
#define SHORT(name) name = TRAIT_##name
// clang-format off
enum {
    SHORT(PURE), SHORT(FREE), SHORT(ARITHMETIC), SHORT(COMPONENTWISE), SHORT(COMMUTES),
    SHORT(GLOBAL), SHORT(ORDERED), SHORT(EFFECT), SHORT(CONTROL), SHORT(FUSES),
    SHORT(LOOKUP), SHORT(COMPARES),
};
// clang-format on

const uint16_t operation_traits[OPERATION_COUNT] = {
#define OPERATION(name, traits) traits,
#include "core/operations.inc"
#undef OPERATION
};

const RoutineInfo routines[ROUTINE_COUNT] = {
#define CALLS(identifier) (1U << ROUTINE_##identifier)
#define ROUTINE(identifier, name, result, calls) {#name, result, calls},
#include "core/routines.inc"
#undef ROUTINE
};

bool shader_is_constant(const Shader *shader, Value value) {
    const Node *node = &shader->nodes.items[value];
    if (node->operation != OP_CONSTRUCT) {
        return node->operation == OP_CONSTANT;
    }
    for (uint32_t index = 0; index < node->count; index++) {
        if (shader->nodes.items[node->operands[index]].operation != OP_CONSTANT) {
            return false;
        }
    }
    return true;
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

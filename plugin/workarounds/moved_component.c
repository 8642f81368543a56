/* Given t = vec3(a, b, b) * k, NVIDIA takes vec3(b, t.xx) for a multiple of b: it overlooks the
 * swizzle. So a component that would move in that way is computed again, alone. */
#include "workarounds/code.h"

/* A CONSTRUCT, taken apart. */
typedef struct Parts {
    Component items[MAX_COMPONENTS];
    uint32_t count;
} Parts;

static Parts parts_of(const Shader *shader, Value vector) {
    Parts parts = {.count = components_of(shader->nodes.items[vector].type)};
    for (uint32_t place = 0; place < parts.count; place++) {
        parts.items[place] = shader_trace(shader, (Component){vector, place});
    }
    return parts;
}

/* Whether the part comes from another place of some arithmetic that has, in this place of an
 * operand, one of the parts. */
static bool is_misread(const Shader *shader, const Parts *parts, uint32_t place) {
    const Node *nodes = shader->nodes.items;
    const Node *source = &nodes[parts->items[place].value];
    if (!node_has(source, TRAIT_FUSES) || parts->items[place].index == place) {
        return false;
    }
    for (uint32_t index = 0; index < source->count; index++) {
        const Node *operand = &nodes[source->operands[index]];
        if (operand->operation != OP_CONSTRUCT || place >= components_of(operand->type)) {
            continue;
        }
        const Value there = shader_trace(shader, (Component){source->operands[index], place}).value;
        for (uint32_t other = 0; other < parts->count; other++) {
            if (parts->items[other].value == there && nodes[there].operation != OP_CONSTANT) {
                return true;
            }
        }
    }
    return false;
}

static bool has_misread_part(const Shader *shader, const Node *node) {
    if (node->operation != OP_CONSTRUCT) {
        return false;
    }
    const Parts parts = parts_of(shader, (Value)(node - shader->nodes.items));
    bool has = false;
    for (uint32_t place = 0; place < parts.count; place++) {
        has |= is_misread(shader, &parts, place);
    }
    return has;
}

static Value compute_alone(CodeBuilder *code, Component part) {
    Node node = *code_node(code, part.value);
    node.type = scalar_of(node.type);
    for (uint32_t index = 0; index < node.count; index++) {
        node.operands[index] = code_component(code, node.operands[index], part.index);
    }
    return code_add(code, node);
}

static Value visit(Rewrite *rewrite, Value old, Node node, void *data) {
    (void)old;
    (void)data;
    CodeBuilder *code = &rewrite->code;
    const Value value = code_add(code, node);
    if (node.operation != OP_CONSTRUCT) {
        return value;
    }
    Parts parts = parts_of(code->shader, value);
    for (uint32_t place = 0; place < parts.count; place++) {
        if (is_misread(code->shader, &parts, place)) {
            parts.items[place] = (Component){compute_alone(code, parts.items[place]), 0};
        }
    }
    return code_gather(code, parts.items, parts.count);
}

bool moved_component(const PassContext *context, Shader *shader) {
    return shader_has(shader, has_misread_part) && rewrite_each(context, shader, visit, NULL);
}

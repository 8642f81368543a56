/* Taking vectors apart and putting them together. All of it is one operation, gathering components,
 * so the same components always give the same node: a SWIZZLE of something computed, or a CONSTRUCT
 * of such swizzles and scalars. */
#include "core/simplify.h"

Component shader_trace(const Shader *shader, Component component) {
    const Node *nodes = shader->nodes.items;
    for (;;) {
        const Node *node = &nodes[component.value];
        if (node->operation == OP_SWIZZLE) {
            component = (Component){node->operands[0], swizzle_component(node, component.index)};
        } else if (node->operation == OP_CONSTRUCT) {
            const Value *part = node->operands;
            for (; component.index >= components_of(nodes[*part].type); part++) {
                component.index -= components_of(nodes[*part].type);
            }
            component.value = *part;
        } else {
            return component;
        }
    }
}

/* The components are all of one value. */
static Value swizzle(CodeBuilder *code, const Component *components, uint32_t count) {
    const Type type = code_type(code, components->value);
    Node node = {.operation = OP_SWIZZLE,
                 .type = vector_of(type, count),
                 .count = 1,
                 .operands = {components->value}};
    bool is_whole = node.type == type;
    for (uint32_t component = 0; component < count; component++) {
        node.immediate |= components[component].index << 2 * component;
        is_whole &= components[component].index == component;
    }
    return is_whole ? components->value : code_intern(code, &node);
}

Value code_gather(CodeBuilder *code, const Component *components, uint32_t count) {
    Component traced[MAX_COMPONENTS] = {{0}};
    for (uint32_t component = 0; component < count; component++) {
        traced[component] = shader_trace(code->shader, components[component]);
    }
    Node construct = {.operation = OP_CONSTRUCT,
                      .type = vector_of(code_type(code, traced->value), count)};
    for (uint32_t first = 0, run; first < count; first += run) {
        const Node *source = code_node(code, traced[first].value);
        run = 1;
        while (first + run < count && traced[first + run].value == traced[first].value) {
            run++;
        }
        if (source->operation == OP_CONSTANT || (run < count && components_of(source->type) == 1)) {
            run = 1;
        }
        construct.operands[construct.count++] = swizzle(code, traced + first, run);
    }
    return construct.count == 1 ? construct.operands[0] : code_intern(code, &construct);
}

Value code_components(CodeBuilder *code, Value vector, uint32_t first, uint32_t count) {
    const Component components[] = {
        {vector, first}, {vector, first + 1}, {vector, first + 2}, {vector, 3}};
    return code_gather(code, components, count);
}

Value code_component(CodeBuilder *code, Value vector, uint32_t component) {
    const Component traced = shader_trace(code->shader, (Component){vector, component});
    return swizzle(code, &traced, 1);
}

Value code_splat(CodeBuilder *code, Value scalar, uint32_t count) {
    return code_gather(code, (Component[]){{scalar, 0}, {scalar, 0}, {scalar, 0}, {scalar, 0}},
                       count);
}

Value code_join(CodeBuilder *code, const Value *parts, uint32_t count) {
    Component components[MAX_COMPONENTS];
    uint32_t component_count = 0;
    for (uint32_t part = 0; part < count; part++) {
        for (uint32_t component = 0;
             parts[part] && component < components_of(code_type(code, parts[part])); component++) {
            components[component_count++] = (Component){parts[part], component};
        }
    }
    return code_gather(code, components, component_count);
}

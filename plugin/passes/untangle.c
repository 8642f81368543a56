#include "passes/untangle.h"

/* Whether an operand of the node is put together with, in that place, one of the given values. */
static bool repeats_value(const CodeBuilder *code, const Node *node, uint32_t place,
                          const Component *components, uint32_t count) {
    for (uint32_t index = 0; index < node->count; index++) {
        const Node *operand = code_node(code, node->operands[index]);
        if (operand->operation != OP_CONSTRUCT || place >= components_of(operand->type)) {
            continue;
        }
        const Value part = code_trace(code, (Component){node->operands[index], place}).value;
        for (uint32_t component = 0; component < count; component++) {
            if (components[component].value == part &&
                code_node(code, part)->operation != OP_CONSTANT) {
                return true;
            }
        }
    }
    return false;
}

Value gather_untangled(CodeBuilder *code, Component *components, uint32_t count) {
    for (uint32_t component = 0; component < count; component++) {
        components[component] = code_trace(code, components[component]);
    }
    for (uint32_t component = 0; component < count; component++) {
        Node node = *code_node(code, components[component].value);
        if (node_has(&node, TRAIT_FUSES) && components[component].index != component &&
            repeats_value(code, &node, component, components, count)) {
            node.type = scalar_of(node.type);
            for (uint32_t index = 0; index < node.count; index++) {
                node.operands[index] =
                    code_component(code, node.operands[index], components[component].index);
            }
            components[component] = (Component){code_add(code, node), 0};
        }
    }
    return code_gather(code, components, count);
}

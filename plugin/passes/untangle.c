#include "passes/untangle.h"

/* Whether an operand of the node is put together with, in that place, one of the given values. */
static bool repeats_value(const Code *code, const Node *node, uint32_t place, const Lane *lanes,
                          uint32_t count) {
    for (uint32_t index = 0; index < node->count; index++) {
        const Node *operand = code_node(code, node->operands[index]);
        if (operand->operation != OP_CONSTRUCT || place >= lanes_of(operand->type)) {
            continue;
        }
        const Value part = code_trace(code, (Lane){node->operands[index], place}).value;
        for (uint32_t lane = 0; lane < count; lane++) {
            if (lanes[lane].value == part && code_node(code, part)->operation != OP_CONSTANT) {
                return true;
            }
        }
    }
    return false;
}

Value gather_untangled(Code *code, Lane *lanes, uint32_t count) {
    for (uint32_t lane = 0; lane < count; lane++) {
        lanes[lane] = code_trace(code, lanes[lane]);
    }
    for (uint32_t lane = 0; lane < count; lane++) {
        Node node = *code_node(code, lanes[lane].value);
        if (node_has(&node, TRAIT_FUSES) && lanes[lane].index != lane &&
            repeats_value(code, &node, lane, lanes, count)) {
            node.type = scalar_of(node.type);
            for (uint32_t index = 0; index < node.count; index++) {
                node.operands[index] = code_lane(code, node.operands[index], lanes[lane].index);
            }
            lanes[lane] = (Lane){code_add(code, node), 0};
        }
    }
    return code_gather(code, lanes, count);
}

/* Taking vectors apart and putting them together. All of it is one operation, gathering lanes, so
 * the same lanes always give the same node: a SWIZZLE of something computed, or a CONSTRUCT of
 * such swizzles and scalars. */
#include "core/simplify.h"

Lane code_trace(const Code *code, Lane lane) {
    for (;;) {
        const Node *node = code_node(code, lane.value);
        if (node->operation == OP_SWIZZLE) {
            lane = (Lane){node->operands[0], swizzle_lane(node, lane.index)};
        } else if (node->operation == OP_CONSTRUCT) {
            const Value *part = node->operands;
            for (; lane.index >= lanes_of(code_type(code, *part)); part++) {
                lane.index -= lanes_of(code_type(code, *part));
            }
            lane.value = *part;
        } else {
            return lane;
        }
    }
}

/* The lanes are all of one value. */
static Value swizzle(Code *code, const Lane *lanes, uint32_t count) {
    const Type type = code_type(code, lanes->value);
    Node node = {.operation = OP_SWIZZLE,
                 .type = vector_of(type, count),
                 .count = 1,
                 .operands = {lanes->value}};
    bool is_whole = node.type == type;
    for (uint32_t lane = 0; lane < count; lane++) {
        node.immediate |= lanes[lane].index << 2 * lane;
        is_whole &= lanes[lane].index == lane;
    }
    return is_whole ? lanes->value : code_intern(code, &node);
}

Value code_gather(Code *code, const Lane *lanes, uint32_t count) {
    Lane traced[MAX_LANES] = {{0}};
    for (uint32_t lane = 0; lane < count; lane++) {
        traced[lane] = code_trace(code, lanes[lane]);
    }
    Node construct = {.operation = OP_CONSTRUCT,
                      .type = vector_of(code_type(code, traced->value), count)};
    for (uint32_t first = 0, run; first < count; first += run) {
        const Node *source = code_node(code, traced[first].value);
        run = 1;
        while (first + run < count && traced[first + run].value == traced[first].value) {
            run++;
        }
        if (source->operation == OP_CONSTANT || (run < count && lanes_of(source->type) == 1)) {
            run = 1;
        }
        construct.operands[construct.count++] = swizzle(code, traced + first, run);
    }
    return construct.count == 1 ? construct.operands[0] : code_intern(code, &construct);
}

Value code_lanes(Code *code, Value vector, uint32_t first, uint32_t count) {
    const Lane lanes[] = {{vector, first}, {vector, first + 1}, {vector, first + 2}, {vector, 3}};
    return code_gather(code, lanes, count);
}

Value code_lane(Code *code, Value vector, uint32_t lane) {
    const Lane traced = code_trace(code, (Lane){vector, lane});
    return swizzle(code, &traced, 1);
}

Value code_splat(Code *code, Value scalar, uint32_t count) {
    return code_gather(code, (Lane[]){{scalar, 0}, {scalar, 0}, {scalar, 0}, {scalar, 0}}, count);
}

Value code_join(Code *code, const Value *parts, uint32_t count) {
    Lane lanes[MAX_LANES];
    uint32_t lane_count = 0;
    for (uint32_t part = 0; part < count; part++) {
        for (uint32_t lane = 0; parts[part] && lane < lanes_of(code_type(code, parts[part]));
             lane++) {
            lanes[lane_count++] = (Lane){parts[part], lane};
        }
    }
    return code_gather(code, lanes, lane_count);
}

#include "lower/affine.h"

#include "core/analysis.h"

enum { AXES = 3, LOOK_BACK = 8 };

typedef struct Term {
    Value value;
    uint32_t scale;
} Term;

static bool reads(const CodeBuilder *code, Value value, BuiltIn built_in) {
    const Node *node = code_node(code, code_original(code, value));
    return node->operation == OP_READ && code_global(code, node->immediate)->built_in == built_in;
}

static bool lies_below(const CodeBuilder *code, Value low, Value high) {
    return (uint64_t)value_maximum(code, low) >> value_trailing_zeros(code, high) == 0;
}

/* The simplifier makes an OR of a sum that cannot carry. */
static bool is_sum(const CodeBuilder *code, const Node *node) {
    const Value *operands = node->operands;
    return node->operation == OP_ADD ||
           (node->operation == OP_OR && (lies_below(code, operands[0], operands[1]) ||
                                         lies_below(code, operands[1], operands[0])));
}

/* Adds a term to the sum, or gives the terms that it consists of. */
static uint32_t expand(const CodeBuilder *code, const uint32_t group[AXES], Term term,
                       Footprint *sum, Term parts[2]) {
    const Node *node = code_node(code, code_original(code, term.value));
    const Value *operands = node->operands;
    uint64_t number = 0;
    const bool has_constant = node->count == 2 && code_is_constant(code, operands[1], &number);
    if (is_sum(code, node) || node->operation == OP_SUBTRACT) {
        parts[0] = (Term){operands[0], term.scale};
        parts[1] = (Term){operands[1], node->operation == OP_SUBTRACT ? -term.scale : term.scale};
        return 2;
    }
    if (has_constant && (node->operation == OP_MULTIPLY || node->operation == OP_SHIFT_LEFT)) {
        const uint32_t factor =
            node->operation == OP_MULTIPLY ? (uint32_t)number : 1U << number % 32;
        parts[0] = (Term){operands[0], term.scale * factor};
        return 1;
    }
    if (node->operation == OP_CONSTANT) {
        sum->constant += term.scale * (uint32_t)constant_bits(node);
    } else if (node->operation == OP_SWIZZLE && reads(code, operands[0], BUILT_IN_LOCAL_ID)) {
        sum->scales[swizzle_component(node, 0)] += term.scale;
    } else if (reads(code, term.value, BUILT_IN_LOCAL_INDEX)) {
        for (uint32_t axis = 0, stride = 1; axis < AXES; stride *= group[axis++]) {
            sum->scales[axis] += term.scale * stride;
        }
    } else {
        sum->unknown |= term.scale;
    }
    return 0;
}

Footprint footprint_of(const CodeBuilder *code, const uint32_t group[AXES], Value offset,
                       uint32_t bytes) {
    Footprint sum = {.bytes = bytes};
    Term terms[LOOK_BACK * 2 + 1] = {{offset, 1}};
    uint32_t count = 1;
    for (uint32_t step = 0; count && step < 2 * LOOK_BACK; step++) {
        count--;
        count += expand(code, group, terms[count], &sum, &terms[count]);
    }
    while (count) {
        sum.unknown |= terms[--count].scale;
    }
    if ((sum.scales[0] | sum.scales[1] | sum.scales[2] | sum.unknown) & (bytes - 1)) {
        return (Footprint){.unknown = 1, .bytes = bytes};
    }
    sum.constant &= ~(bytes - 1);
    return sum;
}

/* Whether they overlap if the second starts `distance` after the first, give or take a multiple of
 * the lowest bit in `unknown`. */
static bool may_overlap(Footprint first, Footprint second, uint32_t distance, uint32_t unknown) {
    const uint32_t mask = (unknown & -unknown) - 1;
    return (distance & mask) < first.bytes || (-distance & mask) < second.bytes;
}

/* Tries each way in which the second lane's ID can differ from the first's, in one row. */
static bool cross_in_row(const uint32_t group[AXES], Footprint first, Footprint second, int32_t dy,
                         int32_t dz) {
    const int32_t width = (int32_t)group[0];
    const int32_t rows = dy + dz * (int32_t)group[1];
    const uint32_t distance = second.constant - first.constant + (uint32_t)dy * first.scales[1] +
                              (uint32_t)dz * first.scales[2];
    for (int32_t lanes = 1 - WARP_LANES; lanes < WARP_LANES; lanes++) {
        const int32_t dx = lanes - rows * width;
        if (lanes && -width < dx && dx < width &&
            may_overlap(first, second, distance + (uint32_t)dx * first.scales[0], 0)) {
            return true;
        }
    }
    return false;
}

/* How far apart along an axis two lanes of a warp can be. */
static int32_t reach(uint32_t length, uint32_t stride) {
    const uint32_t steps = (WARP_LANES - 2) / stride + 1;
    return (int32_t)(steps < length ? steps : length - 1);
}

bool footprints_cross(const uint32_t group[AXES], Footprint first, Footprint second) {
    uint32_t unknown = first.unknown | second.unknown;
    if (unknown || memcmp(first.scales, second.scales, sizeof first.scales) != 0) {
        for (uint32_t axis = 0; axis < AXES; axis++) {
            unknown |= first.scales[axis] | second.scales[axis];
        }
        return may_overlap(first, second, second.constant - first.constant, unknown);
    }
    const int32_t depth = reach(group[2], group[0] * group[1]);
    const int32_t height = depth ? (int32_t)group[1] - 1 : reach(group[1], group[0]);
    for (int32_t dz = -depth; dz <= depth; dz++) {
        for (int32_t dy = -height; dy <= height; dy++) {
            if (cross_in_row(group, first, second, dy, dz)) {
                return true;
            }
        }
    }
    return false;
}

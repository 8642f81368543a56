#include "core/analysis.h"

#include "base/real.h"

#include <math.h>

enum { LOOK_BACK = 6 };

static uint32_t lesser(uint32_t left, uint32_t right) {
    return left < right ? left : right;
}

static uint32_t greater(uint32_t left, uint32_t right) {
    return left < right ? right : left;
}

static uint32_t unless_wrapped(uint64_t number) {
    return number > UINT32_MAX ? UINT32_MAX : (uint32_t)number;
}

static uint32_t built_in_maximum(const CodeBuilder *code, const Node *read) {
    const uint32_t *group = code->shader->layout.workgroup;
    switch (code_global(code, read->immediate)->built_in) {
    case BUILT_IN_LOCAL_ID: return greater(group[0], greater(group[1], group[2])) - 1;
    case BUILT_IN_LOCAL_INDEX: return group[0] * group[1] * group[2] - 1;
    default: return UINT32_MAX;
    }
}

static uint32_t maximum(const CodeBuilder *code, Value value, uint32_t depth);

static uint32_t maximum_of_two(const CodeBuilder *code, const Node *node, uint32_t depth) {
    const uint32_t right = maximum(code, node->operands[1], depth);
    if (right == UINT32_MAX && node->operation != OP_AND && node->operation != OP_MINIMUM) {
        return UINT32_MAX;
    }
    const uint32_t left = maximum(code, node->operands[0], depth);
    const bool is_ordered = scalar_of(node->type) == TYPE_UINT || (left | right) <= INT32_MAX;
    uint64_t count = 0;
    switch (node->operation) {
    case OP_AND: return lesser(left, right);
    case OP_OR:
    case OP_XOR: return UINT32_MAX >> __builtin_clz(left | right | 1);
    case OP_ADD: return unless_wrapped((uint64_t)left + right);
    case OP_MULTIPLY: return unless_wrapped((uint64_t)left * right);
    case OP_MINIMUM: return is_ordered ? lesser(left, right) : UINT32_MAX;
    case OP_MAXIMUM: return greater(left, right);
    case OP_SHIFT_LEFT: return right < 32 ? unless_wrapped((uint64_t)left << right) : UINT32_MAX;
    default:
        code_is_constant(code, node->operands[1], &count);
        return is_ordered && right < 32 ? left >> count : UINT32_MAX;
    }
}

static uint32_t maximum(const CodeBuilder *code, Value value, uint32_t depth) {
    const Node *node = code_node(code, value);
    const Value *operands = node->operands;
    uint64_t bits;
    if (code_is_constant(code, value, &bits)) {
        return unless_wrapped(bits);
    }
    if (!depth-- || (scalar_of(node->type) != TYPE_UINT && scalar_of(node->type) != TYPE_INT)) {
        return UINT32_MAX;
    }
    switch (node->operation) {
    case OP_BITCAST: return maximum(code, operands[0], depth + 1);
    case OP_SWIZZLE: return maximum(code, operands[0], depth);
    case OP_SELECT:
        return greater(maximum(code, operands[1], depth), maximum(code, operands[2], depth));
    case OP_AND:
    case OP_OR:
    case OP_XOR:
    case OP_ADD:
    case OP_MULTIPLY:
    case OP_MINIMUM:
    case OP_MAXIMUM:
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT: return maximum_of_two(code, node, depth);
    case OP_EXTRACT_BITS:
        bits = maximum(code, operands[2], depth);
        return scalar_of(node->type) == TYPE_UINT && bits < 32 ? (1U << bits) - 1 : UINT32_MAX;
    case OP_COUNT_BITS: return 32;
    case OP_READ: return built_in_maximum(code, node);
    default: return UINT32_MAX;
    }
}

uint32_t value_maximum(const CodeBuilder *code, Value value) {
    return maximum(code, value, LOOK_BACK);
}

static uint32_t trailing_zeros(const CodeBuilder *code, Value value, uint32_t depth) {
    const Node *node = code_node(code, value);
    const Value *operands = node->operands;
    uint64_t bits = 0;
    if (code_is_constant(code, value, &bits)) {
        return (uint32_t)__builtin_ctzll(bits | UINT64_C(1) << 32);
    }
    if (!depth-- || is_real(node->type)) {
        return 0;
    }
    switch (node->operation) {
    case OP_SELECT: operands++; /* fallthrough */
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_OR:
    case OP_XOR:
    case OP_MINIMUM:
    case OP_MAXIMUM: {
        const uint32_t right = trailing_zeros(code, operands[1], depth);
        return right ? lesser(trailing_zeros(code, operands[0], depth), right) : 0;
    }
    case OP_AND:
        return greater(trailing_zeros(code, operands[0], depth),
                       trailing_zeros(code, operands[1], depth));
    case OP_MULTIPLY:
        return lesser(32, trailing_zeros(code, operands[0], depth) +
                              trailing_zeros(code, operands[1], depth));
    case OP_SHIFT_LEFT:
        code_is_constant(code, operands[1], &bits);
        return lesser(32, trailing_zeros(code, operands[0], depth) + (uint32_t)(bits & 31));
    default: return 0;
    }
}

uint32_t value_trailing_zeros(const CodeBuilder *code, Value value) {
    return trailing_zeros(code, value, LOOK_BACK);
}

static double constant_number(const Node *constant) {
    return real_value(constant_bits(constant), constant->type == TYPE_FLOAT ? 32 : 64);
}

static bool never_negative(const CodeBuilder *code, Value value, uint32_t depth);

static bool holds_from(const CodeBuilder *code, const Node *node, uint32_t first, uint32_t depth) {
    for (uint32_t index = first; index < node->count; index++) {
        if (!depth || !never_negative(code, node->operands[index], depth - 1)) {
            return false;
        }
    }
    return true;
}

static bool never_negative(const CodeBuilder *code, Value value, uint32_t depth) {
    const Node *node = code_node(code, value);
    switch (node->operation) {
    case OP_CONSTANT: return !signbit(constant_number(node));
    case OP_ABSOLUTE:
    case OP_EXP2: return true;
    case OP_SELECT: return holds_from(code, node, 1, depth);
    case OP_MULTIPLY:
    case OP_FMA:
        return holds_from(code, node, node->operands[0] == node->operands[1] ? 2 : 0, depth);
    case OP_CONSTRUCT:
    case OP_SWIZZLE:
    case OP_ADD:
    case OP_RECIPROCAL:
    case OP_INVERSE_SQRT:
    case OP_SQRT: return holds_from(code, node, 0, depth);
    default: return false;
    }
}

bool value_never_negative(const CodeBuilder *code, Value value) {
    return never_negative(code, value, LOOK_BACK);
}

static bool takes_constant_nan(const CodeBuilder *code, const Node *node) {
    bool takes = false;
    for (uint32_t index = 0; index < node->count; index++) {
        const Node *operand = code_node(code, node->operands[index]);
        takes |= operand->operation == OP_CONSTANT && operand->type == TYPE_FLOAT &&
                 isnan(float_of_bits(operand->operands[0]));
    }
    return takes;
}

static uint32_t flags_of(const CodeBuilder *code, Value value) {
    return code_node(code, value)->flags & (NODE_DEPENDS | NODE_VARIES);
}

static uint32_t flags_of_all(const CodeBuilder *code, const Node *node) {
    uint32_t flags = NODE_DEPENDS | NODE_VARIES;
    for (uint32_t index = 0; index < node->count; index++) {
        flags &= flags_of(code, node->operands[index]);
    }
    return flags;
}

/* A compiler that knows the condition may take either. */
static uint32_t flags_of_choice(const CodeBuilder *code, Value condition, const Value *arms) {
    const uint32_t first = flags_of(code, arms[0]);
    const uint32_t second = flags_of(code, arms[1]);
    return value_depends(code, condition) ? first | second | NODE_DEPENDS : first & second;
}

/* A variable is judged by what it was last given. */
static uint32_t flags_of_access(const CodeBuilder *code, const Node *node) {
    if (code_global(code, node->immediate)->space > SPACE_LOCAL) {
        return NODE_DEPENDS | NODE_VARIES;
    }
    const Value source =
        node->operation == OP_STORE ? node->operands[1] : code->accesses.items[node->immediate];
    return (flags_of(code, source) | flags_of(code, node->operands[0])) & NODE_DEPENDS;
}

uint32_t analysis_flags(const CodeBuilder *code, const Node *node) {
    const Value *operands = node->operands;
    uint32_t of_any = 0;
    for (uint32_t index = 0; index < node->count; index++) {
        of_any |= flags_of(code, operands[index]);
    }
    switch (node->operation) {
    case OP_CONSTRUCT: return flags_of_all(code, node);
    case OP_SELECT: return flags_of_choice(code, operands[0], operands + 1);
    case OP_PHI:
        return flags_of_choice(code, code_node(code, node->immediate)->operands[0], operands);
    case OP_COPY:
    case OP_OPAQUE:
    case OP_BITCAST:
    case OP_SWIZZLE:
    case OP_INDEX:
    case OP_CONVERT:
    case OP_YIELD: return flags_of(code, operands[0]) | (of_any & NODE_DEPENDS);
    default:
        if (node_has(node, TRAIT_GLOBAL)) {
            return flags_of_access(code, node);
        }
        /* Integers have too many identities that give a constant. */
        return is_real(node->type) && !takes_constant_nan(code, node) ? of_any
                                                                      : of_any & NODE_DEPENDS;
    }
}

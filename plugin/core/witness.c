/* Integers have too many identities to list. But one run in which a value is not zero shows that no
 * compiler can prove it zero, so this tries a few. All inputs are equal in a trial, as the driver
 * may know that two of them are. */
#include "base/real.h"
#include "core/analysis.h"
#include "core/simplify.h"

#include <math.h>

enum { MOST_STEPS = 96, STORE_LOOK_BACK = 256 };

typedef struct Trial {
    uint32_t word;
    float number;
    uint32_t outcomes; /* a bit for each comparison of floats that vary, by its node */
    uint32_t steps;
} Trial;

static uint64_t input_bits(const CodeBuilder *code, const Trial *trial, Value value) {
    const Type scalar = scalar_of(code_type(code, value));
    if (scalar == TYPE_BOOL) {
        return trial->outcomes >> value % 32 & 1;
    }
    if (!is_real(scalar)) {
        const uint32_t most = value_maximum(code, value);
        return trial->word < most ? trial->word : most;
    }
    const FloatRange range = value_range(code, value);
    const float number = fmaxf(range.least, fminf(trial->number, range.greatest));
    return scalar == TYPE_FLOAT ? bits_of_float(number) : bits_of_double(number);
}

static bool is_input(const CodeBuilder *code, Value value) {
    const Node *node = code_node(code, value);
    const Value *operands = node->operands;
    if (compares_reals(code->shader, node) || node->operation == OP_IS_NAN) {
        return operands[0] != operands[1] &&
               (value_varies(code, operands[0]) || value_varies(code, operands[1]));
    }
    /* A number and its bits must agree. */
    const bool changes_type =
        (node->operation == OP_BITCAST || node->operation == OP_CONVERT) &&
        components_of(node->type) == components_of(code_type(code, operands[0]));
    return value_varies(code, value) && !changes_type;
}

/* What a variable was last given before the load, or none. */
static Value stored_before(const CodeBuilder *code, Value load) {
    for (Value value = load; value && load - value < STORE_LOOK_BACK; value--) {
        const Node *node = code_node(code, value);
        if (node->operation == OP_STORE && node->immediate == code_node(code, load)->immediate) {
            return node->operands[1];
        }
    }
    return 0;
}

static bool evaluate(const CodeBuilder *code, Trial *trial, Component at, uint64_t *bits);

/* A scalar operand stands for each component. */
static bool evaluate_operand(const CodeBuilder *code, Trial *trial, Value operand,
                             uint32_t component, uint64_t *bits) {
    const bool is_vector = components_of(code_type(code, operand)) > 1;
    return operand && evaluate(code, trial, (Component){operand, is_vector ? component : 0}, bits);
}

static bool evaluate_arithmetic(const CodeBuilder *code, Trial *trial, Component at,
                                uint64_t *bits) {
    const Node *node = code_node(code, at.value);
    uint64_t operands[MAX_FOLDED_OPERANDS];
    bool is_known = node_has(node, TRAIT_ARITHMETIC | TRAIT_FREE) &&
                    components_of(node->type) == components_of(code_type(code, node->operands[0]));
    for (uint32_t index = 0; is_known && index < node->count; index++) {
        is_known = evaluate_operand(code, trial, node->operands[index], at.index, &operands[index]);
    }
    is_known = is_known && fold_bits(code, node, operands, bits);
    *bits &= scalar_of(node->type) == TYPE_DOUBLE ? UINT64_MAX : UINT32_MAX;
    return is_known;
}

/* False if it cannot tell. */
static bool evaluate(const CodeBuilder *code, Trial *trial, Component at, uint64_t *bits) {
    at = shader_trace(code->shader, at);
    const Node *node = code_node(code, at.value);
    const Value *operands = node->operands;
    if (code_is_constant(code, at.value, bits)) {
        return true;
    }
    if (trial->steps++ >= MOST_STEPS) {
        return false;
    }
    if (node->operation == OP_COPY || node->operation == OP_OPAQUE || node->operation == OP_YIELD) {
        return evaluate_operand(code, trial, operands[0], at.index, bits);
    }
    if (is_input(code, at.value)) {
        *bits = input_bits(code, trial, at.value);
        return true;
    }
    switch (node->operation) {
    case OP_SELECT:
        return evaluate_operand(code, trial, operands[0], at.index, bits) &&
               evaluate_operand(code, trial, operands[*bits ? 1 : 2], at.index, bits);
    case OP_PHI:
        return evaluate_operand(code, trial, code_node(code, node->immediate)->operands[0], 0,
                                bits) &&
               evaluate_operand(code, trial, operands[*bits ? 0 : 1], at.index, bits);
    case OP_LOAD:
        return evaluate_operand(code, trial, stored_before(code, at.value), at.index, bits);
    default: return evaluate_arithmetic(code, trial, at, bits);
    }
}

bool value_may_fold_to_zero(const CodeBuilder *code, Value value) {
    static const Trial trials[] = {
        {1, 1, UINT32_MAX, 0},
        {2, 0.5F, 0, 0},
        {0x3f7fffff, 4095.5F, 0x55555555, 0},
        {UINT32_MAX, INFINITY, 0x33333333, 0},
        {0, -1, 0x0f0f0f0f, 0},
    };
    if (!value_depends(code, value) || value_varies(code, value)) {
        return !value_depends(code, value);
    }
    const uint64_t size = code_type(code, value) == TYPE_DOUBLE ? INT64_MAX : INT32_MAX;
    for (size_t index = 0; index < COUNT_OF(trials); index++) {
        Trial trial = trials[index];
        uint64_t bits = 0;
        if (evaluate(code, &trial, (Component){value, 0}, &bits) && bits & size) {
            return false;
        }
    }
    return true;
}

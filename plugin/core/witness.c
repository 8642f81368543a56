/* Integers have too many identities to list. But one run in which a value is not zero shows that no
 * compiler can prove it zero, so this tries a few. All inputs are equal in a trial, as the driver
 * may know that two of them are. */
#include "base/real.h"
#include "core/analysis.h"
#include "core/simplify.h"

#include <math.h>

enum { MOST_STEPS = 48, STORE_LOOK_BACK = 256 };

typedef struct Trial {
    uint32_t word;
    float number;
    bool truth; /* of any comparison of floats that vary */
    uint32_t steps;
} Trial;

static bool give_input(const CodeBuilder *code, const Trial *trial, Value value, uint64_t *bits) {
    const Type type = code_type(code, value);
    if (!is_real(type)) {
        const uint32_t most = type == TYPE_BOOL ? trial->truth : value_maximum(code, value);
        *bits = trial->word < most ? trial->word : most;
        return true;
    }
    const FloatRange range = value_range(code, value);
    const float number = fmaxf(range.least, fminf(trial->number, range.greatest));
    *bits = type == TYPE_FLOAT ? bits_of_float(number) : bits_of_double(number);
    return true;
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

static bool evaluate(const CodeBuilder *code, Trial *trial, Value value, uint64_t *bits);

static bool evaluate_choice(const CodeBuilder *code, Trial *trial, Value condition,
                            const Value *arms, uint64_t *bits) {
    return evaluate(code, trial, condition, bits) && evaluate(code, trial, arms[!*bits], bits);
}

static bool evaluate_arithmetic(const CodeBuilder *code, Trial *trial, const Node *node,
                                uint64_t *bits) {
    uint64_t operands[MAX_FOLDED_OPERANDS];
    bool is_known = node_has(node, TRAIT_ARITHMETIC | TRAIT_FREE) && node->count;
    for (uint32_t index = 0; is_known && index < node->count; index++) {
        is_known = evaluate(code, trial, node->operands[index], &operands[index]);
    }
    is_known = is_known && fold_bits(code, node, operands, bits);
    *bits &= node->type == TYPE_DOUBLE ? UINT64_MAX : UINT32_MAX;
    return is_known;
}

/* False if it cannot tell. */
static bool evaluate(const CodeBuilder *code, Trial *trial, Value value, uint64_t *bits) {
    const Node *node = code_node(code, value);
    const Value *operands = node->operands;
    if (code_is_constant(code, value, bits)) {
        return true;
    }
    if (components_of(node->type) > 1 || trial->steps++ >= MOST_STEPS) {
        return false;
    }
    const bool changes_type = node->operation == OP_BITCAST || node->operation == OP_CONVERT;
    if (changes_type && components_of(code_type(code, operands[0])) == 1) {
        return evaluate_arithmetic(code, trial, node, bits);
    }
    if (node->operation == OP_COPY || node->operation == OP_OPAQUE || node->operation == OP_YIELD) {
        return evaluate(code, trial, operands[0], bits);
    }
    if (value_varies(code, value) ||
        (compares_reals(code->shader, node) && operands[0] != operands[1] &&
         (value_varies(code, operands[0]) || value_varies(code, operands[1])))) {
        return give_input(code, trial, value, bits);
    }
    switch (node->operation) {
    case OP_SELECT: return evaluate_choice(code, trial, operands[0], operands + 1, bits);
    case OP_PHI:
        return evaluate_choice(code, trial, code_node(code, node->immediate)->operands[0], operands,
                               bits);
    case OP_LOAD: {
        const Value stored = stored_before(code, value);
        return stored && evaluate(code, trial, stored, bits);
    }
    default: return evaluate_arithmetic(code, trial, node, bits);
    }
}

bool value_may_fold_to_zero(const CodeBuilder *code, Value value) {
    static const Trial trials[] = {
        {1, 1, true, 0}, {0x3f7fffff, 4095.5F, false, 0}, {0, -1, true, 0}};
    if (!value_depends(code, value) || value_varies(code, value)) {
        return !value_depends(code, value);
    }
    const uint64_t size = code_type(code, value) == TYPE_DOUBLE ? INT64_MAX : INT32_MAX;
    for (size_t index = 0; index < COUNT_OF(trials); index++) {
        Trial trial = trials[index];
        uint64_t bits = 0;
        if (evaluate(code, &trial, value, &bits) && bits & size) {
            return false;
        }
    }
    return true;
}

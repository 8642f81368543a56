/* A front end spells dot and pow out in scalars, and a driver compiles the functions sooner. They
 * may round differently, so only a loose shader gets them. */
#include "passes/passes.h"

static bool is_single(const uint8_t *uses, const Rewrite *rewrite, Value old, Operation operation) {
    return rewrite->old[old].operation == operation && uses[old] == 1;
}

static Value restore_power(Rewrite *rewrite, const uint8_t *uses, Value exponent) {
    const Value *factors = rewrite->old[exponent].operands;
    for (uint32_t side = 0; is_single(uses, rewrite, exponent, OP_MULTIPLY) && side < 2; side++) {
        if (is_single(uses, rewrite, factors[side], OP_LOG2)) {
            return code_binary(&rewrite->code, OP_POWER,
                               rewrite->values[rewrite->old[factors[side]].operands[0]],
                               rewrite->values[factors[!side]]);
        }
    }
    return 0;
}

/* Whether they can be one operand with no moves. */
static bool are_of_one_vector(const Shader *shader, Component first, Component second) {
    return first.value == second.value ||
           (shader_is_constant(shader, first.value) && shader_is_constant(shader, second.value));
}

/* `sum` is the last of a row of FMAs that starts with a product. */
static Value restore_dot(Rewrite *rewrite, const uint8_t *uses, Value sum) {
    CodeBuilder *code = &rewrite->code;
    Component sides[2][MAX_COMPONENTS];
    Value term = sum;
    for (uint32_t place = MAX_COMPONENTS; place-- > 0; term = rewrite->old[term].operands[2]) {
        const bool is_first = is_single(uses, rewrite, term, OP_MULTIPLY);
        if (term != sum && !is_first && !is_single(uses, rewrite, term, OP_FMA)) {
            return 0;
        }
        Component factors[2];
        for (uint32_t side = 0; side < 2; side++) {
            const Value factor = rewrite->values[rewrite->old[term].operands[side]];
            factors[side] = shader_trace(code->shader, (Component){factor, 0});
        }
        const bool swaps =
            term != sum && !are_of_one_vector(code->shader, factors[0], sides[0][place + 1]);
        for (uint32_t side = 0; side < 2; side++) {
            sides[side][place] = factors[side != swaps];
            if (term != sum &&
                !are_of_one_vector(code->shader, sides[side][place], sides[side][place + 1])) {
                return 0;
            }
        }
        if (is_first) {
            const Value left = code_gather(code, &sides[0][place], MAX_COMPONENTS - place);
            const Value right = code_gather(code, &sides[1][place], MAX_COMPONENTS - place);
            return code_add(code, (Node){OP_DOT, TYPE_FLOAT, 2, .operands = {left, right}});
        }
    }
    return 0;
}

static Value visit(Rewrite *rewrite, Value old, Node node, void *uses) {
    Value restored = 0;
    if (node.operation == OP_EXP2) {
        restored = restore_power(rewrite, uses, rewrite->old[old].operands[0]);
    } else if (node.operation == OP_FMA && node.type == TYPE_FLOAT) {
        restored = restore_dot(rewrite, uses, old);
    }
    return restored ? restored : code_add(&rewrite->code, node);
}

bool restore_functions(const PassContext *context, Shader *shader) {
    if (!shader->is_loose) {
        return false;
    }
    uint8_t *uses = JOB_ARRAY(context->job, uint8_t, shader->nodes.count);
    for (const Node *node = shader->nodes.items; node < shader->nodes.items + shader->nodes.count;
         node++) {
        for (uint32_t index = 0; index < node->count; index++) {
            uses[node->operands[index]] = uses[node->operands[index]] ? 2 : 1;
        }
    }
    return rewrite_each(context, shader, visit, uses);
}

/* NVIDIA takes NoContraction to forbid only fusing, and still collects like terms: it makes
 * 3b + a of fma(b, 2, a + b). So a result that has a term in common with another operand of its
 * user reaches that user in disguise. Any two constants count as like terms. */
#include "workarounds/code.h"

enum { LOOK_BACK = 3, ANY_CONSTANT = 0 };

/* What the value is, but for its sign. */
static Value term_of(const CodeBuilder *code, Value value) {
    const Node *node = code_node(code, value);
    while (node->operation == OP_COPY || node->operation == OP_NEGATE) {
        value = node->operands[0];
        node = code_node(code, value);
    }
    return node->operation == OP_CONSTANT ? ANY_CONSTANT : value;
}

static bool is_arithmetic(const Node *node) {
    return node_has(node, TRAIT_FUSES) && is_real(node->type);
}

static bool has_term(const CodeBuilder *code, Value value, Value term, uint32_t depth) {
    value = term_of(code, value);
    const Node *node = code_node(code, value);
    bool has = value == term;
    for (uint32_t index = 0; !has && depth && is_arithmetic(node) && index < node->count; index++) {
        has = has_term(code, node->operands[index], term, depth - 1);
    }
    return has;
}

static bool share_term(const CodeBuilder *code, Value value, Value other, uint32_t depth) {
    value = term_of(code, value);
    const Node *node = code_node(code, value);
    bool share = has_term(code, other, value, LOOK_BACK);
    for (uint32_t index = 0; !share && depth && is_arithmetic(node) && index < node->count;
         index++) {
        share = share_term(code, node->operands[index], other, depth - 1);
    }
    return share;
}

static bool may_be_taken_apart(const CodeBuilder *code, const Node *user, uint32_t index) {
    if (!is_arithmetic(code_node(code, term_of(code, user->operands[index])))) {
        return false;
    }
    /* Without the optimiser, equal terms are different nodes. */
    bool may = !code->options->optimises;
    for (uint32_t other = 0; !may && other < user->count; other++) {
        may = other != index &&
              share_term(code, user->operands[index], user->operands[other], LOOK_BACK);
    }
    return may;
}

static bool is_precise_arithmetic(const Shader *shader, const Node *node) {
    (void)shader;
    return is_arithmetic(node) && node->flags & NODE_PRECISE;
}

static Value visit(Rewrite *rewrite, Value old, Node node, void *input) {
    (void)old;
    CodeBuilder *code = &rewrite->code;
    const Node plain = node;
    for (uint32_t index = 0; is_precise_arithmetic(code->shader, &plain) && index < plain.count;
         index++) {
        if (may_be_taken_apart(code, &plain, index)) {
            node.operands[index] = disguised(code, plain.operands[index], input, 0);
        }
    }
    return code_add(code, node);
}

bool spirv_reassociation(const PassContext *context, Shader *shader) {
    uint32_t input = 0;
    return shader_has(shader, is_precise_arithmetic) &&
           rewrite_each(context, shader, visit, &input);
}

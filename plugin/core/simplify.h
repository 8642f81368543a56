/* The builder's inner parts. */
#ifndef REFRACT_CORE_SIMPLIFY_H
#define REFRACT_CORE_SIMPLIFY_H

#include "core/code.h"

/* Adds the node as it is, unless an equal one is in scope. */
Value code_intern(CodeBuilder *code, const Node *node);
/* Any operation of TRAIT_CONTROL, or a PHI. */
Value code_add_control(CodeBuilder *code, const Node *node);
/* What the value is known to be, given the conditions of the branches that are open. */
Value code_resolve(CodeBuilder *code, Value value);

/* A simpler value for a node that depends on its operands alone, or none. */
Value simplify(CodeBuilder *code, const Node *node);
Value simplify_integer(CodeBuilder *code, const Node *node);
Value simplify_halves(CodeBuilder *code, const Node *node);
Value simplify_real(CodeBuilder *code, const Node *node);
/* A constant, or a choice of two, for a node whose operands are such; or none. */
Value fold(CodeBuilder *code, const Node *node);

enum { MAX_FOLDED_OPERANDS = 4 };

/* One component of such a node, from its operands' bits. False if that is left to the driver. */
bool fold_bits(const CodeBuilder *code, const Node *node, const uint64_t *operands,
               uint64_t *result);

/* Whether `operation` makes the value; if so, `node` gets a copy. */
static inline bool code_matches(const CodeBuilder *code, Value value, Operation operation,
                                Node *node) {
    if (code_node(code, value)->operation != operation) {
        return false;
    }
    *node = *code_node(code, value);
    return true;
}

/* The node with its operation and first two operands changed, and its flags kept. */
static inline Value code_vary(CodeBuilder *code, Node node, Operation operation, Value left,
                              Value right) {
    node.operation = (uint8_t)operation;
    node.operands[0] = left;
    node.operands[1] = right;
    return code_add(code, node);
}

#endif

/* Control flow as it is built: what is in scope, what a branch's condition tells, and which `if`s
 * are not worth keeping. */
#include "core/simplify.h"

/* The operations, in both arms together, that are cheaper to run than to branch round. */
enum { FLATTENED_OPERATIONS = 6 };

static Node *node_at(const CodeBuilder *code, Value value) {
    return &code->shader->nodes.items[value];
}

static Value condition_of(const CodeBuilder *code, Value branch) {
    return code_node(code, branch)->operands[0];
}

/* Notes a condition's truth on it and on what it negates, or takes the note away. */
static void note_condition(CodeBuilder *code, Value condition, bool truth, bool is_known) {
    for (Node *node = node_at(code, condition); node->operation != OP_CONSTANT;
         node = node_at(code, node->operands[0]), truth = !truth) {
        node->flags &= (uint8_t) ~(NODE_KNOWN_TRUE | NODE_KNOWN_FALSE);
        if (is_known) {
            node->flags |= truth ? NODE_KNOWN_TRUE : NODE_KNOWN_FALSE;
        }
        if (node->operation != OP_NOT) {
            break;
        }
    }
}

/* NODE_KNOWN_TRUE, NODE_KNOWN_FALSE or 0. */
static uint32_t known_truth(const CodeBuilder *code, Value condition) {
    enum { KNOWN = NODE_KNOWN_TRUE | NODE_KNOWN_FALSE };
    const Node *node = code_node(code, condition);
    if (node->operation == OP_NOT) {
        const uint32_t negated = code_node(code, node->operands[0])->flags & KNOWN;
        return negated ? negated ^ KNOWN : 0;
    }
    return node->flags & KNOWN;
}

Value code_resolve(CodeBuilder *code, Value value) {
    const Node *node = code_node(code, value);
    uint32_t truth = 0;
    if (node->type == TYPE_BOOL && (truth = known_truth(code, value))) {
        return code_bool(code, truth == NODE_KNOWN_TRUE);
    }
    if (node->operation == OP_SELECT && (truth = known_truth(code, node->operands[0]))) {
        return node->operands[truth == NODE_KNOWN_TRUE ? 1 : 2];
    }
    if (node->operation == OP_PHI &&
        (truth = known_truth(code, condition_of(code, node->immediate)))) {
        const Value yield = node->operands[truth == NODE_KNOWN_TRUE ? 0 : 1];
        const Value chosen = code_node(code, yield)->operands[0];
        return code_node(code, chosen)->flags & NODE_HIDDEN ? value : chosen;
    }
    return value;
}

/* Hides or shows the nodes between two others, but for those of inner scopes: they stay hidden. */
static void set_hidden(CodeBuilder *code, Value opener, Value closer, bool hidden) {
    for (Value value = closer - 1; value > opener;) {
        Node *node = node_at(code, value);
        if (node->operation == OP_ELSE || node->operation == OP_END_IF ||
            node->operation == OP_END_LOOP) {
            value = node->immediate;
            continue;
        }
        if (node->operation != OP_CONSTANT && node->operation != OP_NOTHING) {
            node->flags =
                (uint8_t)(hidden ? node->flags | NODE_HIDDEN : node->flags & ~NODE_HIDDEN);
        }
        value--;
    }
}

static void erase(CodeBuilder *code, Value first, Value last) {
    for (Value value = first; value <= last; value++) {
        Node *node = node_at(code, value);
        if (node->operation != OP_CONSTANT) {
            *node = (Node){.type = node->type, .flags = NODE_HIDDEN};
        }
    }
}

static bool is_worth_flattening(const CodeBuilder *code, Value branch, Value middle, Value end) {
    uint32_t operations = 0;
    for (Value value = branch + 1; value < end; value++) {
        const Node *node = code_node(code, value);
        operations += node_has(node, TRAIT_ARITHMETIC);
        if (operations > FLATTENED_OPERATIONS ||
            (value != middle && !may_run_anyway(code->shader, node))) {
            return false;
        }
    }
    return true;
}

static Value open_scope(CodeBuilder *code, const Node *node) {
    const Value opener = code_intern(code, node);
    const Value outer_loop = code->scopes.count ? LIST_LAST(code->scopes).loop : 0;
    LIST_APPEND(code->job, code->scopes) =
        (Scope){opener, node->operation == OP_LOOP ? opener : outer_loop};
    return opener;
}

static Value close_scope(CodeBuilder *code, Operation operation) {
    const Value opener = code->scopes.items[--code->scopes.count].opener;
    const Node closer = {.operation = (uint8_t)operation, .immediate = opener};
    const Value value =
        operation == OP_ELSE ? open_scope(code, &closer) : code_intern(code, &closer);
    set_hidden(code, opener, value, true);
    return value;
}

static Value add_else(CodeBuilder *code) {
    note_condition(code, condition_of(code, LIST_LAST(code->scopes).opener), false, true);
    return close_scope(code, OP_ELSE);
}

static Value add_end_if(CodeBuilder *code) {
    if (code_node(code, LIST_LAST(code->scopes).opener)->operation == OP_IF) {
        add_else(code);
    }
    const Value middle = LIST_LAST(code->scopes).opener;
    const Value branch = code_node(code, middle)->immediate;
    const Value end = close_scope(code, OP_END_IF);
    const Value condition = condition_of(code, branch);
    note_condition(code, condition, false, false);
    code->closed_condition = condition;
    code->closed_if = branch;

    uint64_t truth = 0;
    const bool is_constant = code_is_constant(code, condition, &truth);
    if (!is_constant &&
        !(code->options->optimises && is_worth_flattening(code, branch, middle, end))) {
        return end;
    }
    set_hidden(code, branch, middle, false);
    set_hidden(code, middle, end, false);
    erase(code, branch, is_constant && !truth ? middle : branch);
    erase(code, middle, is_constant && truth ? end : middle);
    erase(code, end, end);
    code->closed_if = 0;
    return 0;
}

static Value add_phi(CodeBuilder *code, Node phi) {
    const Value then = code_node(code, phi.operands[0])->operands[0];
    const Value otherwise = code_node(code, phi.operands[1])->operands[0];
    uint64_t truth;
    if (code_is_constant(code, code->closed_condition, &truth)) {
        return truth ? then : otherwise;
    }
    if (!code->closed_if) {
        return code_select(code, code->closed_condition, then, otherwise);
    }
    phi.immediate = code->closed_if;
    return then == otherwise ? then : code_intern(code, &phi);
}

Value code_add_control(CodeBuilder *code, const Node *node) {
    switch (node->operation) {
    case OP_IF: note_condition(code, node->operands[0], true, true); return open_scope(code, node);
    case OP_ELSE: return add_else(code);
    case OP_END_IF: return add_end_if(code);
    case OP_PHI: return add_phi(code, *node);
    case OP_LOOP: return open_scope(code, node);
    case OP_BREAK: return code_equals(code, node->operands[0], false) ? 0 : code_intern(code, node);
    case OP_END_LOOP: return close_scope(code, OP_END_LOOP);
    default: return code_intern(code, node);
    }
}

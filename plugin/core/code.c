/* The way of every node into a shader: value numbering, rules, and the values of variables. */
#include "core/analysis.h"
#include "core/simplify.h"

enum { LEAST_CAPACITY = 64 };

CodeBuilder code_begin(Job *job, Shader *shader, const BuilderOptions *options, uint32_t expected) {
    CodeBuilder code = {.job = job, .shader = shader, .options = options};
    code.pure_capacity = LEAST_CAPACITY;
    while (code.pure_capacity < expected + expected / 2) {
        code.pure_capacity *= 2;
    }
    code.pure = JOB_ARRAY(job, Value, code.pure_capacity);
    shader->nodes.count = 0;
    shader->nodes.capacity = expected + LEAST_CAPACITY;
    shader->nodes.items = job_resize(job, NULL, 0, shader->nodes.capacity * sizeof(Node));
    LIST_APPEND(job, shader->nodes) = (Node){0};
    if (!shader->globals.count) {
        LIST_APPEND(job, shader->globals) = (Global){0};
    }
    while (code.accesses.count < shader->globals.count) {
        LIST_APPEND(job, code.accesses) = 0;
    }
    return code;
}

void code_end(CodeBuilder *code) {
    JOB_RELEASE_ARRAY(code->job, code->pure, code->pure_capacity);
    LIST_RELEASE(code->job, code->accesses);
    LIST_RELEASE(code->job, code->scopes);
}

static uint32_t hash_of(const Node *node) {
    const uint64_t spread = 0x9e3779b97f4a7c15U;
    uint64_t hash = node->operation | (uint64_t)node->type << 8 | (uint64_t)node->immediate << 16;
    hash = (hash * spread + constant_bits(node)) * spread;
    hash = (hash + ((uint64_t)node->operands[3] << 32 | node->operands[2])) * spread;
    return (uint32_t)(hash >> 32);
}

static bool are_equal(const Node *left, const Node *right) {
    return left->operation == right->operation && left->type == right->type &&
           left->immediate == right->immediate && !((left->flags ^ right->flags) & NODE_PRECISE) &&
           memcmp(left->operands, right->operands, sizeof left->operands) == 0;
}

/* The place that holds an equal node, or else the empty one where it would go. */
static inline Value *pure_place(const CodeBuilder *code, const Node *node) {
    for (uint32_t place = hash_of(node);; place++) {
        Value *entry = &code->pure[place & (code->pure_capacity - 1)];
        if (!*entry || are_equal(code_node(code, *entry), node)) {
            return entry;
        }
    }
}

static void grow_pure(CodeBuilder *code) {
    Value *old = code->pure;
    const uint32_t old_capacity = code->pure_capacity;
    code->pure_capacity *= 2;
    code->pure = JOB_ARRAY(code->job, Value, code->pure_capacity);
    for (uint32_t place = 0; place < old_capacity; place++) {
        if (old[place]) {
            *pure_place(code, code_node(code, old[place])) = old[place];
        }
    }
    JOB_RELEASE_ARRAY(code->job, old, old_capacity);
}

static inline Value append(CodeBuilder *code, const Node *node) {
    const uint32_t flags = analysis_flags(code, node);
    Node *added = &LIST_APPEND(code->job, code->shader->nodes);
    *added = *node;
    added->flags = (uint8_t)((node->flags & NODE_PRECISE) | flags);
    added->source = code->source;
    return code->shader->nodes.count - 1;
}

Value code_intern(CodeBuilder *code, const Node *node) {
    if (node->operation != OP_CONSTANT &&
        !(code->options->optimises && node_has(node, TRAIT_PURE))) {
        return append(code, node);
    }
    if (code->pure_count >= code->pure_capacity / 4 * 3) {
        grow_pure(code);
    }
    Value *entry = pure_place(code, node);
    if (!*entry || code_node(code, *entry)->flags & NODE_HIDDEN) {
        code->pure_count += !*entry;
        *entry = append(code, node);
    }
    return *entry;
}

/* What a variable is known to hold, or none. A store in a scope that has closed leaves a hidden
 * access behind, and one later in an open loop may come round by the back edge. */
static Value known_content(CodeBuilder *code, uint32_t variable) {
    const Value access = code->accesses.items[variable];
    const Node *node = code_node(code, access);
    const Value loop = code->scopes.count ? LIST_LAST(code->scopes).loop : 0;
    if (!code->options->optimises || access < loop || node->flags & NODE_HIDDEN) {
        return 0;
    }
    if (!access) {
        const Global *global = code_global(code, variable);
        return code_constant(code, global->type, global->initial);
    }
    return node->operation == OP_STORE ? node->operands[1] : access;
}

static Value access_variable(CodeBuilder *code, const Node *node) {
    const Value content = known_content(code, node->immediate);
    if (node->operation == OP_LOAD && content) {
        return content;
    }
    if (node->operation == OP_STORE && content == node->operands[1]) {
        return 0;
    }
    const Value access = append(code, node);
    code->accesses.items[node->immediate] = access;
    return access;
}

static Value add_unless_ruled(CodeBuilder *code, const Node *node) {
    for (uint32_t rules = code->options->rules_for[node->operation]; rules; rules &= rules - 1) {
        const Value replacement = code->options->rules[__builtin_ctz(rules)](code, node);
        if (replacement) {
            return replacement;
        }
    }
    return code_intern(code, node);
}

Value code_add(CodeBuilder *code, Node node) {
    if (code->scopes.count && code->options->optimises) {
        for (uint32_t index = 0; index < node.count; index++) {
            node.operands[index] = code_resolve(code, node.operands[index]);
        }
    }
    if (node_has(&node, TRAIT_CONTROL) || node.operation == OP_PHI) {
        return code_add_control(code, &node);
    }
    if (node_has(&node, TRAIT_GLOBAL)) {
        if (code->element && global_has_elements(code_global(code, node.immediate))) {
            node.operands[LOOKUP_ELEMENT] = code->element;
            node.count = NODE_OPERANDS;
        }
        return code_global(code, node.immediate)->space == SPACE_VARIABLE
                   ? access_variable(code, &node)
                   : add_unless_ruled(code, &node);
    }
    if (node_has(&node, TRAIT_COMMUTES) && shader_is_constant(code->shader, node.operands[0])) {
        const Value constant = node.operands[0];
        node.operands[0] = node.operands[1];
        node.operands[1] = constant;
    }
    const Value simpler = node.count && node_has(&node, TRAIT_PURE) ? simplify(code, &node) : 0;
    return simpler ? simpler : add_unless_ruled(code, &node);
}

uint32_t code_declare(CodeBuilder *code, Global global) {
    LIST_APPEND(code->job, code->shader->globals) = global;
    LIST_APPEND(code->job, code->accesses) = 0;
    return code->shader->globals.count - 1;
}

/* The way of every node into a shader: sharing, and the values of variables. */
#include "core/analysis.h"
#include "core/simplify.h"

enum { LEAST_CAPACITY = 64 };

CodeBuilder code_begin(Job *job, Shader *shader, bool optimises, uint32_t expected) {
    CodeBuilder code = {.job = job, .shader = shader, .optimises = optimises};
    code.shared_capacity = LEAST_CAPACITY;
    while (code.shared_capacity < expected + expected / 2) {
        code.shared_capacity *= 2;
    }
    code.shared = JOB_ARRAY(job, Value, code.shared_capacity);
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
    JOB_RELEASE_ARRAY(code->job, code->shared, code->shared_capacity);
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
static Value *shared_place(const CodeBuilder *code, const Node *node) {
    for (uint32_t place = hash_of(node);; place++) {
        Value *entry = &code->shared[place & (code->shared_capacity - 1)];
        if (!*entry || are_equal(code_node(code, *entry), node)) {
            return entry;
        }
    }
}

static void grow_shared(CodeBuilder *code) {
    Value *old = code->shared;
    const uint32_t old_capacity = code->shared_capacity;
    code->shared_capacity *= 2;
    code->shared = JOB_ARRAY(code->job, Value, code->shared_capacity);
    for (uint32_t place = 0; place < old_capacity; place++) {
        if (old[place]) {
            *shared_place(code, code_node(code, old[place])) = old[place];
        }
    }
    JOB_RELEASE_ARRAY(code->job, old, old_capacity);
}

static Value append(CodeBuilder *code, const Node *node) {
    const uint32_t facts = analysis_flags(code, node);
    Node *added = &LIST_APPEND(code->job, code->shader->nodes);
    *added = *node;
    added->flags = (uint8_t)((node->flags & NODE_PRECISE) | facts);
    added->source = code->source;
    return code->shader->nodes.count - 1;
}

Value code_intern(CodeBuilder *code, const Node *node) {
    if (node->operation != OP_CONSTANT && !(code->optimises && node_has(node, TRAIT_PURE))) {
        return append(code, node);
    }
    if (code->shared_count >= code->shared_capacity / 4 * 3) {
        grow_shared(code);
    }
    Value *entry = shared_place(code, node);
    if (!*entry || code_node(code, *entry)->flags & NODE_HIDDEN) {
        code->shared_count += !*entry;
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
    if (!code->optimises || access < loop || node->flags & NODE_HIDDEN) {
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

Value code_add(CodeBuilder *code, Node node) {
    if (code->scopes.count && code->optimises) {
        for (uint32_t index = 0; index < node.count; index++) {
            node.operands[index] = code_resolve(code, node.operands[index]);
        }
    }
    if (node_has(&node, TRAIT_CONTROL) || node.operation == OP_PHI) {
        return code_add_control(code, &node);
    }
    if (node_has(&node, TRAIT_GLOBAL)) {
        return code_global(code, node.immediate)->space == SPACE_VARIABLE
                   ? access_variable(code, &node)
                   : code_intern(code, &node);
    }
    if (node_has(&node, TRAIT_COMMUTES) && shader_is_constant(code->shader, node.operands[0])) {
        const Value constant = node.operands[0];
        node.operands[0] = node.operands[1];
        node.operands[1] = constant;
    }
    const Value simpler = node.count && node_has(&node, TRAIT_PURE) ? simplify(code, &node) : 0;
    return simpler ? simpler : code_intern(code, &node);
}

uint32_t code_declare(CodeBuilder *code, Global global) {
    LIST_APPEND(code->job, code->shader->globals) = global;
    LIST_APPEND(code->job, code->accesses) = 0;
    return code->shader->globals.count - 1;
}

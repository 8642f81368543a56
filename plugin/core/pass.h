/* What a pass is, and the loop that those share which change code. */
#ifndef REFRACT_CORE_PASS_H
#define REFRACT_CORE_PASS_H

#include "core/code.h"

typedef struct PassContext {
    Job *job;
    const struct Profile *profile;
    const struct WorkaroundSet *workarounds;
    const BuilderOptions *builder;
    const Shader *pipeline; /* every stage's shader, by stage */
} PassContext;

/* It gets a shader with no dead code, and returns whether it may have left some. */
typedef bool PassFunction(const PassContext *context, Shader *shader);

/* A pass that changes code builds it anew, so that what it adds is simplified like the rest. */
typedef struct Rewrite {
    CodeBuilder code;
    Node *old;
    uint32_t count, capacity;
    Value *values; /* by old node: what stands for it in the new code */
} Rewrite;

Rewrite rewrite_begin(const PassContext *context, Shader *shader);

void rewrite_end(Rewrite *rewrite);

/* An old node with its operands' new values. It becomes the source of what is added next. */
static inline Node rewrite_node(Rewrite *rewrite, Value old) {
    Node node = rewrite->old[old];
    for (uint32_t index = 0; index < node.count; index++) {
        node.operands[index] = rewrite->values[node.operands[index]];
    }
    rewrite->code.source = node.source;
    return node;
}

/* Adds what stands for the old node, which comes with its new operands, and gives its value. To
 * keep the node, give it to code_add. */
typedef Value Visitor(Rewrite *rewrite, Value old, Node node, void *data);

/* Rebuilds the shader node by node, and returns true for the pass to return. It is inline so that
 * the visitor can be. */
static inline bool rewrite_each(const PassContext *context, Shader *shader, Visitor *visit,
                                void *data) {
    Rewrite rewrite = rewrite_begin(context, shader);
    for (Value old = 1; old < rewrite.count; old++) {
        rewrite.values[old] = visit(&rewrite, old, rewrite_node(&rewrite, old), data);
    }
    rewrite_end(&rewrite);
    return true;
}

/* For a pass that only removes nodes, and so needs no rebuild. It starts the count of nodes at 1
 * again, and calls this for each that stays. `moved` is by old node, and gets its new place. */
static inline void keep_in_place(Shader *shader, Value old, Value *moved) {
    Node *node = &shader->nodes.items[shader->nodes.count];
    *node = shader->nodes.items[old];
    for (uint32_t index = 0; index < node->count; index++) {
        node->operands[index] = moved[node->operands[index]];
    }
    if (node_has(node, TRAIT_NAMES_OPENER)) {
        node->immediate = moved[node->immediate];
    }
    node->flags &= NODE_PRECISE | NODE_DEPENDS;
    moved[old] = shader->nodes.count++;
}

/* Whether any node passes the test. A rebuild costs far more, so a pass asks this first. */
static inline bool shader_has(const Shader *shader, bool test(const Shader *, const Node *)) {
    for (Value value = 1; value < shader->nodes.count; value++) {
        if (test(shader, &shader->nodes.items[value])) {
            return true;
        }
    }
    return false;
}

bool shader_has_loop(const Shader *shader);

#endif

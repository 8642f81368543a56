#include "core/divergence.h"

#include "core/code.h"

/* What may differ between lanes. */
typedef struct Divergence {
    const Shader *shader;
    bool *of_nodes; /* for IF, ELSE and LOOP: whether only some lanes may be inside */
    bool *of_globals;
    bool *leaves_apart; /* by LOOP */
} Divergence;

static bool starts_divergent(const Divergence *divergence, const Node *node) {
    if (!node_has(node, TRAIT_GLOBAL)) {
        return false;
    }
    const Space space = divergence->shader->globals.items[node->immediate].space;
    return divergence->of_globals[node->immediate] || space == SPACE_INPUT ||
           space == SPACE_OUTPUT || (node_has(node, TRAIT_EFFECT) && node->operation != OP_STORE);
}

/* True if it learnt something that earlier nodes depend on. */
static bool sweep(const Divergence *divergence, Scope *scopes) {
    const Shader *shader = divergence->shader;
    bool *of_nodes = divergence->of_nodes;
    bool learnt = false;
    Scope *scope = scopes;
    for (Value value = 1; value < shader->nodes.count; value++) {
        const Node *node = &shader->nodes.items[value];
        bool differs = starts_divergent(divergence, node);
        for (uint32_t index = 0; index < node->count; index++) {
            differs |= of_nodes[node->operands[index]];
        }
        const bool is_partial = differs || of_nodes[scope->opener];
        bool known = true;
        bool *finding = &known; /* that holds if only some lanes get here, or they differ */
        switch (node->operation) {
        case OP_IF:
        case OP_LOOP:
            differs = is_partial || divergence->leaves_apart[value];
            scope[1] = (Scope){value, node->operation == OP_LOOP ? value : scope->loop};
            scope++;
            break;
        case OP_END_IF:
        case OP_END_LOOP: scope--; break;
        case OP_YIELD: differs = is_partial; break;
        case OP_BREAK: finding = &divergence->leaves_apart[scope->loop]; break;
        case OP_STORE:
            finding = global_is_private(&shader->globals.items[node->immediate])
                          ? &divergence->of_globals[node->immediate]
                          : finding;
            break;
        default: break;
        }
        of_nodes[value] = differs;
        if (is_partial && !*finding) {
            learnt = *finding = true;
        }
    }
    return learnt;
}

bool *find_divergent_loops(Job *job, const Shader *shader) {
    enum { MOST_SWEEPS = 8 };
    const uint32_t count = shader->nodes.count;
    const Divergence divergence = {shader, JOB_ARRAY(job, bool, count),
                                   JOB_ARRAY(job, bool, shader->globals.count),
                                   JOB_ARRAY(job, bool, count)};
    Scope *scopes = JOB_ARRAY(job, Scope, count + 1);
    uint32_t sweeps = 0;
    while (sweeps < MOST_SWEEPS && sweep(&divergence, scopes)) {
        sweeps++;
    }
    JOB_RELEASE_ARRAY(job, scopes, count + 1);
    JOB_RELEASE_ARRAY(job, divergence.of_nodes, count);
    if (sweeps == MOST_SWEEPS) {
        memset(divergence.leaves_apart, true, count);
    }
    return memchr(divergence.leaves_apart, true, count) ? divergence.leaves_apart : NULL;
}

/* Some drivers run a loop until its last lane leaves, and mask only writes to memory and to phis. A
 * lane that left early then sees what later passes computed. A second exit, which is never taken
 * and gives every variable another value, makes the driver put phis after the loop. It also keeps
 * the driver from unrolling, so only loops that lanes may leave at different times get one. */
#include "core/rewrite.h"
#include "passes/marks.h"
#include "passes/passes.h"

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
        bool *fact = &known; /* that holds if only some lanes get here, or they differ */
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
        case OP_BREAK: fact = &divergence->leaves_apart[scope->loop]; break;
        case OP_STORE:
            fact = global_is_private(&shader->globals.items[node->immediate])
                       ? &divergence->of_globals[node->immediate]
                       : fact;
            break;
        default: break;
        }
        of_nodes[value] = differs;
        if (is_partial && !*fact) {
            learnt = *fact = true;
        }
    }
    return learnt;
}

/* By node. Null if there is no such loop. */
static bool *find_divergent_loops(Job *job, const Shader *shader) {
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

/* `odd` is a variable that stays odd, which no driver works out. */
static void add_exit(Rewrite *rewrite, Value end, uint32_t odd, Value *cleared_by) {
    CodeBuilder *code = &rewrite->code;
    const Value number = code_with(code, OP_MULTIPLY, code_load(code, odd, 0), 3);
    code_store(code, odd, 0, number);
    code_if(code, code_with(code, OP_EQUAL, number, 0));
    for (Value value = rewrite->old[end].immediate; value < end; value++) {
        const uint32_t variable = rewrite->old[value].immediate;
        if (rewrite->old[value].operation == OP_STORE &&
            code_global(code, variable)->space == SPACE_VARIABLE && cleared_by[variable] != end) {
            cleared_by[variable] = end;
            code_store(code, variable, 0,
                       code_constant(code, code_global(code, variable)->type, 0));
        }
    }
    code_break(code, code_bool(code, true));
    code_end_if(code);
}

void hold_exits(Job *job, Shader *shader, bool optimises) {
    const bool *needs_exit = find_divergent_loops(job, shader);
    if (!needs_exit) {
        return;
    }
    Value *cleared_by = JOB_ARRAY(job, Value, shader->globals.count);
    Rewrite rewrite = rewrite_begin(job, shader, optimises);
    const uint32_t odd = code_variable(&rewrite.code, TYPE_UINT, 1);
    for (Value value = 1; value < rewrite.count; value++) {
        const Node node = rewrite_node(&rewrite, value);
        if (node.operation == OP_END_LOOP && needs_exit[node.immediate]) {
            add_exit(&rewrite, value, odd, cleared_by);
        }
        rewrite.values[value] = code_add(&rewrite.code, node);
    }
    rewrite_end(&rewrite);
    prune(job, shader);
}

#include "core/divergence.h"

#include "core/code.h"

typedef struct Analysis {
    const Shader *shader;
    Group group;
    Divergence found;
    bool *of_globals;
} Analysis;

/* Shared memory cannot, as lowering has put a barrier between accesses that conflict. */
static bool may_race(const Global *global) {
    return (global->space == SPACE_STORAGE || global->space == SPACE_SELECTOR ||
            global->space == SPACE_IMAGE) &&
           (!global->declaration || global->declaration->flags & REFRACT_DECLARED_WRITE);
}

static bool starts_divergent(const Analysis *analysis, const Node *node) {
    const bool is_wide = analysis->group == GROUP_WORKGROUP;
    if (!node_has(node, TRAIT_GLOBAL)) {
        return is_wide && node_has(node, TRAIT_ORDERED); /* each warp has its own answer */
    }
    const Global *global = &analysis->shader->globals.items[node->immediate];
    switch (global->space) {
    case SPACE_INPUT:
        return global->built_in != BUILT_IN_WORKGROUP_ID &&
               global->built_in != BUILT_IN_WORKGROUP_COUNT;
    case SPACE_OUTPUT: return true;
    default:
        return analysis->of_globals[node->immediate] || node_has(node, TRAIT_ATOMIC) ||
               (is_wide && node->operation == OP_LOAD && may_race(global));
    }
}

/* True if it learnt something that earlier nodes depend on. */
static bool sweep(const Analysis *analysis, Scope *scopes) {
    const Shader *shader = analysis->shader;
    bool *diverges = analysis->found.diverges;
    bool *leaves_apart = analysis->found.leaves_apart;
    bool learnt = false;
    bool some_returned = false;
    Value outermost_loop = 0;
    Scope *scope = scopes;
    for (Value value = 1; value < shader->nodes.count; value++) {
        const Node *node = &shader->nodes.items[value];
        bool differs = starts_divergent(analysis, node);
        for (uint32_t index = 0; index < node->count; index++) {
            differs |= diverges[node->operands[index]];
        }
        const bool is_partial = differs || diverges[scope->opener] || some_returned;
        bool known = true;
        bool *finding = &known; /* that holds if only some get here, or they differ */
        differs = node->type && node->operation != OP_YIELD ? differs : is_partial;
        switch (node->operation) {
        case OP_IF:
        case OP_LOOP:
            differs |= leaves_apart[value];
            scope[1] = (Scope){value, node->operation == OP_LOOP ? value : scope->loop};
            outermost_loop = scope->loop ? outermost_loop : scope[1].loop;
            scope++;
            break;
        case OP_END_IF:
        case OP_END_LOOP: scope--; break;
        case OP_BREAK: finding = &leaves_apart[scope->loop]; break;
        case OP_RETURN:
            if (analysis->group == GROUP_WORKGROUP) {
                some_returned |= is_partial;
                finding = scope->loop ? &leaves_apart[outermost_loop] : finding;
            }
            break;
        case OP_STORE:
            finding =
                stores_privately(shader, node) ? &analysis->of_globals[node->immediate] : finding;
            break;
        default: break;
        }
        diverges[value] = differs;
        if (is_partial && !*finding) {
            learnt = *finding = true;
        }
    }
    return learnt;
}

Divergence find_divergence(Job *job, const Shader *shader, Group group) {
    enum { MOST_SWEEPS = 8 };
    const uint32_t count = shader->nodes.count;
    const Analysis analysis = {shader,
                               group,
                               {JOB_ARRAY(job, bool, count), JOB_ARRAY(job, bool, count)},
                               JOB_ARRAY(job, bool, shader->globals.count)};
    Scope *scopes = JOB_ARRAY(job, Scope, count + 1);
    uint32_t sweeps = 0;
    while (sweeps < MOST_SWEEPS && sweep(&analysis, scopes)) {
        sweeps++;
    }
    JOB_RELEASE_ARRAY(job, scopes, count + 1);
    if (sweeps == MOST_SWEEPS) {
        for (Value value = 1; value < count; value++) {
            analysis.found.diverges[value] = true;
            analysis.found.leaves_apart[value] = shader->nodes.items[value].operation == OP_LOOP;
        }
    }
    return analysis.found;
}

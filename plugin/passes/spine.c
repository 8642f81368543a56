#include "passes/spine.h"

#include "core/code.h"
#include "core/divergence.h"

bool is_meeting(const Shader *shader, const Node *node) {
    switch (node->operation) {
    case OP_BARRIER: return true;
    case OP_WARP_BARRIER:
    case OP_BALLOT:
    case OP_SHUFFLE: return shader->lockstep == LOCKSTEP_WARPS;
    default: return false;
    }
}

/* By node: the IF or the LOOP that it is directly inside or closes, and the innermost LOOP. */
static Scope *find_scopes(Job *job, const Shader *shader) {
    Scope *scopes = JOB_ARRAY(job, Scope, shader->nodes.count);
    Scope scope = {0};
    for (Value value = 1; value < shader->nodes.count; value++) {
        const Operation operation = shader->nodes.items[value].operation;
        scopes[value] = scope;
        if (operation == OP_IF || operation == OP_LOOP) {
            scope = (Scope){value, operation == OP_LOOP ? value : scope.loop};
        } else if (operation == OP_END_IF || operation == OP_END_LOOP) {
            scope = scopes[scope.opener];
        }
    }
    return scopes;
}

/* GLSL forbids a control shader's barrier in any control flow, so there none counts as uniform. */
static void mark_masked(Job *job, const Shader *shader, uint8_t *spine, const Scope *scopes) {
    const bool *diverges = shader->stage == REFRACT_STAGE_COMPUTE
                               ? find_divergence(job, shader, GROUP_WORKGROUP).diverges
                               : NULL;
    bool some_returned = false;
    for (Value value = 1; value < shader->nodes.count; value++) {
        const Node *node = &shader->nodes.items[value];
        const bool opens = node->operation == OP_IF || node->operation == OP_LOOP;
        if (some_returned || spine[scopes[value].opener] ||
            (opens && (!diverges || diverges[value]))) {
            spine[value] = SPINE_MASKED;
            some_returned |= node->operation == OP_RETURN;
        }
    }
}

static void mark_outwards(uint8_t *spine, const Scope *scopes, Value value, uint8_t flags) {
    for (; value && (spine[value] & flags) != flags; value = scopes[value].opener) {
        spine[value] |= flags;
    }
}

static void mark_meetings_and_returns(const Shader *shader, uint8_t *spine, const Scope *scopes) {
    const Node *nodes = shader->nodes.items;
    for (Value value = 1; value < shader->nodes.count; value++) {
        if (is_meeting(shader, &nodes[value])) {
            mark_outwards(spine, scopes, value, SPINE_MEMBER | SPINE_MEETS);
        }
    }
    bool meeting_follows = false;
    for (Value value = shader->nodes.count; value-- > 1;) {
        const Node *node = &nodes[value];
        meeting_follows |= is_meeting(shader, node) ||
                           (node->operation == OP_END_LOOP && spine[node->immediate] & SPINE_MEETS);
        if (node->operation == OP_RETURN && meeting_follows && spine[value] & SPINE_MASKED) {
            mark_outwards(spine, scopes, value, SPINE_MEMBER);
        }
    }
}

uint8_t *find_spine(Job *job, const Shader *shader) {
    const uint32_t count = shader->nodes.count;
    const Node *nodes = shader->nodes.items;
    Scope *scopes = find_scopes(job, shader);
    uint8_t *spine = JOB_ARRAY(job, uint8_t, count);
    mark_masked(job, shader, spine, scopes);
    mark_meetings_and_returns(shader, spine, scopes);
    for (Value value = 1; value < count; value++) {
        if (nodes[value].operation == OP_BREAK && spine[scopes[value].loop] & SPINE_MEMBER) {
            mark_outwards(spine, scopes, value, SPINE_MEMBER);
        }
    }
    for (Value value = 1; value < count; value++) {
        const Node *node = &nodes[value];
        if (node_has(node, TRAIT_NAMES_OPENER)) {
            spine[value] = spine[node->immediate];
        } else if (node->operation == OP_YIELD) {
            spine[value] = spine[scopes[value].opener];
        } else if (!(spine[value] & SPINE_MEMBER)) {
            spine[value] = 0;
        }
    }
    JOB_RELEASE_ARRAY(job, scopes, count);
    return spine;
}

/* Removes what no effect needs, outputs that the next stage does not read included. */
#include "core/marks.h"
#include "passes/passes.h"

static bool is_root(const Shader *shader, const Node *node) {
    return node_has(node, TRAIT_EFFECT) && !stores_privately(shader, node);
}

/* Marks the effects, and notes in `branches` the innermost IF around each node. An ELSE and an
 * END_IF count as inside their own. */
static void mark_roots(const Shader *shader, Marks *marks, Value *branches) {
    Value branch = 0;
    for (Value value = 1; value < shader->nodes.count; value++) {
        const Node *node = &shader->nodes.items[value];
        branches[value] = node->operation == OP_CONSTANT ? 0 : branch;
        if (node->operation == OP_IF) {
            branch = value;
        } else if (node->operation == OP_END_IF) {
            branch = branches[branch];
        } else if (is_root(shader, node)) {
            marks_add(marks, value);
        }
    }
}

static void mark_needed(const Shader *shader, Marks *marks, const Value *branches) {
    for (Value value; (value = marks_take(marks));) {
        const Node *node = &shader->nodes.items[value];
        marks_add(marks, branches[value]);
        for (uint32_t index = 0; index < node->count; index++) {
            marks_add(marks, node->operands[index]);
        }
        if (node->operation == OP_LOAD) {
            marks_add_stores(marks, node->immediate);
        }
    }
}

void remove_dead_code(Job *job, Shader *shader) {
    Marks marks = marks_begin(job, shader);
    Value *branches = JOB_ARRAY(job, Value, marks.count);
    mark_roots(shader, &marks, branches);
    mark_needed(shader, &marks, branches);

    Value *moved = marks.next;
    shader->nodes.count = 1;
    for (Value value = 1; value < marks.count; value++) {
        const Operation operation = shader->nodes.items[value].operation;
        const bool closes_branch = operation == OP_ELSE || operation == OP_END_IF;
        if (marks.has[closes_branch ? branches[value] : value]) {
            keep_in_place(shader, value, moved);
        }
    }
    JOB_RELEASE_ARRAY(job, branches, marks.count);
    marks_end(&marks);
}

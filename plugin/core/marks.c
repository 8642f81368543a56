#include "core/marks.h"

Marks marks_begin(Job *job, const Shader *shader) {
    Marks marks = {.job = job,
                   .count = shader->nodes.count,
                   .global_count = shader->globals.count,
                   .swept = shader->nodes.count,
                   .has = JOB_ARRAY(job, bool, shader->nodes.count),
                   .next = JOB_ARRAY(job, Value, shader->nodes.count),
                   .stores = JOB_ARRAY(job, Value, shader->globals.count)};
    marks.has[0] = true;
    for (Value value = 1; value < marks.count; value++) {
        const Node *node = &shader->nodes.items[value];
        if (stores_privately(shader, node)) {
            marks.next[value] = marks.stores[node->immediate];
            marks.stores[node->immediate] = value;
        }
    }
    return marks;
}

void marks_end(Marks *marks) {
    JOB_RELEASE_ARRAY(marks->job, marks->has, marks->count);
    JOB_RELEASE_ARRAY(marks->job, marks->next, marks->count);
    JOB_RELEASE_ARRAY(marks->job, marks->stores, marks->global_count);
}

void marks_add_stores(Marks *marks, uint32_t global) {
    for (Value store; (store = marks->stores[global]);) {
        marks->stores[global] = marks->next[store];
        marks_add(marks, store);
    }
}

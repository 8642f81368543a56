/* A set of nodes that grows backwards, from users to what they use, and from a variable's loads
 * to its stores. */
#ifndef REFRACT_CORE_MARKS_H
#define REFRACT_CORE_MARKS_H

#include "core/shader.h"

typedef struct Marks {
    Job *job;
    uint32_t count, global_count;
    bool *has;
    /* By node: the next on the same list, be that of the pending nodes or of a variable's stores.
     */
    Value *next;
    Value swept;   /* a sweep backwards has come this far, and will find what is marked before it */
    Value pending; /* marked behind the sweep */
    Value *stores; /* by global */
} Marks;

Marks marks_begin(Job *job, const Shader *shader);
void marks_end(Marks *marks);

/* Not for a store to a private global. */
static inline void marks_add(Marks *marks, Value value) {
    if (value >= marks->swept && !marks->has[value]) {
        marks->next[value] = marks->pending;
        marks->pending = value;
    }
    marks->has[value] = true;
}

void marks_add_stores(Marks *marks, uint32_t global);

/* Whether any marked node passes the test. */
static inline bool marks_have(const Marks *marks, const Shader *shader, bool test(const Node *)) {
    for (Value value = 1; value < marks->count; value++) {
        if (marks->has[value] && test(&shader->nodes.items[value])) {
            return true;
        }
    }
    return false;
}

/* Each marked node once, and then none. */
static inline Value marks_take(Marks *marks) {
    const Value value = marks->pending;
    if (value) {
        marks->pending = marks->next[value];
        return value;
    }
    while (marks->swept && !marks->has[--marks->swept]) {
    }
    return marks->swept;
}

#endif

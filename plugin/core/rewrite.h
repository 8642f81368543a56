/* A pass that changes code builds it anew, so that what it adds is simplified like the rest. */
#ifndef REFRACT_CORE_REWRITE_H
#define REFRACT_CORE_REWRITE_H

#include "core/code.h"

typedef struct Rewrite {
    CodeBuilder code;
    Node *old;
    uint32_t count, capacity;
    Value *values; /* by old node: what stands for it in the new code */
} Rewrite;

Rewrite rewrite_begin(Job *job, Shader *shader, bool optimises);
/* An old node with its operands' new values. It becomes the source of what is added next. */
Node rewrite_node(Rewrite *rewrite, Value old);
void rewrite_end(Rewrite *rewrite);

#endif

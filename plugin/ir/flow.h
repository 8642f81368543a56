/* The blocks that a body's labels and lines of control flow make, their edges and dominators. */
#ifndef REFRACT_IR_FLOW_H
#define REFRACT_IR_FLOW_H

#include "ir/module.h"

/* Block 0 stands for none. A block's last instruction is the control line that ends it, if any. */
typedef struct Block {
    uint32_t first, end; /* instructions */
    uint32_t scope;      /* the block that starts the `if`, `else` or `loop` around it */
    uint32_t scope_end;  /* of a block that starts a scope: the line that closes it */
    uint32_t first_edge, edge_count;
    bool reachable;
    uint32_t dominator;
    uint32_t depth;
    uint32_t order,
        dominated; /* its place in a walk of the dominator tree, and its subtree's size */
} Block;

typedef struct Flow {
    LIST(Block) blocks;
    LIST(uint32_t) edges; /* each block's predecessors, in the order that module.h gives for phis */
    uint32_t *block_of;   /* by instruction */
} Flow;

/* Fails on control flow that does not nest. */
Flow flow_analyse(Job *job, const Body *body);
/* Both blocks are reachable, or the answer is false. */
bool flow_dominates(const Flow *flow, uint32_t upper, uint32_t lower);

#endif

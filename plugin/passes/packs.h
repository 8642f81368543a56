/* Which scalar nodes could be one vector node. */
#ifndef REFRACT_PASSES_PACKS_H
#define REFRACT_PASSES_PACKS_H

#include "core/shader.h"

/* Nodes of one operation and one basic block, in the order of their components. */
typedef struct Pack {
    Value members[MAX_COMPONENTS];
    uint32_t count;
} Pack;

typedef struct Candidate {
    uint32_t block; /* counts the lines of control flow before it */
    /* Equal for nodes that are the same expression of other components of the same vectors. */
    uint32_t shape;
    Value twin;    /* the next node of its shape, in a ring */
    uint32_t pack; /* or 0 */
    bool is_placed;
    bool is_in_chain; /* its terms have been proposed, with those of a sum that it is part of */
} Candidate;

typedef struct Packs {
    Job *job;
    Node *nodes;
    uint32_t count;
    bool is_loose;
    Candidate *candidates; /* by node */
    LIST(Pack) list;       /* 0 is none */
} Packs;

Packs packs_begin(Job *job, Shader *shader);
void packs_end(Packs *packs);

/* These values are wanted in one vector. Those of them that are alike become a pack, or join one.
 */
void packs_propose(Packs *packs, Pack wanted);
/* For a node that no user has wanted in a vector. */
void packs_propose_twins(Packs *packs, Value value);
/* For what is placed: what its operands should be packed with. */
void packs_propose_operands(Packs *packs, const Pack *placed);
/* Swaps operands where that makes the components alike, and says whether the pack then saves work.
 */
bool packs_align(Packs *packs, const Pack *pack);

/* One operand of each member. It fills all four places, which is faster than counting them. */
static inline Pack pack_operands(const Node *nodes, const Pack *pack, uint32_t operand) {
    Pack operands = {.count = pack->count};
    for (uint32_t component = 0; component < MAX_COMPONENTS; component++) {
        operands.members[component] = nodes[pack->members[component]].operands[operand];
    }
    return operands;
}

static inline bool pack_is_uniform(const Pack *pack) {
    for (uint32_t component = 1; component < pack->count; component++) {
        if (pack->members[component] != pack->members[0]) {
            return false;
        }
    }
    return true;
}

#endif

/* Divergence analysis: where invocations that run together may go different ways. */
#ifndef REFRACT_CORE_DIVERGENCE_H
#define REFRACT_CORE_DIVERGENCE_H

#include "core/shader.h"

typedef enum Group {
    GROUP_SUBGROUP,  /* its lanes read memory at one moment, and those that returned do not count */
    GROUP_WORKGROUP, /* its invocations agree on memory only where barriers order it */
} Group;

/* Each is by node. */
typedef struct Divergence {
    /* For a value, whether it may differ. For the rest, whether only some of the group may reach
     * it; or for an IF or a LOOP, may be inside. */
    bool *diverges;
    bool *leaves_apart; /* a LOOP that they may leave in different iterations */
} Divergence;

Divergence find_divergence(Job *job, const Shader *shader, Group group);

#endif

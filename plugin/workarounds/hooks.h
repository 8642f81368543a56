/* Where the workarounds that are passes or rules join the compiler. */
#ifndef REFRACT_WORKAROUNDS_HOOKS_H
#define REFRACT_WORKAROUNDS_HOOKS_H

#include "core/pass.h"
#include "workarounds/workarounds.h"

/* passes/passes.inc says when each is. */
typedef enum WorkaroundPhase {
    PHASE_NONE,
    PHASE_SCALAR,
    PHASE_VECTOR,
    PHASE_BOUND
} WorkaroundPhase;

typedef struct WorkaroundHook {
    PassFunction *pass; /* or null */
    WorkaroundPhase phase;
    Rule *rule; /* or null */
    uint8_t operations[2];
} WorkaroundHook;

extern const WorkaroundHook workaround_hooks[WORKAROUND_COUNT];

/* The builder's options, with the rules of those in the set. */
BuilderOptions workarounds_builder(const WorkaroundSet *set, bool optimises);

#endif

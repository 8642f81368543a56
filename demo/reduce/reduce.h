/* Shrinks a scene for as long as it stays valid and shows the same failure. See docs/reduce.md. */
#ifndef REFRACT_REDUCE_REDUCE_H
#define REFRACT_REDUCE_REDUCE_H

#include "reduce/judge.h"

typedef struct Reduction {
    Judge judge;
    /* Called with each smaller scene that still fails. */
    void (*report)(void *user, const Evidence *evidence);
    void *user;
    char *best; /* the smallest so far; its expectations only say where to look */
    Evidence evidence;
    ARRAY(uint64_t) tried; /* hashes */
} Reduction;

/* The text must be a valid scene. After success the evidence is that of the smallest. */
bool reduce(Reduction *reduction, const char *text, Problem *problem);
void reduction_free(Reduction *reduction);

/* ---- For the passes ---- */

/* Takes over the candidate, and keeps it if it is smaller and still shows the failure. */
bool reduction_offer(Reduction *reduction, char *candidate);
/* Whether the witness knows which results a driver may choose. If so, a candidate may also drop
 * what makes a result exact. */
bool reduction_knows_freedoms(const Reduction *reduction);

/* Tries to remove ever shorter runs of items, from the end, as uses follow their definitions. */
typedef struct Bisection {
    const Reduction *reduction;
    void *user;
    uint32_t item_count;
    bool (*is_present)(void *user, uint32_t item);
    void (*try_without)(void *user, const uint32_t *items, uint32_t count);
} Bisection;
void bisect(const Bisection *bisection);

/* The text of a valid scene with no comments, and its IR as the plugin prints it. */
char *tidy_scene(Plugin *plugin, const char *text);
void shrink_shaders(Reduction *reduction);
void drop_commands(Reduction *reduction);
void shrink_commands(Reduction *reduction);

#endif

/* Decides whether a candidate still shows the failure. */
#ifndef REFRACT_REDUCE_JUDGE_H
#define REFRACT_REDUCE_JUDGE_H

#include "reduce/runner.h"

typedef struct Judge {
    Plugin *plugin;
    Runner subject;  /* the side that fails */
    Runner baseline; /* the side that works; its side's `open` is null if there is none */
    Runner reference;
    uint32_t seconds; /* that a run may take */
    bool is_plain_glsl;
    Problem fatal; /* once it is raised, no candidate is accepted */
    /* Set by judge_examine. */
    Runner
        *witness; /* the side that says what to expect; null unless the failure is a wrong result */
    Outcome symptom;
    uint32_t most_unwritten; /* draws that may leave a colour target unwritten */
    /* The witness is a driver, and the failure shows where nothing undefined has a say. */
    bool is_guarded;
    uint32_t run_count;
} Judge;

/* What showed the failure. */
typedef struct Evidence {
    char *scene; /* as the subject played it */
    Outcome outcome;
} Evidence;

/* Finds out what is wrong with the whole scene. A problem if nothing is. */
bool judge_examine(Judge *judge, const char *scene, Problem *problem);
/* Whether the scene is valid and has the same symptom. If so, the caller frees the evidence. */
bool judge_try(Judge *judge, const char *scene, uint32_t pieces, Evidence *evidence);
/* Whether a scene with fresh expectations has the same symptom on another side. */
bool judge_repeats_on(Judge *judge, Runner *runner, const char *scene);
void evidence_free(Evidence *evidence);
void judge_dismiss(Judge *judge);

#endif

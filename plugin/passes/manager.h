/* Runs the table of passes, and lets the code be checked and read between them. */
#ifndef REFRACT_PASSES_MANAGER_H
#define REFRACT_PASSES_MANAGER_H

#include "workarounds/hooks.h"

typedef struct PassManager {
    PassContext context;
    bool is_interpreted;
    bool validates;         /* after every pass */
    const char *dump_after; /* a pass's name, or null */
    Text *dumps;            /* by stage */
} PassManager;

/* Fails unless a pass has that name. Lowering is "lower", and a workaround's pass has its name. */
void passes_require(Job *job, const char *name);

/* A shader goes through these three in turn. */
void passes_finish_lowering(const PassManager *manager, Shader *shader);
void passes_run_before_binding(const PassManager *manager, Shader *shader);
void passes_run_after_binding(const PassManager *manager, Shader *shader);

#endif

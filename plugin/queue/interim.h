/* What a pipeline is interpreted with until it has compiled. */
#ifndef REFRACT_QUEUE_INTERIM_H
#define REFRACT_QUEUE_INTERIM_H

#include "gl/interpreter.h"
#include "queue/pipeline.h"

typedef struct InterimPart {
    bool was_tried;
    char declined[48]; /* the name of what the interpreter lacks, if it has no plan */
    Translation *translation;
    BindPlan *plan;
    const Bytecode *bytecode;
} InterimPart;

typedef struct Interim {
    const Host *host;
    Recipe recipe;
    InterimPart parts[MAX_PARTS];
    InterpreterLoad loads[MAX_PARTS]; /* the context thread's; a compiled part's has no program */
} Interim;

/* Copies the recipe. A failure goes to `reporter`. */
refract_status interim_create(const Host *host, const Host *reporter, const Recipe *recipe,
                              Interim **created);
/* Makes a part's bytecode, unless another thread is making one, for which it then waits. It needs
 * the queue's lock, and unlocks meanwhile. */
void interim_encode(Pipeline *pipeline, uint32_t part);
/* Context thread. */
void interim_delete_buffers(const Gl *gl, Interim *interim);
/* Takes null. */
void interim_destroy(Interim *interim);

#endif

/* Work that goes in steps, and waits in a heap between them. */
#ifndef REFRACT_QUEUE_TASK_H
#define REFRACT_QUEUE_TASK_H

#include "base/heap.h"

typedef enum TaskStep {
    STEP_NONE,
    /* A pipeline's. */
    STEP_LOAD_ENTRY,
    STEP_STORE_ENTRY,
    STEP_MARK_ENTRY,
    STEP_UPKEEP_FOR_ENTRY,
    /* A build's. From BEGIN to FINISH they need a context, and all the same one. */
    STEP_TRANSLATE,
    STEP_BEGIN,
    STEP_COMPILE,
    STEP_LINK,
    STEP_CHECK,
    STEP_FINISH,
    STEP_STORE_BINARY,
    STEP_OFFER_BINARY,
    STEP_UPKEEP_FOR_BINARY,
    STEP_MARK_BINARY,
    STEP_COUNT
} TaskStep;

typedef struct Task {
    HeapNode node; /* its order is that of submission */
    TaskStep step;
    bool busy; /* a thread is performing the step, and owns what the step uses */
} Task;

#endif

/* Work that goes in steps, and the heaps in which it waits between them. */
#ifndef REFRACT_QUEUE_TASK_H
#define REFRACT_QUEUE_TASK_H

#include "base/host.h"

typedef enum TaskStep {
    STEP_NONE,
    /* A pipeline's. */
    STEP_LOAD_ENTRY,
    STEP_STORE_ENTRY,
    /* A build's. From BEGIN to FINISH they need a context, and all the same one. */
    STEP_TRANSLATE,
    STEP_BEGIN,
    STEP_COMPILE,
    STEP_LINK,
    STEP_CHECK,
    STEP_FINISH,
    STEP_STORE_BINARY,
    STEP_COUNT
} TaskStep;

typedef struct Task Task;

/* A skew heap: the most urgent task is at the top, and adding one allocates nothing. */
typedef struct TaskHeap {
    Task *top;
    uint32_t count;
} TaskHeap;

struct Task {
    TaskStep step;
    bool busy; /* a thread is performing the step, and owns what the step uses */
    int32_t priority;
    uint64_t arrival;
    TaskHeap *heap; /* or null. While it is in one, its priority must not change. */
    Task *children[2];
    Task **back;
};

bool task_precedes(const Task *task, const Task *other);
void heap_add(TaskHeap *heap, Task *task);
/* Also takes a task that is in no heap. */
void heap_remove(Task *task);

#endif

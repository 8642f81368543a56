/* Work that goes in steps, and the lanes where it waits between them. */
#ifndef REFRACT_GL_TASK_H
#define REFRACT_GL_TASK_H

#include "base/host.h"

typedef enum Step {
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
} Step;

typedef struct Task Task;

/* A skew heap: the most urgent task is at the top, and adding one allocates nothing. */
typedef struct Lane {
    Task *top;
    uint32_t count;
} Lane;

struct Task {
    Step step;
    bool busy; /* a thread is performing the step, and owns what the step uses */
    int32_t priority;
    uint64_t arrival;
    Lane *lane; /* or null. The order must not change while it is in one. */
    Task *children[2];
    Task **back;
};

bool task_precedes(const Task *task, const Task *other);
void lane_add(Lane *lane, Task *task);
/* Also takes a task that is in no lane. */
void lane_remove(Task *task);

#endif

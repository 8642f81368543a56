/* The inside of the queue: which thread performs which step, and when. Only this folder sees it.
 *
 * After any change to a pipeline, a review brings its task and its build's up to date. A task with
 * a step to do waits in the heap for that step; one that nobody needs any more is freed. */
#ifndef REFRACT_QUEUE_SCHEDULER_H
#define REFRACT_QUEUE_SCHEDULER_H

#include "queue/interpreter.h"
#include "queue/pacing.h"

#include <pthread.h>

/* Tasks wait apart, by the threads that can perform their next step. */
typedef enum HeapName {
    HEAP_PREPARE, /* to be loaded, translated or found room for, by any thread */
    HEAP_STORE,   /* to be written to a cache, by any thread */
    HEAP_HELD,    /* to be begun when pacing allows it */
    HEAP_COMPILE, /* to be begun, in any context */
    HEAP_STARTED, /* begun in the device's own context, and so to be finished there */
    HEAP_STALLED, /* the same, but the driver's threads are still compiling them */
    HEAP_UPKEEP,  /* to bring a cache within its cap, on any thread that has nothing else to do */
    HEAP_COUNT
} HeapName;

enum {
    HEAPS_WITHOUT_CONTEXT = 1 << HEAP_PREPARE | 1 << HEAP_STORE | 1 << HEAP_UPKEEP,
    BUCKETS = 4096,
};

struct Queue {
    const Host *host;
    GlContext *context;
    Interpreter interpreter;

    /* The lock guards the rest, and all tasks. It is never held during a step or a GL call. */
    pthread_mutex_t lock;
    pthread_cond_t changed;
    ProfileSnapshot *snapshot; /* for the pipelines to come */
    Heap heaps[HEAP_COUNT];
    Pacing pacing;
    uint64_t arrivals;
    uint32_t busy_tasks;
    uint32_t workers_lent, contexts_lent; /* and not stopped */
    uint32_t workers_running;
    bool is_pumped;
    bool context_is_lost;
    ListLink *pipelines, *workers, *warmups;
    ListLink *garbage; /* builds whose GL objects the context thread is to delete */
    ListLink *builds[BUCKETS];
    ListLink *loaded[BUCKETS]; /* pipelines, by the checksums of their entries */
};

static inline void queue_lock(Queue *queue) {
    pthread_mutex_lock(&queue->lock);
}

static inline void queue_unlock(Queue *queue) {
    pthread_mutex_unlock(&queue->lock);
}

/* The name of what keeps all of the pipeline from the interpreter, or null. */
static inline const char *scheduler_obstacle(const Pipeline *pipeline) {
    const char *lacked = pipeline->queue->interpreter.obstacle;
    return lacked ? lacked : pipeline->obstacle;
}

/* All that follows needs the lock. */

/* Takes a new pipeline in, or frees it. */
refract_status scheduler_admit(Queue *queue, Pipeline *pipeline);
void scheduler_set_priority(Pipeline *pipeline, int32_t priority);
/* Puts it before all that are not being interpreted. */
void scheduler_hurry(Pipeline *pipeline);
void scheduler_cancel(Pipeline *pipeline);
/* After a change to the build that may move it to another heap. */
void scheduler_review_build(Queue *queue, Build *build);
/* It is freed as soon as no thread is working on it and its entry is written. */
void scheduler_release(Pipeline *pipeline);

/* The most urgent task in `heaps`, which has a bit for each; or null. */
Task *scheduler_choose(Queue *queue, uint32_t heaps);
/* The most urgent task that no worker will take; or null. */
Task *scheduler_choose_for_pump(Queue *queue);
/* Unlocks meanwhile. False if the task turned out to be stalled. */
bool scheduler_perform(Queue *queue, Task *task, const ThreadContext *thread);
/* Performs the task's step, or waits if another thread is doing so. */
void scheduler_advance_task(Queue *queue, Task *task, const ThreadContext *thread);
/* The same for a step of a pending pipeline. */
void scheduler_advance(Pipeline *pipeline, const ThreadContext *thread);
/* Logs the pipeline's failure, if `status` is one, and returns `status`. */
refract_status scheduler_unlock_and_report(Pipeline *pipeline, refract_status status);
/* Performs all that waits in `heaps`, which need no context. */
void scheduler_drain(Queue *queue, uint32_t heaps);
void scheduler_retry_stalled(Queue *queue);
bool scheduler_has_work(const Queue *queue);

#endif

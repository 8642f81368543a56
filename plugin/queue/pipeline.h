/* A pipeline is one submission by the host. It refers to a build, which equal submissions share,
 * and it loads or stores its own cache entry. */
#ifndef REFRACT_QUEUE_PIPELINE_H
#define REFRACT_QUEUE_PIPELINE_H

#include "queue/build.h"

typedef struct Queue Queue;

typedef struct Submission {
    int32_t priority;
    bool wants_warm_draw;
    Cache *cache; /* or null */
    Label label;
    /* The recipe is to be loaded from the cache. */
    bool is_stored;
    bool is_warmup; /* which is no use of the cache's files */
    bool any_version;
    Digest stored_name;
} Submission;

typedef struct Pipeline {
    /* These are under the queue's lock. */
    Task task;
    ListLink link, membership;
    HeapNode claim;        /* on its build */
    Build *build;          /* null until its recipe is known */
    refract_status status; /* PENDING leaves it to the build */
    bool is_held;          /* by the host or a warm-up */
    bool owes_entry;       /* its entry is to be stored once it has compiled */

    const Host *host;
    Queue *queue;
    size_t bytes;          /* with the label's strings, which follow the struct */
    Submission submission; /* it holds a reference to the cache */
    ProfileSnapshot *snapshot;
    Recipe recipe;    /* until the entry is stored */
    int64_t last_use; /* of a warm-up's entry */
    Failure failure;

    const Build *ready; /* the context thread's: set once that thread may use the programs */
} Pipeline;

/* Takes the recipe over. Null when memory runs out. */
Pipeline *pipeline_allocate(const Host *host, const Submission *submission, Recipe *recipe);
void pipeline_free(Pipeline *pipeline);
/* The steps. Call them without the queue's lock. */
refract_status pipeline_load_entry(Pipeline *pipeline);
/* Or goes on with the upkeep that follows. Gives the next step. */
TaskStep pipeline_store_entry(Pipeline *pipeline);

/* These two need the queue's lock. */
refract_status pipeline_status(const Pipeline *pipeline);
const Failure *pipeline_failure(const Pipeline *pipeline);

#endif

/* A build is one compile, from a recipe to programs. It is of a whole pipeline or of one stage, and
 * all pipelines with equal requests for that share it. */
#ifndef REFRACT_QUEUE_BUILD_H
#define REFRACT_QUEUE_BUILD_H

#include "base/linked_list.h"
#include "cache/entry.h"
#include "gl/binding.h"
#include "queue/failure.h"
#include "queue/snapshot.h"
#include "queue/task.h"

typedef struct Build {
    /* These are under the queue's lock. */
    Task task;
    ListLink link; /* in the queue's hash table while pipelines may join it, then in its garbage */
    ListLink *members;     /* the pipelines' parts that share it */
    Heap claims;           /* those of them that want it, by priority */
    bool is_due;           /* pacing must not hold it back */
    bool owes_mark;        /* its binary is to be marked as used */
    refract_status status; /* PENDING until it is ready or has failed */

    uint64_t interpreted_steps; /* for its stage, in this frame; the context thread's */

    const Host *host;
    GlContext *context;
    Digest digest; /* of the recipe and the profile */
    atomic_bool wants_warm_draw;
    atomic_bool is_used;      /* by the host, and not just by warm-ups */
    _Atomic int64_t last_use; /* of the entries that warm-ups made it from */

    /* Only the thread that is performing a step may change these. */
    ProfileSnapshot *snapshot;
    Recipe recipe;
    Cache *cache; /* of binaries; or null */
    Translation *translation;
    BindPlan *plan; /* final once it is translated */
    Programs programs;
    Failure failure;
    Digest binary_name;
    Binary binary; /* on its way from the cache, or to it */
} Build;

/* What a step needs to know about the thread that performs it. */
typedef struct ThreadContext {
    WarmDraw *warm_draw; /* its GL context's; null if it has none */
    bool is_worker;
    bool is_blocking; /* it waits for the driver rather than come back later */
} ThreadContext;

typedef struct StepResult {
    refract_status status; /* PENDING leaves the status as it is */
    TaskStep next;
    bool stalled; /* nothing was done, as the driver is still at work */
} StepResult;

/* Copies the recipe. A failure to do so goes to `reporter`, and all later ones to `host`. */
refract_status build_create(const Host *host, const Host *reporter, GlContext *context,
                            ProfileSnapshot *snapshot, const Recipe *recipe, Build **created);
/* Of the binaries that builds with these make. */
BinaryFamily build_family(const GlContext *context, const ProfileSnapshot *snapshot);
/* Performs the task's step. Call it without the queue's lock. */
StepResult build_perform(Build *build, const ThreadContext *thread);
/* Context thread, unless the context is lost. */
void build_destroy(Build *build, bool context_is_lost);

#endif

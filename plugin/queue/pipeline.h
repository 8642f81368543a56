/* A pipeline is one submission by the host. It refers to a build for each of its parts, and it
 * loads or stores its own cache entry. */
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
    uint32_t interpreted_stages; /* which get no build */
    Digest stored_name;
    Digest stored_checksum; /* as it is submitted; zeros for a warm-up's */
} Submission;

/* The whole of a pipeline, or one of its stages: see translate/split.h. */
typedef struct Part {
    struct Pipeline *pipeline;
    Build *build; /* null if it is only interpreted */
    ListLink membership;
    HeapNode claim; /* on the build */
} Part;

typedef struct Pipeline {
    /* These are under the queue's lock. */
    Task task;
    ListLink link;
    ListLink listing;    /* in the queue's table of those that were loaded from entries */
    uint32_t part_count; /* 0 until its recipe is known */
    Part parts[MAX_PARTS];
    const char *obstacle;    /* to splitting it, or null */
    refract_status status;   /* PENDING leaves it to the builds */
    bool is_held;            /* by the host or a warm-up */
    bool owes_entry;         /* its entry is to be stored once it has compiled */
    bool is_urgent;          /* it is being interpreted */
    bool is_encoding;        /* a thread is making bytecode for `interim`, without the lock */
    struct Interim *interim; /* while it may have to be interpreted */
    Translation *merged; /* only for the reflection of several parts; made when it is asked for */

    const Host *host;
    Queue *queue;
    size_t bytes;          /* with the label's strings, which follow the struct */
    Submission submission; /* it holds a reference to the cache */
    ProfileSnapshot *snapshot;
    Recipe recipe;    /* until the entry is stored */
    int64_t last_use; /* of a warm-up's entry */
    Edition edition;  /* of the entry that it was loaded from */
    Failure failure;

    /* These are the context thread's, once it has joined its builds. */
    Drawable drawable;
    bool is_compiled; /* so `drawable` is final */
} Pipeline;

/* Takes the recipe over. Null when memory runs out. */
Pipeline *pipeline_allocate(const Host *host, const Submission *submission, Recipe *recipe);
void pipeline_free(Pipeline *pipeline);
/* The steps. Call them without the queue's lock. */
refract_status pipeline_load_entry(Pipeline *pipeline);
/* Or marks it as used, or goes on with the upkeep that follows. Gives the next step. */
TaskStep pipeline_store_entry(Pipeline *pipeline);

/* UNSUPPORTED, for one whose `interpreted_stages` the interpreter declines. */
refract_status pipeline_report_declined(const Pipeline *pipeline, const char *name);

/* These need the queue's lock. */
refract_status pipeline_status(const Pipeline *pipeline);
bool pipeline_is_from_binaries(const Pipeline *pipeline);
const Failure *pipeline_failure(const Pipeline *pipeline);

#endif

/* A pipeline is one submission: the host's share in a build, and the cache entry that it comes from
 * or goes to. */
#ifndef REFRACT_GL_PIPELINE_H
#define REFRACT_GL_PIPELINE_H

#include "gl/build.h"

typedef struct Submission {
    int32_t priority;
    bool rehearses;
    Cache *cache; /* or null */
    Label label;
    /* Without a recipe, the cache has it. */
    bool is_stored;
    bool any_version;
    Digest stored_name;
} Submission;

typedef struct Pipeline {
    /* These are under the device's lock. */
    Task task;
    Link link, membership;
    Build *build;          /* null until its recipe is known */
    refract_status status; /* PENDING leaves it to the build */
    bool is_held;          /* by the host or a warm-up */
    bool owes_entry;

    Device *device;
    size_t bytes;          /* the label's follow the struct */
    Submission submission; /* it holds a reference to the cache */
    Settings *settings;
    Recipe recipe; /* until the entry is stored */
    Failure failure;

    const Build *ready; /* the context thread's: set once that thread may use the programs */
} Pipeline;

/* Takes the recipe over, whatever the result. It is empty if the submission is stored. */
refract_status pipeline_submit(Device *device, const Submission *submission, Recipe *recipe,
                               Pipeline **submitted);
refract_status pipeline_reflect(Pipeline *pipeline, const refract_reflection **reflection);
void pipeline_cancel(Pipeline *pipeline);
void pipeline_set_priority(Pipeline *pipeline, int32_t priority);
/* Lets go of it. What it owes to a cache is still written. */
void pipeline_release(Pipeline *pipeline);

/* Context thread. */
refract_status pipeline_poll(Pipeline *pipeline);
refract_status pipeline_wait(Pipeline *pipeline);
/* Releases it, and deletes the GL objects that nothing needs any more. */
void pipeline_destroy(Pipeline *pipeline);

/* These two need the device's lock. */
refract_status pipeline_status(const Pipeline *pipeline);
const Failure *pipeline_failure(const Pipeline *pipeline);

/* For the queue. */
Outcome pipeline_perform(Pipeline *pipeline);
void pipeline_free(Pipeline *pipeline);

#endif

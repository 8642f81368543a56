/* A build is one compile, from a recipe to programs. All pipelines with equal requests share it. */
#ifndef REFRACT_GL_BUILD_H
#define REFRACT_GL_BUILD_H

#include "cache/entry.h"
#include "gl/binding.h"
#include "gl/failure.h"

typedef struct Build {
    /* These are under the device's lock. */
    Task task;
    Link link;             /* in its bucket, for as long as others may join; then in the garbage */
    Link *members;         /* pipelines */
    refract_status status; /* PENDING until it is ready or has failed */

    Device *device;
    Digest digest; /* of the recipe and the settings */
    atomic_bool rehearses;

    /* These belong to whoever performs a step, until they are final. */
    Settings *settings;
    Recipe recipe;
    Cache *cache; /* of binaries; or null */
    Translation *translation;
    BindPlan *plan; /* final once it is translated */
    Programs programs;
    Failure failure;
    Digest binary_name;
    Binary binary; /* on its way from the cache, or to it */
} Build;

/* The thread that performs a step. */
typedef struct Performer {
    Rehearsal *rehearsal; /* its context's; null if it has none */
    bool is_worker;
    bool is_patient; /* it waits for the driver rather than come back later */
} Performer;

typedef struct Outcome {
    refract_status status; /* PENDING while the result is open, or was settled before */
    Step next;
    bool stalled; /* nothing was done, as the driver is still at work */
} Outcome;

/* Copies the recipe. */
refract_status build_create(Device *device, const Host *host, Settings *settings,
                            const Recipe *recipe, Build **created);
/* Without the device's lock. */
Outcome build_perform(Build *build, const Performer *performer);
/* Context thread, unless the device is lost. */
void build_destroy(Build *build);

#endif

/* One side of a comparison, in a child process that is replaced whenever a scene kills it. */
#ifndef REFRACT_REDUCE_RUNNER_H
#define REFRACT_REDUCE_RUNNER_H

#include "common/child.h"
#include "common/options.h"
#include "scene/player.h"

typedef struct Side {
    /* Called in the child. Fills in all but the scene, and leaves the device out for the reference.
     */
    bool (*open)(const Options *options, PlayerInfo *info, Problem *problem);
    const Options *options;
} Side;

/* Set `side` and leave the rest zero; it starts when it is needed. It must not move. */
typedef struct Runner {
    Side side;
    Child child;
    PlayerInfo info; /* the child's */
    char *driver;    /* its renderer and version, once it has started; null for the reference */
} Runner;

typedef enum Errand { ERRAND_PLAY, ERRAND_RESTATE, ERRAND_EXPORT } Errand;

typedef struct Order {
    Errand errand;
    uint32_t pieces; /* to restate each expectation in */
    uint32_t seconds;
    bool is_guarded; /* as for restate_on_driver */
} Order;

typedef enum Ending {
    ENDING_DONE,
    ENDING_SKIPPED,
    ENDING_MISSED,  /* an expectation */
    ENDING_REFUSED, /* the driver would not build a shader */
    ENDING_FAILED,  /* in any other way */
    ENDING_CRASHED,
    ENDING_HUNG
} Ending;

typedef struct Outcome {
    Ending ending;
    uint32_t line;
    char *text; /* what the errand made, or what went wrong; for the caller to free */
} Outcome;

/* Does nothing if it is running. */
bool runner_start(Runner *runner, Problem *problem);
/* It can be started again. */
void runner_stop(Runner *runner);
/* Skips the scene once there is a problem, such as an interruption. */
Outcome runner_run(Runner *runner, Order order, const char *scene, Problem *problem);

#endif

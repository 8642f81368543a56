/* Scenes' pipelines on their way through the plugin's queue and cache. */
#ifndef REFRACT_CLI_BATCH_H
#define REFRACT_CLI_BATCH_H

#include "cli/session.h"

/* The pipelines of one scene. In a cache, each is keyed by the scene's path and its own number. */
typedef struct Batch {
    Session *session;
    const Scene *scene;
    SceneModules modules;
    refract_pipeline *pipelines;
} Batch;

typedef enum Route {
    ROUTE_BLOCKING, /* pipeline_create */
    ROUTE_QUEUE,
    ROUTE_STORED /* by key alone */
} Route;

/* Free it whatever the result. Every route but ROUTE_STORED needs it parsed. */
Batch batch_of(Session *session, const Scene *scene);
bool batch_parse(Batch *batch, Problem *problem);
bool batch_submit(Batch *batch, Route route, refract_cache cache, Problem *problem);
bool batch_is_pending(const Batch *batch);
bool batch_wait(const Batch *batch, Problem *problem);
/* Plays the scene with them, and gives the time that their first draws took. */
bool batch_play(const Batch *batch, double *milliseconds, Problem *problem);
void batch_free(Batch *batch);

/* Compiles the scenes into the cache, a few at a time. One that fails is printed, and counted
 * unless the driver lacked a feature. */
void store_scenes(Session *session, const Strings *paths, refract_cache cache, uint32_t *failures);

/* Pumps until the warm-up is over and all is written. It is cancelled once `*stop` is set. */
bool warm_cache(Session *session, const refract_warmup_info *info, const atomic_bool *stop,
                refract_progress *progress, Problem *problem);

void sleep_milliseconds(double milliseconds);

#endif

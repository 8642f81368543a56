/* Gives a pipeline the best `drawable` that is ready: each stage compiled, or else interpreted.
 * All of it is for the context thread. */
#ifndef REFRACT_QUEUE_TIERS_H
#define REFRACT_QUEUE_TIERS_H

#include "queue/pipeline.h"

/* The builds are ready. */
void tiers_use_compiled(Pipeline *pipeline);
/* OK if the pipeline has a drawable, PENDING, or why it has failed. */
refract_status tiers_choose(Pipeline *pipeline, refract_tier_info *info);
/* Loads the interpreter for the tier that was chosen, or gives PENDING for a draw that is too large
 * to interpret. `values` may be null. */
refract_status tiers_load(Pipeline *pipeline, const refract_draw_values *values);
/* For one with `interpreted_stages`, whose builds are ready: it fails where it is declined. If it
 * is PENDING, `*awaited` is the variant that it needs. */
refract_status tiers_insist(Pipeline *pipeline, Pipeline **awaited);
/* Before the pipeline is released. */
void tiers_delete_objects(Pipeline *pipeline);

#endif

/* A warm-up is a pipeline for each entry of a cache, and a tally of how they have ended. */
#ifndef REFRACT_QUEUE_WARMUP_H
#define REFRACT_QUEUE_WARMUP_H

#include "queue/pipeline.h"

typedef struct Warmup Warmup;

refract_status warmup_create(Queue *queue, Cache *cache, const refract_warmup_info *info,
                             Warmup **created);
void warmup_cancel(Warmup *warmup);
void warmup_release(Warmup *warmup);
/* Context thread. */
refract_progress warmup_poll(Warmup *warmup);
void warmup_destroy(Warmup *warmup);
/* Just before queue_destroy, which frees their pipelines. */
void warmups_free(Queue *queue);

#endif

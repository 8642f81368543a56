/* A warm-up is a pipeline for each entry of a cache, and a tally of how they have ended. */
#ifndef REFRACT_GL_WARMUP_H
#define REFRACT_GL_WARMUP_H

#include "gl/pipeline.h"

typedef struct Warmup Warmup;

refract_status warmup_create(Device *device, Cache *cache, const refract_warmup_info *info,
                             Warmup **created);
void warmup_cancel(Warmup *warmup);
void warmup_release(Warmup *warmup);
/* Context thread. */
refract_progress warmup_poll(Warmup *warmup);
void warmup_destroy(Warmup *warmup);
/* With the device's lock. Leaves their pipelines to the device. */
void warmups_free(Device *device);

#endif

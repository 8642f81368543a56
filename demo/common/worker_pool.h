/* A worker pool: threads that are lent to a device's queue. */
#ifndef REFRACT_COMMON_WORKER_POOL_H
#define REFRACT_COMMON_WORKER_POOL_H

#include "common/context.h"
#include "common/plugin.h"

typedef struct WorkerPool WorkerPool;

/* Each thread gets a context that shares with `context`, or none if that is null. */
WorkerPool *worker_pool_start(Plugin *plugin, refract_device device, const Context *context,
                              uint32_t count, Problem *problem);
/* Also after the device has been destroyed. Takes null too. */
void worker_pool_stop(WorkerPool *pool);

#endif

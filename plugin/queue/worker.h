/* A thread that the host lends, with or without a context. */
#ifndef REFRACT_QUEUE_WORKER_H
#define REFRACT_QUEUE_WORKER_H

#include "queue/pipeline.h"

typedef struct Worker Worker;

refract_status worker_create(Queue *queue, bool has_context, Worker **created);
/* Marks it as running, unless it is. worker_run must follow. */
refract_status worker_enter(Worker *worker);
void worker_run(Worker *worker);
void worker_stop(Worker *worker);
/* Refuses one that is running. */
refract_status worker_destroy(Worker *worker);
/* With the queue's lock: stops them all, and waits for them to return. */
void workers_free(Queue *queue);

#endif

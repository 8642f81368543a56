/* A thread that the host lends, with or without a context. */
#ifndef REFRACT_GL_WORKER_H
#define REFRACT_GL_WORKER_H

#include "gl/device.h"

typedef struct Worker Worker;

refract_status worker_create(Device *device, bool has_context, Worker **created);
/* Marks it as running, unless it is. worker_run must follow. */
refract_status worker_enter(Worker *worker);
void worker_run(Worker *worker);
void worker_stop(Worker *worker);
/* Refuses one that is running. */
refract_status worker_destroy(Worker *worker);
/* With the device's lock: stops them all, and waits for them to return. */
void workers_free(Device *device);

#endif

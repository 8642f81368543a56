/* Who does which step when. Whatever changes a task's standing, a review then puts it where it
 * belongs: in a lane, at rest, or out of existence. */
#ifndef REFRACT_GL_QUEUE_H
#define REFRACT_GL_QUEUE_H

#include "gl/pipeline.h"

/* Takes a new pipeline in, or frees it. */
refract_status queue_admit(Pipeline *pipeline);
/* Context thread. */
refract_status queue_pump(Device *device, uint64_t budget_nanoseconds);
void queue_collect_garbage(Device *device);

/* The rest need the device's lock. */

void queue_review(Pipeline *pipeline);
void queue_cancel(Pipeline *pipeline);
/* It is freed as soon as no thread is working on it and its entry is written. */
void queue_let_go(Pipeline *pipeline);
/* The most urgent task in `lanes`, which has a bit for each; or null. */
Task *queue_choose(Device *device, uint32_t lanes);
/* Lets the lock go meanwhile. False if the task turned out to be stalled. */
bool queue_perform(Device *device, Task *task, const Performer *performer);
/* Writes all that is due to caches. */
void queue_store_all(Device *device);
void queue_abandon_all(Device *device);

enum { LANES_WITHOUT_CONTEXT = 1 << LANE_PREPARE | 1 << LANE_STORE };

#endif

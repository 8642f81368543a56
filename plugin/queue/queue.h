/* A device's compile queue. It has no thread of its own: the steps of its pipelines are performed
 * by workers, by the pump, and by whoever waits for one. */
#ifndef REFRACT_QUEUE_QUEUE_H
#define REFRACT_QUEUE_QUEUE_H

#include "queue/pipeline.h"

/* It borrows `context`. */
refract_status queue_create(const Host *host, GlContext *context, const Profile *profile,
                            Queue **created);
Profile queue_profile(Queue *queue);
/* For the pipelines that are submitted from now on. */
refract_status queue_set_profile(Queue *queue, const Profile *profile);

/* Takes the recipe over, whatever the result. It is empty if the submission is stored. */
refract_status queue_submit(Queue *queue, const Submission *submission, Recipe *recipe,
                            Pipeline **submitted);
/* Waits until the pipeline is translated. */
refract_status queue_reflect(Pipeline *pipeline, const refract_reflection **reflection);
void queue_set_priority(Pipeline *pipeline, int32_t priority);
void queue_cancel(Pipeline *pipeline);
/* Its cache entry is still written, and its programs wait for queue_collect_garbage. One that has
 * been polled or bound needs tiers_delete_objects first. */
void queue_release(Pipeline *pipeline);

/* The rest are for the context thread. */

refract_status queue_pump(Queue *queue, uint64_t budget_nanoseconds);
refract_status queue_pace(Queue *queue, int64_t spare_nanoseconds);
/* These two give the pipeline its drawable if they succeed. */
refract_status queue_poll(Pipeline *pipeline);
refract_status queue_wait(Pipeline *pipeline);
/* Deletes the builds that no pipeline needs any more. */
void queue_collect_garbage(Queue *queue);
/* Stops and frees its workers, writes what is due to caches, and frees its pipelines. Any thread
 * may do so if the context is lost. */
void queue_destroy(Queue *queue, bool context_is_lost);

#endif

/* Gives a pipeline its builds: those of equal requests, or new ones. Both functions need the
 * queue's lock, and a review of the pipeline afterwards. */
#ifndef REFRACT_QUEUE_JOINING_H
#define REFRACT_QUEUE_JOINING_H

#include "queue/pipeline.h"

/* Its recipe is known. A failure goes to `host`. */
refract_status join_builds(Pipeline *pipeline, const Host *host);
/* For a stored one: takes those of a ready pipeline that came from the same edition of its
 * entry, if there is one, and so need not wait to be loaded. */
bool join_loaded(Pipeline *pipeline);

#endif

/* A driver with the bug link-lock makes every GL call of the process wait while it links. So on a
 * paced device, a stage that can be interpreted is held back until its link fits in a frame's spare
 * time, or until frames have been late by as much as the link would cost. Paying only then loses at
 * most twice the time that foresight would. */
#ifndef REFRACT_QUEUE_PACING_H
#define REFRACT_QUEUE_PACING_H

#include "queue/pipeline.h"

typedef struct Pacing {
    bool is_on;
    bool has_compiled;  /* since the last frame, whose lateness then says nothing */
    uint32_t compiling; /* the builds that threads have in hand */
    uint64_t lateness;  /* in nanoseconds, since it last paid for a link */
} Pacing;

/* All of these need the queue's lock. */

/* Whether a build that is about to begin must wait in HEAP_HELD. */
bool pacing_holds(const Queue *queue, const Build *build);
/* Ends a frame, and lets at most one build begin. */
void pacing_end_frame(Queue *queue, int64_t spare_nanoseconds);
/* For a pipeline whose draws would be left out. */
void pacing_exempt(Pipeline *pipeline);
void pacing_stop(Queue *queue);

#endif

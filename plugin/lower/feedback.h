/* Where the runs that transform feedback captures go among the outputs. */
#ifndef REFRACT_LOWER_FEEDBACK_H
#define REFRACT_LOWER_FEEDBACK_H

#include "profile/profile.h"
#include "request/request.h"

/* A carrier is a run that lies at its own components of its vector's location, where the fragment
 * shader reads it too. Any other run takes a location for itself. */
typedef struct FeedbackPlan {
    const Declaration *carriers[ATTRIBUTE_COUNT]; /* by attribute, or null */
} FeedbackPlan;

/* Both sides of the rasteriser must cut their varyings alike, so it is made before either. */
const FeedbackPlan *feedback_plan(Job *job, const Request *request, const Profile *profile,
                                  const WorkaroundSet *set);

/* The piece of a varying that holds the attribute: its carrier, or all between two carriers. */
AttributeRun feedback_piece(const FeedbackPlan *plan, uint32_t attribute);
/* The first one's carrier, if these attributes follow each other in a buffer of stream 0. */
const Declaration *feedback_captures_whole(const FeedbackPlan *plan, uint32_t first,
                                           uint32_t count);

#endif

/* Splits a separable pipeline into a request for each stage, so that pipelines share their stages.
 *
 * Such a request holds as little of the other stage as will do. A generic varying has the location
 * of its number, and a stage takes its binding points from a range of its own. */
#ifndef REFRACT_TRANSLATE_SPLIT_H
#define REFRACT_TRANSLATE_SPLIT_H

#include "profile/profile.h"
#include "request/request.h"

/* A vertex shader, and then a fragment shader. */
enum { MAX_PARTS = 2 };

/* The parts borrow all that the whole request does. */
typedef struct Split {
    uint32_t count;
    Request parts[MAX_PARTS];
    const char *obstacle; /* null, or the name of what keeps it in one part */
} Split;

Split request_split(const Host *host, const Profile *profile, const Request *request,
                    bool draws_at_once);

enum { SPACE_COUNT = REFRACT_SPACE_IMAGE + 1 };

/* Of a refract_binding_space. */
Limit binding_limit(uint32_t space);
BindingRange stage_bindings(const Profile *profile, uint32_t stage, uint32_t space);
/* The first of the texture units that no stage takes, for the samplers that the interpreter does
 * not use: GL refuses a draw with two kinds of sampler on one unit. */
uint32_t first_spare_unit(const Profile *profile);

#endif

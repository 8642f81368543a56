/* Completes a request's modules with what follows from their place in the pipeline. Each function
 * changes a copy of the request, and the modules that it puts there belong to the job. */
#ifndef REFRACT_TRANSLATE_COMPLETION_H
#define REFRACT_TRANSLATE_COMPLETION_H

#include "profile/profile.h"
#include "request/request.h"

/* Adds to each interface the attributes that an indexed access may pass to or from a neighbour. */
void complete_interfaces(Job *job, Request *request);
/* Adds a geometry stage where only that can pick the layer or the viewport. */
void complete_stages(Job *job, const Profile *profile, Request *request);

#endif

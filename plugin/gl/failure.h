/* An error that one thread met, kept for the call that will return it, perhaps on another. */
#ifndef REFRACT_GL_FAILURE_H
#define REFRACT_GL_FAILURE_H

#include "base/host.h"

typedef struct Failure {
    const Host *host;
    refract_diagnostic *diagnostic; /* with its strings after it; null if there is none */
    size_t bytes;
} Failure;

/* A host that passes warnings on, and keeps the first error in `failure`. */
Host failure_recorder(Failure *failure);
/* Logs why `status` came about, if it is an error, and returns it. */
refract_status failure_report(const Failure *failure, const Host *host, refract_status status);
void failure_release(Failure *failure);

#endif

/* An error that one thread met, kept for the call that will return it, perhaps on another. */
#ifndef REFRACT_QUEUE_FAILURE_H
#define REFRACT_QUEUE_FAILURE_H

#include "base/host.h"

typedef struct Failure {
    const Host *host;
    refract_diagnostic *diagnostic; /* with its strings after it; null if there is none */
    size_t bytes;
} Failure;

/* A host that passes warnings on, and keeps the first error in `failure`. */
Host failure_recorder(Failure *failure);
/* The cause of the error `status`. Its strings last as long as `failure`. */
refract_diagnostic failure_diagnostic(const Failure *failure, refract_status status);
/* Logs that cause if `status` is an error other than NOT_FOUND, and returns `status`. */
refract_status failure_report(const Failure *failure, refract_status status);
void failure_release(Failure *failure);

#endif

#include "queue/failure.h"

#include <string.h>

static void REFRACT_CALL record(void *user, const refract_diagnostic *diagnostic) {
    Failure *failure = user;
    const Host *host = failure->host;
    if (diagnostic->severity != REFRACT_SEVERITY_ERROR) {
        host_report(host, diagnostic);
        return;
    }
    if (failure->diagnostic) {
        return;
    }
    refract_diagnostic copy = *diagnostic;
    const char **strings[] = {&copy.name,       &copy.message, &copy.feature,
                              &copy.driver_log, &copy.source,  &copy.excerpt};
    failure->bytes = sizeof copy;
    for (size_t index = 0; index < COUNT_OF(strings); index++) {
        failure->bytes += strlen(*strings[index]) + 1;
    }
    failure->diagnostic = host->allocate(host->allocator_user, failure->bytes);
    if (failure->diagnostic) {
        char *room = (char *)(failure->diagnostic + 1);
        for (size_t index = 0; index < COUNT_OF(strings); index++) {
            const size_t bytes = strlen(*strings[index]) + 1;
            *strings[index] = memcpy(room, *strings[index], bytes);
            room += bytes;
        }
        *failure->diagnostic = copy;
    }
}

Host failure_recorder(Failure *failure) {
    return filtered_host(failure->host, record, failure);
}

refract_diagnostic failure_diagnostic(const Failure *failure, refract_status status) {
    /* A cancelled pipeline's build may still be running, so its failure must not be read. */
    const bool is_cancelled = status == REFRACT_ERROR_CANCELLED;
    if (!is_cancelled && failure->diagnostic) {
        return *failure->diagnostic;
    }
    refract_diagnostic diagnostic = diagnostic_at(NOWHERE, status);
    diagnostic.message =
        is_cancelled ? "the pipeline was cancelled" : "the pipeline failed, and memory ran out";
    return diagnostic;
}

refract_status failure_report(const Failure *failure, refract_status status) {
    if (status != REFRACT_OK && status != REFRACT_PENDING && status != REFRACT_ERROR_NOT_FOUND) {
        const refract_diagnostic diagnostic = failure_diagnostic(failure, status);
        host_report(failure->host, &diagnostic);
    }
    return status;
}

void failure_release(Failure *failure) {
    host_release(failure->host, failure->diagnostic, failure->bytes);
    failure->diagnostic = NULL;
}

#include "gl/failure.h"

#include <string.h>

static void REFRACT_CALL record(void *user, const refract_diagnostic *diagnostic) {
    Failure *failure = user;
    const Host *host = failure->host;
    if (diagnostic->severity != REFRACT_SEVERITY_ERROR) {
        host->log(host->log_user, diagnostic);
        return;
    }
    if (failure->diagnostic) {
        return;
    }
    refract_diagnostic copy = *diagnostic;
    const char **strings[] = {&copy.name, &copy.message, &copy.feature, &copy.driver_log,
                              &copy.source};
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
    Host recorder = *failure->host;
    recorder.log_user = failure;
    recorder.log = recorder.log ? record : NULL;
    return recorder;
}

refract_status failure_report(const Failure *failure, const Host *host, refract_status status) {
    switch (status) {
    case REFRACT_OK:
    case REFRACT_PENDING:
    case REFRACT_ERROR_NOT_FOUND: return status;
    case REFRACT_ERROR_CANCELLED: return host_error(host, status, "the pipeline was cancelled");
    default:
        if (!failure->diagnostic) {
            return host_error(host, status, "the pipeline failed, and memory ran out");
        }
        host->log(host->log_user, failure->diagnostic);
        return status;
    }
}

void failure_release(Failure *failure) {
    host_release(failure->host, failure->diagnostic, failure->bytes);
    failure->diagnostic = NULL;
}

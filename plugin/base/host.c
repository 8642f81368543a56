#include "base/host.h"

#include <stdio.h>
#include <stdlib.h>

static void *REFRACT_CALL default_allocate(void *user, size_t bytes) {
    (void)user;
    return malloc(bytes);
}

static void REFRACT_CALL default_release(void *user, void *memory, size_t bytes) {
    (void)user;
    (void)bytes;
    free(memory);
}

Host host_from_info(const refract_instance_info *info) {
    return (Host){
        .allocator_user = info->user,
        .allocate = info->allocate ? info->allocate : default_allocate,
        .release = info->release ? info->release : default_release,
        .log_user = info->user,
        .log = info->log,
        .validates = info->flags & REFRACT_INSTANCE_VALIDATE,
    };
}

Host filtered_host(const Host *host, LogFunction filter, void *user) {
    Host filtered = *host;
    filtered.log = host->log ? filter : NULL;
    filtered.log_user = user;
    return filtered;
}

static void REFRACT_CALL log_as_warning(void *host, const refract_diagnostic *diagnostic) {
    refract_diagnostic warning = *diagnostic;
    warning.severity = REFRACT_SEVERITY_WARNING;
    host_report(host, &warning);
}

Host lenient_host(const Host *host) {
    return filtered_host(host, log_as_warning, (void *)host);
}

void *host_allocate(const Host *host, size_t bytes) {
    void *memory = host->allocate(host->allocator_user, bytes);
    if (!memory) {
        host_error(host, REFRACT_ERROR_MEMORY, "out of memory (%llu bytes)",
                   (unsigned long long)bytes);
    }
    return memory;
}

void host_release(const Host *host, void *memory, size_t bytes) {
    if (memory) {
        host->release(host->allocator_user, memory, bytes);
    }
}

refract_diagnostic diagnostic_at(Place place, refract_status code) {
    return (refract_diagnostic){
        .size = sizeof(refract_diagnostic),
        .severity = REFRACT_SEVERITY_ERROR,
        .code = code,
        .stage = place.stage,
        .instruction = place.instruction,
        .line = place.line,
        .name = place.name,
        .message = "",
        .feature = "",
        .driver_log = "",
        .source = "",
        .excerpt = "",
    };
}

void host_report(const Host *host, const refract_diagnostic *diagnostic) {
    if (host->log) {
        host->log(host->log_user, diagnostic);
    }
}

void host_log(const Host *host, refract_diagnostic diagnostic, const char *format,
              va_list arguments) {
    if (host->log) {
        char message[1024];
        vsnprintf(message, sizeof message, format, arguments);
        diagnostic.message = message;
        host->log(host->log_user, &diagnostic);
    }
}

refract_status host_error(const Host *host, refract_status code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    host_log(host, diagnostic_at(NOWHERE, code), format, arguments);
    va_end(arguments);
    return code;
}

/* The services that the host lends: memory and a log. */
#ifndef REFRACT_BASE_HOST_H
#define REFRACT_BASE_HOST_H

#include <refract/base.h>

#include <stdarg.h>
#include <stdbool.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(format_index, first_index) \
    __attribute__((format(printf, format_index, first_index)))

typedef void(REFRACT_CALL *LogFunction)(void *user, const refract_diagnostic *diagnostic);

typedef struct Host {
    void *allocator_user;
    void *(REFRACT_CALL *allocate)(void *user, size_t bytes);
    void(REFRACT_CALL *release)(void *user, void *memory, size_t bytes);
    void *log_user;
    LogFunction log; /* or null */
    bool validates;  /* REFRACT_INSTANCE_VALIDATE */
} Host;

/* An instruction as the host knows it. */
typedef struct Quote {
    uint64_t id;
    char excerpt[1024];
} Quote;

/* What a diagnostic points at. */
typedef struct Place {
    const char *name;
    uint32_t stage;
    uint32_t instruction;
    uint32_t line;
    /* Optional: quotes the instruction from `code`, once there is something to say about it. */
    void (*quote)(const Host *host, const void *code, uint32_t instruction, Quote *quote);
    const void *code;
} Place;

#define NOWHERE ((Place){.name = "", .stage = REFRACT_NONE, .instruction = REFRACT_NONE})

Host host_from_info(const refract_instance_info *info);
/* A copy whose diagnostics go to `filter` instead. If `host` has no log, the copy has none. */
Host filtered_host(const Host *host, LogFunction filter, void *user);
/* A copy that logs errors as warnings, for work whose failure fails no call. It borrows `host`. */
Host lenient_host(const Host *host);

/* Null, and a diagnostic, when memory runs out. */
void *host_allocate(const Host *host, size_t bytes);
void host_release(const Host *host, void *memory, size_t bytes);

/* An error at `place` with every string empty, for the caller to fill in. */
refract_diagnostic diagnostic_at(Place place, refract_status code);
void host_report(const Host *host, const refract_diagnostic *diagnostic);
/* The same, with a formatted message. */
void host_log(const Host *host, refract_diagnostic diagnostic, const char *format,
              va_list arguments);
/* Logs an error that has no place, and returns `code`. */
refract_status host_error(const Host *host, refract_status code, const char *format, ...)
    PRINTF_LIKE(3, 4);

#endif

#include "base/job.h"

#include "base/float_mode.h"

#include <stdalign.h>
#include <string.h>

enum {
    SHARED_BLOCK_BYTES = 32768,
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
    LARGE_BYTES = 1, /* so that AddressSanitizer sees where each allocation ends */
#else
    LARGE_BYTES = 8192, /* from here on an allocation has a block of its own, and can be released */
#endif
};

typedef struct ArenaBlock {
    alignas(max_align_t) ListLink link;
    size_t bytes;
} ArenaBlock;

static void release_block(Job *job, ArenaBlock *block) {
    list_unlink(&block->link);
    host_release(job->host, block, block->bytes);
}

void job_begin(Job *job, const Host *host) {
    *job = (Job){.host = host, .place = NOWHERE};
}

refract_status job_run(Job *job, JobWork *work, void *context) {
    if (job->status == REFRACT_OK) {
        if (setjmp(job->exit) == 0) {
            work(job, context);
        }
    }
    return job->status;
}

void job_end(Job *job) {
    while (job->blocks) {
        release_block(job, CONTAINER_OF(job->blocks, ArenaBlock, link));
    }
    job->next = job->end = NULL;
}

refract_status job_do(const Host *host, JobWork *work, void *context) {
    const fenv_t host_mode = float_mode_reset();
    Job job;
    job_begin(&job, host);
    const refract_status status = job_run(&job, work, context);
    job_end(&job);
    float_mode_restore(&host_mode);
    return status;
}

static _Noreturn void leave(Job *job, refract_status code) {
    job->status = code;
    longjmp(job->exit, 1);
}

static void report(const Job *job, refract_diagnostic diagnostic, const char *format,
                   va_list arguments) {
    const Place *place = &job->place;
    Quote quote = {0};
    if (job->host->log && place->quote && place->instruction != REFRACT_NONE) {
        place->quote(job->host, place->code, place->instruction, &quote);
    }
    diagnostic.id = quote.id;
    diagnostic.excerpt = quote.excerpt;
    host_log(job->host, diagnostic, format, arguments);
}

void job_fail(Job *job, refract_status code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(job, diagnostic_at(job->place, code), format, arguments);
    va_end(arguments);
    leave(job, code);
}

static refract_diagnostic missing(const Job *job, const char *feature, uint32_t severity) {
    refract_diagnostic diagnostic = diagnostic_at(job->place, REFRACT_ERROR_UNSUPPORTED);
    diagnostic.feature = feature;
    diagnostic.severity = severity;
    return diagnostic;
}

void job_refuse(Job *job, const char *feature, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(job, missing(job, feature, REFRACT_SEVERITY_ERROR), format, arguments);
    va_end(arguments);
    leave(job, REFRACT_ERROR_UNSUPPORTED);
}

void job_warn(Job *job, const char *feature, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(job, missing(job, feature, REFRACT_SEVERITY_WARNING), format, arguments);
    va_end(arguments);
}

void *job_allocate_result(Job *job, size_t bytes) {
    void *memory = host_allocate(job->host, bytes);
    if (!memory) {
        leave(job, REFRACT_ERROR_MEMORY);
    }
    return memory;
}

static char *add_block(Job *job, size_t bytes) {
    ArenaBlock *block = job_allocate_result(job, sizeof *block + bytes);
    block->bytes = sizeof *block + bytes;
    list_link(&job->blocks, &block->link);
    return (char *)(block + 1);
}

static void *allocate_uninitialised(Job *job, size_t bytes) {
    if (bytes >= LARGE_BYTES) {
        return add_block(job, bytes);
    }
    bytes = (bytes + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (!job->next || bytes > (size_t)(job->end - job->next)) {
        job->next = add_block(job, SHARED_BLOCK_BYTES);
        job->end = job->next + SHARED_BLOCK_BYTES;
    }
    job->next += bytes;
    return job->next - bytes;
}

void *job_allocate(Job *job, size_t bytes) {
    return memset(allocate_uninitialised(job, bytes), 0, bytes);
}

void job_release(Job *job, void *memory, size_t bytes) {
    if (bytes >= LARGE_BYTES) {
        release_block(job, (ArenaBlock *)memory - 1);
    }
}

void *job_resize(Job *job, void *memory, size_t old_bytes, size_t new_bytes) {
    void *moved = allocate_uninitialised(job, new_bytes);
    if (old_bytes) {
        memcpy(moved, memory, old_bytes < new_bytes ? old_bytes : new_bytes);
        job_release(job, memory, old_bytes);
    }
    return moved;
}

void *list_grow(Job *job, void *items, uint32_t *capacity, size_t item_bytes) {
    if (*capacity > UINT32_MAX / 2) {
        job_fail(job, REFRACT_ERROR_LIMIT, "more than %u items", *capacity);
    }
    const uint32_t grown = *capacity + *capacity / 2 + 16;
    items = job_resize(job, items, *capacity * item_bytes, grown * item_bytes);
    *capacity = grown;
    return items;
}

/* A job is one piece of work with an arena, and a longjmp for errors.
 *
 * Whatever a job allocates belongs to its arena, so a failure can leave from any depth and leak
 * nothing. Code that runs inside job_run therefore checks no allocation and returns no status.
 */
#ifndef REFRACT_BASE_JOB_H
#define REFRACT_BASE_JOB_H

#include "base/host.h"
#include "base/linked_list.h"

#include <setjmp.h>

typedef struct Job {
    const Host *host;
    Place place;           /* where a failure is reported; the work keeps it current */
    refract_status status; /* the first failure, which sticks */
    ListLink *blocks;
    char *next, *end;
    jmp_buf exit;
} Job;

typedef void JobWork(Job *job, void *context);

void job_begin(Job *job, const Host *host);
/* Runs `work` unless the job has already failed, and returns the job's status. */
refract_status job_run(Job *job, JobWork *work, void *context);
void job_end(Job *job);
/* A whole job, in the default floating-point mode whatever the host's is. */
refract_status job_do(const Host *host, JobWork *work, void *context);

_Noreturn void job_fail(Job *job, refract_status code, const char *format, ...) PRINTF_LIKE(3, 4);
/* Fails because the driver lacks `feature`, an extension or a limit. */
_Noreturn void job_refuse(Job *job, const char *feature, const char *format, ...) PRINTF_LIKE(3, 4);
void job_warn(Job *job, const char *feature, const char *format, ...) PRINTF_LIKE(3, 4);

/* Zeroed memory that lasts until the job ends. */
void *job_allocate(Job *job, size_t bytes);
/* Gives a large allocation back early; a small one stays until the job ends. */
void job_release(Job *job, void *memory, size_t bytes);
/* Moves an allocation into one of `new_bytes`, whose tail is not initialised. */
void *job_resize(Job *job, void *memory, size_t old_bytes, size_t new_bytes);
/* Host memory that outlives the job. It leaks if the job fails later, so take it last. */
void *job_allocate_result(Job *job, size_t bytes);

#define JOB_ARRAY(job, Type, count) ((Type *)job_allocate(job, sizeof(Type) * (size_t)(count)))
#define JOB_RELEASE_ARRAY(job, array, count) \
    job_release(job, array, sizeof *(array) * (size_t)(count))

/* A growing array in a job's arena. All zeros is an empty one. */
#define LIST(Type)                \
    struct {                      \
        Type *items;              \
        uint32_t count, capacity; \
    }

void *list_grow(Job *job, void *items, uint32_t *capacity, size_t item_bytes);

/* Makes room for one more item and names it. `list` is evaluated more than once. */
#define LIST_APPEND(job, list)                                                                \
    (*((list).count == (list).capacity                                                        \
           ? (void)((list).items =                                                            \
                        list_grow(job, (list).items, &(list).capacity, sizeof *(list).items)) \
           : (void)0,                                                                         \
       &(list).items[(list).count++]))
#define LIST_LAST(list) ((list).items[(list).count - 1])
#define LIST_RELEASE(job, list) JOB_RELEASE_ARRAY(job, (list).items, (list).capacity)

#endif

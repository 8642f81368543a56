/* A child process that answers requests, so that a driver's crash or hang costs one answer. */
#ifndef REFRACT_SURVEY_WORKER_H
#define REFRACT_SURVEY_WORKER_H

#include "common/problem.h"
#include "survey/json.h"

#include <sys/types.h>

typedef struct Worker {
    /* Runs in the child, on the child's copy of `user`. */
    json_t *(*answer)(void *user, const json_t *request);
    void *user;
    uint32_t seconds; /* for each answer */
    pid_t process;    /* 0 until it is needed, and after it has ended */
    int socket;
} Worker;

/* The child's answer, or {"result": "crashed" or "hung", "message"}. Null with a problem when no
 * child can start, and after SIGINT or SIGTERM, which are caught from the first call on. */
json_t *worker_ask(Worker *worker, const json_t *request, Problem *problem);
void worker_stop(Worker *worker);

#endif

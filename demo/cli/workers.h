/* Works through a list in child processes, so that a driver's crash costs one item. */
#ifndef REFRACT_CLI_WORKERS_H
#define REFRACT_CLI_WORKERS_H

#include "common/problem.h"

enum { MOST_WORKERS = 256 };

typedef enum Verdict { VERDICT_PASSED, VERDICT_FAILED, VERDICT_SKIPPED, VERDICT_COUNT } Verdict;

typedef struct Work {
    void *user;
    uint32_t item_count;
    uint32_t worker_count; /* 0 does it all in this process */
    /* Each worker calls these. `close` follows `open` whatever the result. */
    bool (*open)(void *user, Problem *problem);
    Verdict (*run)(void *user, uint32_t item);
    void (*close)(void *user);
    /* Called in this process, for an item that its worker did not survive. It counts as failed. */
    void (*crashed)(void *user, uint32_t item, const char *cause);
} Work;

/* Adds to the count of each verdict. False when a worker failed outside any item. */
bool workers_run(const Work *work, uint32_t verdicts[VERDICT_COUNT], Problem *problem);

#endif

/* Deals a list of items out to child processes. One that crashes or hangs fails its item, and is
 * replaced. */
#ifndef REFRACT_CLI_WORK_H
#define REFRACT_CLI_WORK_H

#include "common/parcel.h"

enum { MOST_JOBS = 256 };

typedef struct Work {
    void *user;
    /* How a child gets its copy of `user`. */
    size_t user_bytes;
    Carrier *carry;
    uint32_t item_count;
    uint32_t jobs;    /* processes at a time; 0 does it all in this one, with no time limit */
    uint32_t seconds; /* for each item */
    /* Optional: a part of `user`, which is copied back from a child after `open` and each `run`. */
    void *result;
    size_t result_bytes;
    /* Optional: once `run` or `report` sets it, no more items are begun. */
    bool *stop;
    /* In a child. `open` and `close` are optional, and `close` follows whatever `open` gave. */
    bool (*open)(void *user, Problem *problem);
    void (*run)(void *user, uint32_t item, Problem *problem);
    void (*close)(void *user);
    /* In this process, with the item's problem, if any. A lost item crashed or hung its child, and
     * has no result. Without this function, an item's problem is that of the whole work. */
    void (*report)(void *user, uint32_t item, bool is_lost, Problem *problem);
} Work;

/* False with a problem if a child could not start, open or close. Items may then be left undone. */
bool work_run(const Work *work, Problem *problem);

#endif

/* Child processes that answer requests within a time limit, so that a driver's crash or hang costs
 * one answer. No child outlives its parent.
 *
 * A parent must make no EGL or GL call, not even to list the devices. Its children would inherit a
 * driver that is set up for another process, and NVIDIA's then gives them no context. */
#ifndef REFRACT_COMMON_CHILD_H
#define REFRACT_COMMON_CHILD_H

#include "common/parcel.h"

#include <stdatomic.h>

typedef struct Process Process;

typedef struct Child {
    /* These run in the child, on its own copy of `user`. A reply must not be empty. */
    void (*answer)(void *user, Message *request, Message *reply);
    void (*finish)(void *user); /* optional: for child_finish */
    void *user;
    /* How to make that copy where there is no fork. */
    size_t user_bytes;
    Carrier *carry;
    Process *process; /* null until the first request, and after the process has ended */
} Child;

typedef enum ReplyKind {
    REPLY_ANSWER,
    REPLY_CRASH, /* the process ended */
    REPLY_HANG,  /* it ran out of time, and was killed */
    REPLY_EXIT   /* it ended with success, after child_finish */
} ReplyKind;

typedef struct Reply {
    ReplyKind kind;
    Message answer; /* for the caller to clear */
    char cause[80]; /* of a crash or a hang */
} Reply;

/* Starts the process if need be, and does not wait. A child takes one request at a time. */
bool child_send(Child *child, const Message *request, uint32_t seconds, Problem *problem);
/* Tells an idle child to clean up and exit. That has a reply too. */
void child_finish(Child *child, uint32_t seconds);
/* Waits for the next reply, and says whose it is. Null if none is due, or after an interrupt. */
Child *children_wait(Child *children, size_t count, Reply *reply);
/* Sends and waits. False with a problem if no process can start, or after an interrupt. */
bool child_ask(Child *child, const Message *request, uint32_t seconds, Reply *reply,
               Problem *problem);
/* Does nothing if it has no process. */
void child_kill(Child *child);

/* In a child, starts the time limit again: for a request of many steps. Elsewhere, does nothing. */
void child_note_progress(void);

/* From now on, the first Ctrl-C or request to terminate only sets this flag. */
const atomic_bool *interrupts_catch(void);

#endif

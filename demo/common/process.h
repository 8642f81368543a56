/* What child.c needs of the system: a process, and a stream of bytes each way. */
#ifndef REFRACT_COMMON_PROCESS_H
#define REFRACT_COMMON_PROCESS_H

#include "common/child.h"

/* The system's handles. */
typedef struct Link Link;

/* The streams of one child, which only the functions below move bytes through. */
typedef struct Streams {
    Link *link;
    Message outgoing, incoming;
} Streams;

/* The new process calls child_serve. Null with a problem. */
Link *process_start(Child *child, bool ignores_interrupts, Problem *problem);
/* The child reads the end of its input. */
void process_end_input(Link *link);
/* Waits at most that long for news from any of them, and moves what it can. */
void processes_exchange(Streams *const *all, size_t count, int milliseconds);
/* If it has ended, frees the link, and says whether it succeeded and how it ended. */
bool process_reap(Link *link, bool *succeeded, char *cause, size_t cause_bytes);
/* Frees the link. The wait has an end: a process that is stuck in the kernel's driver may never
 * die. */
void process_kill(Link *link, int milliseconds);

/* Calls `note` for the first Ctrl-C or request to terminate. */
void process_catch_interrupts(void (*note)(int));

/* In a child; they block. The first is false once the parent has no more to say. */
bool parent_receive(Message *stream);
void parent_send(const Message *stream);

/* Of child.c. */
_Noreturn void child_serve(const Child *child, bool ignores_interrupts);

#endif

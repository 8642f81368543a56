#include "common/child.h"

#include "common/clock.h"
#include "common/process.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>

enum { TICK_MILLISECONDS = 100, KILL_MILLISECONDS = 5000 };

/* In the streams, each message follows its size. An empty one from the child notes progress. */
struct Process {
    Streams streams;
    bool is_busy, is_finishing;
    uint32_t seconds;
    double waited_milliseconds;
};

static atomic_bool interrupted;
static bool catches_interrupts, is_child;

static void note_interrupt(int number) {
    (void)number;
    interrupted = true;
}

const atomic_bool *interrupts_catch(void) {
    process_catch_interrupts(note_interrupt);
    catches_interrupts = true;
    return &interrupted;
}

static void put_framed(Message *stream, const Message *message) {
    message_put(stream, &message->bytes, sizeof message->bytes);
    message_put(stream, message->data, message->bytes);
}

/* False until a whole message has arrived. */
static bool take_framed(Message *stream, Message *message) {
    Message rest = *stream;
    size_t bytes = 0;
    if (!message_take(&rest, &bytes, sizeof bytes) || bytes > rest.bytes - rest.taken) {
        return false;
    }
    *message = (Message){0};
    message_put(message, rest.data + rest.taken, bytes);
    stream->taken = rest.taken + bytes;
    if (stream->taken == stream->bytes) {
        message_clear(stream);
    }
    return true;
}

static void tell_parent(const Message *message) {
    Message stream = {0};
    put_framed(&stream, message);
    parent_send(&stream);
    message_clear(&stream);
}

void child_note_progress(void) {
    if (is_child) {
        tell_parent(&(Message){0});
    }
}

void child_serve(const Child *child, bool ignores_interrupts) {
    is_child = true;
    if (ignores_interrupts) {
        /* Ctrl-C reaches both, and the parent would take this one's death for a crash. */
        signal(SIGINT, SIG_IGN);
        signal(SIGTERM, SIG_IGN);
    }
    for (Message stream = {0}, request; parent_receive(&stream);) {
        if (take_framed(&stream, &request)) {
            Message reply = {0};
            child->answer(child->user, &request, &reply);
            fflush(stdout);
            tell_parent(&reply);
            message_clear(&reply);
            message_clear(&request);
        }
    }
    if (child->finish) {
        child->finish(child->user);
    }
    exit(ferror(stdout) ? EXIT_FAILURE : EXIT_SUCCESS);
}

static void forget(Child *child) {
    message_clear(&child->process->streams.outgoing);
    message_clear(&child->process->streams.incoming);
    free(child->process);
    child->process = NULL;
}

void child_kill(Child *child) {
    if (child->process) {
        process_kill(child->process->streams.link, KILL_MILLISECONDS);
        forget(child);
    }
}

static void expect_reply(Process *process, uint32_t seconds) {
    process->is_busy = true;
    process->seconds = seconds;
    process->waited_milliseconds = 0;
}

bool child_send(Child *child, const Message *request, uint32_t seconds, Problem *problem) {
    if (!child->process) {
        fflush(NULL);
        Link *link = process_start(child, catches_interrupts, problem);
        if (!link) {
            return false;
        }
        child->process = ALLOCATE(Process, 1);
        child->process->streams.link = link;
    }
    put_framed(&child->process->streams.outgoing, request);
    expect_reply(child->process, seconds);
    return true;
}

void child_finish(Child *child, uint32_t seconds) {
    process_end_input(child->process->streams.link);
    child->process->is_finishing = true;
    expect_reply(child->process, seconds);
}

static bool is_busy(const Child *child) {
    return child->process && child->process->is_busy;
}

static bool take_answer(Process *process, Reply *reply) {
    while (take_framed(&process->streams.incoming, &reply->answer)) {
        process->waited_milliseconds = 0;
        if (reply->answer.bytes) {
            process->is_busy = false;
            return true;
        }
    }
    return false;
}

static bool take_exit(Child *child, Reply *reply) {
    bool succeeded = false;
    if (!process_reap(child->process->streams.link, &succeeded, reply->cause,
                      sizeof reply->cause)) {
        return false;
    }
    reply->kind = child->process->is_finishing && succeeded ? REPLY_EXIT : REPLY_CRASH;
    forget(child);
    return true;
}

static bool take_hang(Child *child, Reply *reply) {
    const Process *process = child->process;
    if (process->waited_milliseconds < process->seconds * 1e3) {
        return false;
    }
    reply->kind = REPLY_HANG;
    snprintf(reply->cause, sizeof reply->cause, "no answer in %u s", process->seconds);
    child_kill(child);
    return true;
}

/* Waits at most one tick for any of the busy children, and moves their bytes. */
static void exchange(const Child *children, size_t count) {
    Streams **busy = ALLOCATE(Streams *, count);
    size_t busy_count = 0;
    for (const Child *child = children; child < children + count; child++) {
        if (is_busy(child)) {
            busy[busy_count++] = &child->process->streams;
        }
    }
    const double before = clock_milliseconds();
    processes_exchange(busy, busy_count, TICK_MILLISECONDS);
    /* Anything longer is time for which the tool or the machine was suspended. */
    const double waited = fmin(clock_milliseconds() - before, 2 * TICK_MILLISECONDS);
    for (const Child *child = children; child < children + count; child++) {
        if (is_busy(child)) {
            child->process->waited_milliseconds += waited;
        }
    }
    free(busy);
}

Child *children_wait(Child *children, size_t count, Reply *reply) {
    *reply = (Reply){.kind = REPLY_ANSWER};
    while (!interrupted) {
        bool is_due = false;
        for (Child *child = children; child < children + count; child++) {
            if (is_busy(child) && (take_answer(child->process, reply) || take_exit(child, reply) ||
                                   take_hang(child, reply))) {
                return child;
            }
            is_due |= is_busy(child);
        }
        if (!is_due) {
            break;
        }
        exchange(children, count);
    }
    return NULL;
}

bool child_ask(Child *child, const Message *request, uint32_t seconds, Reply *reply,
               Problem *problem) {
    *reply = (Reply){0};
    return (!interrupted && child_send(child, request, seconds, problem) &&
            children_wait(child, 1, reply)) ||
           problem_raise(problem, "it was interrupted");
}

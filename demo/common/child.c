/* Every call that the tools make to start, watch or signal a process is in this file. */
#include "common/child.h"

#include "common/clock.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TICK_MILLISECONDS = 100, KILL_MILLISECONDS = 5000 };

/* On the socket, each message follows its size. An empty one from the child notes progress. */
struct Process {
    pid_t id;
    int socket;
    bool is_busy, is_finishing, has_hung_up;
    uint32_t seconds;
    double waited_milliseconds;
    Message outgoing, incoming;
};

static atomic_bool interrupted;
static bool catches_interrupts;
static int socket_to_parent = -1;

static void note_interrupt(int number) {
    (void)number;
    interrupted = true;
}

const atomic_bool *interrupts_catch(void) {
    const struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = (int)SA_RESETHAND};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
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

/* Each of these moves what it can in one call, and is false once the other end has gone. */
static bool send_some(int socket, Message *stream, int flags) {
    const ssize_t sent = send(socket, stream->data + stream->taken, stream->bytes - stream->taken,
                              flags | MSG_NOSIGNAL);
    if (sent < 0) {
        return errno == EINTR || errno == EAGAIN;
    }
    stream->taken += (size_t)sent;
    if (stream->taken == stream->bytes) {
        message_clear(stream);
    }
    return true;
}

static bool receive_some(int socket, Message *stream, int flags) {
    char data[1 << 16];
    const ssize_t received = recv(socket, data, sizeof data, flags);
    if (received < 0) {
        return errno == EINTR || errno == EAGAIN;
    }
    message_put(stream, data, (size_t)received);
    return received > 0;
}

static void tell_parent(const Message *message) {
    Message stream = {0};
    put_framed(&stream, message);
    while (stream.bytes && send_some(socket_to_parent, &stream, 0)) {
    }
    message_clear(&stream);
}

void child_note_progress(void) {
    if (socket_to_parent >= 0) {
        tell_parent(&(Message){0});
    }
}

_Noreturn static void serve(const Child *child, pid_t parent) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) {
        _exit(EXIT_FAILURE); /* it ended too soon for that to work */
    }
    if (catches_interrupts) {
        /* Ctrl-C reaches both, and the parent would take this one's death for a crash. */
        signal(SIGINT, SIG_IGN);
        signal(SIGTERM, SIG_IGN);
    }
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    for (Message stream = {0}, request; receive_some(socket_to_parent, &stream, 0);) {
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

static void start(Child *child, Problem *problem) {
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0) {
        problem_raise(problem, "cannot start a process: %s", strerror(errno));
        return;
    }
    /* If the tool was started with this signal ignored, no child's status would be kept. */
    signal(SIGCHLD, SIG_DFL);
    fflush(NULL);
    const pid_t parent = getpid();
    const pid_t id = fork();
    if (id == 0) {
        close(sockets[0]);
        socket_to_parent = sockets[1];
        serve(child, parent);
    }
    if (id < 0) {
        problem_raise(problem, "cannot start a process: %s", strerror(errno));
        close(sockets[0]);
    } else {
        child->process = ALLOCATE(Process, 1);
        *child->process = (Process){.id = id, .socket = sockets[0]};
    }
    close(sockets[1]);
}

static void forget(Child *child) {
    Process *process = child->process;
    close(process->socket);
    message_clear(&process->outgoing);
    message_clear(&process->incoming);
    free(process);
    child->process = NULL;
}

void child_kill(Child *child) {
    if (!child->process) {
        return;
    }
    const pid_t id = child->process->id;
    kill(id, SIGKILL);
    /* The wait has an end: a process that is stuck in the kernel's driver may never die. */
    for (int waited = 0; waited < KILL_MILLISECONDS && waitpid(id, NULL, WNOHANG) == 0; waited++) {
        poll(NULL, 0, 1);
    }
    forget(child);
}

static void expect_reply(Process *process, uint32_t seconds) {
    process->is_busy = true;
    process->seconds = seconds;
    process->waited_milliseconds = 0;
}

bool child_send(Child *child, const Message *request, uint32_t seconds, Problem *problem) {
    if (!child->process) {
        start(child, problem);
    }
    if (!child->process) {
        return false;
    }
    put_framed(&child->process->outgoing, request);
    expect_reply(child->process, seconds);
    return true;
}

void child_finish(Child *child, uint32_t seconds) {
    /* Closing would not do, as younger children have inherited this end. */
    shutdown(child->process->socket, SHUT_WR);
    child->process->is_finishing = true;
    expect_reply(child->process, seconds);
}

static bool is_busy(const Child *child) {
    return child->process && child->process->is_busy;
}

static bool take_answer(Process *process, Reply *reply) {
    while (take_framed(&process->incoming, &reply->answer)) {
        process->waited_milliseconds = 0;
        if (reply->answer.bytes) {
            process->is_busy = false;
            return true;
        }
    }
    return false;
}

static bool take_exit(Child *child, Reply *reply) {
    int status = 0;
    if (waitpid(child->process->id, &status, WNOHANG) == 0) {
        return false;
    }
    reply->kind = child->process->is_finishing && status == 0 ? REPLY_EXIT : REPLY_CRASH;
    if (WIFSIGNALED(status)) {
        snprintf(reply->cause, sizeof reply->cause, "the process ended: %s",
                 strsignal(WTERMSIG(status)));
    } else {
        snprintf(reply->cause, sizeof reply->cause, "the process exited with status %d",
                 WEXITSTATUS(status));
    }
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
    struct pollfd *watched = ALLOCATE(struct pollfd, count);
    int timeout = TICK_MILLISECONDS;
    for (size_t index = 0; index < count; index++) {
        const Process *process = children[index].process;
        watched[index].fd = -1;
        if (is_busy(&children[index]) && process->has_hung_up) {
            timeout = 1; /* its exit status is about to come */
        } else if (is_busy(&children[index])) {
            watched[index].fd = process->socket;
            watched[index].events = process->outgoing.bytes ? POLLOUT : POLLIN;
        }
    }
    const double before = clock_milliseconds();
    poll(watched, count, timeout);
    /* Anything longer is time for which the tool or the machine was suspended. */
    const double waited = fmin(clock_milliseconds() - before, 2 * TICK_MILLISECONDS);
    for (size_t index = 0; index < count; index++) {
        Process *process = children[index].process;
        if (!is_busy(&children[index])) {
            continue;
        }
        process->waited_milliseconds += waited;
        if (watched[index].revents) {
            process->has_hung_up =
                process->outgoing.bytes
                    ? !send_some(process->socket, &process->outgoing, MSG_DONTWAIT)
                    : !receive_some(process->socket, &process->incoming, MSG_DONTWAIT);
        }
    }
    free(watched);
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

#include "common/process.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

struct Link {
    pid_t id;
    int socket;
    bool has_hung_up;
};

static int socket_to_parent = -1;

void process_catch_interrupts(void (*note)(int)) {
    const struct sigaction action = {.sa_handler = note, .sa_flags = (int)SA_RESETHAND};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

/* Each of these moves what it can in one call, and is false once the other end has gone. */
static bool send_some(int socket, Message *stream, int flags) {
    const ssize_t sent = send(socket, stream->data + stream->taken, stream->bytes - stream->taken,
                              flags | MSG_NOSIGNAL);
    if (sent < 0) {
        return errno == EINTR || errno == EAGAIN;
    }
    stream->taken += (size_t)sent;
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

bool parent_receive(Message *stream) {
    return receive_some(socket_to_parent, stream, 0);
}

void parent_send(const Message *stream) {
    for (Message rest = *stream;
         rest.taken < rest.bytes && send_some(socket_to_parent, &rest, 0);) {
    }
}

Link *process_start(Child *child, bool ignores_interrupts, Problem *problem) {
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0) {
        problem_raise(problem, "cannot start a process: %s", strerror(errno));
        return NULL;
    }
    /* If the tool was started with this signal ignored, no child's status would be kept. */
    signal(SIGCHLD, SIG_DFL);
    const pid_t parent = getpid();
    const pid_t id = fork();
    if (id == 0) {
        close(sockets[0]);
        socket_to_parent = sockets[1];
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (getppid() != parent) {
            _exit(EXIT_FAILURE); /* it ended too soon for that to work */
        }
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        child_serve(child, ignores_interrupts);
    }
    Link *link = NULL;
    if (id < 0) {
        problem_raise(problem, "cannot start a process: %s", strerror(errno));
        close(sockets[0]);
    } else {
        link = ALLOCATE(Link, 1);
        *link = (Link){.id = id, .socket = sockets[0]};
    }
    close(sockets[1]);
    return link;
}

void process_end_input(Link *link) {
    /* Closing would not do, as younger children have inherited this end. */
    shutdown(link->socket, SHUT_WR);
}

void processes_exchange(Streams *const *all, size_t count, int milliseconds) {
    struct pollfd *watched = ALLOCATE(struct pollfd, count);
    for (size_t index = 0; index < count; index++) {
        const Link *link = all[index]->link;
        watched[index].fd = link->has_hung_up ? -1 : link->socket;
        watched[index].events = all[index]->outgoing.bytes ? POLLOUT : POLLIN;
        milliseconds = link->has_hung_up ? 1 : milliseconds; /* its exit status is about to come */
    }
    poll(watched, count, milliseconds);
    for (size_t index = 0; index < count; index++) {
        Streams *streams = all[index];
        if (watched[index].revents) {
            streams->link->has_hung_up =
                streams->outgoing.bytes
                    ? !send_some(streams->link->socket, &streams->outgoing, MSG_DONTWAIT)
                    : !receive_some(streams->link->socket, &streams->incoming, MSG_DONTWAIT);
        }
        if (streams->outgoing.taken == streams->outgoing.bytes) {
            message_clear(&streams->outgoing);
        }
    }
    free(watched);
}

static void forget(Link *link) {
    close(link->socket);
    free(link);
}

bool process_reap(Link *link, bool *succeeded, char *cause, size_t cause_bytes) {
    int status = 0;
    if (waitpid(link->id, &status, WNOHANG) == 0) {
        return false;
    }
    *succeeded = status == 0;
    if (WIFSIGNALED(status)) {
        snprintf(cause, cause_bytes, "the process ended: %s", strsignal(WTERMSIG(status)));
    } else {
        snprintf(cause, cause_bytes, "the process exited with status %d", WEXITSTATUS(status));
    }
    forget(link);
    return true;
}

void process_kill(Link *link, int milliseconds) {
    kill(link->id, SIGKILL);
    for (int waited = 0; waited < milliseconds && waitpid(link->id, NULL, WNOHANG) == 0; waited++) {
        poll(NULL, 0, 1);
    }
    forget(link);
}

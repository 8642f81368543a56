#include "survey/worker.h"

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

static volatile sig_atomic_t interrupted;

static void interrupt(int number) {
    (void)number;
    interrupted = true;
}

/* A message is one line of JSON. */
static void send_message(int socket, const json_t *message) {
    char *text = json_dumps(message, JSON_COMPACT);
    const size_t bytes = strlen(text) + 1;
    text[bytes - 1] = '\n';
    ssize_t step = 0;
    for (size_t sent = 0; sent < bytes && step >= 0; sent += (size_t)step) {
        step = send(socket, text + sent, bytes - sent, MSG_NOSIGNAL);
    }
    free(text);
}

_Noreturn static void serve(const Worker *worker, int socket) {
    /* The terminal's signals are for the parent, which would take this one's death for a crash. */
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    FILE *requests = fdopen(socket, "r");
    char *line = NULL;
    size_t room = 0;
    while (requests && getline(&line, &room, requests) > 0) {
        json_t *request = json_loads(line, 0, NULL);
        json_t *reply = worker->answer(worker->user, request);
        send_message(socket, reply);
        json_decref(reply);
        json_decref(request);
    }
    _exit(EXIT_SUCCESS);
}

static bool start(Worker *worker, Problem *problem) {
    const struct sigaction action = {.sa_handler = interrupt, .sa_flags = (int)SA_RESETHAND};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, sockets) != 0) {
        return problem_raise(problem, "cannot start a process: %s", strerror(errno));
    }
    fflush(NULL);
    const pid_t process = fork();
    if (process == 0) {
        close(sockets[0]);
        serve(worker, sockets[1]);
    }
    if (process < 0) {
        problem_raise(problem, "cannot start a process: %s", strerror(errno));
        close(sockets[0]);
    } else {
        worker->process = process;
        worker->socket = sockets[0];
    }
    close(sockets[1]);
    return process > 0;
}

/* It is not waited for: a process that is stuck in the kernel's driver may never end. */
void worker_stop(Worker *worker) {
    if (worker->process) {
        kill(worker->process, SIGKILL);
        close(worker->socket);
        worker->process = 0;
    }
}

static json_t *report_crash(Worker *worker) {
    int status = 0;
    waitpid(worker->process, &status, 0);
    close(worker->socket);
    worker->process = 0;
    return json_pack("{ss so}", "result", "crashed", "message",
                     WIFSIGNALED(status)
                         ? json_sprintf("the process ended: %s", strsignal(WTERMSIG(status)))
                         : json_sprintf("the process exited with status %d", WEXITSTATUS(status)));
}

static json_t *report_hang(Worker *worker) {
    worker_stop(worker);
    return json_pack("{ss so}", "result", "hung", "message",
                     json_sprintf("no answer in %u s", worker->seconds));
}

static json_t *receive(Worker *worker) {
    enum { STEP_BYTES = 1 << 16, TICK_MILLISECONDS = 100 };
    char *text = NULL;
    size_t bytes = 0;
    json_t *reply = NULL;
    /* Counting ticks leaves out the time for which the survey or the machine was suspended. */
    uint64_t ticks_left = (uint64_t)worker->seconds * 1000 / TICK_MILLISECONDS;
    while (!reply && !interrupted) {
        if (poll(&(struct pollfd){worker->socket, POLLIN, 0}, 1, TICK_MILLISECONDS) <= 0) {
            reply = --ticks_left ? NULL : report_hang(worker);
            continue;
        }
        text = reallocate(text, bytes + STEP_BYTES, 1);
        const ssize_t step = read(worker->socket, text + bytes, STEP_BYTES);
        bytes += step > 0 ? (size_t)step : 0;
        if (step <= 0) {
            reply = report_crash(worker);
        } else if (text[bytes - 1] == '\n') {
            reply = json_loadb(text, bytes, 0, NULL);
        }
    }
    free(text);
    return reply;
}

json_t *worker_ask(Worker *worker, const json_t *request, Problem *problem) {
    json_t *reply = NULL;
    if (!interrupted && (worker->process || start(worker, problem))) {
        send_message(worker->socket, request);
        reply = receive(worker);
    }
    if (!reply) {
        problem_raise(problem, "it was interrupted");
    }
    return reply;
}

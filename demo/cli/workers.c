#include "cli/workers.h"

#include "cli/session.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* In memory that all the processes share. */
typedef struct Board {
    atomic_uint next_item;
    atomic_uint verdicts[VERDICT_COUNT];
    atomic_bool refused; /* a worker could not open; only the first says why */
    uint32_t current[MOST_WORKERS];
    pid_t processes[MOST_WORKERS];
} Board;

static void serve(const Work *work, Board *board, uint32_t worker) {
    Problem problem = {0};
    if (work->open(work->user, &problem)) {
        for (uint32_t item; (item = atomic_fetch_add(&board->next_item, 1)) < work->item_count;) {
            board->current[worker] = item;
            atomic_fetch_add(&board->verdicts[work->run(work->user, item)], 1);
            board->current[worker] = REFRACT_NONE;
        }
    } else if (!atomic_exchange(&board->refused, true)) {
        exit_status(&problem);
    }
    problem_clear(&problem);
    work->close(work->user);
}

static bool start(const Work *work, Board *board, uint32_t worker, Problem *problem) {
    board->current[worker] = REFRACT_NONE;
    fflush(NULL);
    const pid_t process = fork();
    if (process == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        serve(work, board, worker);
        exit(ferror(stdout) ? EXIT_FAILURE : EXIT_SUCCESS);
    }
    board->processes[worker] = process;
    return process > 0 || problem_raise(problem, "cannot start a process: %s", strerror(errno));
}

/* Waits for one worker to end. True if another has taken its place. */
static bool reap(const Work *work, Board *board, Problem *problem) {
    int status = 0;
    const pid_t process = wait(&status);
    uint32_t worker = 0;
    while (worker < work->worker_count && board->processes[worker] != process) {
        worker++;
    }
    if (worker == work->worker_count) {
        return process > 0;
    }
    const uint32_t item = board->current[worker];
    char *cause = WIFSIGNALED(status) ? format_text("%s", strsignal(WTERMSIG(status)))
                                      : format_text("exit status %d", WEXITSTATUS(status));
    if (item != REFRACT_NONE) {
        work->crashed(work->user, item, cause);
        atomic_fetch_add(&board->verdicts[VERDICT_FAILED], 1);
    } else if (status) {
        problem_raise(problem, "a worker process ended while it started or stopped: %s", cause);
    }
    free(cause);
    return item != REFRACT_NONE && board->next_item < work->item_count &&
           start(work, board, worker, problem);
}

bool workers_run(const Work *work, uint32_t verdicts[VERDICT_COUNT], Problem *problem) {
    Board *board =
        mmap(NULL, sizeof *board, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (board == MAP_FAILED) {
        return problem_raise(problem, "cannot share memory: %s", strerror(errno));
    }
    if (!work->worker_count) {
        serve(work, board, 0);
    }
    uint32_t running = 0;
    while (running < work->worker_count && running < work->item_count &&
           start(work, board, running, problem)) {
        running++;
    }
    while (running) {
        running -= !reap(work, board, problem);
    }
    for (size_t verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        verdicts[verdict] += board->verdicts[verdict];
    }
    const bool refused = board->refused;
    munmap(board, sizeof *board);
    return !refused && !problem->message;
}

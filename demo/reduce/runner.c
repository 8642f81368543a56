#include "reduce/runner.h"

#include "reduce/piglit.h"
#include "reduce/restate.h"

#include <errno.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* Goes either way, before a text. */
typedef struct Header {
    Order order;
    Ending ending;
    uint32_t line, warp_width;
    size_t bytes;
} Header;

static void send_message(int socket, Header header, const char *text) {
    header.bytes = strlen(text);
    /* If the other end has gone, the next receive says so. */
    send(socket, &header, sizeof header, MSG_NOSIGNAL);
    send(socket, text, header.bytes, MSG_NOSIGNAL);
}

static bool receive_all(int socket, void *data, size_t bytes) {
    return !bytes || recv(socket, data, bytes, MSG_WAITALL) == (ssize_t)bytes;
}

/* Null once the other end has gone. */
static char *receive_message(int socket, Header *header) {
    char *text =
        receive_all(socket, header, sizeof *header) ? ALLOCATE(char, header->bytes + 1) : NULL;
    if (text && !receive_all(socket, text, header->bytes)) {
        free(text);
        return NULL;
    }
    return text;
}

/* ---- The child ---- */

static Ending ending_of(const Scene *scene, const Problem *problem) {
    if (!problem->message || problem->feature) {
        return problem->message ? ENDING_SKIPPED : ENDING_DONE;
    }
    for (uint32_t index = 0; scene && index < scene->commands.count; index++) {
        const Command *command = &scene->commands.items[index];
        if (command->line == problem->line && command->kind >= COMMAND_EXPECT_COLOR) {
            return ENDING_MISSED;
        }
    }
    return problem->driver_log ? ENDING_REFUSED : ENDING_FAILED;
}

static char *run_errand(const PlayerInfo *info, const Header *header, const char *text,
                        Problem *problem) {
    const uint32_t pieces = header->order.pieces;
    switch (header->order.errand) {
    case ERRAND_RESTATE:
        return info->device.id
                   ? restate_on_driver(info, text, pieces, problem)
                   : restate_on_reference(info, header->warp_width, text, pieces, problem);
    case ERRAND_EXPORT: return piglit_export(info, problem);
    default: player_run(info, problem); return NULL;
    }
}

static void answer(int socket, PlayerInfo info, const Header *header, const char *text) {
    Problem problem = {0};
    alarm(header->order.seconds);
    Scene *scene = scene_parse("", text, header->bytes, &problem);
    info.scene = scene;
    char *made = scene ? run_errand(&info, header, text, &problem) : NULL;
    alarm(0);
    const char *cause = problem.driver_log ? problem.driver_log : problem.message;
    send_message(socket, (Header){.ending = ending_of(scene, &problem), .line = problem.line},
                 cause  ? cause
                 : made ? made
                        : "");
    free(made);
    scene_free(scene);
    problem_clear(&problem);
}

static uint32_t warp_width_of(const PlayerInfo *info, Problem *problem) {
    refract_profile profile = {0};
    return info->device.id &&
                   PLUGIN_CALL(info->plugin, problem, device_get_profile, info->device, &profile)
               ? reference_warp_width(info->plugin, profile)
               : 0;
}

_Noreturn static void serve(const Side *side, int socket) {
    /* It may crash hundreds of times, and each time the driver has something to say. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    Problem problem = {0};
    PlayerInfo info = {0};
    if (!freopen("/dev/null", "w", stderr)) {
        problem_raise(&problem, "cannot open /dev/null: %s", strerror(errno));
    }
    Header header = {
        .warp_width = side->open(side->user, &info, &problem) ? warp_width_of(&info, &problem) : 0};
    send_message(socket, header, problem.message ? problem.message : "");
    for (char *text; !problem.message && (text = receive_message(socket, &header)); free(text)) {
        answer(socket, info, &header, text);
    }
    _exit(EXIT_SUCCESS);
}

/* ---- The parent ---- */

static int reap(Runner *runner) {
    int status = 0;
    close(runner->socket);
    waitpid(runner->process, &status, 0);
    runner->process = 0;
    return status;
}

static Outcome mourn(Runner *runner) {
    const int status = reap(runner);
    if (!WIFSIGNALED(status)) {
        return (Outcome){ENDING_CRASHED, 0, format_text("exit status %d", WEXITSTATUS(status))};
    }
    return WTERMSIG(status) == SIGALRM
               ? (Outcome){ENDING_HUNG, 0, format_text("no answer in time")}
               : (Outcome){ENDING_CRASHED, 0, format_text("%s", strsignal(WTERMSIG(status)))};
}

bool runner_start(Runner *runner, Problem *problem) {
    int sockets[2];
    if (runner->process) {
        return true;
    }
    fflush(NULL);
    const pid_t process = socketpair(AF_UNIX, SOCK_STREAM, 0, sockets) == 0 ? fork() : -1;
    if (process < 0) {
        return problem_raise(problem, "cannot start a process: %s", strerror(errno));
    }
    close(sockets[process ? 1 : 0]);
    if (!process) {
        serve(&runner->side, sockets[1]);
    }
    runner->process = process;
    runner->socket = sockets[0];
    Header header;
    char *complaint = receive_message(runner->socket, &header);
    if (!complaint) {
        complaint = mourn(runner).text;
        problem_raise(problem, "the driver ended the process as it was loaded: %s", complaint);
    } else if (*complaint) {
        reap(runner);
        problem_raise(problem, "%s", complaint);
    } else if (header.warp_width) {
        runner->warp_width = header.warp_width;
    }
    free(complaint);
    return runner->process != 0;
}

Outcome runner_run(Runner *runner, Order order, const char *scene) {
    Problem problem = {0};
    if (!runner_start(runner, &problem)) {
        return (Outcome){ENDING_SKIPPED, 0, problem.message};
    }
    Header header = {.order = order, .warp_width = runner->warp_width};
    send_message(runner->socket, header, scene);
    char *text = receive_message(runner->socket, &header);
    return text ? (Outcome){header.ending, header.line, text} : mourn(runner);
}

void runner_stop(Runner *runner) {
    if (runner->process) {
        kill(runner->process, SIGKILL);
        reap(runner);
    }
}

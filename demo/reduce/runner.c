#include "reduce/runner.h"

#include "common/files.h"
#include "import/import.h"
#include "reduce/piglit.h"
#include "reduce/restate.h"

#include <glad/gl.h>
#include <stdlib.h>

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

static char *run_errand(const Runner *runner, Order order, const char *text, Problem *problem) {
    const PlayerInfo *info = &runner->info;
    switch (order.errand) {
    case ERRAND_RESTATE:
        return info->device.id
                   ? restate_on_driver(info, text, order.pieces, order.is_guarded, problem)
                   : restate_on_reference(info, text, order.pieces, problem);
    case ERRAND_EXPORT: return piglit_export(info, problem);
    default: player_run(info, problem); return NULL;
    }
}

/* The child's first answer says whether its side works. */
static void open_side(Runner *runner, Message *reply) {
    Problem problem = {0};
    /* It may crash hundreds of times, and each time the driver has something to say. */
    if (!freopen(NULL_DEVICE, "w", stderr)) {
        problem_raise(&problem, "cannot open " NULL_DEVICE);
    } else {
        runner->side.open(runner->side.options, &runner->info, &problem);
    }
    char *driver =
        problem.message || !runner->info.device.id
            ? NULL
            : format_text("%s; OpenGL %s", glGetString(GL_RENDERER), glGetString(GL_VERSION));
    message_put_problem(reply, &problem);
    message_put_text(reply, driver);
    free(driver);
    problem_clear(&problem);
}

static void answer(void *user, Message *request, Message *reply) {
    Runner *runner = user;
    Order order;
    if (!message_take(request, &order, sizeof order)) {
        open_side(runner, reply);
        return;
    }
    Problem problem = {0};
    char *text = message_take_text(request);
    Scene *scene = scene_parse_importing("", text, runner->info.options.imports, &problem);
    runner->info.scene = scene;
    char *made = scene ? run_errand(runner, order, text, &problem) : NULL;
    const Ending ending = ending_of(scene, &problem);
    const char *cause = problem.driver_log ? problem.driver_log : problem.message;
    message_put(reply, &ending, sizeof ending);
    message_put(reply, &problem.line, sizeof problem.line);
    message_put_text(reply, cause ? cause : made);
    free(made);
    scene_free(scene);
    free(text);
    problem_clear(&problem);
}

static void carry_runner(Parcel *parcel, void *user) {
    const Runner *runner = user;
    CARRY(parcel, runner->side.options);
    options_carry(parcel, runner->side.options);
}

bool runner_start(Runner *runner, Problem *problem) {
    enum { SECONDS_TO_OPEN = 120 };
    if (runner->child.process) {
        return true;
    }
    runner->child = (Child){
        .answer = answer, .user = runner, .user_bytes = sizeof *runner, .carry = carry_runner};
    Reply reply;
    if (!child_ask(&runner->child, &(Message){0}, SECONDS_TO_OPEN, &reply, problem)) {
        return false;
    }

    Problem refusal = message_take_problem(&reply.answer);
    if (refusal.message || reply.kind != REPLY_ANSWER) {
        problem_raise(problem, "%s", refusal.message ? refusal.message : reply.cause);
        problem->is_mistake = refusal.is_mistake;
        child_kill(&runner->child);
    }
    free(runner->driver);
    runner->driver = message_take_text(&reply.answer);
    problem_clear(&refusal);
    message_clear(&reply.answer);
    return !problem->message;
}

void runner_stop(Runner *runner) {
    child_kill(&runner->child);
    free(runner->driver);
    runner->driver = NULL;
}

Outcome runner_run(Runner *runner, Order order, const char *scene, Problem *problem) {
    Message request = {0};
    message_put(&request, &order, sizeof order);
    message_put_text(&request, scene);
    Outcome outcome = {.ending = ENDING_SKIPPED};
    Reply reply = {0};
    if (!problem->message && runner_start(runner, problem) &&
        child_ask(&runner->child, &request, order.seconds, &reply, problem)) {
        if (reply.kind == REPLY_ANSWER) {
            message_take(&reply.answer, &outcome.ending, sizeof outcome.ending);
            message_take(&reply.answer, &outcome.line, sizeof outcome.line);
            outcome.text = message_take_text(&reply.answer);
        } else {
            outcome.ending = reply.kind == REPLY_HANG ? ENDING_HUNG : ENDING_CRASHED;
        }
    }
    outcome.text = outcome.text ? outcome.text : format_text("%s", reply.cause);
    message_clear(&reply.answer);
    message_clear(&request);
    return outcome;
}

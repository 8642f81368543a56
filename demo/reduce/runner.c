#include "reduce/runner.h"

#include "reduce/piglit.h"
#include "reduce/restate.h"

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

static char *run_errand(const PlayerInfo *info, const json_t *request, Problem *problem) {
    const char *text = member_text(request, "scene");
    const uint32_t pieces = (uint32_t)member_number(request, "pieces");
    const uint32_t warp_width = (uint32_t)member_number(request, "warp_width");
    switch ((Errand)member_number(request, "errand")) {
    case ERRAND_RESTATE:
        return info->device.id ? restate_on_driver(info, text, pieces, problem)
                               : restate_on_reference(info, warp_width, text, pieces, problem);
    case ERRAND_EXPORT: return piglit_export(info, problem);
    default: player_run(info, problem); return NULL;
    }
}

/* The child's first answer says whether its side works. */
static json_t *open_side(Runner *runner) {
    Problem problem = {0};
    PlayerInfo *info = &runner->info;
    refract_profile profile = {0};
    /* It may crash hundreds of times, and each time the driver has something to say. */
    const bool is_quiet = freopen("/dev/null", "w", stderr);
    json_t *reply = json_object();
    if (is_quiet && runner->side.open(runner->side.user, info, &problem) && info->device.id &&
        PLUGIN_CALL(info->plugin, &problem, device_get_profile, info->device, &profile)) {
        json_object_set_new(reply, "warp_width",
                            json_integer(reference_warp_width(info->plugin, profile)));
    }
    member_set_text(reply, "message", is_quiet ? problem.message : "cannot open /dev/null");
    problem_clear(&problem);
    return reply;
}

static json_t *answer(void *user, const json_t *request) {
    Runner *runner = user;
    if (!runner->info.plugin) {
        return open_side(runner);
    }
    Problem problem = {0};
    const char *text = member_text(request, "scene");
    Scene *scene = scene_parse("", text, strlen(text), &problem);
    runner->info.scene = scene;
    char *made = scene ? run_errand(&runner->info, request, &problem) : NULL;
    json_t *reply =
        json_pack("{si si}", "ending", ending_of(scene, &problem), "line", problem.line);
    const char *cause = problem.driver_log ? problem.driver_log : problem.message;
    member_set_text(reply, "message", cause ? cause : made);
    free(made);
    scene_free(scene);
    problem_clear(&problem);
    return reply;
}

bool runner_start(Runner *runner, Problem *problem) {
    enum { SECONDS_TO_OPEN = 120 };
    if (runner->worker.process) {
        return true;
    }
    runner->worker = (Worker){.answer = answer, .user = runner, .seconds = SECONDS_TO_OPEN};
    json_t *greeting = json_object();
    json_t *reply = worker_ask(&runner->worker, greeting, problem);
    if (*member_text(reply, "message")) {
        problem_raise(problem, "%s", member_text(reply, "message"));
        worker_stop(&runner->worker);
    } else if (json_object_get(reply, "warp_width")) {
        runner->warp_width = (uint32_t)member_number(reply, "warp_width");
    }
    json_decref(greeting);
    json_decref(reply);
    return !problem->message;
}

Outcome runner_run(Runner *runner, Order order, const char *scene, Problem *problem) {
    json_t *request = json_pack("{si si si so}", "errand", order.errand, "pieces", order.pieces,
                                "warp_width", runner->warp_width, "scene", text_value(scene));
    json_t *reply = NULL;
    if (!problem->message && runner_start(runner, problem)) {
        runner->worker.seconds = order.seconds;
        reply = worker_ask(&runner->worker, request, problem);
    }
    Outcome outcome = {(Ending)member_number(reply, "ending"),
                       (uint32_t)member_number(reply, "line"),
                       format_text("%s", member_text(reply, "message"))};
    if (!reply) {
        outcome.ending = ENDING_SKIPPED;
    } else if (json_object_get(reply, "result")) {
        outcome.ending = member_is(reply, "result", "hung") ? ENDING_HUNG : ENDING_CRASHED;
    }
    json_decref(request);
    json_decref(reply);
    return outcome;
}

#include "reduce/judge.h"

#include "common/clock.h"
#include "reduce/poison.h"

#include <stdlib.h>

static Outcome play(Judge *judge, Runner *runner, const char *scene) {
    return runner_run(runner, (Order){ERRAND_PLAY, .seconds = judge->seconds}, scene,
                      &judge->fatal);
}

static uint32_t written_colors(const SceneModules *modules, uint32_t pipeline) {
    const Plugin *plugin = modules->plugin;
    const uint32_t shader =
        modules->scene->pipelines.items[pipeline].shaders[REFRACT_STAGE_FRAGMENT];
    refract_instruction line = {.size = sizeof line};
    uint32_t colors = 0;
    for (uint32_t index = 0;
         shader != REFRACT_NONE &&
         plugin->api->module_instruction(plugin->instance, modules->handles[shader], index,
                                         &line) == REFRACT_OK;
         index++) {
        colors |= line.opcode == REFRACT_OP_SetFragColor ? 1U << line.operands[0].value : 0;
    }
    return colors;
}

/* GL leaves it open what a draw does to a colour target that its shader does not write. */
static uint32_t count_unwritten(const SceneModules *modules) {
    const Scene *scene = modules->scene;
    uint32_t targets = 0;
    uint32_t count = 0;
    for (uint32_t index = 0; index < scene->commands.count; index++) {
        const Command *command = &scene->commands.items[index];
        if (command->kind == COMMAND_DRAW) {
            count += (targets & ~written_colors(modules, command->launch.pipeline)) != 0;
        } else if (command->kind == COMMAND_TARGET) {
            targets = 0;
            for (uint32_t color = 0; color < REFRACT_MAX_COLORS; color++) {
                targets |= (uint32_t)(command->target.colors[color] != REFRACT_NONE) << color;
            }
        }
    }
    return count;
}

/* How many of its draws leave a target unwritten, or REFRACT_NONE if it is not valid. */
static uint32_t inspect(const Judge *judge, const char *text) {
    Problem problem = {0};
    SceneModules modules = {0};
    Scene *scene = scene_parse("", text, strlen(text), &problem);
    uint32_t count = scene && scene->plain_glsl ? 0 : REFRACT_NONE;
    if (scene && count && scene_modules_parse(&modules, judge->plugin, scene, &problem)) {
        count = count_unwritten(&modules);
    }
    scene_modules_free(&modules);
    scene_free(scene);
    problem_clear(&problem);
    return count;
}

/* Whether two messages have the same first line. Numbers are ignored, since those of lines and
 * variables change as a shader shrinks.
 */
static bool read_alike(const char *left, const char *right) {
    for (;; left++, right++) {
        left += strspn(left, "0123456789");
        right += strspn(right, "0123456789");
        if (*left != *right || !*left || *left == '\n') {
            return *left == *right;
        }
    }
}

/* All IR should build, but plain GLSL that has lost a line may be refused for that. */
static bool has_symptom(const Judge *judge, Outcome outcome) {
    const bool any_will_do = outcome.ending == ENDING_MISSED ||
                             (outcome.ending == ENDING_REFUSED && !judge->is_plain_glsl);
    return outcome.ending == judge->symptom.ending &&
           (any_will_do || read_alike(outcome.text, judge->symptom.text));
}

/* Without a witness the scene's expectations are stale, and may be missed. */
static bool baseline_is_sound(Judge *judge, const char *scene) {
    if (!judge->baseline.side.open || judge->witness == &judge->baseline) {
        return true;
    }
    const Outcome outcome = play(judge, &judge->baseline, scene);
    free(outcome.text);
    return outcome.ending == ENDING_DONE || (outcome.ending == ENDING_MISSED && !judge->witness);
}

/* Gives what the subject is to play, or why there is nothing. */
static Outcome prepare(Judge *judge, const char *scene, uint32_t pieces, bool is_guarded) {
    const uint32_t runs = is_guarded ? 1 + POISON_COUNT : 1;
    const Order order = {ERRAND_RESTATE, pieces, judge->seconds * runs, is_guarded};
    return judge->witness ? runner_run(judge->witness, order, scene, &judge->fatal)
                          : (Outcome){ENDING_DONE, 0, format_text("%s", scene)};
}

/* After success the caller frees the evidence. */
static bool attempt(Judge *judge, const char *scene, uint32_t pieces, bool is_guarded,
                    Evidence *evidence) {
    const Outcome prepared = prepare(judge, scene, pieces, is_guarded);
    if (prepared.ending == ENDING_DONE) {
        const Outcome outcome = play(judge, &judge->subject, prepared.text);
        if (has_symptom(judge, outcome) && baseline_is_sound(judge, prepared.text)) {
            *evidence = (Evidence){prepared.text, outcome};
            return true;
        }
        free(outcome.text);
    }
    free(prepared.text);
    return false;
}

bool judge_try(Judge *judge, const char *scene, uint32_t pieces, Evidence *evidence) {
    if (judge->fatal.message || inspect(judge, scene) > judge->most_unwritten) {
        return false;
    }
    judge->run_count++;
    /* The guard costs more runs, and most candidates fail without it. */
    if (judge->is_guarded) {
        Evidence unguarded;
        if (!attempt(judge, scene, pieces, false, &unguarded)) {
            return false;
        }
        evidence_free(&unguarded);
    }
    return attempt(judge, scene, pieces, judge->is_guarded, evidence);
}

bool judge_repeats_on(Judge *judge, Runner *runner, const char *scene) {
    const Outcome outcome = play(judge, runner, scene);
    const bool repeats = has_symptom(judge, outcome);
    free(outcome.text);
    return repeats;
}

void evidence_free(Evidence *evidence) {
    free(evidence->scene);
    free(evidence->outcome.text);
    *evidence = (Evidence){0};
}

static bool examine_with(Judge *judge, Runner *witness, const char *scene, Problem *problem) {
    const char *name = witness == &judge->reference ? "the reference" : "the other side";
    judge->witness = witness;
    problem_clear(problem);
    const Outcome prepared = prepare(judge, scene, 1, false);
    if (prepared.ending != ENDING_DONE) {
        problem_raise(problem, "%s cannot run the scene: %s%s", name, prepared.text,
                      judge->baseline.side.open ? "" : "; name another side with --against");
    } else {
        free(judge->symptom.text);
        judge->symptom = play(judge, &judge->subject, prepared.text);
        if (judge->symptom.ending == ENDING_DONE) {
            problem_raise(problem, "nothing to reduce: the scene gives what %s does", name);
        } else if (!baseline_is_sound(judge, prepared.text)) {
            problem_raise(problem, "nothing to reduce: the other side fails too");
        }
    }
    free(prepared.text);
    return !problem->message;
}

static bool find_symptom(Judge *judge, const char *scene, Problem *problem) {
    const bool has_baseline = judge->baseline.side.open;
    judge->symptom = play(judge, &judge->subject, scene);
    const Ending ending = judge->symptom.ending;
    if (ending == ENDING_DONE || ending == ENDING_MISSED) {
        /* The reference is the better witness even between two drivers, as it knows what is open.
         */
        return examine_with(judge, &judge->reference, scene, problem) ||
               (has_baseline && examine_with(judge, &judge->baseline, scene, problem));
    }
    if (ending == ENDING_SKIPPED || (ending == ENDING_FAILED && !has_baseline)) {
        return problem_raise(problem, "the scene cannot run: %s", judge->symptom.text);
    }
    return examine_with(judge, NULL, scene, problem);
}

bool judge_examine(Judge *judge, const char *scene, Problem *problem) {
    interrupts_catch();
    if (!runner_start(&judge->subject, problem) ||
        (judge->baseline.side.open && !runner_start(&judge->baseline, problem))) {
        return false;
    }

    const double start = clock_milliseconds();
    if (!find_symptom(judge, scene, problem)) {
        return false;
    }
    judge->most_unwritten = judge->witness ? inspect(judge, scene) : REFRACT_NONE - 1;
    /* A candidate that takes much longer than the original probably has an endless loop. */
    const uint32_t ample = 3 + (uint32_t)((clock_milliseconds() - start) * 2e-3);
    Evidence evidence = {0};
    judge->is_guarded =
        judge->witness == &judge->baseline && attempt(judge, scene, 1, true, &evidence);
    evidence_free(&evidence);
    judge->seconds = ample < judge->seconds ? ample : judge->seconds;
    return true;
}

void judge_dismiss(Judge *judge) {
    runner_stop(&judge->subject);
    runner_stop(&judge->baseline);
    runner_stop(&judge->reference);
    free(judge->symptom.text);
    problem_clear(&judge->fatal);
}

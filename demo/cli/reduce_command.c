/* refract reduce: shrinks a failing scene to a bug report. */
#include "cli/commands.h"
#include "cli/session.h"
#include "common/files.h"
#include "reduce/lines.h"
#include "reduce/reduce.h"

#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

typedef struct Task {
    Options options, baseline;
    Strings against;
    const char *output;
    uint32_t seconds;
    char *scene_path, *test_path;
    Plugin plugin;
    Reduction reduction;
    Problem saving;
} Task;

static bool open_driver(void *user, PlayerInfo *info, Problem *problem) {
    Session *session = ALLOCATE(Session, 1); /* for as long as the child lives */
    const bool opened = session_open(session, user, SESSION_DRIVER, problem);
    *info = session_player_info(session, NULL);
    return opened;
}

static bool open_reference(void *user, PlayerInfo *info, Problem *problem) {
    (void)problem;
    Task *task = user;
    *info = (PlayerInfo){.plugin = &task->plugin, .options = task->options.pipeline};
    return true;
}

/* The other side is this one, changed by each --against. False if it is just the reference. */
static bool describe_baseline(Task *task) {
    static const char *const backends[] = {
        [REFRACT_BACKEND_GLSL] = "glsl", [REFRACT_BACKEND_SPIRV] = "spirv"};
    Options *baseline = &task->baseline;
    *baseline = task->options;
    baseline->settings = (Strings){0};
    for (uint32_t index = 0; index < task->options.settings.count; index++) {
        ARRAY_APPEND(baseline->settings) = format_text("%s", task->options.settings.items[index]);
    }
    bool differs = false;
    for (uint32_t index = 0; index < task->against.count; index++) {
        const char *word = task->against.items[index];
        const int backend = keyword_find(KEYWORDS(backends), word);
        if (strcasecmp(word, "reference") == 0) {
            continue;
        }
        differs = true;
        if (backend >= 0) {
            baseline->pipeline.backend = (uint32_t)backend;
        } else if (strcasecmp(word, "O0") == 0) {
            baseline->pipeline.flags |= REFRACT_PIPELINE_UNOPTIMISED;
        } else if (strcasecmp(word, "O1") == 0) {
            baseline->pipeline.flags &= ~(uint32_t)REFRACT_PIPELINE_UNOPTIMISED;
        } else if (strchr(word, '=')) {
            ARRAY_APPEND(baseline->settings) = format_text("%s", word);
        } else {
            baseline->driver = word;
            baseline->profile = NULL;
        }
    }
    return differs;
}

/* Each step is saved, so that a run which is stopped leaves the smallest scene so far. */
static void save_progress(void *user, const Evidence *evidence) {
    Task *task = user;
    file_write(task->scene_path, evidence->scene, strlen(evidence->scene), &task->saving);
    if (isatty(STDERR_FILENO)) {
        fprintf(stderr, "\033[K%u lines after %u runs\r", lines_count(task->reduction.best),
                task->reduction.judge.run_count);
    }
}

static void print_symptom(const Outcome *outcome) {
    static const char *const symptoms[] = {[ENDING_MISSED] = "A wrong result",
                                           [ENDING_REFUSED] = "A refused shader",
                                           [ENDING_FAILED] = "An error",
                                           [ENDING_CRASHED] = "A crash",
                                           [ENDING_HUNG] = "A hang"};
    fputs(isatty(STDERR_FILENO) ? "\033[K" : "", stderr);
    printf("%s: %.*s\n", symptoms[outcome->ending], (int)strcspn(outcome->text, "\n"),
           outcome->text);
}

static bool export_test(Task *task, Problem *problem) {
    Reduction *reduction = &task->reduction;
    const Outcome test =
        runner_run(&reduction->judge.subject, (Order){ERRAND_EXPORT, 0, task->seconds},
                   reduction->evidence.scene, &reduction->judge.fatal);
    if (test.ending != ENDING_DONE) {
        remove(task->test_path); /* an earlier run's would not be of this scene */
        printf("No piglit test: %s\n", test.text);
    } else if (file_write(task->test_path, test.text, strlen(test.text), problem)) {
        printf("%s: for piglit's shader_runner%s\n", task->test_path,
               task->options.pipeline.backend == REFRACT_BACKEND_SPIRV
                   ? "; it holds GLSL, which may not fail as the SPIR-V does"
                   : "");
    }
    free(test.text);
    return !problem->message;
}

static bool check_scene(Task *task, const char *path, const char *text, size_t bytes,
                        Problem *problem) {
    SceneModules modules = {0};
    Scene *scene = scene_parse(path, text, bytes, problem);
    const bool valid = scene && (scene->plain_glsl ||
                                 scene_modules_parse(&modules, &task->plugin, scene, problem));
    scene_modules_free(&modules);
    scene_free(scene);
    return valid;
}

static bool spares_original(const char *path, const char *output, Problem *problem) {
    char *original = realpath(path, NULL);
    char *target = realpath(output, NULL);
    const bool same = original && target && strcmp(original, target) == 0;
    free(original);
    free(target);
    return !same || problem_raise(problem, "'%s' is the original; name another output", output);
}

static bool run_task(Task *task, const char *path, Problem *problem) {
    size_t bytes = 0;
    char *text = file_read_text(path, &bytes, problem);
    Reduction *reduction = &task->reduction;
    const bool reduced = text && plugin_open(&task->plugin, NULL, problem) &&
                         check_scene(task, path, text, bytes, problem) &&
                         spares_original(path, task->scene_path, problem) &&
                         reduce(reduction, text, problem);
    if (reduced) {
        const char *smallest = reduction->evidence.scene;
        print_symptom(&reduction->evidence.outcome);
        if (file_write(task->scene_path, smallest, strlen(smallest), problem)) {
            printf("%s: %u lines, from %u, after %u runs\n", task->scene_path,
                   lines_count(smallest), lines_count(text), reduction->judge.run_count);
        }
    }
    free(text);
    if (reduction->judge.fatal.message) {
        problem_clear(problem);
        return problem_raise(problem, "stopped early: %s", reduction->judge.fatal.message);
    }
    return reduced && !problem->message && export_test(task, problem);
}

static char *with_suffix(const char *path, const char *suffix) {
    return format_text("%.*s%s", path_stem_length(path, ".scene"), path, suffix);
}

int reduce_command(int argc, char **argv) {
    Task task = {.seconds = 60};
    const Option own[] = {
        {"against", "WHAT",
         "reference, a driver, glsl, spirv, O0, O1 or NAME=VALUE; may be repeated",
         .texts = &task.against},
        {"output", "FILE", "the small scene (NAME.reduced.scene, in this folder)", 'o',
         .text = &task.output},
        {"timeout", "SECONDS", "after which a run counts as a hang (60)", .seconds = &task.seconds},
        {0},
    };
    const Usage usage = {
        .synopsis = "reduce [OPTION...] SCENE",
        .description =
            "Shrinks a scene for as long as it still crashes, or still differs from the\n"
            "reference or from another side, and writes it as a piglit test too.",
        .options = own,
        .shared = OPTIONS_PIPELINE,
        .least_operands = 1,
        .most_operands = 1,
    };
    task.options = options_parse(&usage, argc, argv);
    const char *path = task.options.operands[0];
    task.scene_path = task.output ? format_text("%s", task.output)
                                  : with_suffix(path_name(path), ".reduced.scene");
    task.test_path = with_suffix(task.scene_path, ".shader_test");
    task.reduction = (Reduction){
        .judge = {.plugin = &task.plugin,
                  .subject.side = {open_driver, &task.options},
                  .baseline.side = {describe_baseline(&task) ? open_driver : NULL, &task.baseline},
                  .reference.side = {open_reference, &task},
                  .seconds = task.seconds},
        .report = save_progress,
        .user = &task,
    };
    Problem problem = {0};
    run_task(&task, path, &problem);
    reduction_free(&task.reduction);
    plugin_close(&task.plugin);
    problem_clear(&task.saving);
    free(task.scene_path);
    free(task.test_path);
    strings_free(&task.against);
    options_free(&task.baseline);
    options_free(&task.options);
    return exit_status(&problem);
}

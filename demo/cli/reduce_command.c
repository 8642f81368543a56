/* refract reduce: shrinks a failing scene to a bug report. */
#include "cli/commands.h"
#include "cli/progress.h"
#include "cli/session.h"
#include "common/files.h"
#include "common/quoting.h"
#include "reduce/lines.h"
#include "reduce/sides.h"
#include "reduce/write_up.h"
#include "survey/extract.h"
#include "survey/file.h"

#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

typedef struct Task {
    Options options, baseline;
    Strings against;
    const char *output, *survey;
    uint32_t seconds;
    char *scene_path, *test_path;
    Plugin plugin;
    Reduction reduction;
} Task;

/* What these two open lasts as long as the child. */
static bool open_driver(const Options *options, PlayerInfo *info, Problem *problem) {
    Session *session = ALLOCATE(Session, 1);
    const bool opened = session_open(session, options, SESSION_DRIVER, problem);
    *info = session_player_info(session, NULL);
    return opened;
}

static bool open_reference(const Options *options, PlayerInfo *info, Problem *problem) {
    *info = (PlayerInfo){.plugin = ALLOCATE(Plugin, 1), .options = options->pipeline};
    return plugin_open(info->plugin, NULL, problem);
}

static bool save(const Task *task, const char *path, const char *text, Problem *problem) {
    char *heading = write_heading(&task->reduction);
    char *whole = format_text("%s%s", heading, text);
    const bool saved = file_replace(path, whole, strlen(whole), problem);
    free(whole);
    free(heading);
    return saved;
}

/* Each step is saved, so that a run which is stopped leaves the smallest scene so far. */
static void save_progress(void *user, const Evidence *evidence) {
    Task *task = user;
    if (!path_is_dash(task->scene_path)) {
        save(task, task->scene_path, evidence->scene, &task->reduction.judge.fatal);
    }
    progress_hide();
    if (isatty(STDERR_FILENO)) {
        fprintf(stderr, "%u lines after %u runs", lines_count(task->reduction.best),
                task->reduction.judge.run_count);
    }
}

static void save_scene(Task *task, const char *original, Problem *problem) {
    Reduction *reduction = &task->reduction;
    char *contained = make_self_contained(reduction);
    const char *scene = contained ? contained : reduction->evidence.scene;
    if (save(task, task->scene_path, scene, problem)) {
        printf("%s: %u lines, from %u, after %u runs. It fails with:\n  refract run",
               task->scene_path, lines_count(scene), lines_count(original),
               reduction->judge.run_count);
        const Options plain = side_plain(&task->options);
        side_print(contained ? &plain : &task->options, stdout);
        print_word(stdout, *task->scene_path == '-' && task->scene_path[1] ? "./%s" : "%s",
                   task->scene_path);
        putchar('\n');
    }
    free(contained);
}

static void save_test(Task *task, Problem *problem) {
    Reduction *reduction = &task->reduction;
    const Outcome test =
        runner_run(&reduction->judge.subject, (Order){ERRAND_EXPORT, .seconds = task->seconds},
                   reduction->evidence.scene, &reduction->judge.fatal);
    if (test.ending != ENDING_DONE) {
        remove(task->test_path); /* an earlier run's would not be of this scene */
        printf("No piglit test: %s\n", test.text);
    } else if (save(task, task->test_path, test.text, problem)) {
        printf("%s: for piglit's shader_runner%s\n", task->test_path,
               task->options.pipeline.backend == REFRACT_BACKEND_SPIRV
                   ? "; it holds GLSL, which may not fail as the SPIR-V does"
                   : "");
    }
    free(test.text);
}

/* False if there was nothing to reduce against that side. */
static bool reduce_against(Task *task, const Strings *words, const char *text, Problem *problem) {
    Reduction *reduction = &task->reduction;
    const Judge *judge = &reduction->judge;
    task->baseline = side_against(&task->options, words);
    *reduction = (Reduction){
        .judge = {.plugin = &task->plugin,
                  .subject.side = {open_driver, &task->options},
                  .baseline.side = {is_only_reference(words) ? NULL : open_driver, &task->baseline},
                  .reference.side = {open_reference, &task->options},
                  .seconds = task->seconds},
        .report = save_progress,
        .user = task,
    };
    const bool reduced = reduce(reduction, text, problem);
    progress_hide();
    if (reduced) {
        print_failure(&reduction->evidence.outcome, stdout);
        if (judge->witness == &judge->baseline && !judge->is_guarded) {
            puts("It depends on what GL leaves undefined, so it may be no bug.");
        }
        save_scene(task, text, problem);
    }
    if (reduced && !problem->message && !judge->fatal.message && !path_is_dash(task->scene_path)) {
        save_test(task, problem);
    }
    const bool is_over = reduced || judge->fatal.message;
    if (judge->fatal.message) {
        problem_clear(problem);
        problem_raise(problem, "stopped early: %s", judge->fatal.message);
        problem_locate(problem, judge->fatal.file ? judge->fatal.file : task->options.operands[0],
                       0);
    }
    reduction_free(reduction);
    options_free(&task->baseline);
    return is_over;
}

static void reduce_against_any(Task *task, const char *text, Problem *problem) {
    Strings words = own_witnesses(&task->options);
    bool is_over = false;
    for (uint32_t index = 0; index < words.count && !is_over; index++) {
        const char *word = words.items[index];
        printf("Against %s:\n", word);
        is_over = reduce_against(task, &(Strings){&words.items[index], 1, 1}, text, problem);
        if (!is_over) {
            print_inert(stdout, "  %s", problem->message);
            putchar('\n');
            problem_clear(problem);
        }
    }
    if (!is_over) {
        problem_raise(problem,
                      "nothing on this driver gives another result, so it takes a second one");
    }
    strings_free(&words);
}

static char *read_from_survey(const char *path, const char *name, size_t *bytes, Problem *problem) {
    json_t *survey = survey_file_load(path, problem);
    survey_name_files(survey);
    const json_t *scenes = json_object_get(survey, "scenes");
    const json_t *scene = item_with(scenes, "file", name);
    scene = scene ? scene : item_with(scenes, "name", name);
    char *text =
        json_object_get(scene, "text") ? format_text("%s", member_text(scene, "text")) : NULL;
    if (text) {
        *bytes = unify_line_ends(text, strlen(text));
    } else if (survey) {
        problem_raise(problem, "it holds no scene called '%s'", name);
        problem_locate(problem, path, 0);
    }
    json_decref(survey);
    return text;
}

static bool check_scene(Task *task, const char *path, const char *text, size_t bytes,
                        Problem *problem) {
    SceneModules modules = {0};
    Scene *scene = scene_parse(path, text, bytes, problem);
    const bool valid =
        scene &&
        (!scene->spirv ||
         problem_raise(problem,
                       "a scene of SPIR-V cannot be reduced; capture its draw, which gives IR")) &&
        (scene->plain_glsl || scene_modules_parse(&modules, &task->plugin, scene, problem));
    scene_modules_free(&modules);
    scene_free(scene);
    return valid;
}

static void run_task(Task *task, const char *path, Problem *problem) {
    char *const input = (char *)(task->survey ? task->survey : path);
    size_t bytes = 0;
    char *text = task->survey ? read_from_survey(task->survey, path, &bytes, problem)
                              : file_read_text(path, &bytes, problem);
    if (text && plugin_open(&task->plugin, NULL, problem) &&
        check_scene(task, path, text, bytes, problem) &&
        output_is_apart(task->scene_path, &input, 1, problem) &&
        output_is_apart(task->test_path, &input, 1, problem)) {
        if (task->against.count == 1 && strcasecmp(task->against.items[0], "any") == 0) {
            reduce_against_any(task, text, problem);
        } else {
            reduce_against(task, &task->against, text, problem);
        }
    }
    free(text);
}

static char *with_suffix(const char *path, const char *suffix) {
    return format_text("%.*s%s", path_stem_length(path, ".scene"), path, suffix);
}

int reduce_command(int argc, char **argv) {
    Task task = {.seconds = 60};
    const Option own[] = {
        {"against", "WHAT",
         "reference, a driver, glsl, spirv, O0, O1 or NAME=VALUE, which may be repeated; or any",
         .texts = &task.against},
        {"survey", "FILE", "take the scene from this survey", .text = &task.survey},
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
        .shared = OPTIONS_IMPORT | OPTIONS_PIPELINE,
        .least_operands = 1,
        .most_operands = 1,
    };
    task.options = options_parse(&usage, argc, argv);
    const char *path = task.options.operands[0];
    task.scene_path = task.output ? format_text("%s", task.output)
                                  : with_suffix(path_name(path), ".reduced.scene");
    task.test_path = with_suffix(task.scene_path, ".shader_test");
    Problem problem = {0};
    run_task(&task, path, &problem);
    plugin_close(&task.plugin);
    free(task.scene_path);
    free(task.test_path);
    strings_free(&task.against);
    options_free(&task.options);
    return exit_status(&problem);
}

/* refract survey: records what a driver does. */
#include "cli/commands.h"
#include "cli/progress.h"
#include "cli/session.h"
#include "common/files.h"
#include "common/places.h"
#include "survey/file.h"
#include "survey/survey.h"

#include <stdlib.h>

typedef struct SceneList {
    Strings paths;
    Strings names; /* which say nothing of the folders above the one that was given */
} SceneList;

static bool add_scenes(const char *root, SceneList *list, Problem *problem) {
    if (!files_find(root, ".scene", &list->paths, problem)) {
        return false;
    }
    while (list->names.count < list->paths.count) {
        const char *path = list->paths.items[list->names.count];
        const char *name = strcmp(path, root) == 0 ? path_name(path) : path + strlen(root);
        name += strspn(name, "/");
        ARRAY_APPEND(list->names) = format_text("%.*s", path_stem_length(name, ".scene"), name);
    }
    return true;
}

static bool add_own_scenes(SceneList *list, Problem *problem) {
    char *folder = path_near_program("scenes", DATA_FOLDER);
    const bool found = add_scenes(folder, list, problem);
    free(folder);
    return found;
}

static bool list_scenes(const Options *options, const char *output, SceneList *list,
                        Problem *problem) {
    bool found = options->operand_count || add_own_scenes(list, problem);
    for (int index = 0; index < options->operand_count && found; index++) {
        found = add_scenes(options->operands[index], list, problem);
    }
    return found && output_is_apart(output, list->paths.items, list->paths.count, problem);
}

/* Gives how many were not valid scenes. */
static uint32_t survey_scenes(Survey *survey, const SceneList *list) {
    uint32_t invalid = 0;
    for (uint32_t index = 0; index < list->paths.count && !survey->stop.message; index++) {
        progress_show(index, list->paths.count, list->paths.items[index]);
        Problem problem = {0};
        if (!survey_scene(survey, list->paths.items[index], list->names.items[index], &problem)) {
            progress_hide();
            exit_status(&problem);
            invalid++;
        }
    }
    progress_hide();
    return invalid;
}

static void print_outcome(const json_t *file) {
    EACH_ITEM (scene, json_object_get(file, "scenes")) {
        EACH_ITEM (run, json_object_get(scene, "runs")) {
            if (member_flag(run, "workarounds") && run_went_wrong(run)) {
                print_inert(stdout, "%s (%s) %s: %s", member_text(scene, "name"),
                            member_text(run, "emitter"), member_text(run, "result"),
                            member_text(run, "message"));
                putchar('\n');
            }
        }
    }
    print_inert(stdout, "%s", member_text(json_object_get(file, "driver"), "renderer"));
    putchar('\n');
    survey_print_counts(file, stdout);
}

static void run_survey(const SurveyInfo *info, const SceneList *list, Problem *problem) {
    Survey survey;
    bool done = false;
    if (survey_open(&survey, info, problem)) {
        progress_show(0, list->paths.count, "probes and measurements");
        survey_measure(&survey);
        const uint32_t invalid = survey_scenes(&survey, list);
        print_outcome(survey.file);
        done = survey_save(&survey, problem) && !survey.stop.message;
        if (survey.stop.message) {
            problem_raise(problem,
                          "the survey stopped: %s. %s holds what it found, and the same command "
                          "with --resume goes on",
                          survey.stop.message, info->output);
        } else if (invalid) {
            problem_raise(problem, "%u of the scenes are not valid, and were left out", invalid);
        }
    }
    survey_close(&survey, done);
}

int survey_command(int argc, char **argv) {
    SurveyInfo info = {.seconds = 30};
    const Option own[] = {
        {"output", "FILE", "the survey to write", 'o', .text = &info.output},
        {"resume", NULL, "go on from where the same command stopped", .flag = &info.resume},
        {"time-limit", "SECONDS", "after which a run counts as hung (30)",
         .seconds = &info.seconds},
        {0},
    };
    const Usage usage = {
        .synopsis = "survey [OPTION...] [PATH...] -o FILE.json",
        .description = "Records what the driver does, for 'refract compare'. With no path it runs "
                       "Refract's own scenes.",
        .options = own,
        .shared = OPTIONS_PIPELINE,
        .most_operands = -1,
    };
    Options options = options_parse(&usage, argc, argv);
    if (!info.output) {
        usage_fail(&usage, "name the file to write with -o");
    }
    Problem problem = {0};
    SceneList list = {0};
    Session session;
    if (session_open(&session, &options, SESSION_NO_DRIVER, &problem) &&
        list_scenes(&options, info.output, &list, &problem)) {
        session.plugin.warnings = NULL;
        info.plugin = &session.plugin;
        info.driver = options.driver;
        info.profile = options.profile ? session.profile : (refract_profile){0};
        info.settings = &options.settings;
        info.pipeline = options.pipeline;
        run_survey(&info, &list, &problem);
    }
    session_close(&session);
    strings_free(&list.paths);
    strings_free(&list.names);
    options_free(&options);
    return exit_status(&problem);
}

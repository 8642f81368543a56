/* refract survey: records what a driver does. */
#include "cli/commands.h"
#include "cli/progress.h"
#include "cli/session.h"
#include "common/files.h"
#include "common/places.h"
#include "common/quoting.h"
#include "survey/extract.h"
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
        name += strspn(name, PATH_SEPARATORS);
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

static void print_contents(const SurveyInfo *info, const json_t *file) {
    enum { MOST_NAMES = 5 };
    const json_t *scenes = json_object_get(file, "scenes");
    print_inert(stdout, "The survey is in %s.", info->output);
    if (info->own_scenes) {
        puts(" It describes the driver, and holds nothing of yours.");
    } else {
        puts(" Before you send it, know that it holds the scenes that you named,\n"
             "with their shaders, textures and pictures, but without their comments:");
        for (size_t index = 0; index < json_array_size(scenes) && index < MOST_NAMES; index++) {
            print_inert(stdout, "  %s", member_text(json_array_get(scenes, index), "name"));
            putchar('\n');
        }
        if (json_array_size(scenes) > MOST_NAMES) {
            printf("  and %zu more\n", json_array_size(scenes) - MOST_NAMES);
        }
    }
    fputs("Whoever gets it starts with:\n  refract compare", stdout);
    print_word(stdout, "%s", path_name(info->output));
    putchar('\n');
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
        if (!problem->message) {
            print_contents(info, survey.file);
        }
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

static void extract_scenes(const char *path, const char *folder, Problem *problem) {
    json_t *survey = survey_file_load(path, problem);
    uint32_t count = 0;
    if (survey && survey_extract(survey, folder, &count, problem)) {
        print_inert(stdout, "%s: %u of the survey's %zu scenes", folder, count,
                    json_array_size(json_object_get(survey, "scenes")));
        putchar('\n');
        if (!count) {
            problem_raise(problem,
                          "it holds no scene; release 1.0 kept only those that went wrong");
            problem_locate(problem, path, 0);
        }
    }
    json_decref(survey);
}

static void survey_driver(const Options *options, SurveyInfo info, Problem *problem) {
    SceneList list = {0};
    Session session;
    if (session_open(&session, options, SESSION_NO_DRIVER, problem) &&
        list_scenes(options, info.output, &list, problem)) {
        session.plugin.warnings = NULL;
        info.plugin = &session.plugin;
        info.driver = options->driver;
        info.profile = options->profile ? session.profile : (refract_profile){0};
        info.settings = &options->settings;
        info.pipeline = options->pipeline;
        info.own_scenes = !options->operand_count;
        run_survey(&info, &list, problem);
    }
    session_close(&session);
    strings_free(&list.paths);
    strings_free(&list.names);
}

int survey_command(int argc, char **argv) {
    SurveyInfo info = {.seconds = 30};
    const char *folder = NULL;
    const Option own[] = {
        {"output", "FILE", "the survey to write", 'o', .text = &info.output},
        {"resume", NULL, "go on from where the same command stopped", .flag = &info.resume},
        {"extract", "FOLDER", "write the scenes of the survey PATH there, and run nothing",
         .text = &folder},
        {"time-limit", "SECONDS", "after which a run counts as hung (30)",
         .seconds = &info.seconds},
        {0},
    };
    const Usage usage = {
        .synopsis = "survey [OPTION...] [PATH...] -o FILE.json",
        .description = "Records what the driver does, for 'refract compare'. With no path it runs "
                       "Refract's own scenes.",
        .options = own,
        .shared = OPTIONS_IMPORT | OPTIONS_PIPELINE,
        .most_operands = -1,
    };
    Options options = options_parse(&usage, argc, argv);
    if (folder && (!*folder || info.output || options.operand_count != 1)) {
        usage_fail(&usage, "--extract takes a folder and then one survey, and no -o");
    }
    if (!folder && !info.output) {
        usage_fail(&usage, "name the file to write with -o");
    }
    Problem problem = {0};
    if (folder) {
        extract_scenes(options.operands[0], folder, &problem);
    } else {
        survey_driver(&options, info, &problem);
    }
    options_free(&options);
    return exit_status(&problem);
}

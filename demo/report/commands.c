/* The commands that reproduce and reduce each finding. */
#include "common/files.h"
#include "common/quoting.h"
#include "report/comparison.h"
#include "survey/extract.h"

#include <stdlib.h>
#include <string.h>

/* Takes `purpose` over. */
static json_t *close_command(TextStream *script, json_t *purpose) {
    char *lines = text_stream_close(script);
    json_t *command = json_pack("{so so}", "purpose", purpose, "lines", text_value(lines));
    free(lines);
    return command;
}

/* What --driver picks it. */
static const char *driver_of(const json_t *survey) {
    const json_t *driver = json_object_get(survey, "driver");
    const char *renderer = member_text(driver, "renderer");
    if (json_object_get(driver, "chosen")) {
        return member_text(driver, "chosen");
    }
    if (strncmp(renderer, "zink", strlen("zink")) == 0) {
        return "zink";
    }
    return member_flag(driver, "hardware") ? "hardware" : "llvmpipe";
}

/* The profile's settings are for that survey's driver alone. */
static void put_options(FILE *file, const json_t *survey, bool with_driver) {
    if (with_driver) {
        fputs(" --driver", file);
        print_word(file, "%s", driver_of(survey));
    }
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach (json_object_get(survey, "options"), name, value) {
        if (strcmp(name, "separable") == 0 || strcmp(name, "allow-degraded") == 0 ||
            strcmp(name, "import") == 0) {
            fprintf(file, " --%s", name);
        } else if (strcmp(name, "optimise") == 0 || strcmp(name, "accuracy") == 0 ||
                   strcmp(name, "loop-limit") == 0) {
            print_word(file, "--%s=%s", name, json_string_value(value));
        } else if (with_driver && strcmp(name, "profile") != 0) {
            fputs(" --set", file);
            print_word(file, "%s=%s", name, json_string_value(value));
        }
    }
}

/* Prints the line that extracts the survey's scenes, and gives their folder for the caller to free.
 */
static char *put_extraction(FILE *file, const json_t *survey) {
    char *stem = safe_path(member_text(survey, "label"));
    char *folder = format_text("%s-scenes", stem);
    free(stem);
    fputs("refract survey --extract", file);
    print_word(file, "%s", folder);
    print_word(file, "%s", member_text(survey, "path"));
    fputc('\n', file);
    return folder;
}

json_t *commands_to_repeat(const json_t *survey) {
    TextStream script;
    FILE *file = text_stream_open(&script);
    const bool is_own = member_flag(json_array_get(json_object_get(survey, "scenes"), 0), "own");
    char *folder = is_own ? NULL : put_extraction(file, survey);
    const char *output = member_is(survey, "label", "local") ? "other.json" : "local.json";
    fputs("refract survey", file);
    put_options(file, survey, false);
    if (folder) {
        print_word(file, "%s", folder);
    }
    fprintf(file, " -o %s\nrefract compare %s", output, output);
    print_word(file, "%s", member_text(survey, "path"));
    fputs(" -o report.html", file);
    free(folder);
    return json_pack(
        "[o]",
        close_command(&script, json_string("To compare with another driver, run on that one")));
}

/* A finding about a run, and the survey that holds its scene. */
typedef struct Case {
    const json_t *finding, *survey, *scene, *run;
    const json_t *holder, *held;
} Case;

/* The first workaround that matters; or, where it takes several, each that is not as wanted. */
static void put_workarounds(FILE *file, const Case *one, const char *option, const char *value) {
    const json_t *first = json_array_get(json_object_get(one->run, "remedies"), 0);
    if (first) {
        fprintf(file, " %s", option);
        print_word(file, "%s=%s", json_string_value(first), value);
        return;
    }
    const bool were_on = member_flag(one->run, "workarounds");
    EACH_ITEM (setting, json_object_get(one->survey, "profile")) {
        if (member_flag(setting, "active") != were_on && member_is(setting, "kind", "fault") &&
            !member_flag(setting, "prevents_hang")) {
            fprintf(file, " %s", option);
            print_word(file, "%s=%s", member_text(setting, "name"), value);
        }
    }
}

static void put_run(FILE *file, const char *command, const Case *one) {
    fprintf(file, "refract %s", command);
    put_options(file, one->survey, true);
    fputs(" --backend", file);
    print_word(file, "%s", member_text(one->run, "emitter"));
    if (!member_flag(one->run, "workarounds")) {
        put_workarounds(file, one, "--set", "off");
    }
}

/* What gets it right on the same machine. A crash or a hang speaks for itself. */
static void put_own_witness(FILE *file, const Case *one) {
    const char *sibling = member_is(one->run, "emitter", "glsl") ? "spirv" : "glsl";
    const bool failed = member_is(one->run, "result", "failed");
    if (json_object_get(one->run, "remedies")) {
        put_workarounds(file, one, "--against", "on");
    } else if (failed && member_flag(one->run, "reference_passes")) {
        fputs(" --against reference", file);
    } else if (json_object_get(one->finding, "against") ||
               (failed && member_is(run_find(one->scene, sibling, true), "result", "passed"))) {
        fprintf(file, " --against %s", sibling);
    } else if (failed || !run_went_wrong(one->run)) {
        fputs(" --against any", file);
    }
}

static json_t *reproducing(const Case *one) {
    TextStream script;
    FILE *file = text_stream_open(&script);
    char *folder = put_extraction(file, one->holder);
    put_run(file, "run", one);
    const bool draws = json_object_get(one->finding, "amount");
    if (draws) {
        char *stem = safe_path(member_text(one->survey, "label"));
        fputs(" --png", file);
        print_word(file, "%s-pictures", stem);
        free(stem);
    }
    print_word(file, "%s/%s", folder, member_text(one->held, "file"));
    free(folder);
    return close_command(
        &script, json_sprintf("To %s on %s, through %s", draws ? "draw it again" : "reproduce it",
                              member_text(one->survey, "label"), member_text(one->run, "emitter")));
}

/* Without `other` it is for the survey's sender, who has the file but not in this reader's folder.
 */
static json_t *reducing(const Case *one, const json_t *other) {
    TextStream script;
    FILE *file = text_stream_open(&script);
    put_run(file, "reduce", one);
    if (other) {
        fputs(" --against", file);
        print_word(file, "%s", driver_of(other));
    } else {
        put_own_witness(file, one);
    }
    const char *path = member_text(one->holder, "path");
    fputs(" --survey", file);
    print_word(file, other || *path_name(path) != '-' ? "%s" : "./%s",
               other ? path : path_name(path));
    print_word(file, "%s", member_text(one->held, "file"));
    const char *label = member_text(one->survey, "label");
    return close_command(
        &script,
        other ? json_sprintf("To reduce it, on a machine that has both %s and %s", label,
                             member_text(other, "label"))
              : json_sprintf("To reduce it with %s alone, in the folder of its survey", label));
}

static void add_run_commands(const json_t *comparison, const json_t *row, json_t *finding) {
    const size_t survey = (size_t)member_number(finding, "survey");
    Case one = {.finding = finding,
                .survey = survey_at(comparison, survey),
                .scene = scene_in(comparison, row, survey)};
    one.run =
        run_find(one.scene, member_text(finding, "emitter"), member_flag(finding, "workarounds"));
    for (size_t step = 0; step < survey_count(comparison) && !json_object_get(one.held, "file");
         step++) {
        const size_t holder = (survey + step) % survey_count(comparison);
        one.holder = survey_at(comparison, holder);
        one.held = scene_in(comparison, row, holder);
    }
    if (!json_object_get(one.held, "file")) {
        return;
    }
    member_append(finding, "commands", reproducing(&one));
    if (!run_went_wrong(one.run) && !json_object_get(finding, "amount")) {
        return; /* it is within the scene's tolerance, so there is nothing to reduce */
    }
    const json_t *witness = json_object_get(finding, "witness");
    const json_t *other =
        witness ? survey_at(comparison, (size_t)json_integer_value(witness)) : NULL;
    if (other && strcmp(driver_of(other), driver_of(one.survey)) != 0) {
        member_append(finding, "commands", reducing(&one, other));
    }
    member_append(finding, "commands", reducing(&one, NULL));
}

/* A probe and a measurement are as small as they can be. */
static json_t *measuring(const json_t *survey, const json_t *difference) {
    const bool is_listed =
        member_is(difference, "subject", "probe") || member_is(difference, "subject", "feature");
    TextStream script;
    FILE *file = text_stream_open(&script);
    fprintf(file, "refract %s --driver", is_listed ? "info" : "survey");
    print_word(file, "%s", driver_of(survey));
    fputs(is_listed ? "" : " -o again.json", file);
    return close_command(&script,
                         json_sprintf("To reproduce it on %s", member_text(survey, "label")));
}

/* Only a survey's first finding of each difference gets any, unless its back ends disagree. */
void add_commands(json_t *comparison) {
    bool *is_served = ALLOCATE(bool, survey_count(comparison));
    EACH_ITEM (difference, json_object_get(comparison, "differences")) {
        memset(is_served, false, survey_count(comparison));
        EACH_ITEM (finding, json_object_get(difference, "findings")) {
            const size_t survey = (size_t)member_number(finding, "survey");
            if (is_served[survey] && !json_object_get(finding, "against")) {
                continue;
            }
            is_served[survey] = true;
            if (json_object_get(difference, "row")) {
                add_run_commands(comparison,
                                 json_array_get(json_object_get(comparison, "rows"),
                                                (size_t)member_number(difference, "row")),
                                 finding);
            } else {
                member_append(finding, "commands",
                              measuring(survey_at(comparison, survey), difference));
            }
        }
    }
    free(is_served);
}

/* Loads surveys for a comparison. Most scenes end alike on most drivers, so the surveys share each
 * such record, and keep their timings beside it. */
#include "common/files.h"
#include "report/comparison.h"
#include "survey/extract.h"

#include <stdlib.h>

/* The file's name, and a number if an earlier one has that name too. */
static void add_label(json_t *survey, const char *path, const json_t *earlier) {
    const char *name = path_name(path);
    const int length = path_stem_length(name, ".json");
    for (uint32_t number = 1;
         number == 1 || item_with(earlier, "label", member_text(survey, "label")); number++) {
        char *label = format_text(number > 1 ? "%.*s (%u)" : "%.*s", length, name, number);
        member_set_text(survey, "label", label);
        free(label);
    }
}

/* A command that names it must not take it for an option. */
static void add_path(json_t *survey, const char *path) {
    char *operand = format_text(*path == '-' ? "./%s" : "%s", path);
    member_set_text(survey, "path", operand);
    free(operand);
}

static void take_times(const json_t *scene, size_t index, const json_t *times) {
    EACH_ITEM (run, json_object_get(scene, "runs")) {
        json_t *list = json_object_get(times, member_text(run, "emitter"));
        if (list && member_flag(run, "workarounds") && member_is(run, "result", "passed")) {
            while (json_array_size(list) < index) {
                json_array_append_new(list, json_null());
            }
            json_array_append(list, json_object_get(run, "milliseconds"));
        }
        json_object_del(run, "milliseconds");
    }
}

/* `known` lists the different records of each digest. */
static json_t *shared_record(json_t *known, json_t *scene) {
    const char *digest = member_text(scene, "digest");
    EACH_ITEM (other, json_object_get(known, digest)) {
        if (json_equal(other, scene)) {
            return other;
        }
        if (members_agree(other, scene, "text")) {
            json_object_set(scene, "text", json_object_get(other, "text"));
        }
    }
    member_append(known, digest, json_incref(scene));
    return scene;
}

static void share_scenes(json_t *survey, json_t *known) {
    json_t *scenes = json_object_get(survey, "scenes");
    json_t *times = json_pack("{s[] s[]}", "glsl", "spirv");
    EACH_ITEM (scene, scenes) {
        take_times(scene, scene_index, times);
        json_array_set(scenes, scene_index, shared_record(known, scene));
    }
    json_object_set_new(survey, "times", times);
}

json_t *surveys_load(char *const *paths, size_t count, Problem *problem) {
    json_t *surveys = json_array();
    json_t *known = json_object();
    for (size_t index = 0; index < count && !problem->message; index++) {
        json_t *survey = survey_file_load(paths[index], problem);
        if (survey) {
            add_label(survey, paths[index], surveys);
            add_path(survey, paths[index]);
            survey_name_files(survey);
            share_scenes(survey, known);
            json_array_append_new(surveys, survey);
        }
    }
    json_decref(known);
    if (problem->message) {
        json_decref(surveys);
        return NULL;
    }
    return surveys;
}

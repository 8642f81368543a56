#include "survey/extract.h"

#include "common/files.h"
#include "common/words.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Windows has these in every folder, whatever their suffix. */
static bool names_device(const char *part) {
    static const char *const devices[] = {"con", "prn", "aux", "nul", "com#", "lpt#"};
    char stem[6] = "";
    snprintf(stem, sizeof stem, "%.*s", (int)strcspn(part, "./ "), part);
    stem[3] = (char)(isdigit((unsigned char)stem[3]) ? '#' : stem[3]);
    return keyword_find(KEYWORDS(devices), stem) >= 0;
}

char *safe_path(const char *name) {
    char *path = format_text("%s", *name ? name : "_");
    for (char *at = path; *at; at++) {
        const bool starts = at == path || at[-1] == '/';
        const bool ends = !at[1] || at[1] == '/';
        const char *marks = starts ? "_" : ends ? "_-+" : "_-+. /";
        if ((!(*at & 0x80) && !isalnum((unsigned char)*at) && !strchr(marks, *at)) ||
            (starts && names_device(at))) {
            *at = '_';
        }
    }
    return path;
}

/* Some systems ignore letter case. */
static bool claim(json_t *taken, const char *path) {
    char *key = format_text("%s", path);
    for (char *at = key; *at; at++) {
        *at = (char)tolower((unsigned char)*at);
    }
    const bool is_free = !json_object_get(taken, key);
    json_object_set_new(taken, key, json_true());
    free(key);
    return is_free;
}

void survey_name_files(const json_t *survey) {
    json_t *taken = json_object();
    EACH_ITEM (scene, json_object_get(survey, "scenes")) {
        json_object_del(scene, "file");
        if (json_object_get(scene, "text")) {
            char *stem = safe_path(member_text(scene, "name"));
            char *file = format_text("%s.scene", stem);
            for (size_t number = scene_index + 1; !claim(taken, file); number++) {
                free(file);
                file = format_text("%s.%zu.scene", stem, number);
            }
            member_set_text(scene, "file", file);
            free(file);
            free(stem);
        }
    }
    json_decref(taken);
}

static bool write_scene(const char *path, const char *text, Problem *problem) {
    if (access(path, F_OK) == 0) {
        size_t bytes = 0;
        char *there = file_read_text(path, &bytes, problem);
        if (there && strcmp(there, text) != 0) {
            problem_raise(problem, "another file has this name, so extract to another folder");
            problem_locate(problem, path, 0);
        }
        free(there);
        return !problem->message;
    }
    char *folder = format_text("%.*s", (int)(path_name(path) - path - 1), path);
    const bool written =
        folder_make(folder, problem) && file_replace(path, text, strlen(text), problem);
    free(folder);
    return written;
}

bool survey_extract(const json_t *survey, const char *folder, uint32_t *count, Problem *problem) {
    survey_name_files(survey);
    EACH_ITEM (scene, json_object_get(survey, "scenes")) {
        if (json_object_get(scene, "file") && !problem->message) {
            char *path = format_text("%s/%s", folder, member_text(scene, "file"));
            *count += write_scene(path, member_text(scene, "text"), problem);
            free(path);
        }
    }
    return !problem->message;
}

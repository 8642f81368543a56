/* Loads surveys for a comparison. Most scenes end alike on most drivers, so the surveys share each
 * such record, and keep their timings beside it. */
#include "common/files.h"
#include "report/comparison.h"
#include "survey/extract.h"

#include <stdlib.h>

typedef struct Block {
    char *bytes;
    size_t room, taken;
} Block;

/* Most of what is parsed is dropped at once, so it goes into blocks that the next file reuses.
 * Jansson gives an allocator no argument, hence the global. */
static struct {
    ARRAY(Block) blocks;
    uint32_t current;
} scratch;

static void *take_scratch(size_t bytes) {
    enum { BLOCK_BYTES = 1 << 20, ALIGNMENT = _Alignof(json_int_t) };
    bytes = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    for (;; scratch.current++) {
        if (scratch.current == scratch.blocks.count) {
            const size_t room = bytes > BLOCK_BYTES ? bytes : BLOCK_BYTES;
            ARRAY_APPEND(scratch.blocks) = (Block){reallocate(NULL, room, 1), room, 0};
        }
        Block *block = &scratch.blocks.items[scratch.current];
        if (bytes <= block->room - block->taken) {
            block->taken += bytes;
            return block->bytes + block->taken - bytes;
        }
    }
}

static void keep_scratch(void *memory) {
    (void)memory;
}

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

/* Its scenes have their "file", and their timings are in its "times". All of it is in the scratch.
 */
static json_t *load_in_scratch(const char *path, Problem *problem) {
    for (uint32_t index = 0; index < scratch.blocks.count; index++) {
        scratch.blocks.items[index].taken = 0;
    }
    scratch.current = 0;
    json_set_alloc_funcs(take_scratch, keep_scratch);
    json_t *survey = survey_file_load(path, problem);
    survey_name_files(survey);
    json_t *times = json_pack("{s[] s[]}", "glsl", "spirv");
    EACH_ITEM (scene, json_object_get(survey, "scenes")) {
        take_times(scene, scene_index, times);
    }
    json_object_set_new(survey, "times", times);
    json_set_alloc_funcs(malloc, free);
    return survey;
}

/* `known` lists the different records of each digest. */
static json_t *shared_record(json_t *known, const json_t *scene) {
    const char *digest = member_text(scene, "digest");
    const json_t *others = json_object_get(known, digest);
    EACH_ITEM (other, others) {
        if (json_equal(other, scene)) {
            return other;
        }
    }
    json_t *record = json_deep_copy(scene);
    if (members_agree(json_array_get(others, 0), record, "text")) {
        json_object_set(record, "text", json_object_get(json_array_get(others, 0), "text"));
    }
    member_append(known, digest, record);
    return record;
}

static json_t *copy_sharing(json_t *survey, json_t *known) {
    json_t *copy = json_pack("{s[]}", "scenes");
    const char *key = NULL;
    const json_t *member = NULL;
    json_object_foreach (survey, key, member) {
        if (!json_object_get(copy, key)) {
            json_object_set_new(copy, key, json_deep_copy(member));
        }
    }
    EACH_ITEM (scene, json_object_get(survey, "scenes")) {
        json_array_append(json_object_get(copy, "scenes"), shared_record(known, scene));
    }
    return copy;
}

json_t *surveys_load(char *const *paths, size_t count, Problem *problem) {
    json_t *surveys = json_array();
    json_t *known = json_object();
    for (size_t index = 0; index < count && !problem->message; index++) {
        json_t *loaded = load_in_scratch(paths[index], problem);
        if (loaded) {
            json_t *survey = copy_sharing(loaded, known);
            add_label(survey, paths[index], surveys);
            add_path(survey, paths[index]);
            json_array_append_new(surveys, survey);
        }
    }
    while (scratch.blocks.count) {
        free(scratch.blocks.items[--scratch.blocks.count].bytes);
    }
    json_decref(known);
    if (problem->message) {
        json_decref(surveys);
        return NULL;
    }
    return surveys;
}

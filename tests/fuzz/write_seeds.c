/* write_seeds DIR PATH...: the targets' first inputs, made from the scenes below those paths. */
#include "common/files.h"
#include "fuzz/random.h"
#include "scene/modules.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_SEED = 4096 };

typedef struct Seeds {
    const char *folder;
    uint32_t count;
    Problem problem;
} Seeds;

static void write_seed(Seeds *seeds, const char *target, const void *data, size_t bytes) {
    char *folder = format_text("%s/%s", seeds->folder, target);
    char *path = format_text("%s/%u", folder, seeds->count++);
    if (bytes <= LONGEST_SEED && folder_make(folder, &seeds->problem)) {
        file_write(path, data, bytes, &seeds->problem);
    }
    free(path);
    free(folder);
}

static void put_word(FILE *file, uint32_t word) {
    fwrite(&word, sizeof word, 1, file);
}

/* As fuzz_cache takes it: a head with the key "key", and a body, at times with an override. */
static void write_entry(Seeds *seeds, const Scene *scene, const ScenePipeline *pipeline,
                        int format) {
    enum { STATE_WORDS = 22, OVERRIDE_WORDS = 6, NAME_WORDS = 4 };
    static const char key_and_user_data[] = "\3\0\0\0key\0\0\0";
    uint32_t stages = 0;
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        stages |= (uint32_t)(pipeline->shaders[stage] != REFRACT_NONE) << stage;
    }
    /* The version and the modules' names are zeros. */
    uint32_t head[3 + NAME_WORDS * REFRACT_STAGE_COUNT] = {0};
    head[format == 1 ? 2 : 0] = stages;
    const int head_words = 3 + (format == 1 ? 0 : NAME_WORDS * __builtin_popcount(stages));
    char *entry = NULL;
    size_t bytes = 0;
    FILE *file = open_memstream(&entry, &bytes);
    fputc(format, file);
    fputc(4 * head_words + (int)sizeof key_and_user_data, file);
    fwrite(head, sizeof *head, (size_t)head_words, file);
    fwrite(key_and_user_data, sizeof key_and_user_data, 1, file);
    const uint32_t overrides = seeds->count % 4 == 0;
    const uint32_t body_words = STATE_WORDS + 1 + OVERRIDE_WORDS * overrides;
    if (format == 2) {
        put_word(file, 4 * body_words);
    }
    for (uint32_t word = 0; word < body_words; word++) {
        put_word(file, word == STATE_WORDS && overrides);
    }
    if (format == 1) {
        put_word(file, stages);
    }
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        if (stages >> stage & 1) {
            const char *text = scene->shaders.items[pipeline->shaders[stage]].text;
            put_word(file, (uint32_t)strlen(text));
            fputs(text, file);
        }
    }
    fclose(file);
    write_seed(seeds, "cache", entry, bytes);
    free(entry);
}

static void write_from_scene(Seeds *seeds, const char *path) {
    size_t bytes = 0;
    char *text = file_read(path, &bytes, &seeds->problem);
    Scene *scene = text ? scene_parse(path, text, bytes, &seeds->problem) : NULL;
    if (scene && !scene->plain_glsl) {
        write_seed(seeds, "scene", text, bytes);
        for (uint32_t index = 0; index < scene->shaders.count; index++) {
            const char *module = scene->shaders.items[index].text;
            write_seed(seeds, "ir", module, strlen(module));
        }
        for (int format = 1; format <= 2 && scene->pipelines.count; format++) {
            write_entry(seeds, scene, &scene->pipelines.items[0], format);
        }
    }
    scene_free(scene);
    free(text);
}

static void write_profile(Seeds *seeds) {
    Plugin plugin = {0};
    Problem *problem = &seeds->problem;
    refract_profile profile = {0};
    refract_blob blob = {0};
    refract_bytes text = {0};
    if (plugin_open(&plugin, NULL, problem) &&
        PLUGIN_CALL(&plugin, problem, profile_create, &profile) &&
        PLUGIN_CALL(&plugin, problem, profile_set, profile, "extensions", "on") &&
        PLUGIN_CALL(&plugin, problem, profile_set, profile, "subgroup-size", "32") &&
        PLUGIN_CALL(&plugin, problem, profile_print, profile, &blob) &&
        PLUGIN_CALL(&plugin, problem, blob_bytes, blob, &text)) {
        write_seed(seeds, "profile", text.data, text.count);
    }
    plugin_close(&plugin);
}

/* Any bytes are a sequence of builder calls. */
static void write_noise(Seeds *seeds) {
    Random random = {0};
    uint64_t words[64];
    for (uint32_t count = 0; count < 200; count++) {
        for (size_t index = 0; index < COUNT_OF(words); index++) {
            words[index] = random_bits(&random);
        }
        write_seed(seeds, "builder", words, sizeof words);
    }
}

int main(int argc, char **argv) {
    Seeds seeds = {.folder = argv[1]};
    Strings paths = {0};
    for (int index = 2; index < argc; index++) {
        files_find(argv[index], ".scene", &paths, &seeds.problem);
    }
    for (uint32_t index = 0; index < paths.count; index++) {
        write_from_scene(&seeds, paths.items[index]);
    }
    strings_free(&paths);
    write_profile(&seeds);
    write_noise(&seeds);
    if (seeds.problem.message) {
        problem_print(&seeds.problem, stderr);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}

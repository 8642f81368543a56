/* Files of any kind, as scenes. */
#include "common/files.h"
#include "common/words.h"
#include "import/import.h"
#include "import/toy.h"

#include <spirv.h>
#include <stdlib.h>
#include <string.h>

typedef struct ShaderFile {
    const char *path;
    char *data;
    size_t bytes;
} ShaderFile;

static const struct {
    const char *suffix;
    uint32_t stage;
} suffixes[] = {
    {".vert", REFRACT_STAGE_VERTEX},    {".vs", REFRACT_STAGE_VERTEX},
    {".vsh", REFRACT_STAGE_VERTEX},     {".tesc", REFRACT_STAGE_TESS_CONTROL},
    {".tese", REFRACT_STAGE_TESS_EVAL}, {".geom", REFRACT_STAGE_GEOMETRY},
    {".gs", REFRACT_STAGE_GEOMETRY},    {".frag", REFRACT_STAGE_FRAGMENT},
    {".fs", REFRACT_STAGE_FRAGMENT},    {".fsh", REFRACT_STAGE_FRAGMENT},
    {".comp", REFRACT_STAGE_COMPUTE},
};

/* Of NAME.frag, or NAME.frag.glsl; or REFRACT_NONE. */
static uint32_t stage_by_suffix(const char *path) {
    char *stem = format_text("%.*s", path_stem_length(path, ".glsl"), path);
    uint32_t stage = REFRACT_NONE;
    for (size_t row = 0; row < COUNT_OF(suffixes); row++) {
        stage = path_has_suffix(stem, suffixes[row].suffix) ? suffixes[row].stage : stage;
    }
    free(stem);
    return stage;
}

/* The first word here that the text uses gives its stage. */
static uint32_t stage_by_words(const char *glsl) {
    static const struct {
        const char *word;
        uint32_t stage;
    } clues[] = {
        {"local_size_x", REFRACT_STAGE_COMPUTE},
        {"local_size_x_id", REFRACT_STAGE_COMPUTE},
        {"EmitVertex", REFRACT_STAGE_GEOMETRY},
        {"EmitStreamVertex", REFRACT_STAGE_GEOMETRY},
        {"gl_TessCoord", REFRACT_STAGE_TESS_EVAL},
        {"gl_TessLevelOuter", REFRACT_STAGE_TESS_CONTROL},
        {"gl_Position", REFRACT_STAGE_VERTEX},
    };
    for (size_t row = 0; row < COUNT_OF(clues); row++) {
        if (has_identifier(glsl, clues[row].word)) {
            return clues[row].stage;
        }
    }
    return REFRACT_STAGE_FRAGMENT;
}

static uint32_t word_at(const ShaderFile *file, size_t index) {
    uint32_t word = 0;
    if (index < file->bytes / sizeof word) {
        memcpy(&word, file->data + index * sizeof word, sizeof word);
    }
    return *file->data == (char)(SpvMagicNumber >> 24) ? __builtin_bswap32(word) : word;
}

static bool is_spirv(const ShaderFile *file) {
    return word_at(file, 0) == SpvMagicNumber || path_has_suffix(file->path, ".spv");
}

static bool is_glsl(const ShaderFile *file) {
    if (path_has_suffix(file->path, ".glsl") || stage_by_suffix(file->path) != REFRACT_NONE) {
        return true;
    }
    /* Every shader of GLSL has a block in braces, and a scene has them only before an `end`. */
    const char *brace = strrchr(file->data, '}');
    return !path_has_suffix(file->path, ".scene") && !path_has_suffix(file->path, ".ir") && brace &&
           has_identifier(file->data, "void") && !has_identifier(brace, "end");
}

/* A scene that this file wrote has no line to cite. */
static Scene *parse_made(const char *path, char *text, Problem *problem) {
    Scene *scene = scene_parse(path, text, strlen(text), problem);
    free(text);
    problem->line = 0;
    for (uint32_t index = 0; scene && index < scene->commands.count; index++) {
        scene->commands.items[index].line = 0;
    }
    for (uint32_t index = 0; scene && index < scene->shaders.count; index++) {
        scene->shaders.items[index].first_line = 1;
    }
    return scene;
}

static Scene *imported(Scene *scene, Problem *problem) {
    if (scene && !scene_import(scene, problem)) {
        scene_free(scene);
        return NULL;
    }
    return scene;
}

Scene *scene_parse_importing(const char *path, const char *text, bool imports, Problem *problem) {
    Scene *scene = scene_parse(path, text, strlen(text), problem);
    return imports ? imported(scene, problem) : scene;
}

/* The file's text goes in after parsing, so that none of it can pass for a command. */
static Scene *with_glsl(const ShaderFile *file, char *around, Problem *problem) {
    Scene *scene = parse_made(file->path, around, problem);
    if (scene && strlen(file->data) < file->bytes) {
        problem_raise(problem, "the file holds a zero byte, so it is not UTF-8 text");
        problem_locate(problem, file->path, 0);
        scene_free(scene);
        return NULL;
    }
    if (scene) {
        const size_t mark = strncmp(file->data, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
        char *text = ARRAY_APPEND(scene->owned) = format_text("%s", file->data + mark);
        unify_line_ends(text, strlen(text));
        scene->shaders.items[scene->shaders.count - 1].text = text;
    }
    return imported(scene, problem);
}

static uint32_t glsl_stage(const ShaderFile *file, uint32_t chosen) {
    const uint32_t stage = chosen == REFRACT_NONE ? stage_by_suffix(file->path) : chosen;
    return stage == REFRACT_NONE ? stage_by_words(file->data) : stage;
}

static bool has_name_at(const ShaderFile *file, size_t word, const char *name) {
    size_t index = 0;
    while (name[index] && name[index] == (char)(word_at(file, word + index / 4) >> index % 4 * 8)) {
        index++;
    }
    return name[index] == (char)(word_at(file, word + index / 4) >> index % 4 * 8);
}

/* That of the first entry point with the name. If there is none, the plugin will say what is wrong.
 */
static uint32_t spirv_stage(const ShaderFile *file, const char *entry_point) {
    enum { HEADER_WORDS = 5 };
    for (size_t at = HEADER_WORDS; word_at(file, at) >> SpvWordCountShift;
         at += word_at(file, at) >> SpvWordCountShift) {
        if ((word_at(file, at) & SpvOpCodeMask) == SpvOpEntryPoint &&
            word_at(file, at + 1) < REFRACT_STAGE_COUNT && /* the two have the same order */
            (!entry_point || has_name_at(file, at + 3, entry_point))) {
            return word_at(file, at + 1);
        }
    }
    return REFRACT_STAGE_FRAGMENT;
}

static Scene *with_spirv(const ShaderFile *file, ShaderChoice choice, Problem *problem) {
    const uint32_t stage =
        choice.stage == REFRACT_NONE ? spirv_stage(file, choice.entry_point) : choice.stage;
    Scene *scene = parse_made(
        file->path, format_text("scene 1\nspirv %s 00\n", scene_stage_names[stage]), problem);
    refract_spirv_info *spirv = &scene->shaders.items[0].spirv;
    spirv->code = ARRAY_APPEND(scene->owned) =
        memcpy(ALLOCATE(char, file->bytes + 1), file->data, file->bytes);
    spirv->code_bytes = file->bytes;
    spirv->entry_point = choice.entry_point;
    return scene;
}

Scene *scene_open_shaders(const char *path, bool imports, ShaderChoice choice, Problem *problem) {
    ShaderFile file = {.path = path};
    file.data = file_read(path, &file.bytes, problem);
    if (!file.data) {
        return NULL;
    }
    Scene *scene = NULL;
    if (is_spirv(&file)) {
        scene = with_spirv(&file, choice, problem);
    } else if (is_glsl(&file)) {
        const char *stage = scene_stage_names[glsl_stage(&file, choice.stage)];
        scene = with_glsl(&file, format_text("scene 1\nglsl %s\nend\n", stage), problem);
    } else {
        scene = scene_parse_shaders(path, file.data, file.bytes, choice.stage, problem);
        scene = imports ? imported(scene, problem) : scene;
    }
    free(file.data);
    return scene;
}

Scene *scene_open(const char *path, bool imports, Problem *problem) {
    ShaderFile file = {.path = path};
    file.data = file_read(path, &file.bytes, problem);
    if (!file.data) {
        return NULL;
    }
    Scene *scene = NULL;
    if (is_spirv(&file) ||
        (is_glsl(&file) && glsl_stage(&file, REFRACT_NONE) != REFRACT_STAGE_FRAGMENT)) {
        problem_raise(problem, "only a fragment shader in GLSL can be shown alone; put this one in "
                               "a scene, or give it to 'refract translate'");
        problem_locate(problem, path, 0);
    } else if (is_glsl(&file)) {
        scene = with_glsl(&file, toy_scene(file.data), problem);
    } else {
        scene = scene_parse(path, file.data, file.bytes, problem);
        scene = imports ? imported(scene, problem) : scene;
    }
    free(file.data);
    return scene;
}

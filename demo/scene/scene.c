/* Whole files: scenes, and IR files as scenes of shaders alone. */
#include "common/files.h"
#include "scene/parser.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef struct Source {
    const char *path, *text;
    size_t bytes;
    bool may_be_ir;
    uint32_t stage; /* of a bare module */
} Source;

static void parse_commands(Parser *parser) {
    static const struct {
        const char *name;
        void (*parse)(Parser *parser);
    } commands[] = {
#define ROW(name) {#name, parse_##name},
#define FLAG(flag, name) ROW(name)
        SCENE_COMMANDS(ROW) SCENE_PIPELINE_FLAGS(FLAG)
#define STATE(name, ...) ROW(name)
#include "scene_format/states.inc"
#undef FLAG
#undef ROW
    };
    while (read_line(parser)) {
        if (take_if(parser, "scene") || take_if(parser, "end")) {
            parser_fail(parser, "'%s' is out of place here", parser->words.items[0]);
        }
        commands[take_keyword(parser, KEYWORDS(commands), "command")].parse(parser);
        finish_line(parser);
    }
}

static void parse_version(Parser *parser) {
    if (!read_line(parser) || !take_if(parser, "scene")) {
        parser->line += !parser->line;
        parser_fail(parser, "a scene starts with 'scene %d'", SCENE_VERSION);
    }
    const uint32_t version = take_number(parser, "version", 1, UINT32_MAX);
    if (version != SCENE_VERSION) {
        parser_fail(parser, "this is a scene of version %u, and this Refract reads version %d",
                    version, SCENE_VERSION);
    }
    finish_line(parser);
}

static bool any_line_starts_with(const char *text, const char *word) {
    for (; *text; text = line_after(text)) {
        if (line_starts_with(text, word)) {
            return true;
        }
    }
    return false;
}

static bool uses_word(const char *text, const char *word) {
    const char *separators = " \t\n,=";
    while (*(text += strspn(text, separators))) {
        const size_t length = strcspn(text, " \t\n,=#");
        if (length == strlen(word) && strncasecmp(text, word, length) == 0) {
            return true;
        }
        text = *text == '#' ? line_after(text) : text + length;
    }
    return false;
}

/* The first word here that a module uses gives its stage. */
static uint32_t infer_stage(const char *text) {
    static const struct {
        const char *word;
        uint32_t stage;
    } clues[] = {
        {"workgroup", REFRACT_STAGE_COMPUTE},
        {"input_topology", REFRACT_STAGE_GEOMETRY},
        {"output_topology", REFRACT_STAGE_GEOMETRY},
        {"passthrough", REFRACT_STAGE_GEOMETRY},
        {"domain", REFRACT_STAGE_TESS_EVAL},
        {"output_vertices", REFRACT_STAGE_TESS_CONTROL},
        {"SetAttribute", REFRACT_STAGE_VERTEX},
        {"SetAttributeIndexed", REFRACT_STAGE_VERTEX},
        {"VertexId", REFRACT_STAGE_VERTEX},
        {"InstanceId", REFRACT_STAGE_VERTEX},
    };
    for (size_t index = 0; index < COUNT_OF(clues); index++) {
        if (uses_word(text, clues[index].word)) {
            return clues[index].stage;
        }
    }
    return REFRACT_STAGE_FRAGMENT;
}

static char *copy_text(Parser *parser, const Source *source) {
    char *text = memcpy(parser_allocate(parser, source->bytes + 1), source->text, source->bytes);
    const size_t bytes = unify_line_ends(text, source->bytes);
    if (strlen(text) < bytes) {
        parser->line = 1;
        for (const char *end = strchr(text, '\n'); end; end = strchr(end + 1, '\n')) {
            parser->line++;
        }
        parser_fail(parser, "the file holds a zero byte, so it is not UTF-8 text");
    }
    return text + (strncmp(text, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0);
}

static void parse_source(Parser *parser, const Source *source) {
    parser->rest = copy_text(parser, source);
    if (!source->may_be_ir || any_line_starts_with(parser->rest, "scene")) {
        parse_version(parser);
        parse_commands(parser);
    } else if (any_line_starts_with(parser->rest, "shader")) {
        parse_commands(parser);
    } else {
        const uint32_t stage =
            source->stage == REFRACT_NONE ? infer_stage(parser->rest) : source->stage;
        add_shader(parser, (SceneShader){"", stage, .first_line = 1, .text = parser->rest});
    }
    finish_pipelines(parser);
    check_names(parser);
}

static bool try_parse(Parser *parser, const Source *source) {
    if (setjmp(parser->exit)) {
        problem_locate(parser->problem, source->path, parser->line);
        return false;
    }
    parse_source(parser, source);
    return true;
}

/* The host's locale may have a decimal comma. No Windows host sets it. */
static bool parse_in_plain_locale(Parser *parser, const Source *source) {
#if defined(_WIN32)
    return try_parse(parser, source);
#else
    locale_t plain_locale = newlocale(LC_ALL_MASK, "C", NULL);
    locale_t host_locale = uselocale(plain_locale);
    const bool parsed = try_parse(parser, source);
    uselocale(host_locale);
    freelocale(plain_locale);
    return parsed;
#endif
}

static Scene *parse(const Source *source, Problem *problem) {
    Scene *scene = ALLOCATE(Scene, 1);
    scene->path = ARRAY_APPEND(scene->owned) = format_text("%s", source->path);
    scene->picture = scene->frame_start = REFRACT_NONE;
    Parser parser = {
        .scene = scene,
        .problem = problem,
        .values = {.size = sizeof parser.values},
        .default_depth = REFRACT_NONE,
        .tolerance = 0.01,
    };
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        parser.pipeline.shaders[stage] = UNNAMED_SHADER;
    }

    const bool parsed = parse_in_plain_locale(&parser, source);
    free(parser.words.items);
    free(parser.options.items);
    free(parser.overrides.items);
    if (!parsed) {
        scene_free(scene);
        return NULL;
    }
    return scene;
}

Scene *scene_parse(const char *path, const char *text, size_t bytes, Problem *problem) {
    return parse(&(Source){.path = path, .text = text, .bytes = bytes}, problem);
}

Scene *scene_load(const char *path, Problem *problem) {
    size_t bytes = 0;
    char *text = file_read(path, &bytes, problem);
    Scene *scene = text ? scene_parse(path, text, bytes, problem) : NULL;
    free(text);
    return scene;
}

Scene *scene_parse_shaders(const char *path, const char *text, size_t bytes, uint32_t stage,
                           Problem *problem) {
    return parse(&(Source){path, text, bytes, .may_be_ir = true, .stage = stage}, problem);
}

bool scene_checks_anything(const Scene *scene) {
    for (uint32_t index = 0; index < scene->commands.count; index++) {
        if (scene->commands.items[index].kind >= COMMAND_EXPECT_COLOR) {
            return true;
        }
    }
    return false;
}

const SceneTexture *scene_picture(const Scene *scene) {
    const SceneTexture *texture =
        scene->picture == REFRACT_NONE ? NULL : &scene->textures.items[scene->picture];
    return texture && format_is_color(texture->format) ? texture : NULL;
}

void scene_free(Scene *scene) {
    if (!scene) {
        return;
    }
    for (uint32_t index = 0; index < scene->owned.count; index++) {
        free(scene->owned.items[index]);
    }
    free(scene->owned.items);
    free(scene->shaders.items);
    free(scene->locations.items);
    free(scene->pipelines.items);
    free(scene->buffers.items);
    free(scene->textures.items);
    free(scene->samplers.items);
    free(scene->commands.items);
    free(scene->captions.items);
    free(scene);
}

/* Buffers, textures and samplers, and what is written into them. */
#include "scene/parser.h"

#include <string.h>

/* The names of a scene's buffers, textures or samplers. */
#define NAMES(array) ((Keywords){(array).items, (array).count, sizeof *(array).items})

static const char *const target_names[] = {SCENE_TARGETS(SCENE_WORD_AT)};

/* Unlike keywords, names keep their letter case. */
static uint32_t index_of(Keywords names, const char *name) {
    for (uint32_t index = 0; index < names.count; index++) {
        const void *row = (const char *)names.rows + index * names.stride;
        if (strcmp(*(const char *const *)row, name) == 0) {
            return index;
        }
    }
    return REFRACT_NONE;
}

static uint32_t find(Parser *parser, Keywords names, const char *name, const char *what) {
    const uint32_t index = index_of(names, name);
    if (index != REFRACT_NONE) {
        return index;
    }
    /* A name in another case is no mistake while only one object answers to it. */
    const uint32_t first = parse_keyword(parser, name, names, what);
    const Keywords later = {(const char *)names.rows + (first + 1) * names.stride,
                            names.count - first - 1, names.stride};
    if (keyword_find(later, name) >= 0) {
        parser_fail(parser, "'%s' could be more than one %s; mind the letter case", name, what);
    }
    return first;
}

uint32_t find_buffer(Parser *parser, const char *name) {
    return find(parser, NAMES(parser->scene->buffers), name, "buffer");
}

uint32_t find_texture(Parser *parser, const char *name) {
    return find(parser, NAMES(parser->scene->textures), name, "texture");
}

uint32_t find_sampler(Parser *parser, const char *name) {
    return find(parser, NAMES(parser->scene->samplers), name, "sampler");
}

static const char *take_new_name(Parser *parser, Keywords names, const char *what) {
    const char *name = take_word(parser, "name");
    if (strcmp(name, "_") == 0) {
        parser_fail(parser, "'_' stands for no %s, so it cannot name one", what);
    }
    if (index_of(names, name) != REFRACT_NONE) {
        parser_fail(parser, "there is already a %s called '%.60s'", what, name);
    }
    if (names.count >= MOST_OBJECTS) {
        parser_fail(parser, "a scene may have at most %d %ss", MOST_OBJECTS, what);
    }
    return name;
}

void parse_buffer(Parser *parser) {
    SceneBuffer buffer = {.name = take_new_name(parser, NAMES(parser->scene->buffers), "buffer")};
    buffer.bytes = take_number(parser, "size", 0, SCENE_MAX_RESOURCE_BYTES);
    parser_charge(parser, buffer.bytes);
    ARRAY_APPEND(parser->scene->buffers) = buffer;
}

Contents take_buffer_contents(Parser *parser, bool wildcards) {
    Contents contents = {.object = find_buffer(parser, take_word(parser, "buffer"))};
    contents.offset = take_number(parser, "offset", 0, UINT32_MAX);
    contents.data = take_data(parser, wildcards);
    const SceneBuffer *buffer = &parser->scene->buffers.items[contents.object];
    if (contents.offset + contents.data.size > buffer->bytes) {
        parser_fail(parser, "%zu bytes at offset %zu do not fit in buffer '%s', which has %zu",
                    contents.data.size, contents.offset, buffer->name, buffer->bytes);
    }
    return contents;
}

void parse_write(Parser *parser) {
    const Contents contents = take_buffer_contents(parser, false);
    add_command(parser, COMMAND_WRITE)->contents = contents;
}

static uint32_t shrunk(uint32_t size, uint32_t level) {
    return size >> level ? size >> level : 1;
}

Extent texture_extent(const SceneTexture *texture, uint32_t level) {
    return (Extent){
        .width = shrunk(texture->width, level),
        .height = shrunk(texture->height, texture->target == REFRACT_TARGET_1D_ARRAY ? 0 : level),
        .depth = shrunk(texture->depth, texture->target == REFRACT_TARGET_3D ? level : 0),
    };
}

size_t texture_level_bytes(const SceneTexture *texture, uint32_t level) {
    const Extent extent = texture_extent(texture, level);
    return (size_t)extent.width * extent.height * extent.depth *
           scene_formats[texture->format].bytes;
}

static uint32_t most_levels(const SceneTexture *texture) {
    if (texture->target == REFRACT_TARGET_RECT || texture->samples) {
        return 1;
    }
    uint32_t levels = 1;
    while (texture_level_bytes(texture, levels) < texture_level_bytes(texture, levels - 1)) {
        levels++;
    }
    return levels;
}

/* The rule that a texture's shape breaks, or null. */
static const char *broken_rule(const SceneTexture *texture) {
    const uint32_t target = texture->target;
    const bool cube = target == REFRACT_TARGET_CUBE || target == REFRACT_TARGET_CUBE_ARRAY;
    const bool deep = cube || target == REFRACT_TARGET_2D_ARRAY || target == REFRACT_TARGET_3D;
    const struct {
        bool broken;
        const char *rule;
    } rules[] = {
        {target == REFRACT_TARGET_1D && texture->height != 1, "has a height of 1"},
        {!deep && texture->depth != 1, "has a depth of 1"},
        {cube && texture->width != texture->height, "is square"},
        {target == REFRACT_TARGET_CUBE && texture->depth != 6, "has a depth of 6"},
        {cube && texture->depth % 6, "has six layers for each cube"},
        {target == REFRACT_TARGET_3D && texture->format == FORMAT_DEPTH_COMPONENT32F,
         "cannot have a depth format"},
        {texture->samples && target != REFRACT_TARGET_2D && target != REFRACT_TARGET_2D_ARRAY,
         "cannot be multisampled"},
        {texture->sparse && (target != REFRACT_TARGET_2D || texture->samples), "cannot be sparse"},
    };
    for (size_t index = 0; index < COUNT_OF(rules); index++) {
        if (rules[index].broken) {
            return rules[index].rule;
        }
    }
    return NULL;
}

uint32_t add_texture(Parser *parser, SceneTexture texture) {
    for (uint32_t level = 0; level < texture.levels; level++) {
        parser_charge(parser, texture_level_bytes(&texture, level) * shrunk(texture.samples, 0));
    }
    texture.line = parser->line;
    ARRAY_APPEND(parser->scene->textures) = texture;
    return parser->scene->textures.count - 1;
}

static void take_texel_buffer(Parser *parser, SceneTexture *texture) {
    texture->buffer = find_buffer(parser, take_word(parser, "buffer"));
    const size_t bytes = parser->scene->buffers.items[texture->buffer].bytes;
    texture->width = (uint32_t)(bytes / scene_formats[texture->format].bytes);
    texture->height = texture->depth = texture->levels = 1;
}

static void take_shape(Parser *parser, SceneTexture *texture) {
    texture->sparse = take_flag(parser, "sparse");
    texture->samples = option_number(parser, "samples", 2, 32, 0);
    texture->width = take_number(parser, "width", 1, SCENE_MAX_TEXELS_ACROSS);
    texture->height = take_number(parser, "height", 1, SCENE_MAX_TEXELS_ACROSS);
    texture->depth = take_number(parser, "depth", 1, SCENE_MAX_TEXELS_ACROSS);
    const char *rule = broken_rule(texture);
    if (rule) {
        parser_fail(parser, "a %s texture %s", target_names[texture->target], rule);
    }
    texture->levels = take_number(parser, "number of levels", 1, most_levels(texture));
}

void parse_texture(Parser *parser) {
    SceneTexture texture = {.buffer = REFRACT_NONE};
    texture.name = take_new_name(parser, NAMES(parser->scene->textures), "texture");
    texture.target = take_keyword(parser, KEYWORDS(target_names), "target");
    texture.format = take_keyword(parser, KEYWORDS(scene_formats), "format");
    if (texture.target == REFRACT_TARGET_BUFFER) {
        take_texel_buffer(parser, &texture);
    } else {
        take_shape(parser, &texture);
    }
    add_texture(parser, texture);
}

Contents take_texture_contents(Parser *parser, unsigned accepted, bool wildcards) {
    Contents contents = {.object = find_texture(parser, take_word(parser, "texture"))};
    const SceneTexture *texture = &parser->scene->textures.items[contents.object];
    if (texture->target == REFRACT_TARGET_BUFFER) {
        parser_fail(parser, "'%s' is a buffer texture; use its buffer", texture->name);
    }
    contents.level = take_number(parser, "level", 0, texture->levels - 1);
    contents.data = take_data(parser, wildcards);
    const size_t texel_bytes = scene_formats[texture->format].bytes;
    const size_t level_bytes = texture_level_bytes(texture, contents.level);
    if ((accepted & COVER_TEXEL) && contents.data.size == texel_bytes) {
        contents.data = repeat_data(parser, contents.data, level_bytes / texel_bytes);
    } else if (!(accepted & COVER_LEVEL)) {
        parser_fail(parser, "a texel of '%s' has %zu bytes, but the data has %zu", texture->name,
                    texel_bytes, contents.data.size);
    } else if (contents.data.size != level_bytes) {
        parser_fail(parser, "level %u of '%s' has %zu bytes, but the data has %zu", contents.level,
                    texture->name, level_bytes, contents.data.size);
    }
    return contents;
}

void parse_texels(Parser *parser) {
    const Contents contents = take_texture_contents(parser, COVER_LEVEL, false);
    add_command(parser, COMMAND_TEXELS)->contents = contents;
}

void parse_fill(Parser *parser) {
    const Contents contents = take_texture_contents(parser, COVER_TEXEL, false);
    add_command(parser, COMMAND_TEXELS)->contents = contents;
}

void parse_commit(Parser *parser) {
    Command *command = add_command(parser, COMMAND_COMMIT);
    command->commit.texture = find_texture(parser, take_word(parser, "texture"));
    const SceneTexture *texture = &parser->scene->textures.items[command->commit.texture];
    if (!texture->sparse) {
        parser_fail(parser, "'%s' is not sparse", texture->name);
    }
    command->commit.level = take_number(parser, "level", 0, texture->levels - 1);
    const Extent extent = texture_extent(texture, command->commit.level);
    command->commit.rectangle = take_rectangle(parser, extent.width, extent.height);
}

void parse_sampler(Parser *parser) {
    static const char *const filters[] = {SCENE_FILTERS(SCENE_WORD_AT)};
    static const char *const mip_filters[] = {[FILTER_NONE] = "none", SCENE_FILTERS(SCENE_WORD_AT)};
    static const char *const wraps[] = {SCENE_WRAPS(SCENE_WORD_AT)};
    SceneSampler sampler = {.name =
                                take_new_name(parser, NAMES(parser->scene->samplers), "sampler")};
    sampler.min = option_keyword(parser, "min", KEYWORDS(filters), FILTER_NEAREST);
    sampler.mag = option_keyword(parser, "mag", KEYWORDS(filters), FILTER_NEAREST);
    sampler.mip = option_keyword(parser, "mip", KEYWORDS(mip_filters), FILTER_NONE);
    sampler.wrap[0] = option_keyword(parser, "wrap", KEYWORDS(wraps), WRAP_CLAMP);
    sampler.wrap[1] = option_keyword(parser, "wrap_t", KEYWORDS(wraps), sampler.wrap[0]);
    sampler.wrap[2] = option_keyword(parser, "wrap_r", KEYWORDS(wraps), sampler.wrap[0]);
    sampler.compare = option_keyword(parser, "compare", KEYWORDS(compare_names), REFRACT_NONE);
    ARRAY_APPEND(parser->scene->samplers) = sampler;
}

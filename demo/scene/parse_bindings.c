/* What connects buffers and textures to shaders. */
#include "scene/parser.h"

#include <string.h>
#include <strings.h>

static void take_buffer_range(Parser *parser, Bind *bind) {
    bind->object = find_buffer(parser, take_word(parser, "buffer"));
    const uint32_t whole = (uint32_t)parser->scene->buffers.items[bind->object].bytes;
    const uint32_t offset = option_number(parser, "offset", 0, whole, 0);
    bind->offset = offset;
    bind->bytes = option_number(parser, "size", 0, whole - offset, whole - offset);
}

static void take_texture(Parser *parser, Bind *bind) {
    bind->object = find_texture(parser, take_word(parser, "texture"));
    const SceneTexture *texture = &parser->scene->textures.items[bind->object];
    const bool filtered = texture->target != REFRACT_TARGET_BUFFER && !texture->samples;
    if (bind->kind == REFRACT_RESOURCE_TEXTURE && (filtered || has_word(parser)) &&
        !(bind->stage == SCENE_ALL_STAGES && take_if(parser, "_"))) {
        bind->sampler = find_sampler(parser, take_word(parser, "sampler"));
    }
}

/* Where a shader of GLSL or SPIR-V says that its resource is. */
static void take_descriptor(Parser *parser, Bind *bind) {
    static const struct {
        const char *name;
        uint32_t kind, set;
    } kinds[] = {
        {"cbuf", REFRACT_RESOURCE_CBUF, 0},
        {"storage", REFRACT_RESOURCE_STORAGE, 0},
        {"texture", REFRACT_RESOURCE_TEXTURE, 0},
        {"image", REFRACT_RESOURCE_IMAGE, 0},
        {"sampler", SCENE_SEPARATE_SAMPLER, 0},
        {"counters", REFRACT_RESOURCE_STORAGE, REFRACT_SET_COUNTERS},
        {"uniforms", REFRACT_RESOURCE_CBUF, REFRACT_SET_UNIFORMS},
        {"push_constants", REFRACT_RESOURCE_CBUF, REFRACT_SET_PUSH_CONSTANTS},
    };
    const uint32_t row = take_keyword(parser, KEYWORDS(kinds), "kind of resource");
    bind->kind = kinds[row].kind;
    bind->set = kinds[row].set;
    if (bind->set <= REFRACT_SET_COUNTERS) {
        bind->slot = take_number(parser, "binding", 0, UINT16_MAX);
    }
    if (!bind->set) {
        bind->set = option_number(parser, "set", 0, REFRACT_SET_COUNTERS - 1, 0);
        bind->element = option_number(parser, "element", 0, UINT16_MAX, 0);
    }
}

void parse_bind(Parser *parser) {
    Bind bind = {.object = REFRACT_NONE, .sampler = REFRACT_NONE};
    bind.stage = take_if(parser, "all") ? SCENE_ALL_STAGES : take_stage(parser);
    if (bind.stage == SCENE_ALL_STAGES) {
        take_descriptor(parser, &bind);
    } else {
        bind.kind = take_keyword(parser, KEYWORDS(scene_resource_names), "kind of resource");
        bind.slot = take_slot(parser, bind.kind);
    }
    if (take_if(parser, "_")) {
        /* It unbinds. */
    } else if (bind.kind == SCENE_SEPARATE_SAMPLER) {
        bind.sampler = find_sampler(parser, take_word(parser, "sampler"));
    } else if (bind.kind == REFRACT_RESOURCE_CBUF || bind.kind == REFRACT_RESOURCE_STORAGE) {
        take_buffer_range(parser, &bind);
    } else {
        take_texture(parser, &bind);
    }
    add_command(parser, COMMAND_BIND)->bind = bind;
}

void parse_feedback(Parser *parser) {
    Bind bind = {.slot = take_number(parser, "index", 0, SCENE_MAX_FEEDBACK_BUFFERS - 1)};
    take_buffer_range(parser, &bind);
    if (bind.offset % 4 || bind.bytes % 4 || !bind.bytes) {
        parser_fail(parser, "transform feedback takes a range of whole 4-byte words");
    }
    add_command(parser, COMMAND_FEEDBACK)->bind = bind;
}

static void take_vertex_format(Parser *parser, Attribute *attribute) {
    static const char *const types[] = {SCENE_VERTEX_SCALARS(SCENE_WORD_AT)};
    const char *word = take_word(parser, "format");
    const char *count = word + strcspn(word, "xX");
    if (strlen(count) != 2 || count[1] < '1' || count[1] > '4') {
        parser_fail(parser,
                    "expected a vertex format from f32x1 to f32x4, or the like, not '%.60s'", word);
    }
    char type[8];
    snprintf(type, sizeof type, "%.*s", (int)(count - word), word);
    attribute->half = strcasecmp(type, SCENE_HALF_WORD) == 0;
    attribute->type =
        attribute->half ? SCALAR_U16 : parse_keyword(parser, type, KEYWORDS(types), "vertex type");
    attribute->components = (uint32_t)(count[1] - '0');
}

void parse_attribute(Parser *parser) {
    Attribute attribute = {.index = take_number(parser, "index", 0, REFRACT_MAX_GENERICS - 1)};
    attribute.buffer = find_buffer(parser, take_word(parser, "buffer"));
    take_vertex_format(parser, &attribute);
    attribute.normalized = take_flag(parser, "normalized");
    attribute.scaled = !attribute.normalized && take_flag(parser, "scaled");
    attribute.offset = take_number(parser, "offset", 0, SCENE_MAX_RESOURCE_BYTES);
    attribute.stride = take_number(parser, "stride", 0, SCENE_MAX_STRIDE);
    attribute.divisor = option_number(parser, "divisor", 0, INT32_MAX, 0);
    if (!attribute.stride) {
        attribute.stride = scene_scalars[attribute.type].bytes * attribute.components;
    }
    parser->fed_inputs |= 1U << attribute.index;
    add_command(parser, COMMAND_ATTRIBUTE)->attribute = attribute;
}

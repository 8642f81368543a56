/* Where a draw goes, and the fixed-function state on its way. */
#include "scene/parser.h"

static SceneTexture plain_texture(FormatId format, uint32_t width, uint32_t height) {
    return (SceneTexture){
        .name = "",
        .target = REFRACT_TARGET_2D,
        .format = format,
        .width = width,
        .height = height,
        .depth = 1,
        .levels = 1,
        .buffer = REFRACT_NONE,
    };
}

static Target empty_target(void) {
    Target target = {.depth = REFRACT_NONE};
    for (uint32_t index = 0; index < REFRACT_MAX_COLORS; index++) {
        target.colors[index] = REFRACT_NONE;
    }
    return target;
}

static void set_target(Parser *parser, Target target) {
    parser->has_target = true;
    parser->scene->picture = target.colors[0];
    add_command(parser, COMMAND_TARGET)->target = target;
}

static void add_default_depth(Parser *parser, const Target *target) {
    parser->default_depth = add_texture(
        parser, plain_texture(FORMAT_DEPTH_COMPONENT32F, target->width, target->height));
}

void parse_size(Parser *parser) {
    Target target = empty_target();
    target.width = take_number(parser, "width", 1, SCENE_MAX_TEXELS_ACROSS);
    target.height = take_number(parser, "height", 1, SCENE_MAX_TEXELS_ACROSS);
    target.colors[0] =
        add_texture(parser, plain_texture(FORMAT_RGBA8, target.width, target.height));
    add_default_depth(parser, &target);
    target.depth = parser->default_depth;
    set_target(parser, target);
}

static bool is_layered(const SceneTexture *texture) {
    return texture->target != REFRACT_TARGET_2D && texture->target != REFRACT_TARGET_RECT;
}

/* `*first` is the attachment whose shape the others must have. */
static uint32_t attach(Parser *parser, const char *name, bool depth, const SceneTexture **first) {
    const uint32_t index = find_texture(parser, name);
    const SceneTexture *texture = &parser->scene->textures.items[index];
    const uint32_t kind = texture->target;
    if (kind == REFRACT_TARGET_1D || kind == REFRACT_TARGET_1D_ARRAY ||
        kind == REFRACT_TARGET_BUFFER) {
        parser_fail(parser, "'%s' has one dimension, so it cannot be a target", name);
    }
    if (depth != (texture->format == FORMAT_DEPTH_COMPONENT32F)) {
        parser_fail(parser, depth ? "'%s' is not a depth texture" : "write depth=%s for this one",
                    name);
    }
    *first = *first ? *first : texture;
    if (texture->width != (*first)->width || texture->height != (*first)->height ||
        texture->samples != (*first)->samples || is_layered(texture) != is_layered(*first)) {
        parser_fail(parser, "'%s' and '%s' differ in size, samples or layering", (*first)->name,
                    name);
    }
    return index;
}

static bool default_depth_covers(const Parser *parser, const Target *target) {
    if (parser->default_depth == REFRACT_NONE) {
        return false;
    }
    const SceneTexture *depth = &parser->scene->textures.items[parser->default_depth];
    return depth->width >= target->width && depth->height >= target->height;
}

void parse_target(Parser *parser) {
    Target target = empty_target();
    const SceneTexture *first = NULL;
    for (uint32_t index = 0; index < REFRACT_MAX_COLORS && has_word(parser); index++) {
        if (!take_if(parser, "_")) {
            target.colors[index] = attach(parser, take_word(parser, "texture"), false, &first);
        }
    }
    const char *depth = take_option(parser, "depth");
    if (depth) {
        target.depth = attach(parser, depth, true, &first);
    }
    if (!first) {
        parser_fail(parser, "'target' is missing its texture");
    }
    target.width = first->width;
    target.height = first->height;
    if (!depth && !first->samples && !is_layered(first)) {
        if (!default_depth_covers(parser, &target)) {
            add_default_depth(parser, &target);
        }
        target.depth = parser->default_depth;
    }
    set_target(parser, target);
}

void require_target(Parser *parser) {
    if (!parser->has_target) {
        parser_fail(parser, "'%s' needs a target; put 'size' or 'target' before it",
                    parser->words.items[0]);
    }
}

void parse_viewport(Parser *parser) {
    require_target(parser);
    Command *command = add_command(parser, COMMAND_VIEWPORT);
    command->viewport.index = take_number(parser, "index", 0, SCENE_MAX_VIEWPORTS - 1);
    command->viewport.rectangle =
        take_rectangle(parser, SCENE_MAX_TEXELS_ACROSS, SCENE_MAX_TEXELS_ACROSS);
}

void parse_clear(Parser *parser) {
    require_target(parser);
    Command *command = add_command(parser, COMMAND_CLEAR);
    for (uint32_t channel = 0; channel < 4; channel++) {
        command->color[channel] = take_real(parser, channel_names[channel]);
    }
}

static uint32_t add_choice(Parser *parser, CommandKind kind, Keywords choices, const char *what) {
    const uint32_t choice = take_keyword(parser, choices, what);
    add_command(parser, kind)->choice = choice;
    return choice;
}

static const char *const switch_names[SWITCH_COUNT] = {SCENE_SWITCHES(SCENE_WORD_AT)};

/* Gives the bit of the clip distance that it switches, or 0. */
static uint32_t add_switch(Parser *parser, CommandKind kind) {
    const uint32_t choice = add_choice(parser, kind, KEYWORDS(switch_names), "switch");
    return choice >= SWITCH_CLIP_DISTANCE0 ? 1U << (choice - SWITCH_CLIP_DISTANCE0) : 0;
}

void parse_enable(Parser *parser) {
    parser->enabled_clip_distances |= add_switch(parser, COMMAND_ENABLE);
}

void parse_disable(Parser *parser) {
    parser->enabled_clip_distances &= ~add_switch(parser, COMMAND_DISABLE);
}

void parse_depth_compare(Parser *parser) {
    add_choice(parser, COMMAND_DEPTH_COMPARE, KEYWORDS(compare_names), "comparison");
}

void parse_blend(Parser *parser) {
    parser->blends_two_sources = false;
    static const char *const names[] = {"off", "alpha", "add"};
    add_choice(parser, COMMAND_BLEND, KEYWORDS(names), "blend mode");
}

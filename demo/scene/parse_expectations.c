/* What a scene should give. */
#include "scene/parser.h"

#include <math.h>

const char *const channel_names[4] = {"red", "green", "blue", "alpha"};

void parse_tolerance(Parser *parser) {
    parser->tolerance = take_real(parser, "tolerance");
    if (parser->tolerance < 0) {
        parser_fail(parser, "a tolerance cannot be negative");
    }
}

void parse_outliers(Parser *parser) {
    parser->outliers = take_real(parser, "share");
    if (parser->outliers < 0 || parser->outliers > 1) {
        parser_fail(parser, "the share of outliers is from 0 to 1");
    }
}

static void take_picture_area(Parser *parser, Expectation *expectation) {
    require_target(parser);
    const Scene *scene = parser->scene;
    if (scene->picture == REFRACT_NONE ||
        !format_is_color(scene->textures.items[scene->picture].format)) {
        parser_fail(parser, "target 0 does not hold colours; use 'expect texels'");
    }
    const SceneTexture *texture = &scene->textures.items[scene->picture];
    expectation->contents.object = scene->picture;
    expectation->rectangle = take_rectangle(parser, texture->width, texture->height);
}

static void take_color(Parser *parser, Expectation *expectation) {
    take_picture_area(parser, expectation);
    for (size_t channel = 0; channel < 4; channel++) {
        expectation->color[channel] =
            take_if(parser, "*") ? NAN
                                 : fmin(fmax(take_real(parser, channel_names[channel]), 0), 1);
    }
}

static void take_pixels(Parser *parser, Expectation *expectation) {
    take_picture_area(parser, expectation);
    const Rectangle area = expectation->rectangle;
    const size_t bytes = (size_t)area.width * area.height * 4;
    expectation->contents.data = take_data(parser, false);
    if (expectation->contents.data.size != bytes) {
        parser_fail(parser, "%ux%u pixels have %zu bytes, but the data has %zu", area.width,
                    area.height, bytes, expectation->contents.data.size);
    }
}

static void take_buffer(Parser *parser, Expectation *expectation) {
    expectation->contents = take_buffer_contents(parser, true);
}

static void take_texels(Parser *parser, Expectation *expectation) {
    expectation->contents = take_texture_contents(parser, COVER_LEVEL | COVER_TEXEL, true);
}

void parse_expect(Parser *parser) {
    static const struct {
        const char *name;
        CommandKind kind;
        void (*take)(Parser *parser, Expectation *expectation);
    } forms[] = {
        {"color", COMMAND_EXPECT_COLOR, take_color},
        {"pixels", COMMAND_EXPECT_PIXELS, take_pixels},
        {"buffer", COMMAND_EXPECT_BUFFER, take_buffer},
        {"texels", COMMAND_EXPECT_TEXELS, take_texels},
    };
    const uint32_t form = take_keyword(parser, KEYWORDS(forms), "kind of expectation");
    Expectation expectation = {.tolerance = parser->tolerance, .outliers = parser->outliers};
    forms[form].take(parser, &expectation);
    add_command(parser, forms[form].kind)->expectation = expectation;
}

/* What makes a scene move, and what a viewer writes on it. */
#include "scene/parser.h"

#include <string.h>

void parse_frame(Parser *parser) {
    if (parser->scene->frame_start != REFRACT_NONE) {
        parser_fail(parser, "a scene has only one 'frame'");
    }
    parser->scene->frame_start = parser->scene->commands.count;
}

static void require_frame(Parser *parser) {
    if (parser->scene->frame_start == REFRACT_NONE) {
        parser_fail(parser, "'%s' belongs after 'frame'", parser->words.items[0]);
    }
}

void parse_time(Parser *parser) {
    static const SceneTime start = {0};
    require_frame(parser);
    Contents contents = {
        .object = find_buffer(parser, take_word(parser, "buffer")),
        .data = {.bytes = (const uint8_t *)&start, .size = sizeof start},
    };
    const SceneBuffer *buffer = &parser->scene->buffers.items[contents.object];
    contents.offset = take_number(parser, "offset", 0, SCENE_MAX_RESOURCE_BYTES);
    if (contents.offset + sizeof start > buffer->bytes) {
        parser_fail(parser, "%zu bytes at offset %zu do not fit in buffer '%s', which has %zu",
                    sizeof start, contents.offset, buffer->name, buffer->bytes);
    }
    Command *command = add_command(parser, COMMAND_WRITE);
    command->contents = contents;
    command->writes_time = true;
}

void parse_after(Parser *parser) {
    require_frame(parser);
    const double seconds = take_real(parser, "seconds");
    if (seconds < parser->after) {
        parser_fail(parser, "the seconds of 'after' start at 0 and never go down");
    }
    parser->after = seconds;
}

void parse_caption(Parser *parser) {
    Caption caption = {.after = parser->after};
    caption.x = take_number(parser, "x", 0, SCENE_MAX_TEXELS_ACROSS);
    caption.y = take_number(parser, "y", 0, SCENE_MAX_TEXELS_ACROSS);
    caption.text = take_word(parser, "text");
    while (has_word(parser)) {
        char *longer = format_text("%s %s", caption.text, take_word(parser, "text"));
        caption.text = ARRAY_APPEND(parser->scene->owned) = longer;
        if (strlen(longer) > MOST_CAPTION_BYTES) {
            parser_fail(parser, "a caption may have at most %d bytes", MOST_CAPTION_BYTES);
        }
    }
    ARRAY_APPEND(parser->scene->captions) = caption;
}

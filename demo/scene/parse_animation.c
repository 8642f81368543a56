/* What makes a scene move, and what a viewer writes on it. */
#include "scene/parser.h"

#include <string.h>

enum { TIME_BYTES = 2 * sizeof(float) };
static const SceneLive first_frame = {0};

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
    require_frame(parser);
    Contents contents = {
        .object = find_buffer(parser, take_word(parser, "buffer")),
        .data = {.bytes = (const uint8_t *)&first_frame, .size = TIME_BYTES},
    };
    const SceneBuffer *buffer = &parser->scene->buffers.items[contents.object];
    contents.offset = take_number(parser, "offset", 0, SCENE_MAX_RESOURCE_BYTES);
    if (contents.offset + TIME_BYTES > buffer->bytes) {
        parser_fail(parser, "%d bytes at offset %zu do not fit in buffer '%s', which has %zu",
                    TIME_BYTES, contents.offset, buffer->name, buffer->bytes);
    }
    Command *command = add_command(parser, COMMAND_WRITE);
    command->contents = contents;
    command->is_live = true;
    command->live_offset = offsetof(SceneLive, seconds);
}

bool take_live(Parser *parser, Command *command, Data *data) {
    static const Element floats[] = {{SCALAR_F32, MATCH_VALUE},
                                     {SCALAR_F32, MATCH_VALUE},
                                     {SCALAR_F32, MATCH_VALUE},
                                     {SCALAR_F32, MATCH_VALUE}};
    static const Element integer = {SCALAR_I32, MATCH_VALUE};
    static const struct {
        const char *name;
        uint8_t offset, bytes;
        const Element *elements;
    } values[] = {
#define LIVE(name, elements) {#name, offsetof(SceneLive, name), sizeof first_frame.name, elements}
        LIVE(seconds, floats), LIVE(step, floats),          LIVE(frame, &integer),
        LIVE(pointer, floats), LIVE(pointer_share, floats), LIVE(drag, floats),
#undef LIVE
    };
    for (size_t row = 0; row < COUNT_OF(values); row++) {
        if (take_if(parser, values[row].name)) {
            require_frame(parser);
            command->is_live = true;
            command->live_offset = values[row].offset;
            *data = (Data){(const uint8_t *)&first_frame, values[row].bytes, values[row].elements,
                           values[row].bytes / sizeof(float)};
            return true;
        }
    }
    return false;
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

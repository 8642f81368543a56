/* Lines, words, options and numbers. */
#include "scene/parser.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define BLANKS " \t\v\f"

void parser_fail(Parser *parser, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *message = format_text_list(format, arguments);
    va_end(arguments);
    problem_raise(parser->problem, "%s", message);
    free(message);
    longjmp(parser->exit, 1);
}

void *parser_allocate(Parser *parser, size_t bytes) {
    return ARRAY_APPEND(parser->scene->owned) = allocate_zeroed(bytes, 1);
}

void parser_charge(Parser *parser, uint64_t bytes) {
    if (bytes > SCENE_MAX_RESOURCE_BYTES - parser->resource_bytes) {
        parser_fail(parser, "the scene's buffers and textures pass the limit of 1 GiB");
    }
    parser->resource_bytes += bytes;
}

Command *add_command(Parser *parser, CommandKind kind) {
    Command *command = &ARRAY_APPEND(parser->scene->commands);
    memset(command, 0, sizeof *command);
    command->kind = kind;
    command->line = parser->line;
    command->after = parser->after;
    return command;
}

bool line_starts_with(const char *line, const char *word) {
    line += strspn(line, BLANKS);
    const size_t length = strcspn(line, BLANKS "#\n");
    return length == strlen(word) && strncasecmp(line, word, length) == 0;
}

const char *line_after(const char *line) {
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

static void split_line(Parser *parser, char *line) {
    char *state = NULL;
    for (char *word = strtok_r(line, BLANKS, &state); word; word = strtok_r(NULL, BLANKS, &state)) {
        char *equals = strchr(word, '=');
        if (!equals || !parser->words.count) {
            ARRAY_APPEND(parser->words) = word;
        } else if (equals == word || !equals[1]) {
            parser_fail(parser, "an option is written NAME=VALUE, with no spaces");
        } else {
            *equals = 0;
            ARRAY_APPEND(parser->options) = (LineOption){.name = word, .value = equals + 1};
        }
    }
}

bool read_line(Parser *parser) {
    parser->words.count = parser->options.count = 0;
    parser->next_word = parser->known_option_count = 0;
    while (*parser->rest && !parser->words.count) {
        char *line = parser->rest;
        parser->rest += line_after(line) - line;
        parser->line++;
        line[strcspn(line, "#\n")] = 0;
        if (strstr(line, "\xc2\xa0")) {
            parser_fail(parser, "the line holds a no-break space; use a plain one");
        }
        split_line(parser, line);
    }
    return parser->words.count;
}

void finish_line(Parser *parser) {
    if (has_word(parser)) {
        parser_fail(parser, "unexpected '%.60s' at the end of '%s'",
                    parser->words.items[parser->next_word], parser->words.items[0]);
    }
    const Keywords known = {parser->known_options, parser->known_option_count, sizeof(char *)};
    for (uint32_t index = 0; index < parser->options.count; index++) {
        const LineOption *option = &parser->options.items[index];
        if (!option->taken) {
            parse_keyword(parser, option->name, known, "option");
            parser_fail(parser, "the option '%s' is given twice", option->name);
        }
    }
}

const char *read_block(Parser *parser) {
    char *block = parser->rest;
    char *line = block;
    uint32_t count = 1;
    for (; *line && !line_starts_with(line, "end") && !line_starts_with(line, "shader"); count++) {
        line += line_after(line) - line;
    }
    if (!line_starts_with(line, "end")) {
        parser_fail(parser, "this shader has no 'end'");
    }
    parser->rest = line + (line_after(line) - line);
    parser->line += count;
    *line = 0;
    return block;
}

bool has_word(const Parser *parser) {
    return parser->next_word < parser->words.count;
}

const char *take_word(Parser *parser, const char *what) {
    if (!has_word(parser)) {
        parser_fail(parser, "'%s' is missing its %s", parser->words.items[0], what);
    }
    return parser->words.items[parser->next_word++];
}

bool take_if(Parser *parser, const char *word) {
    const bool found =
        has_word(parser) && strcasecmp(parser->words.items[parser->next_word], word) == 0;
    parser->next_word += found;
    return found;
}

bool take_flag(Parser *parser, const char *word) {
    const char **words = parser->words.items;
    for (uint32_t index = parser->next_word; index < parser->words.count; index++) {
        if (strcasecmp(words[index], word) == 0) {
            memmove(words + index, words + index + 1,
                    (--parser->words.count - index) * sizeof *words);
            return true;
        }
    }
    return false;
}

uint32_t parse_keyword(Parser *parser, const char *word, Keywords keywords, const char *what) {
    const int row = keyword_require(keywords, word, what, parser->problem);
    if (row < 0) {
        longjmp(parser->exit, 1);
    }
    return (uint32_t)row;
}

uint32_t take_keyword(Parser *parser, Keywords keywords, const char *what) {
    return parse_keyword(parser, take_word(parser, what), keywords, what);
}

void fail_number(Parser *parser, const char *word, const char *kind, const char *what) {
    parser_fail(parser, "expected %s for the %s, not '%.60s'%s", kind, what, word,
                strchr(word, ',') ? "; numbers take a decimal point, and no comma between them"
                                  : "");
}

static uint32_t parse_number(Parser *parser, const char *word, const char *what, uint32_t least,
                             uint32_t most) {
    uint64_t value = 0;
    if (!word_to_unsigned(word + (*word == '+'), &value) || value < least || value > most) {
        char kind[64];
        snprintf(kind, sizeof kind, "an integer from %u to %u", least, most);
        fail_number(parser, word, kind, what);
    }
    return (uint32_t)value;
}

uint32_t take_number(Parser *parser, const char *what, uint32_t least, uint32_t most) {
    return parse_number(parser, take_word(parser, what), what, least, most);
}

double take_real(Parser *parser, const char *what) {
    const char *word = take_word(parser, what);
    char *end = NULL;
    const double value = strtod(word, &end);
    if (*end || !isfinite(value)) {
        fail_number(parser, word, "a number", what);
    }
    return value;
}

Rectangle take_rectangle(Parser *parser, uint32_t width, uint32_t height) {
    Rectangle area;
    area.x = take_number(parser, "x", 0, SCENE_MAX_TEXELS_ACROSS);
    area.y = take_number(parser, "y", 0, SCENE_MAX_TEXELS_ACROSS);
    area.width = take_number(parser, "width", 1, SCENE_MAX_TEXELS_ACROSS);
    area.height = take_number(parser, "height", 1, SCENE_MAX_TEXELS_ACROSS);
    if (area.x + area.width > width || area.y + area.height > height) {
        parser_fail(parser, "the %ux%u rectangle at %u,%u reaches outside %ux%u", area.width,
                    area.height, area.x, area.y, width, height);
    }
    return area;
}

const char *take_option(Parser *parser, const char *name) {
    if (parser->known_option_count < MOST_OPTIONS) {
        parser->known_options[parser->known_option_count++] = name;
    }
    for (uint32_t index = 0; index < parser->options.count; index++) {
        LineOption *option = &parser->options.items[index];
        if (strcasecmp(option->name, name) == 0) {
            option->taken = true;
            return option->value;
        }
    }
    return NULL;
}

uint32_t option_keyword(Parser *parser, const char *name, Keywords keywords, uint32_t otherwise) {
    const char *value = take_option(parser, name);
    return value ? parse_keyword(parser, value, keywords, name) : otherwise;
}

uint32_t option_number(Parser *parser, const char *name, uint32_t least, uint32_t most,
                       uint32_t otherwise) {
    const char *value = take_option(parser, name);
    return value ? parse_number(parser, value, name, least, most) : otherwise;
}

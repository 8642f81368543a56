/* The commands of states.inc. */
#include "scene/parser.h"

#include <string.h>

static const struct {
    const char *name;
    StateArgument vocabulary;
} words[] = {
#define WORD(vocabulary, word, gl) {#word, vocabulary},
#include "scene_format/states.inc"
};

static uint32_t take_state_word(Parser *parser, StateArgument vocabulary) {
    uint32_t first = 0;
    while (words[first].vocabulary != vocabulary) {
        first++;
    }
    Keywords choices = {&words[first], 0, sizeof *words};
    while (first + choices.count < COUNT_OF(words) &&
           words[first + choices.count].vocabulary == vocabulary) {
        choices.count++;
    }
    return first + take_keyword(parser, choices, "setting");
}

static bool names_second_source(const State *blend_function) {
    bool names = false;
    for (size_t index = 0; index < STATE_ARGUMENTS; index++) {
        names |= strstr(words[blend_function->words[index]].name, "src1") != NULL;
    }
    return names;
}

static void take_state(Parser *parser, StateName name,
                       const StateArgument arguments[STATE_ARGUMENTS]) {
    State state = {.name = name};
    for (size_t index = 0; index < STATE_ARGUMENTS && arguments[index] != NO_ARGUMENT; index++) {
        if (arguments[index] == ARGUMENT_REAL) {
            state.numbers[index] = take_real(parser, "number");
        } else if (arguments[index] == ARGUMENT_INTEGER) {
            state.numbers[index] = take_number(parser, "rectangle", 0, INT32_MAX);
        } else {
            state.words[index] = take_state_word(parser, arguments[index]);
        }
    }
    if (name == STATE_blend_function) {
        parser->blends_two_sources = names_second_source(&state);
    }
    add_command(parser, COMMAND_STATE)->state = state;
}

#define STATE(name, ...)                                                                 \
    void parse_##name(Parser *parser) {                                                  \
        take_state(parser, STATE_##name, (StateArgument[STATE_ARGUMENTS]){__VA_ARGS__}); \
    }
#include "scene_format/states.inc"

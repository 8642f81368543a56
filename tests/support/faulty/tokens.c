#include "tokens.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *skip_gap(const char *at) {
    for (;;) {
        at += strspn(at, " \t\r\n");
        if (*at == '#' || strncmp(at, "//", 2) == 0) {
            at += strcspn(at, "\n");
        } else if (strncmp(at, "/*", 2) == 0 && strstr(at, "*/")) {
            at = strstr(at, "*/") + 2;
        } else {
            return at;
        }
    }
}

static bool is_word_character(char character) {
    return isalnum((unsigned char)character) || character == '_';
}

static const char *skip_token(const char *at) {
    if (!is_word_character(*at)) {
        const bool is_pair = strchr("<>+-&|=!", at[0]) && (at[1] == at[0] || at[1] == '=');
        return at + (!*at ? 0 : is_pair ? 2 : 1);
    }
    const bool is_number = isdigit((unsigned char)*at);
    const bool is_decimal = is_number && at[1] != 'x';
    while (is_word_character(*at) || (is_number && *at == '.') ||
           (is_decimal && (*at == '-' || *at == '+') && at[-1] == 'e')) {
        at++;
    }
    return at;
}

static void match_brackets(Tokens *tokens) {
    uint32_t open = 0; /* until it is closed, each names the one around it */
    for (uint32_t at = 0; at < tokens->count; at++) {
        if (token_is(tokens, at, "( [ {")) {
            tokens->items[at].match = open;
            open = at;
        } else if (token_is(tokens, at, ") ] }")) {
            const uint32_t outer = tokens->items[open].match;
            tokens->items[open].match = at;
            tokens->items[at].match = open;
            open = outer;
        }
    }
}

Tokens tokens_read(const char *source) {
    Tokens tokens = {0};
    for (bool more = true; more;) {
        const char *begin = skip_gap(source);
        const char *end = *begin ? skip_token(begin) : begin;
        ARRAY_APPEND(tokens) = (Token){
            .gap = format_text("%.*s", (int)(begin - source), source),
            .text = format_text("%.*s", (int)(end - begin), begin),
            .output = format_text("%.*s", (int)(end - begin), begin),
        };
        more = *begin;
        source = end;
    }
    match_brackets(&tokens);
    return tokens;
}

char *tokens_write(Tokens *tokens, const char *prelude) {
    TextStream text;
    FILE *stream = text_stream_open(&text);
    for (Token *token = tokens->items; token < tokens->items + tokens->count; token++) {
        fprintf(stream, "%s%s%s", token->gap, token == tokens->items ? prelude : "", token->output);
        free(token->gap);
        free(token->text);
        free(token->output);
    }
    free(tokens->items);
    return text_stream_close(&text);
}

const char *token_text(const Tokens *tokens, uint32_t at) {
    return at < tokens->count ? tokens->items[at].text : "";
}

bool token_is(const Tokens *tokens, uint32_t at, const char *choices) {
    const char *text = token_text(tokens, at);
    while (*choices) {
        const size_t length = strcspn(choices, " ");
        if (strncmp(text, choices, length) == 0 && !text[length]) {
            return true;
        }
        choices += length + (choices[length] == ' ');
    }
    return false;
}

bool token_is_name(const Tokens *tokens, uint32_t at) {
    const char first = *token_text(tokens, at);
    return is_word_character(first) && !isdigit((unsigned char)first);
}

uint32_t tokens_find(const Tokens *tokens, uint32_t first, uint32_t end, const char *choices) {
    while (first < end && !token_is(tokens, first, choices)) {
        first++;
    }
    return first;
}

uint32_t tokens_operand_end(const Tokens *tokens, uint32_t first) {
    uint32_t last = token_is(tokens, first, "(") ? tokens->items[first].match : first;
    while (token_is(tokens, last + 1, "( [ .")) {
        last = token_is(tokens, last + 1, ".") ? last + 2 : tokens->items[last + 1].match;
    }
    return last;
}

uint32_t tokens_argument_end(const Tokens *tokens, uint32_t first) {
    while (first + 1 < tokens->count && !token_is(tokens, first, ", )")) {
        first = (token_is(tokens, first, "( [") ? tokens->items[first].match : first) + 1;
    }
    return first;
}

static void set_output(Token *token, char *output) {
    free(token->output);
    token->output = output;
}

void token_replace(Tokens *tokens, uint32_t at, const char *text) {
    set_output(&tokens->items[at], format_text("%s", text));
}

void tokens_wrap(Tokens *tokens, uint32_t first, uint32_t last, const char *before,
                 const char *after) {
    set_output(&tokens->items[first], format_text("%s%s", before, tokens->items[first].output));
    set_output(&tokens->items[last], format_text("%s%s", tokens->items[last].output, after));
}

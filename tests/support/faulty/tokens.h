/* GLSL as a row of tokens that can be edited. Comments and directives stay in the gaps between. */
#ifndef REFRACT_TESTS_FAULTY_TOKENS_H
#define REFRACT_TESTS_FAULTY_TOKENS_H

#include "common/memory.h"

typedef struct Token {
    char *gap;      /* what precedes it */
    char *text;     /* as the source has it */
    char *output;   /* as it has been edited */
    uint32_t match; /* of a bracket: its partner */
} Token;

/* The last token is empty, and stands for any index past it too. */
typedef ARRAY(Token) Tokens;

Tokens tokens_read(const char *source);
/* Frees them. The prelude goes before the first. */
char *tokens_write(Tokens *tokens, const char *prelude);

const char *token_text(const Tokens *tokens, uint32_t at);
/* Whether it is one of `choices`, which are separated by spaces. */
bool token_is(const Tokens *tokens, uint32_t at, const char *choices);
bool token_is_name(const Tokens *tokens, uint32_t at);
/* The first from `first` on, and before `end`, that is one of `choices`; or `end`. */
uint32_t tokens_find(const Tokens *tokens, uint32_t first, uint32_t end, const char *choices);
/* The last token of the name, call or bracket at `first`, with its indices and members. */
uint32_t tokens_operand_end(const Tokens *tokens, uint32_t first);
/* The comma or the closing bracket that ends the argument at `first`. */
uint32_t tokens_argument_end(const Tokens *tokens, uint32_t first);

void token_replace(Tokens *tokens, uint32_t at, const char *text);
void tokens_wrap(Tokens *tokens, uint32_t first, uint32_t last, const char *before,
                 const char *after);

#endif

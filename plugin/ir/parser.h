/* The text form, a line at a time: what the readers of declarations and instructions share. */
#ifndef REFRACT_IR_PARSER_H
#define REFRACT_IR_PARSER_H

#include "ir/draft.h"

#define SYNTAX_ERROR(job, ...) job_fail(job, REFRACT_ERROR_SYNTAX, __VA_ARGS__)

/* Takes what stands before the next blank, comma or bracket off `line`. */
Slice take_word(Slice *line);
/* Reads the rest of a line that starts with the name of `kind`. */
void parse_declaration(Draft *draft, uint32_t kind, Slice line);

#endif

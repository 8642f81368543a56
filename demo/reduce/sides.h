/* The two configurations that a reduction compares, as options. */
#ifndef REFRACT_REDUCE_SIDES_H
#define REFRACT_REDUCE_SIDES_H

#include "common/options.h"

/* The failing side, changed by each word of --against. Free it with options_free. */
Options side_against(const Options *failing, const Strings *words);
/* Whether the words name only the reference, as none at all do. */
bool is_only_reference(const Strings *words);
/* What --against any stands for: each a word that needs no other driver, the best witness first. */
Strings own_witnesses(const Options *failing);

/* What a plain `refract run` has on the side's driver. */
Options side_plain(const Options *side);
/* Those options that are not the default, each after a space. */
void side_print(const Options *side, FILE *stream);
/* The scene's commands that stand for the side's options, apart from its settings. */
void side_print_commands(const Options *side, FILE *stream);

#endif

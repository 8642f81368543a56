/* The cases of an OpSwitch, and which falls through to which. */
#ifndef REFRACT_READER_CASES_H
#define REFRACT_READER_CASES_H

#include "reader/importer.h"

typedef struct SwitchCase {
    uint32_t label;
    Atom matches;
    const struct SwitchCase *next; /* that it may fall through to, or null */
    bool follows_another;
} SwitchCase;

typedef LIST(SwitchCase) SwitchCases;

typedef bool ExitTest(const void *context, uint32_t label);

/* Of the instruction in hand. `is_exit` knows the labels that lie outside it. */
SwitchCases switch_cases(Importer *in, ExitTest *is_exit, const void *context);

#endif

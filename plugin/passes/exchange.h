/* How invocations tell each other things through shared memory. All of the workgroup must reach
 * each of these, active or not. */
#ifndef REFRACT_PASSES_EXCHANGE_H
#define REFRACT_PASSES_EXCHANGE_H

#include "core/code.h"

/* A field that names a global is 0 until it is needed. */
typedef struct Exchange {
    CodeBuilder *code;

    uint32_t turn; /* a variable: the exchanges so far */
    uint32_t words, ballots, flags;
} Exchange;

/* At the start of the shader. `polls` says whether exchange_any will be called. */
Exchange exchange_begin(CodeBuilder *code, bool polls);
/* A uint from another lane of this invocation's warp. */
Value exchange_shuffle(Exchange *exchange, Value word, Value lane);
/* A uint with a bit for each lane of the warp that votes true. */
Value exchange_ballot(Exchange *exchange, Value vote);
/* A bool: whether any invocation of the workgroup votes true. */
Value exchange_any(Exchange *exchange, Value vote);

#endif

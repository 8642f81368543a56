/* What the driver lacks, noted for a refusal or a warning once dead code has gone. */
#include "lower/lowering.h"

void lowering_lacks(Lowering *lowering, const char *feature) {
    LIST_APPEND(lowering->code.job, *lowering->shortfalls) =
        (Shortfall){feature, lowering->index, true};
}

Value lowering_approximate(Lowering *lowering, const char *feature, Value value) {
    CodeBuilder *code = &lowering->code;
    LIST_APPEND(code->job, *lowering->shortfalls) = (Shortfall){feature, lowering->index, false};
    return code_add(code, (Node){.operation = OP_COPY,
                                 .type = code_type(code, value),
                                 .count = 1,
                                 .immediate = lowering->shortfalls->count,
                                 .operands = {value}});
}

/* The passes of passes.inc. */
#ifndef REFRACT_PASSES_PASSES_H
#define REFRACT_PASSES_PASSES_H

#include "core/pass.h"

#define PASS(function, ...) PassFunction function;
#define WORKAROUNDS(...)
#include "passes/passes.inc"
#undef PASS
#undef WORKAROUNDS

void remove_dead_code(Job *job, Shader *shader);

#endif

/* The back end whose code is a Bytecode. It takes a vertex or a fragment stage on its own. */
#ifndef REFRACT_BACKENDS_INTERPRETER_INTERPRETER_H
#define REFRACT_BACKENDS_INTERPRETER_INTERPRETER_H

#include "backends/backend.h"

extern const Backend interpreter_backend;

#endif

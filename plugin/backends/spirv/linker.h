/* Links routines into a module, from a library that glslang compiled when the plugin was built. */
#ifndef REFRACT_BACKENDS_SPIRV_LINKER_H
#define REFRACT_BACKENDS_SPIRV_LINKER_H

#include "backends/spirv/writer.h"

typedef struct Callee {
    Id function;
    /* For a parameter that is passed by pointer, the variable of main's to pass it in; else 0. */
    Id variables[NODE_OPERANDS];
} Callee;

/* `wanted` has a bit for each routine, and for those that they call. Main must have been begun. */
void spirv_link(Writer *writer, RoutineSet wanted, bool with_names, Callee callees[ROUTINE_COUNT]);

#endif

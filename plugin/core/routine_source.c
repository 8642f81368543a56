#include "core/routine_source.h"

#include "routine_sources.inc"

const char *const routine_sources[ROUTINE_COUNT] = {
#define ROUTINE(identifier, name, ...) source_of_##name,
#include "core/routines.inc"
#undef ROUTINE
};

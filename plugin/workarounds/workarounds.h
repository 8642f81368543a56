/* The table of workarounds, whose columns workarounds.inc explains. */
#ifndef REFRACT_WORKAROUNDS_WORKAROUNDS_H
#define REFRACT_WORKAROUNDS_WORKAROUNDS_H

#include <refract/translation.h>

#include <stdbool.h>

typedef enum Workaround {
#define WORKAROUND(identifier, ...) WORKAROUND_##identifier,
#include "workarounds/workarounds.inc"
#undef WORKAROUND
    WORKAROUND_COUNT
} Workaround;

/* A driver charges for each program, so the probes share these. */
typedef enum ProbeProgram {
    PROBE_NONE,
    PROBE_VALUES,
    PROBE_DRAWING,
    PROBE_SPIRV,
    PROBE_PROGRAM_COUNT
} ProbeProgram;

typedef enum Harm {
    HARM_MISCOMPILES,
    HARM_FAILS_TO_BUILD,
    HARM_STALLS,
    HARM_CRASHES,
    HARM_HANGS
} Harm;

typedef struct WorkaroundInfo {
    const char *name;
    const char *bug;

    bool is_built_in;
    ProbeProgram probe;
    bool is_default;   /* it is on while nothing is known of the driver */
    uint32_t backends; /* a bit for each refract_backend that it applies to */
    Harm harm;
} WorkaroundInfo;

extern const WorkaroundInfo workarounds[WORKAROUND_COUNT];

/* Those that apply to one translation. */
typedef struct WorkaroundSet {
    bool has[WORKAROUND_COUNT];
} WorkaroundSet;

#endif

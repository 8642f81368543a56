#include "workarounds/workarounds.h"

#define PASS(...) .is_built_in = false
#define RULE(...) .is_built_in = false
#define IN_LOWERING .is_built_in = false
#define IN_PASS .is_built_in = false
#define IN_EMITTER .is_built_in = false
#define IN_LINKING .is_built_in = false
#define AT_RUN_TIME .is_built_in = false
#define BUILT_IN .is_built_in = true

#define PROBED(program) .probe = PROBE_##program
#define ON_UNLESS_PROBED(program) .probe = PROBE_##program, .is_default = true
#define LISTED(reason) .probe = PROBE_NONE
#define ALWAYS .is_default = true

enum {
    BACKENDS_GLSL = 1 << REFRACT_BACKEND_GLSL,
    BACKENDS_SPIRV = 1 << REFRACT_BACKEND_SPIRV,
    BACKENDS_BOTH = BACKENDS_GLSL | BACKENDS_SPIRV,
};

const WorkaroundInfo workarounds[WORKAROUND_COUNT] = {
#define WORKAROUND(identifier, name, code, detection, its_backends, its_harm, bug, ...) \
    {name, bug, code, detection, .backends = BACKENDS_##its_backends, .harm = HARM_##its_harm},
#include "workarounds/workarounds.inc"
};

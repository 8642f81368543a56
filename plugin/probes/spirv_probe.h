/* The probe of the bugs that only SPIR-V meets. */
#ifndef REFRACT_PROBES_SPIRV_PROBE_H
#define REFRACT_PROBES_SPIRV_PROBE_H

#include "probes/rig.h"

/* A compute shader for the rig. Some drivers refuse it with a second view of a buffer. */
Translation spirv_probe_code(Job *job, bool with_view);
/* Turns the values that it wrote into findings about bugs. */
void spirv_probe_judge(Findings *findings);

#endif

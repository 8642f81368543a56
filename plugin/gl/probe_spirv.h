/* The probe of the faults that only SPIR-V meets. */
#ifndef REFRACT_GL_PROBE_SPIRV_H
#define REFRACT_GL_PROBE_SPIRV_H

#include "gl/probe_rig.h"

/* A compute shader for the rig. Some drivers refuse it with a second view of a buffer. */
Translation spirv_probe_code(Job *job, bool with_view);
/* Turns the values that it wrote into findings about faults. */
void spirv_probe_judge(Findings *findings);

#endif

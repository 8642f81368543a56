/* The probe of the faults that only SPIR-V meets. */
#ifndef REFRACT_GL_PROBE_SPIRV_H
#define REFRACT_GL_PROBE_SPIRV_H

#include "gl/probe_rig.h"

/* A compute shader for the rig. It owns no memory. */
Translation spirv_probe_code(void);
/* Turns the values that it wrote into findings about faults. */
void spirv_probe_judge(Findings *findings);

#endif

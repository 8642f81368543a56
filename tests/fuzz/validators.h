/* The libraries behind glslangValidator and spirv-val, which spare a process for each input. */
#ifndef REFRACT_TESTS_FUZZ_VALIDATORS_H
#define REFRACT_TESTS_FUZZ_VALIDATORS_H

#include <refract/translation.h>

/* glslang 12 knows all of a profile's extensions but these. */
#define UNKNOWN_TO_GLSLANG \
    "GL_EXT_texture_shadow_lod", "GL_NV_gpu_shader5", "GL_NV_shader_atomic_float"

/* Reports a finding unless each stage is valid. `code` is null for a stage that is absent. */
void validate_code(const refract_reflection *reflection,
                   const refract_bytes code[REFRACT_STAGE_COUNT]);

#endif

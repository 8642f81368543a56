/* The SPIR-V emitter: version 1.0, as ARB_gl_spirv takes it. */
#ifndef REFRACT_SPIRV_SPIRV_H
#define REFRACT_SPIRV_SPIRV_H

#include "core/shader.h"

/* The profile without what GL's SPIR-V has no form of, so that lowering goes round it. */
Profile spirv_profile(const Profile *profile);

/* A pass, for after lowering. It leaves the shader alone unless the profile has such a fault. */
void spirv_remedy(Job *job, Shader *shader, const Profile *profile, bool optimises);

/* Appends a module's words. The shader must have been lowered for a spirv_profile. */
void spirv_emit(const Shader *shader, const Target *target, Text *text);

#endif

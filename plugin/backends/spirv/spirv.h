/* The SPIR-V emitter: version 1.0, as ARB_gl_spirv takes it. */
#ifndef REFRACT_BACKENDS_SPIRV_SPIRV_H
#define REFRACT_BACKENDS_SPIRV_SPIRV_H

#include "core/shader.h"

/* The profile without what GL's SPIR-V has no form of, so that lowering goes round it. */
Profile spirv_profile(const Profile *profile);

/* Whether the `auto` backend should try SPIR-V for these modules, which are by stage. */
bool spirv_is_faster(const Profile *profile, Module *const *modules);

/* A pass over pruned code. It leaves the shader alone unless the profile has such a fault. */
void spirv_remedy(Job *job, Shader *shader, const Profile *profile, bool optimises);

/* A pass over a pipeline, by stage, whose bindings are known. Where the host gave constant buffers
 * of several stages one binding, it gives their blocks one type, if the driver needs that. */
void spirv_match_blocks(Job *job, Shader *shaders, const Profile *profile);

/* Appends a module's words. The shader must have been lowered for a spirv_profile. */
void spirv_emit(const Shader *shader, const EmitOptions *options, Text *text);

#endif

/* What SPIR-V can say on a driver, and when it is worth choosing. */
#include "backends/spirv/emitter.h"
#include "backends/spirv/spirv.h"
#include "lower/access.h"

static void adjust_profile(Job *job, Profile *profile) {
    static const Extension unreachable[] = {
        KHR_shader_subgroup,    /* its instructions came with SPIR-V 1.3 */
        NV_gpu_shader5,         /* says nothing of SPIR-V, where only a gather's offset may vary */
        NV_shader_atomic_float, /* GL has not adopted SPV_EXT_shader_atomic_float_add */
        ARB_fragment_shader_interlock, /* nor SPV_EXT_fragment_shader_interlock */
        EXT_shader_framebuffer_fetch,  /* has no SPIR-V form */
    };
    if (!profile_has(profile, ARB_gl_spirv)) {
        job_refuse(job, extension_name(ARB_gl_spirv), "SPIR-V needs %s, which the driver lacks",
                   extension_name(ARB_gl_spirv));
    }
    for (size_t index = 0; index < COUNT_OF(unreachable); index++) {
        profile->extensions[unreachable[index]] = false;
    }
    /* NoContraction promises nothing about NaN, so what the probe found of GLSL does not hold. */
    profile->bugs[WORKAROUND_ZERO_PRODUCT] = REFRACT_FAULT_FORCED;
}

/* Whether GLSL has one operation for it, where SPIR-V on the same driver needs a loop or a lock. */
static bool is_native_to_glsl(const Profile *profile, uint32_t opcode) {
    const Access access = access_of(opcode);
    if (access_is_atomic(access)) {
        return (access.bytes == 8 && profile_has(profile, NV_shader_atomic_int64)) ||
               (access.action == ACTION_ADD_FLOAT && profile_has(profile, NV_shader_atomic_float));
    }
    const bool shuffles = opcode == REFRACT_OP_ShuffleIndex || opcode == REFRACT_OP_ShuffleUp ||
                          opcode == REFRACT_OP_ShuffleDown || opcode == REFRACT_OP_ShuffleButterfly;
    return shuffles && profile_has(profile, KHR_shader_subgroup);
}

static bool is_preferred(const Profile *profile, Module *const *modules) {
    if (!profile_has(profile, ARB_gl_spirv) || !profile->limits[LIMIT_PREFER_SPIRV]) {
        return false;
    }
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        const uint32_t count = modules[stage] ? modules[stage]->body.instruction_count : 0;
        for (uint32_t index = 0; index < count; index++) {
            if (is_native_to_glsl(profile, modules[stage]->body.instructions[index].opcode)) {
                return false;
            }
        }
    }
    return true;
}

const Backend spirv_backend = {REFRACT_BACKEND_SPIRV, adjust_profile, is_preferred,
                               .emit = spirv_emit};

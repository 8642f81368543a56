#include "spirv/spirv.h"

Profile spirv_profile(const Profile *profile) {
    static const Extension unreachable[] = {
        KHR_shader_subgroup,    /* its instructions came with SPIR-V 1.3 */
        NV_gpu_shader5,         /* says nothing of SPIR-V, where only a gather's offset may vary */
        NV_shader_atomic_float, /* GL has not adopted SPV_EXT_shader_atomic_float_add */
        NV_shader_atomic_int64, /* has a form, in which NVIDIA loses the operand's high word */
    };
    Profile masked = *profile;
    for (size_t index = 0; index < COUNT_OF(unreachable); index++) {
        masked.extensions[unreachable[index]] = false;
    }
    return masked;
}

static bool shuffles(const Body *body) {
    for (uint32_t index = 0; index < body->instruction_count; index++) {
        switch (body->instructions[index].opcode) {
        case REFRACT_OP_ShuffleIndex:
        case REFRACT_OP_ShuffleUp:
        case REFRACT_OP_ShuffleDown:
        case REFRACT_OP_ShuffleButterfly: return true;
        default: break;
        }
    }
    return false;
}

bool spirv_is_faster(const Profile *profile, Module *const *modules) {
    if (!profile_has(profile, ARB_gl_spirv) || !profile->numbers[NUMBER_PREFER_SPIRV]) {
        return false;
    }
    /* Where GLSL has a shuffle, SPIR-V has to read every lane in turn. */
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        if (modules[stage] && profile_has(profile, KHR_shader_subgroup) &&
            shuffles(&modules[stage]->body)) {
            return false;
        }
    }
    return true;
}

#include "spirv/spirv.h"

Profile spirv_profile(const Profile *profile) {
    static const Extension unreachable[] = {
        KHR_shader_subgroup,    /* its instructions came with SPIR-V 1.3 */
        NV_gpu_shader5,         /* says nothing of SPIR-V, where only a gather's offset may vary */
        NV_shader_atomic_float, /* GL has not adopted SPV_EXT_shader_atomic_float_add */
    };
    Profile masked = *profile;
    for (size_t index = 0; index < COUNT_OF(unreachable); index++) {
        masked.extensions[unreachable[index]] = false;
    }
    return masked;
}

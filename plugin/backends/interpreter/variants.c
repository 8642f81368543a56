#include "backends/interpreter/variants.h"

#define COUNTS(vertex, fragment) \
    { [REFRACT_STAGE_VERTEX] = (vertex), [REFRACT_STAGE_FRAGMENT] = (fragment) }

const SamplerKind sampler_kinds[SAMPLER_KIND_COUNT] = {
    {"sampler2D", REFRACT_TARGET_2D, false, COUNTS(4, 16)},
    {"sampler2DShadow", REFRACT_TARGET_2D, true, COUNTS(1, 5)},
    {"samplerCube", REFRACT_TARGET_CUBE, false, COUNTS(1, 3)},
    {"samplerCubeShadow", REFRACT_TARGET_CUBE, true, COUNTS(0, 2)},
    {"sampler2DArray", REFRACT_TARGET_2D_ARRAY, false, COUNTS(1, 2)},
    {"sampler2DArrayShadow", REFRACT_TARGET_2D_ARRAY, true, COUNTS(0, 1)},
    {"sampler3D", REFRACT_TARGET_3D, false, COUNTS(1, 2)},
    {"samplerCubeArray", REFRACT_TARGET_CUBE_ARRAY, false, COUNTS(0, 1)},
};

/* The registers that a program declares slow it down, whether it uses them or not. One that can
 * write depth must do so always. */
const Variant variants[VARIANT_COUNT] = {
    {REFRACT_STAGE_VERTEX, MAX_REGISTERS, false},
    {REFRACT_STAGE_FRAGMENT, MAX_REGISTERS, false},
    {REFRACT_STAGE_FRAGMENT, MAX_REGISTERS, true},
    {REFRACT_STAGE_FRAGMENT, 64, false},
};

const char *interpreter_obstacle(const Profile *profile) {
    static const uint32_t needs[LIMIT_COUNT] = {
        [LIMIT_UNIFORM_BLOCKS] = DATA_BLOCKS + 1,
        [LIMIT_UNIFORM_BLOCK_BYTES] = MAX_STEPS * sizeof(EncodedStep),
        [LIMIT_TEXTURES] = SAMPLERS,
        [LIMIT_TEXTURE_BINDINGS] = 4 * SAMPLER_KIND_COUNT,
        [LIMIT_VERTEX_INPUTS] = VERTEX_ARRAYS,
        [LIMIT_VARYINGS] = OUTPUT_SLOTS,
    };
    for (Limit limit = 0; limit < LIMIT_COUNT; limit++) {
        if (profile->limits[limit] < needs[limit]) {
            return limit_name(limit);
        }
    }
    if (profile_works_around(profile, WORKAROUND_PIPELINE_STAGES)) {
        return workarounds[WORKAROUND_PIPELINE_STAGES].name;
    }
    return profile_has(profile, ARB_shader_group_vote) ? NULL
                                                       : extension_name(ARB_shader_group_vote);
}

void variants_impose(const Profile *made_with, Profile *profile) {
    profile->bugs[WORKAROUND_UNWRITTEN_INPUTS] = made_with->bugs[WORKAROUND_UNWRITTEN_INPUTS];
    profile->bugs[WORKAROUND_SHADOW_LOD_QUERY] = made_with->bugs[WORKAROUND_SHADOW_LOD_QUERY];
}

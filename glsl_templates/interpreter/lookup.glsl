// Every lookup in one kind of sampler. This file is repeated for each, with SAMPLER, AXES, LAYERED,
// CUBE and SHADOW defined. The arguments are the coordinate, the reference, the level, the bias or
// the gradients, and then the offset.

#if AXES + LAYERED == 2
#define COORDINATE ARGUMENTS2(0)
#elif AXES + LAYERED == 3
#define COORDINATE ARGUMENTS3(0)
#else
#define COORDINATE ARGUMENTS4(0)
#endif

#if !SHADOW
#define PLACE COORDINATE
#elif AXES + LAYERED == 2
#define PLACE ARGUMENTS3(0)
#else
#define PLACE ARGUMENTS4(0)
#endif

#if AXES == 2
#define SPAN ARGUMENTS2
#define UNIT(axis) ivec2(axis == 0, axis == 1)
#else
#define SPAN ARGUMENTS3
#define UNIT(axis) ivec3(axis == 0, axis == 1, axis == 2)
#endif

#define REST (AXES + LAYERED + SHADOW)
#define OFFSET(n) floatBitsToInt(SPAN(n))
#define GRADIENTS SPAN(REST), SPAN(REST + AXES)
#ifdef HAS_GL_EXT_texture_shadow_lod
#define HAS_LEVEL !(SHADOW && LAYERED)
#else
#define HAS_LEVEL !(SHADOW && (CUBE || LAYERED))
#endif

// GLSL has no bias outside the fragment stage, nor for a shadow array.
#if IS_FRAGMENT && !(SHADOW && LAYERED)
#define BIAS , ARGUMENT(REST)
#else
#define BIAS
#endif

#if !CUBE
// With an offset of one texel.
void look_up_beside(SAMPLER unit, uint form, uint axis) {
#if HAS_LEVEL
#define BESIDE(n) texel = form == FORM_LEVEL \
    ? vec4(textureLodOffset(unit, PLACE, ARGUMENT(REST), UNIT(n))) \
    : vec4(textureGradOffset(unit, PLACE, GRADIENTS, UNIT(n)))
#else
#define BESIDE(n) texel = vec4(textureGradOffset(unit, PLACE, GRADIENTS, UNIT(n)))
#endif
    if (axis == 0u) {
        BESIDE(0);
#if AXES == 3
    } else if (axis == 2u) {
        BESIDE(2);
#endif
    } else {
        BESIDE(1);
    }
#undef BESIDE
}
#endif

#if CUBE
#define GATHER(last) texel = textureGather(unit, COORDINATE, last)
#elif SHADOW
#define GATHER(last) texel = textureGatherOffset(unit, COORDINATE, last, OFFSET(REST))
#else
#define GATHER(last) texel = textureGatherOffset(unit, COORDINATE, OFFSET(REST), last)
#endif

void look_up(SAMPLER unit) {
#if CUBE
    // llvmpipe runs this for every step, and a NaN in the direction sends it out of the texture.
    arguments[0] = isnan(ARGUMENT(0)) ? 0u : arguments[0];
    arguments[1] = isnan(ARGUMENT(1)) ? 0u : arguments[1];
    arguments[2] = isnan(ARGUMENT(2)) ? 0u : arguments[2];
#endif
    uint form = detail & 15u;
    if (form == FORM_SAMPLE) {
        texel = vec4(texture(unit, PLACE BIAS));
#if !CUBE
    } else if (detail >> 12 != 0u) {
        look_up_beside(unit, form, (detail >> 12) - 1u);
#endif
#if HAS_LEVEL
    } else if (form == FORM_LEVEL) {
        texel = vec4(textureLod(unit, PLACE, ARGUMENT(REST)));
#endif
    } else if (form == FORM_GRADIENT) {
        texel = vec4(textureGrad(unit, PLACE, GRADIENTS));
#if !CUBE && !SHADOW
    } else if (form == FORM_FETCH) {
        // What a sleeping lane has computed may be out of range.
        int scale = int(is_awake());
        texel = texelFetch(unit, scale * floatBitsToInt(COORDINATE), scale * int(arguments[REST]));
#endif
    } else if (form == FORM_SIZE) {
#if AXES + LAYERED - CUBE == 2
        texel.xy = intBitsToFloat(textureSize(unit, int(a)));
#else
        texel.xyz = intBitsToFloat(textureSize(unit, int(a)));
#endif
    } else if (form == FORM_LEVELS) {
        texel.x = intBitsToFloat(textureQueryLevels(unit));
#if IS_FRAGMENT && (!SHADOW || HAS_SHADOW_LOD_QUERY)
    } else if (form == FORM_QUERY_LEVEL) {
        texel.xy = textureQueryLod(unit, SPAN(0));
#endif
#if defined(HAS_GL_NV_gpu_shader5) && !CUBE
    } else if (form == FORM_SAMPLE_OFFSET) {
        texel = vec4(textureOffset(unit, PLACE, OFFSET(REST + 1) BIAS));
#if HAS_LEVEL
    } else if (form == FORM_LEVEL_OFFSET) {
        texel = vec4(textureLodOffset(unit, PLACE, ARGUMENT(REST), OFFSET(REST + 1)));
#endif
#endif
#if SHADOW
    } else {
        GATHER(ARGUMENT(REST - 1));
#elif AXES == 2 || CUBE
    } else if (form == FORM_GATHER) {
        GATHER(0);
    } else if (form == FORM_GATHER + 1u) {
        GATHER(1);
    } else if (form == FORM_GATHER + 2u) {
        GATHER(2);
    } else {
        GATHER(3);
#endif
    }
}

#undef SAMPLER
#undef AXES
#undef LAYERED
#undef CUBE
#undef SHADOW
#undef COORDINATE
#undef PLACE
#undef SPAN
#undef UNIT
#undef REST
#undef OFFSET
#undef GRADIENTS
#undef HAS_LEVEL
#undef BIAS
#undef GATHER

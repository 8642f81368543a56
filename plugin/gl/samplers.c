#include "gl/samplers.h"

#include "gl/textures.h"
#include "ir/target.h"

#include <math.h>

enum { TEXTURE_SRGB_DECODE = 0x8a48, TEXTURE_REDUCTION_MODE = 0x9366 };

/* All that a copy keeps, but for the border colour. */
static const struct Parameter {
    GLenum name;
    const char *extensions[2]; /* either gives it */
} parameters[] = {
    {GL_TEXTURE_MAX_ANISOTROPY,
     {"GL_ARB_texture_filter_anisotropic", "GL_EXT_texture_filter_anisotropic"}},
    {GL_TEXTURE_CUBE_MAP_SEAMLESS,
     {"GL_ARB_seamless_cubemap_per_texture", "GL_AMD_seamless_cubemap_per_texture"}},
    {TEXTURE_SRGB_DECODE, {"GL_EXT_texture_sRGB_decode"}},
    {TEXTURE_REDUCTION_MODE, {"GL_ARB_texture_filter_minmax", "GL_EXT_texture_filter_minmax"}},
    {.name = GL_TEXTURE_WRAP_S},
    {.name = GL_TEXTURE_WRAP_T},
    {.name = GL_TEXTURE_WRAP_R},
    {.name = GL_TEXTURE_MAG_FILTER},
    {.name = GL_TEXTURE_MIN_FILTER},
    {.name = GL_TEXTURE_MIN_LOD},
    {.name = GL_TEXTURE_MAX_LOD},
    {.name = GL_TEXTURE_LOD_BIAS},
    {.name = GL_TEXTURE_COMPARE_MODE},
    {.name = GL_TEXTURE_COMPARE_FUNC},
};

void samplers_load(const Gl *gl, Samplers *samplers) {
    for (uint32_t index = 0; index < COUNT_OF(parameters); index++) {
        const char *const *extensions = parameters[index].extensions;
        const bool is_offered = !extensions[0] || driver_offers(gl, extensions[0]) ||
                                (extensions[1] && driver_offers(gl, extensions[1]));
        samplers->offered |= (uint32_t)is_offered << index;
    }
    gl->GetFloatv(GL_MAX_TEXTURE_LOD_BIAS, &samplers->greatest_bias);
}

void samplers_delete(const Gl *gl, Samplers *samplers) {
    gl->DeleteSamplers(COUNT_OF(samplers->unfiltered), samplers->unfiltered);
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        gl->DeleteSamplers(REFRACT_MAX_TEXTURES, samplers->copies[stage]);
    }
}

static void get_floats(const Gl *gl, refract_binding binding, GLenum name, float *values) {
    if (binding.sampler) {
        gl->GetSamplerParameterfv(binding.sampler, name, values);
    } else {
        gl->GetTextureParameterfv(binding.object, name, values);
    }
}

float sampler_parameter(const Gl *gl, const Samplers *samplers, refract_binding binding,
                        GLenum name) {
    float value = 0;
    for (uint32_t index = 0; index < COUNT_OF(parameters); index++) {
        if (parameters[index].name == name && samplers->offered >> index & 1) {
            get_floats(gl, binding, name, &value);
        }
    }
    return value;
}

GLuint sampler_unfiltered(const Gl *gl, Samplers *samplers, bool has_mipmaps) {
    GLuint *sampler = &samplers->unfiltered[has_mipmaps];
    if (!*sampler) {
        gl->CreateSamplers(1, sampler);
        gl->SamplerParameteri(*sampler, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        gl->SamplerParameteri(*sampler, GL_TEXTURE_MIN_FILTER,
                              has_mipmaps ? GL_NEAREST_MIPMAP_NEAREST : GL_NEAREST);
        for (GLenum axis = GL_TEXTURE_WRAP_S; axis <= GL_TEXTURE_WRAP_T; axis++) {
            gl->SamplerParameteri(*sampler, axis, GL_CLAMP_TO_EDGE);
        }
    }
    return *sampler;
}

static void copy_border(const Gl *gl, GLuint copy, refract_binding binding, bool is_integer) {
    GLint integers[4] = {0};
    GLfloat floats[4] = {0};
    if (!is_integer) {
        get_floats(gl, binding, GL_TEXTURE_BORDER_COLOR, floats);
        gl->SamplerParameterfv(copy, GL_TEXTURE_BORDER_COLOR, floats);
        return;
    }
    if (binding.sampler) {
        gl->GetSamplerParameterIiv(binding.sampler, GL_TEXTURE_BORDER_COLOR, integers);
    } else {
        gl->GetTextureParameterIiv(binding.object, GL_TEXTURE_BORDER_COLOR, integers);
    }
    gl->SamplerParameterIiv(copy, GL_TEXTURE_BORDER_COLOR, integers);
}

static GLuint copy_of(const Gl *gl, Samplers *samplers, const refract_resource *resource,
                      refract_binding binding) {
    GLuint *copy = &samplers->copies[resource->stage][resource->slot];
    if (!*copy) {
        gl->CreateSamplers(1, copy);
    }
    for (uint32_t index = 0; index < COUNT_OF(parameters); index++) {
        if (samplers->offered >> index & 1) {
            float value = 0;
            get_floats(gl, binding, parameters[index].name, &value);
            gl->SamplerParameterfv(*copy, parameters[index].name, &value);
        }
    }
    copy_border(gl, *copy, binding, resource->number != REFRACT_NUMBER_FLOAT);
    return *copy;
}

/* With this a filter for the nearest level samples level 0, and still minifies. */
static void keep_to_first_level(const Gl *gl, GLuint sampler) {
    for (GLenum bound = GL_TEXTURE_MIN_LOD; bound <= GL_TEXTURE_MAX_LOD; bound++) {
        float lod = 0;
        gl->GetSamplerParameterfv(sampler, bound, &lod);
        gl->SamplerParameterfv(sampler, bound, &(float){fminf(lod, 0.25F)});
    }
}

static GLenum filter_for(bool is_linear, bool has_mipmaps) {
    if (has_mipmaps) {
        return is_linear ? GL_LINEAR_MIPMAP_NEAREST : GL_NEAREST_MIPMAP_NEAREST;
    }
    return is_linear ? GL_LINEAR : GL_NEAREST;
}

GLuint sampler_suited(const Gl *gl, Samplers *samplers, const refract_resource *resource,
                      refract_binding binding) {
    const uint32_t flags = resource->flags;
    const bool has_levels =
        target_has_levels(resource->target, flags & REFRACT_RESOURCE_MULTISAMPLE);
    const bool names_levels = has_levels && flags & REFRACT_RESOURCE_LEVELS;
    if (!(flags & REFRACT_RESOURCE_SAMPLED)) {
        return sampler_unfiltered(gl, samplers,
                                  names_levels &&
                                      texture_has_mipmaps(gl, binding.object, resource->target));
    }
    const bool is_integer = resource->number != REFRACT_NUMBER_FLOAT;
    const bool may_have_mipmaps =
        has_levels && texture_has_mipmaps(gl, binding.object, resource->target);
    if (may_have_mipmaps && !is_integer && !names_levels) {
        return binding.sampler;
    }
    const GLenum filter = (GLenum)sampler_parameter(gl, samplers, binding, GL_TEXTURE_MIN_FILTER);
    const bool has_mipmaps = may_have_mipmaps && (names_levels || filter_has_mipmaps(filter));
    const bool blends_integers =
        is_integer &&
        (filter_is_linear(filter) || filter == GL_NEAREST_MIPMAP_LINEAR ||
         sampler_parameter(gl, samplers, binding, GL_TEXTURE_MAG_FILTER) != GL_NEAREST);
    if (has_mipmaps == filter_has_mipmaps(filter) && !blends_integers) {
        return binding.sampler;
    }
    const GLuint copy = copy_of(gl, samplers, resource, binding);
    gl->SamplerParameteri(copy, GL_TEXTURE_MIN_FILTER,
                          (GLint)filter_for(!is_integer && filter_is_linear(filter), has_mipmaps));
    if (is_integer) {
        gl->SamplerParameteri(copy, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    if (has_mipmaps && !filter_has_mipmaps(filter)) {
        keep_to_first_level(gl, copy);
    }
    return copy;
}

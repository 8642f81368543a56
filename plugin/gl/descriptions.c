#include "gl/descriptions.h"

#include "ir/format.h"

#include <math.h>

static GLint indexed_integer(const Gl *gl, GLenum name, const refract_resource *resource) {
    GLint value = 0;
    gl->GetIntegeri_v(name, resource->binding, &value);
    return value;
}

static refract_binding bound_texture(const Gl *gl, const refract_resource *resource) {
    const GLint active = driver_integer(gl, GL_ACTIVE_TEXTURE);
    gl->ActiveTexture(GL_TEXTURE0 + resource->binding);
    const refract_binding binding = {
        .object = (GLuint)driver_integer(gl, gl_texture_targets[resource->target].binding),
        .sampler = (GLuint)driver_integer(gl, GL_SAMPLER_BINDING),
    };
    gl->ActiveTexture((GLenum)active);
    return binding;
}

static float parameter(const GlContext *context, refract_binding binding, GLenum name) {
    return sampler_parameter(&context->gl, &context->samplers, binding, name);
}

static uint16_t filter_flags(const GlContext *context, refract_binding binding) {
    const GLenum least = (GLenum)parameter(context, binding, GL_TEXTURE_MIN_FILTER);
    const bool blends = least == GL_NEAREST_MIPMAP_LINEAR || least == GL_LINEAR_MIPMAP_LINEAR;
    const bool magnifies = parameter(context, binding, GL_TEXTURE_MAG_FILTER) == GL_LINEAR;
    return (uint16_t)((filter_has_mipmaps(least) ? SAMPLER_MIPMAPS : 0) |
                      (blends ? SAMPLER_BLENDS_LEVELS : 0) |
                      (filter_is_linear(least) ? SAMPLER_MINIFIES_LINEARLY : 0) |
                      (magnifies ? SAMPLER_MAGNIFIES_LINEARLY : 0));
}

static uint16_t comparison_flags(const GlContext *context, refract_binding binding) {
    const Gl *gl = &context->gl;
    const GLenum function = (GLenum)parameter(context, binding, GL_TEXTURE_COMPARE_FUNC);
    const bool is_seamless = gl->IsEnabled(GL_TEXTURE_CUBE_MAP_SEAMLESS) ||
                             parameter(context, binding, GL_TEXTURE_CUBE_MAP_SEAMLESS) != 0;
    const GLint base = texture_parameter(gl, binding.object, GL_TEXTURE_BASE_LEVEL);
    const bool is_normalised =
        level_parameter(gl, binding.object, base, GL_TEXTURE_DEPTH_TYPE) == GL_UNSIGNED_NORMALIZED;
    return (uint16_t)((function - GL_NEVER) | (is_seamless ? SAMPLER_SEAMLESS : 0U) |
                      (is_normalised ? SAMPLER_CLAMPS_REFERENCE : 0U));
}

static SamplerDescription describe_sampler(const GlContext *context, refract_binding binding) {
    const float greatest = context->samplers.greatest_bias;
    const float bias = parameter(context, binding, GL_TEXTURE_LOD_BIAS);
    return (SamplerDescription){
        /* Hardware keeps eight bits of its fraction. */
        .bias = roundf(fminf(fmaxf(bias, -greatest), greatest) * 256) / 256,
        .least_lod = parameter(context, binding, GL_TEXTURE_MIN_LOD),
        .greatest_lod = parameter(context, binding, GL_TEXTURE_MAX_LOD),
        .flags = filter_flags(context, binding),
        .anisotropy = (uint16_t)parameter(context, binding, GL_TEXTURE_MAX_ANISOTROPY),
    };
}

static SamplerDescription describe_texture(GlContext *context, const refract_resource *resource,
                                           const refract_resource *raw_view) {
    const Gl *gl = &context->gl;
    refract_binding binding = bound_texture(gl, resource);
    if (!binding.object) {
        binding = placeholder_for(gl, &context->placeholders, resource);
    }
    SamplerDescription sampler = describe_sampler(context, binding);
    if (raw_view) {
        const GLuint unfiltered =
            sampler_unfiltered(gl, &context->samplers, sampler.flags & SAMPLER_MIPMAPS);
        gl->BindTextures(raw_view->binding, 1, &binding.object);
        gl->BindSamplers(raw_view->binding, 1, &unfiltered);
        sampler.flags |= comparison_flags(context, binding);
    }
    return sampler;
}

static TexelLayout describe_image(const Gl *gl, const refract_resource *resource,
                                  const refract_resource *raw_view) {
    const GLuint texture = (GLuint)indexed_integer(gl, GL_IMAGE_BINDING_NAME, resource);
    const ImageFormat *format =
        image_format((uint32_t)indexed_integer(gl, GL_IMAGE_BINDING_FORMAT, resource));
    if (!texture || !format) {
        gl->BindImageTextures(raw_view->binding, 1, NULL);
        return (TexelLayout){0};
    }
    gl->BindImageTexture(raw_view->binding, texture,
                         indexed_integer(gl, GL_IMAGE_BINDING_LEVEL, resource),
                         (GLboolean)indexed_integer(gl, GL_IMAGE_BINDING_LAYERED, resource),
                         indexed_integer(gl, GL_IMAGE_BINDING_LAYER, resource), GL_READ_ONLY,
                         raw_image_format(format->layout.bytes));
    return format->layout;
}

Description describe_binding(GlContext *context, const refract_resource *resource,
                             const refract_resource *raw_view) {
    Description description = {0};
    GLint64 start = 0;
    switch (resource->kind) {
    case REFRACT_RESOURCE_TEXTURE:
        description.sampler = describe_texture(context, resource, raw_view);
        break;
    case REFRACT_RESOURCE_IMAGE:
        description.texel = describe_image(&context->gl, resource, raw_view);
        break;
    default:
        context->gl.GetInteger64i_v(GL_SHADER_STORAGE_BUFFER_START, resource->binding, &start);
        description.start = (uint32_t)start;
    }
    return description;
}

#include "gl/targets.h"

#include "base/try.h"
#include "gl/textures.h"
#include "ir/format.h"

/* Of a target's attachment. 0 if there is none, which is also GL_NONE. */
static GLint attachment_integer(const Gl *gl, uint32_t target, GLenum name) {
    GLenum point = (GLenum)driver_integer(gl, GL_DRAW_BUFFER0 + target);
    /* A window's buffer is asked about by its side. */
    point = point == GL_BACK ? GL_BACK_LEFT : point == GL_FRONT ? GL_FRONT_LEFT : point;
    GLint value = 0;
    if (point != GL_NONE) {
        gl->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, point, name, &value);
    }
    return value;
}

static uint32_t write_mask(const Gl *gl, uint32_t target) {
    GLint channels[4] = {0};
    gl->GetIntegeri_v(GL_COLOR_WRITEMASK, target, channels);
    uint32_t mask = 0;
    for (uint32_t channel = 0; channel < COUNT_OF(channels); channel++) {
        mask |= channels[channel] ? 1U << channel : 0;
    }
    return mask;
}

uint32_t targets_write_masks(const Gl *gl) {
    uint32_t masks = 0;
    for (uint32_t target = 0; target < REFRACT_MAX_COLORS; target++) {
        masks |= write_mask(gl, target) << 4 * target;
    }
    return masks;
}

/* Gives what keeps an image from standing for the target, or null. */
static const char *bind_as_image(const Gl *gl, const refract_resource *image) {
    const uint32_t target = image->slot;
    const GLint type = attachment_integer(gl, target, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE);
    if (type == GL_NONE) {
        gl->BindImageTextures(image->binding, 1, NULL);
        return NULL;
    }
    if (type != GL_TEXTURE) {
        return "is not a texture";
    }
    if (attachment_integer(gl, target, GL_FRAMEBUFFER_ATTACHMENT_LAYERED)) {
        return "is layered";
    }
    if (gl->IsEnabledi(GL_BLEND, target) || gl->IsEnabled(GL_COLOR_LOGIC_OP)) {
        return "is blended";
    }
    const GLuint texture =
        (GLuint)attachment_integer(gl, target, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME);
    const GLint level = attachment_integer(gl, target, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL);
    const GLint kind = texture_parameter(gl, texture, GL_TEXTURE_TARGET);
    const uint32_t format =
        (uint32_t)level_parameter(gl, texture, level, GL_TEXTURE_INTERNAL_FORMAT);
    if (!image_format(format) || kind == GL_TEXTURE_1D || kind == GL_TEXTURE_1D_ARRAY ||
        kind == GL_TEXTURE_RECTANGLE) {
        return "cannot be a 2D image";
    }
    const GLint face =
        attachment_integer(gl, target, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE);
    const GLint layer =
        face ? face - GL_TEXTURE_CUBE_MAP_POSITIVE_X
             : attachment_integer(gl, target, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LAYER);
    gl->BindImageTexture(image->binding, texture, level, GL_FALSE, layer, GL_READ_WRITE, format);
    return NULL;
}

/* A fragment waits for the earlier ones only if they write what it fetches. */
static const char *check_order(const Gl *gl, uint32_t target) {
    if (attachment_integer(gl, target, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_NONE) {
        return "has no attachment";
    }
    return write_mask(gl, target) & 1 ? NULL : "has its red masked";
}

static refract_status refuse(const Host *host, Extension lacked, uint32_t target,
                             const char *fault) {
    return fault
               ? driver_lacks(host, extension_name(lacked),
                              "colour target %u %s, so this draw needs %s, which the driver lacks",
                              target, fault, extension_name(lacked))
               : REFRACT_OK;
}

refract_status targets_bind(const Gl *gl, const Host *host, const refract_reflection *reflection) {
    const char *samples = driver_integer(gl, GL_SAMPLE_BUFFERS) ? "is multisampled" : NULL;
    if (reflection->flags & REFRACT_REFLECTION_ORDERS_BY_FETCH) {
        const uint32_t target =
            (uint32_t)__builtin_ctz(reflection->color_outputs | 1U << (REFRACT_MAX_COLORS - 1));
        return refuse(host, ARB_fragment_shader_interlock, target,
                      samples ? samples : check_order(gl, target));
    }
    const refract_resource *own = reflection->resources + reflection->resource_count;
    for (const refract_resource *image = own; image < own + reflection->private_count; image++) {
        if (image->kind == REFRACT_RESOURCE_TARGET) {
            TRY(refuse(host, EXT_shader_framebuffer_fetch, image->slot,
                       samples ? samples : bind_as_image(gl, image)));
        }
    }
    return REFRACT_OK;
}

/* Gets texels out of the host's objects, whatever state the host has set. */
#include "capture/parts.h"

GLint renderbuffer_parameter(const Gl *gl, GLuint renderbuffer, GLenum name) {
    GLint value = 0;
    gl->GetNamedRenderbufferParameteriv(renderbuffer, name, &value);
    return value;
}

static GLint view_parameter(const Gl *gl, const View *view, GLenum of_renderbuffer,
                            GLenum of_texture) {
    return view->is_renderbuffer
               ? renderbuffer_parameter(gl, view->object, of_renderbuffer)
               : level_parameter(gl, view->object, (GLint)view->first_level, of_texture);
}

GLenum view_internal_format(const Gl *gl, const View *view) {
    const GLint internal =
        view_parameter(gl, view, GL_RENDERBUFFER_INTERNAL_FORMAT, GL_TEXTURE_INTERNAL_FORMAT);
    const GLint depth = view_parameter(gl, view, GL_RENDERBUFFER_DEPTH_SIZE, GL_TEXTURE_DEPTH_SIZE);
    const GLint red = view_parameter(gl, view, GL_RENDERBUFFER_RED_SIZE, GL_TEXTURE_RED_SIZE);
    return format_sized((GLenum)internal, depth ? depth : red);
}

/* Of the view's format, with one sample. */
static GLuint create_twin(const Gl *gl, const View *view) {
    GLuint twin = 0;
    gl->CreateTextures(GL_TEXTURE_2D_ARRAY, 1, &twin);
    gl->TextureStorage3D(twin, 1, view_internal_format(gl, view), (GLsizei)view->width,
                         (GLsizei)view->height, (GLsizei)view->depth);
    return twin;
}

TexelFormat view_widened_format(const Gl *gl, const View *view) {
    if (!view->is_renderbuffer) {
        return format_widened(gl, view->object, (GLint)view->first_level);
    }
    const GLuint twin = create_twin(gl, view);
    const TexelFormat format = format_widened(gl, twin, 0);
    gl->DeleteTextures(1, &twin);
    return format;
}

static uint32_t shrunk(uint32_t size, uint32_t level) {
    return size >> level ? size >> level : 1;
}

View view_level(View view, uint32_t level) {
    view.first_level += level;
    view.levels = 1;
    view.width = shrunk(view.width, level);
    view.height = shrunk(view.height, view.target == REFRACT_TARGET_1D_ARRAY ? 0 : level);
    view.depth = shrunk(view.depth, view.target == REFRACT_TARGET_3D ? level : 0);
    return view;
}

static void read_texture(const Gl *gl, const View *view, TexelFormat format, uint8_t *texels,
                         size_t bytes) {
    static const GLenum settings[] = {GL_PACK_ALIGNMENT,    GL_PACK_SWAP_BYTES, GL_PACK_ROW_LENGTH,
                                      GL_PACK_IMAGE_HEIGHT, GL_PACK_SKIP_ROWS,  GL_PACK_SKIP_PIXELS,
                                      GL_PACK_SKIP_IMAGES};
    GLint saved[COUNT_OF(settings)];
    for (size_t index = 0; index < COUNT_OF(settings); index++) {
        saved[index] = driver_integer(gl, settings[index]);
        gl->PixelStorei(settings[index], settings[index] == GL_PACK_ALIGNMENT);
    }
    const GLint pack_buffer = driver_integer(gl, GL_PIXEL_PACK_BUFFER_BINDING);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);

    const bool layers_are_rows =
        texture_parameter(gl, view->object, GL_TEXTURE_TARGET) == GL_TEXTURE_1D_ARRAY;
    const GLint layer = (GLint)view->first_layer;
    gl->GetTextureSubImage(view->object, (GLint)view->first_level, 0, layers_are_rows ? layer : 0,
                           layers_are_rows ? 0 : layer, (GLsizei)view->width, (GLsizei)view->height,
                           (GLsizei)view->depth, format.layout, format.type, (GLsizei)bytes,
                           texels);

    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, (GLuint)pack_buffer);
    for (size_t index = 0; index < COUNT_OF(settings); index++) {
        gl->PixelStorei(settings[index], saved[index]);
    }
}

static void attach_layer(const Gl *gl, GLuint framebuffer, GLenum point, const View *view,
                         uint32_t layer) {
    if (view->is_renderbuffer) {
        gl->NamedFramebufferRenderbuffer(framebuffer, point, GL_RENDERBUFFER, view->object);
    } else if (texture_parameter(gl, view->object, GL_TEXTURE_TARGET) ==
               GL_TEXTURE_2D_MULTISAMPLE) {
        gl->NamedFramebufferTexture(framebuffer, point, view->object, 0);
    } else {
        gl->NamedFramebufferTextureLayer(framebuffer, point, view->object, 0,
                                         (GLint)(view->first_layer + layer));
    }
}

static void blit_layers(const Gl *gl, const View *from, const View *to, bool depth) {
    const GLenum point = depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0;
    const GLint width = (GLint)from->width;
    const GLint height = (GLint)from->height;
    GLuint framebuffers[2];
    gl->CreateFramebuffers(2, framebuffers);
    for (uint32_t layer = 0; layer < from->depth; layer++) {
        attach_layer(gl, framebuffers[0], point, from, layer);
        attach_layer(gl, framebuffers[1], point, to, layer);
        gl->BlitNamedFramebuffer(framebuffers[0], framebuffers[1], 0, 0, width, height, 0, 0, width,
                                 height, depth ? GL_DEPTH_BUFFER_BIT : GL_COLOR_BUFFER_BIT,
                                 GL_NEAREST);
    }
    gl->DeleteFramebuffers(2, framebuffers);
}

static void blit_unhindered(const Gl *gl, const View *from, const View *to, bool depth) {
    static const GLenum hindrances[] = {GL_RASTERIZER_DISCARD, GL_FRAMEBUFFER_SRGB};
    bool enabled[COUNT_OF(hindrances)];
    for (size_t index = 0; index < COUNT_OF(hindrances); index++) {
        enabled[index] = gl->IsEnabled(hindrances[index]);
        gl->Disable(hindrances[index]);
    }
    const bool scissored = gl->IsEnabledi(GL_SCISSOR_TEST, 0);
    gl->Disablei(GL_SCISSOR_TEST, 0);
    blit_layers(gl, from, to, depth);
    (scissored ? gl->Enablei : gl->Disablei)(GL_SCISSOR_TEST, 0);
    for (size_t index = 0; index < COUNT_OF(hindrances); index++) {
        (enabled[index] ? gl->Enable : gl->Disable)(hindrances[index]);
    }
}

void view_read(const Gl *gl, const View *view, TexelFormat format, uint8_t *texels, size_t bytes) {
    if (!view->is_renderbuffer && !view->samples) {
        read_texture(gl, view, format, texels, bytes);
        return;
    }
    const View twin = {.object = create_twin(gl, view),
                       .width = view->width,
                       .height = view->height,
                       .depth = view->depth};
    blit_unhindered(gl, view, &twin, format.layout == GL_DEPTH_COMPONENT);
    read_texture(gl, &twin, format, texels, bytes);
    gl->DeleteTextures(1, &twin.object);
}

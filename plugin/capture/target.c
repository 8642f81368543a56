/* The draw framebuffer, with what it holds before the draw. */
#include "capture/parts.h"

enum { DEPTH = REFRACT_MAX_COLORS, ATTACHMENTS };

static GLint attachment_integer(const Gl *gl, GLenum point, GLenum name) {
    GLint value = 0;
    gl->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, point, name, &value);
    return value;
}

static bool is_attached(const Gl *gl, GLenum point) {
    return point != GL_NONE &&
           attachment_integer(gl, point, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL_NONE;
}

static View attached_view(const Gl *gl, GLenum point) {
    const GLuint object =
        (GLuint)attachment_integer(gl, point, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME);
    if (attachment_integer(gl, point, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_RENDERBUFFER) {
        return (View){
            .object = object,
            .is_renderbuffer = true,
            .target = REFRACT_TARGET_2D,
            .levels = 1,
            .width = (uint32_t)renderbuffer_parameter(gl, object, GL_RENDERBUFFER_WIDTH),
            .height = (uint32_t)renderbuffer_parameter(gl, object, GL_RENDERBUFFER_HEIGHT),
            .depth = 1,
            .samples = (uint32_t)renderbuffer_parameter(gl, object, GL_RENDERBUFFER_SAMPLES),
        };
    }
    View view = texture_view(
        gl, object,
        (uint32_t)attachment_integer(gl, point, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL));
    if (view.target == REFRACT_TARGET_RECT ||
        (attachment_integer(gl, point, GL_FRAMEBUFFER_ATTACHMENT_LAYERED) &&
         view.target != REFRACT_TARGET_1D_ARRAY)) {
        return view;
    }
    const GLint face =
        attachment_integer(gl, point, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE);
    view.first_layer =
        (uint32_t)(face ? face - GL_TEXTURE_CUBE_MAP_POSITIVE_X
                        : attachment_integer(gl, point, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LAYER));
    view.height = view.target == REFRACT_TARGET_1D_ARRAY ? 1 : view.height;
    view.target = REFRACT_TARGET_2D;
    view.depth = 1;
    return view;
}

static uint32_t clamped_size(GLint size) {
    return size < 1 ? 1 : size > SCENE_MAX_TEXELS_ACROSS ? SCENE_MAX_TEXELS_ACROSS : (uint32_t)size;
}

/* GL does not tell a window's size, so the target is one that holds the viewport. */
static void write_plain_target(Capture *capture) {
    GLint viewport[4];
    capture->gl->GetIntegerv(GL_VIEWPORT, viewport);
    capture->width = clamped_size(viewport[0] + viewport[2]);
    capture->height = clamped_size(viewport[1] + viewport[3]);
    text_format(capture->text, "size %u %u\n", capture->width, capture->height);
}

static void write_attachments(Capture *capture, View views[ATTACHMENTS]) {
    uint32_t textures[ATTACHMENTS] = {0};
    for (uint32_t index = 0; index < ATTACHMENTS; index++) {
        if (views[index].object) {
            views[index].width = capture->width;
            views[index].height = capture->height;
            textures[index] = write_texture(capture, views[index]);
        }
    }
    text_add(capture->text, "target");
    for (uint32_t index = 0; capture->colors >> index; index++) {
        if (views[index].object) {
            text_format(capture->text, " texture%u", textures[index]);
        } else {
            text_add(capture->text, " _");
        }
    }
    if (capture->has_depth) {
        text_format(capture->text, " depth=texture%u", textures[DEPTH]);
    }
    text_add_char(capture->text, '\n');
}

void write_target(Capture *capture) {
    const Gl *gl = capture->gl;
    if (!driver_integer(gl, GL_DRAW_FRAMEBUFFER_BINDING)) {
        write_omission(capture, "what the window holds before the draw");
        capture->colors = 1;
        capture->has_depth = is_attached(gl, GL_DEPTH);
        capture->has_stencil = is_attached(gl, GL_STENCIL);
        write_plain_target(capture);
        return;
    }
    if (gl->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        job_fail(capture->job, REFRACT_ERROR_ARGUMENT, "the draw framebuffer is not complete");
    }
    /* GL draws where all the attachments overlap. */
    View views[ATTACHMENTS] = {0};
    capture->width = capture->height = UINT32_MAX;
    for (uint32_t index = 0; index < ATTACHMENTS; index++) {
        const GLenum point = index == DEPTH ? GL_DEPTH_ATTACHMENT
                                            : (GLenum)driver_integer(gl, GL_DRAW_BUFFER0 + index);
        if (is_attached(gl, point)) {
            const View view = views[index] = attached_view(gl, point);
            capture->width = view.width < capture->width ? view.width : capture->width;
            capture->height = view.height < capture->height ? view.height : capture->height;
            capture->colors |= index == DEPTH ? 0 : 1U << index;
        }
    }
    capture->has_depth = views[DEPTH].object;
    capture->has_stencil = is_attached(gl, GL_STENCIL_ATTACHMENT);
    if (capture->colors || capture->has_depth) {
        write_attachments(capture, views);
    } else {
        write_plain_target(capture);
    }
}

#include "viewer/picture.h"

#include <math.h>

enum { LEAST_STEPS = -6, MOST_STEPS = 14 };

void picture_clear(Picture *picture) {
    glDeleteFramebuffers(1, &picture->framebuffer);
    glDeleteTextures(1, &picture->texture);
    *picture = (Picture){0};
}

void picture_set(Picture *picture, const uint8_t *rgba, int width, int height) {
    if (!rgba || width != picture->width || height != picture->height) {
        picture_clear(picture);
    }
    if (rgba && !picture->texture) {
        picture->width = width;
        picture->height = height;
        glCreateTextures(GL_TEXTURE_2D, 1, &picture->texture);
        glTextureStorage2D(picture->texture, 1, GL_RGBA8, width, height);
        glCreateFramebuffers(1, &picture->framebuffer);
        glNamedFramebufferTexture(picture->framebuffer, GL_COLOR_ATTACHMENT0, picture->texture, 0);
    }
    if (rgba) {
        glTextureSubImage2D(picture->texture, 0, 0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE,
                            rgba);
    }
}

static float scale_of(const Picture *picture, Box area, Zoom zoom) {
    const float fit = fminf((float)area.width / (float)picture->width,
                            (float)area.height / (float)picture->height);
    /* A picture that nearly fits is sharper left as it is, and a small one in whole texels. */
    const bool snaps = fit >= 2 || (fit >= 1 && fit < 1.1F);
    return fmaxf(snaps ? floorf(fit) : fit, 1e-3F) * exp2f(zoom.steps / 2);
}

static float middle(int start, int size) {
    return (float)start + (float)size / 2;
}

Placement picture_place(const Picture *picture, Box area, Zoom zoom) {
    const float scale = scale_of(picture, area, zoom);
    return (Placement){
        floorf(middle(area.x, area.width) - (middle(0, picture->width) + zoom.x) * scale),
        floorf(middle(area.y, area.height) - (middle(0, picture->height) + zoom.y) * scale),
        scale,
    };
}

static float clamped(float value, float least, float most) {
    return fminf(fmaxf(value, least), most);
}

Zoom picture_drag(const Picture *picture, Box area, Zoom zoom, float x, float y) {
    if (picture->texture) {
        const float scale = scale_of(picture, area, zoom);
        const float reach_x = middle(0, picture->width);
        const float reach_y = middle(0, picture->height);
        zoom.x = clamped(zoom.x - x / scale, -reach_x, reach_x);
        zoom.y = clamped(zoom.y - y / scale, -reach_y, reach_y);
    }
    return zoom;
}

Zoom picture_zoom(const Picture *picture, Box area, Zoom zoom, float steps, float x, float y) {
    const float before = zoom.steps;
    zoom.steps = clamped(before + steps, LEAST_STEPS, MOST_STEPS);
    const float drift = 1 - exp2f((zoom.steps - before) / 2);
    return picture_drag(picture, area, zoom, (x - middle(area.x, area.width)) * drift,
                        (y - middle(area.y, area.height)) * drift);
}

void picture_draw(const Picture *picture, Box area, Zoom zoom, int height) {
    if (!picture->texture || area.width <= 0 || area.height <= 0) {
        return;
    }
    /* Only the visible texels are copied, which keeps a deep zoom within a driver's range. */
    const Placement place = picture_place(picture, area, zoom);
    const float origins[] = {place.x, place.y};
    const int starts[] = {area.x, area.y};
    const int sizes[] = {area.width, area.height};
    const int texels[] = {picture->width, picture->height};
    GLint source[2][2];
    GLint target[2][2];
    for (size_t axis = 0; axis < 2; axis++) {
        for (int side = 0; side < 2; side++) {
            const float edge =
                ((float)(starts[axis] + side * sizes[axis]) - origins[axis]) / place.scale;
            const float texel = clamped(side ? ceilf(edge) : floorf(edge), 0, (float)texels[axis]);
            source[axis][side] = (GLint)texel;
            target[axis][side] = (GLint)lroundf(origins[axis] + texel * place.scale);
        }
    }
    glEnable(GL_SCISSOR_TEST);
    glScissor(area.x, height - area.y - area.height, area.width, area.height);
    glBlitNamedFramebuffer(picture->framebuffer, 0, source[0][0], picture->height - source[1][1],
                           source[0][1], picture->height - source[1][0], target[0][0],
                           height - target[1][1], target[0][1], height - target[1][0],
                           GL_COLOR_BUFFER_BIT, place.scale >= 2 ? GL_NEAREST : GL_LINEAR);
    glDisable(GL_SCISSOR_TEST);
}

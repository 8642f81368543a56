#include "viewer/layer.h"

#include <refract/base.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { BAND_HEIGHT = 8 };

static int band_count(Box box) {
    return (box.height + BAND_HEIGHT - 1) / BAND_HEIGHT;
}

void layer_clear(Layer *layer) {
    glDeleteFramebuffers(1, &layer->framebuffer);
    glDeleteTextures(1, &layer->texture);
    free(layer->digests);
    *layer = (Layer){0};
}

static void move_layer(Layer *layer, Box box) {
    layer_clear(layer);
    layer->box = box;
    layer->digests = ALLOCATE(uint64_t, (size_t)band_count(box));
    glCreateTextures(GL_TEXTURE_2D, 1, &layer->texture);
    glTextureStorage2D(layer->texture, 1, GL_RGB8, box.width, box.height);
    glCreateFramebuffers(1, &layer->framebuffer);
    glNamedFramebufferTexture(layer->framebuffer, GL_COLOR_ATTACHMENT0, layer->texture, 0);
}

static uint64_t quad_digest(const Canvas *canvas, const Quad *quad) {
    const uint64_t digest = XXH3_64bits_withSeed(&quad->box, sizeof quad->box, quad->color);
    if (quad->first_letter == REFRACT_NONE) {
        return digest;
    }
    const size_t count = (size_t)(quad->box.width / canvas->font.cell_width);
    return XXH3_64bits_withSeed(&canvas->letters.items[quad->first_letter],
                                count * sizeof *canvas->letters.items, digest);
}

/* For the caller to free. */
static uint64_t *band_digests(const Canvas *canvas, Box box) {
    const int bands = band_count(box);
    uint64_t *digests = ALLOCATE(uint64_t, (size_t)bands);
    for (uint32_t index = 0; index < canvas->quads.count; index++) {
        const Quad *quad = &canvas->quads.items[index];
        const uint64_t digest = quad_digest(canvas, quad);
        const int top = quad->box.y - box.y;
        for (int band = top > 0 ? top / BAND_HEIGHT : 0;
             band < bands && band * BAND_HEIGHT < top + quad->box.height; band++) {
            digests[band] = digests[band] * 31 + digest;
        }
    }
    return digests;
}

static void draw_changes(Layer *layer, Canvas *canvas) {
    const Box box = layer->box;
    uint64_t *digests = band_digests(canvas, box);
    for (int band = 0; band < band_count(box); band++) {
        const int first = band;
        while (band < band_count(box) && digests[band] != layer->digests[band]) {
            band++;
        }
        if (band > first) {
            canvas_draw(
                canvas, box,
                (Box){box.x, box.y + first * BAND_HEIGHT, box.width, (band - first) * BAND_HEIGHT});
        }
    }
    free(layer->digests);
    layer->digests = digests;
}

void layer_flush(Layer *layer, Canvas *canvas, Box box, int window_height) {
    if (box.width > 0 && box.height > 0) {
        if (memcmp(&box, &layer->box, sizeof box) != 0) {
            move_layer(layer, box);
        }
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, layer->framebuffer);
        draw_changes(layer, canvas);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
        const int top = window_height - box.y;
        glBlitNamedFramebuffer(layer->framebuffer, 0, 0, 0, box.width, box.height, box.x,
                               top - box.height, box.x + box.width, top, GL_COLOR_BUFFER_BIT,
                               GL_NEAREST);
    }
    canvas_empty(canvas);
}

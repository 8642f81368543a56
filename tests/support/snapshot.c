#include "snapshot.h"

#include <glad/gl.h>
#include <stdlib.h>
#include <string.h>

typedef struct Piece {
    const char *name;
    GLenum query;
} Piece;
#define PIECE(name) \
    { #name, GL_##name }
#define RANGE(kind) PIECE(kind##_BINDING), PIECE(kind##_START), PIECE(kind##_SIZE)

// clang-format off
static const Piece single[] = {
    PIECE(ACTIVE_TEXTURE), PIECE(ARRAY_BUFFER_BINDING), PIECE(BLEND_COLOR), PIECE(BLEND_DST_RGB),
    PIECE(BLEND_SRC_RGB), PIECE(CLIP_DEPTH_MODE), PIECE(CLIP_DISTANCE0), PIECE(CLIP_DISTANCE7),
    PIECE(CLIP_ORIGIN), PIECE(COLOR_CLEAR_VALUE), PIECE(COLOR_LOGIC_OP),
    PIECE(COPY_READ_BUFFER_BINDING), PIECE(COPY_WRITE_BUFFER_BINDING), PIECE(CULL_FACE),
    PIECE(CULL_FACE_MODE), PIECE(CURRENT_PROGRAM), PIECE(DEBUG_OUTPUT), PIECE(DEPTH_CLAMP),
    PIECE(DEPTH_FUNC), PIECE(DEPTH_TEST), PIECE(DEPTH_WRITEMASK),
    PIECE(DISPATCH_INDIRECT_BUFFER_BINDING), PIECE(DRAW_BUFFER0), PIECE(DRAW_FRAMEBUFFER_BINDING),
    PIECE(DRAW_INDIRECT_BUFFER_BINDING), PIECE(ELEMENT_ARRAY_BUFFER_BINDING),
    PIECE(FRAMEBUFFER_SRGB), PIECE(FRONT_FACE), PIECE(MULTISAMPLE), PIECE(PACK_ALIGNMENT),
    PIECE(PATCH_VERTICES), PIECE(PIXEL_PACK_BUFFER_BINDING), PIECE(PIXEL_UNPACK_BUFFER_BINDING),
    PIECE(POLYGON_MODE), PIECE(POLYGON_SMOOTH), PIECE(PRIMITIVE_RESTART),
    PIECE(PROGRAM_PIPELINE_BINDING), PIECE(PROGRAM_POINT_SIZE), PIECE(PROVOKING_VERTEX),
    PIECE(QUERY_BUFFER_BINDING), PIECE(RASTERIZER_DISCARD), PIECE(READ_FRAMEBUFFER_BINDING),
    PIECE(RENDERBUFFER_BINDING), PIECE(SHADER_STORAGE_BUFFER_BINDING), PIECE(STENCIL_TEST),
    PIECE(TEXTURE_BUFFER_BINDING), PIECE(TEXTURE_CUBE_MAP_SEAMLESS),
    PIECE(TRANSFORM_FEEDBACK_ACTIVE), PIECE(TRANSFORM_FEEDBACK_BINDING),
    PIECE(UNIFORM_BUFFER_BINDING), PIECE(UNPACK_ALIGNMENT), PIECE(UNPACK_ROW_LENGTH),
    PIECE(VERTEX_ARRAY_BINDING),
};
static const Piece indexed[] = {
    RANGE(UNIFORM_BUFFER), RANGE(SHADER_STORAGE_BUFFER), PIECE(IMAGE_BINDING_NAME),
    PIECE(IMAGE_BINDING_FORMAT), PIECE(VIEWPORT), PIECE(SCISSOR_BOX), PIECE(COLOR_WRITEMASK),
};
static const Piece switches[] = {PIECE(SCISSOR_TEST), PIECE(BLEND)};
static const Piece of_units[] = {
    PIECE(SAMPLER_BINDING), PIECE(TEXTURE_BINDING_1D), PIECE(TEXTURE_BINDING_2D),
    PIECE(TEXTURE_BINDING_2D_ARRAY), PIECE(TEXTURE_BINDING_2D_MULTISAMPLE),
    PIECE(TEXTURE_BINDING_3D), PIECE(TEXTURE_BINDING_BUFFER), PIECE(TEXTURE_BINDING_CUBE_MAP),
};
// clang-format on

enum { INDICES = 8 };

static void note(Snapshot *snapshot, Piece piece, const char *index, const GLint values[4]) {
    ARRAY_APPEND(*snapshot) = format_text("%s%s = %d %d %d %d", piece.name, index, values[0],
                                          values[1], values[2], values[3]);
}

static void note_plain(Snapshot *snapshot, const Piece *pieces, size_t count, const char *index) {
    for (size_t at = 0; at < count; at++) {
        GLint values[4] = {0};
        glGetIntegerv(pieces[at].query, values);
        note(snapshot, pieces[at], index, values);
    }
}

Snapshot snapshot_take(void) {
    Snapshot snapshot = {0};
    GLint active;
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    note_plain(&snapshot, single, COUNT_OF(single), "");
    for (GLuint index = 0; index < INDICES; index++) {
        const char text[] = {'[', (char)('0' + index), ']', 0};
        for (size_t at = 0; at < COUNT_OF(indexed); at++) {
            GLint values[4] = {0};
            glGetIntegeri_v(indexed[at].query, index, values);
            note(&snapshot, indexed[at], text, values);
        }
        for (size_t at = 0; at < COUNT_OF(switches); at++) {
            note(&snapshot, switches[at], text,
                 (GLint[4]){glIsEnabledi(switches[at].query, index)});
        }
        glActiveTexture(GL_TEXTURE0 + index);
        note_plain(&snapshot, of_units, COUNT_OF(of_units), text);
    }
    glActiveTexture((GLenum)active);
    return snapshot;
}

char *snapshot_changes(Snapshot *snapshot) {
    const Snapshot now = snapshot_take();
    char *names = format_text("%s", "");
    for (uint32_t at = 0; at < now.count; at++) {
        const char *line = now.items[at];
        if (strcmp(line, snapshot->items[at]) != 0) {
            char *longer = format_text("%s%.*s ", names, (int)strcspn(line, " "), line);
            free(names);
            names = longer;
        }
    }
    strings_free(snapshot);
    *snapshot = now;
    return names;
}

#include "gl/placeholders.h"

#include "ir/module.h"

enum { CONTENT_DEPTH = 0 }; /* the others are values of refract_number */

static const struct Buffer {
    uint32_t bytes, bound_bytes;
} buffers[RESOURCE_KINDS] = {
    [REFRACT_RESOURCE_CBUF] = {MAX_CBUF_BYTES, MAX_CBUF_BYTES},
    /* Too short for a word, so every access fails the shader's check of the length. */
    [REFRACT_RESOURCE_STORAGE] = {16, 1},
    [REFRACT_RESOURCE_DRAW_VALUES] = {sizeof(DrawBuffer), sizeof(DrawBuffer)},
    [REFRACT_RESOURCE_LOCK] = {LOCK_WORDS * 4, LOCK_WORDS * 4},
    [REFRACT_RESOURCE_SPILL] = {SPILL_WORDS * 4, SPILL_WORDS * 4},
};

static const struct Content {
    GLenum format, components;
} contents[TEXTURE_CONTENTS] = {
    [CONTENT_DEPTH] = {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT},
    [REFRACT_NUMBER_FLOAT] = {GL_RGBA8, GL_RGBA},
    [REFRACT_NUMBER_UINT] = {GL_RGBA8UI, GL_RGBA_INTEGER},
    [REFRACT_NUMBER_SINT] = {GL_RGBA8I, GL_RGBA_INTEGER},
};

static GLuint zero_buffer(const Gl *gl, Placeholders *placeholders, uint32_t kind) {
    GLuint *buffer = &placeholders->buffers[kind];
    if (!*buffer) {
        gl->CreateBuffers(1, buffer);
        gl->NamedBufferStorage(*buffer, buffers[kind].bytes, NULL, GL_DYNAMIC_STORAGE_BIT);
        gl->ClearNamedBufferData(*buffer, GL_R8, GL_RED, GL_UNSIGNED_BYTE, NULL);
    }
    return *buffer;
}

static void allocate_texel(const Gl *gl, GLuint texture, uint32_t target, GLenum format) {
    switch (target) {
    case REFRACT_TARGET_1D: gl->TextureStorage1D(texture, 1, format, 1); break;
    case REFRACT_TARGET_2D_ARRAY:
    case REFRACT_TARGET_3D: gl->TextureStorage3D(texture, 1, format, 1, 1, 1); break;
    case REFRACT_TARGET_CUBE_ARRAY: gl->TextureStorage3D(texture, 1, format, 1, 1, 6); break;
    case TARGET_2D_MULTISAMPLE:
        gl->TextureStorage2DMultisample(texture, 1, format, 1, 1, GL_TRUE);
        break;
    case TARGET_2D_ARRAY_MULTISAMPLE:
        gl->TextureStorage3DMultisample(texture, 1, format, 1, 1, 1, GL_TRUE);
        break;
    default: gl->TextureStorage2D(texture, 1, format, 1, 1);
    }
}

static GLuint create_zero_texture(const Gl *gl, Placeholders *placeholders, uint32_t target,
                                  uint32_t content) {
    GLuint texture = 0;
    gl->CreateTextures(gl_texture_targets[target].name, 1, &texture);
    if (target == REFRACT_TARGET_BUFFER) {
        gl->TextureBuffer(texture, contents[content].format,
                          zero_buffer(gl, placeholders, REFRACT_RESOURCE_CBUF));
        return texture;
    }
    allocate_texel(gl, texture, target, contents[content].format);
    gl->ClearTexImage(texture, 0, contents[content].components, GL_UNSIGNED_BYTE, NULL);
    if (target < TARGET_2D_MULTISAMPLE) {
        gl->TextureParameteri(texture, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        gl->TextureParameteri(texture, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        if (content == CONTENT_DEPTH) {
            gl->TextureParameteri(texture, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
            gl->TextureParameteri(texture, GL_TEXTURE_COMPARE_FUNC, GL_NEVER);
        }
    }
    return texture;
}

static GLuint zero_texture(const Gl *gl, Placeholders *placeholders,
                           const refract_resource *resource) {
    const uint32_t target = resource_target(resource);
    uint32_t content = resource->number ? resource->number : REFRACT_NUMBER_FLOAT;
    if (resource->flags & REFRACT_RESOURCE_SHADOW) {
        content = CONTENT_DEPTH;
    }
    GLuint *texture = &placeholders->textures[target][content];
    if (!*texture) {
        *texture = create_zero_texture(gl, placeholders, target, content);
    }
    return *texture;
}

refract_binding placeholder_for(const Gl *gl, Placeholders *placeholders,
                                const refract_resource *resource) {
    switch (resource->kind) {
    case REFRACT_RESOURCE_IMAGE: return (refract_binding){0};
    case REFRACT_RESOURCE_TEXTURE:
        return (refract_binding){.object = zero_texture(gl, placeholders, resource)};
    default:
        return (refract_binding){.object = zero_buffer(gl, placeholders, resource->kind),
                                 .bytes = buffers[resource->kind].bound_bytes};
    }
}

void placeholders_set_draw_buffer(const Gl *gl, Placeholders *placeholders, size_t offset,
                                  const void *part, size_t bytes) {
    char *held = (char *)&placeholders->draw_buffer + offset;
    /* By bits, as the shader sees them: -0 is not 0, and a NaN is itself. */
    if (memcmp(held, part, bytes) != 0) {
        gl->NamedBufferSubData(zero_buffer(gl, placeholders, REFRACT_RESOURCE_DRAW_VALUES),
                               (GLintptr)offset, (GLsizeiptr)bytes, memcpy(held, part, bytes));
    }
}

void placeholders_delete(const Gl *gl, Placeholders *placeholders) {
    for (uint32_t target = 0; target < TEXTURE_TARGETS; target++) {
        gl->DeleteTextures(TEXTURE_CONTENTS, placeholders->textures[target]);
    }
    gl->DeleteBuffers(RESOURCE_KINDS, placeholders->buffers);
}

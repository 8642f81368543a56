/* A scene's buffers, textures and samplers as GL objects. */
#include "scene/player_parts.h"

#include <stdlib.h>

static const struct {
    GLenum layout, type;
} gl_formats[FORMAT_COUNT] = {
#define FORMAT(name, internal, layout, type, ...) {GL_##layout, GL_##type},
#include "scene_format/formats.inc"
#undef FORMAT
};

/* A cube's storage is made with two dimensions, but written with three. */
static const struct {
    GLenum name, multisample;
    uint8_t storage_dimensions, dimensions;
} gl_targets[] = {
#define TARGET(target, word, ...) [target] = {__VA_ARGS__},
    SCENE_TARGETS(TARGET)
#undef TARGET
};

const GLenum gl_compares[8] = {SCENE_COMPARISONS(SCENE_GL_AT)};

bool gl_check(const char *action, Problem *problem) {
    static const char *const names[] = {
        "GL_INVALID_ENUM",
        "GL_INVALID_VALUE",
        "GL_INVALID_OPERATION",
        "GL_STACK_OVERFLOW",
        "GL_STACK_UNDERFLOW",
        "GL_OUT_OF_MEMORY",
        "GL_INVALID_FRAMEBUFFER_OPERATION",
        "GL_CONTEXT_LOST",
    };
    const GLenum error = glGetError();
    if (error == GL_NO_ERROR) {
        return true;
    }
    /* Each kind of error may have a flag of its own. */
    for (size_t flag = 0; flag < COUNT_OF(names) && glGetError() != GL_NO_ERROR; flag++) {
    }
    const size_t row = error - GL_INVALID_ENUM;
    return problem_raise(problem, "the driver answers %s with %s", action,
                         row < COUNT_OF(names) ? names[row] : "an unknown error");
}

GLint gl_integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

bool gl_require_at_least(GLenum limit, const char *name, uint32_t needed, Problem *problem) {
    const GLint value = gl_integer(limit);
    return (uint32_t)value >= needed ||
           problem_lack(problem, name, "the scene needs a %s of %u, and the driver's is %d", name,
                        needed, value);
}

static void allocate_storage(GLuint name, const SceneTexture *texture) {
    const GLenum format = scene_formats[texture->format].gl;
    const GLsizei levels = (GLsizei)texture->levels;
    const GLsizei samples = (GLsizei)texture->samples;
    const GLsizei size[] = {(GLsizei)texture->width, (GLsizei)texture->height,
                            (GLsizei)texture->depth};
    const uint8_t dimensions = gl_targets[texture->target].storage_dimensions;
    if (samples && dimensions == 2) {
        glTextureStorage2DMultisample(name, samples, format, size[0], size[1], GL_TRUE);
    } else if (samples) {
        glTextureStorage3DMultisample(name, samples, format, size[0], size[1], size[2], GL_TRUE);
    } else if (dimensions == 1) {
        glTextureStorage1D(name, levels, format, size[0]);
    } else if (dimensions == 2) {
        glTextureStorage2D(name, levels, format, size[0], size[1]);
    } else {
        glTextureStorage3D(name, levels, format, size[0], size[1], size[2]);
    }
}

static void fill_level(GLuint name, FormatId format, uint32_t level, const void *texel) {
    glClearTexImage(name, (GLint)level, gl_formats[format].layout, gl_formats[format].type, texel);
}

GLuint texture_create(const SceneTexture *texture) {
    GLuint name = 0;
    glCreateTextures(texture->samples ? gl_targets[texture->target].multisample
                                      : gl_targets[texture->target].name,
                     1, &name);
    if (texture->sparse) {
        glTextureParameteri(name, GL_TEXTURE_SPARSE_ARB, GL_TRUE);
    }
    allocate_storage(name, texture);
    const bool own_depth = !*texture->name && texture->format == FORMAT_DEPTH_COMPONENT32F;
    for (uint32_t level = 0; level < texture->levels && !texture->sparse; level++) {
        fill_level(name, texture->format, level, own_depth ? &(float){1} : NULL);
    }
    return name;
}

static bool driver_can_make(const SceneTexture *texture, Problem *problem) {
    if (texture->sparse && !GLAD_GL_ARB_sparse_texture) {
        return problem_lack(problem, "GL_ARB_sparse_texture", "texture '%s' is sparse",
                            texture->name);
    }
    if (texture->target == REFRACT_TARGET_BUFFER) {
        return GL_REQUIRE_AT_LEAST(GL_MAX_TEXTURE_BUFFER_SIZE, texture->width, problem);
    }
    GLint most_samples = 0;
    if (texture->samples) {
        glGetInternalformativ(gl_targets[texture->target].multisample,
                              scene_formats[texture->format].gl, GL_SAMPLES, 1, &most_samples);
    }
    return texture->samples <= (uint32_t)most_samples ||
           problem_lack(problem, "GL_SAMPLES", "texture '%s' has %u samples, and %s at most %d",
                        texture->name, texture->samples, scene_formats[texture->format].name,
                        most_samples);
}

static bool create_texture(Player *player, uint32_t index, Problem *problem) {
    const SceneTexture *texture = &player->scene->textures.items[index];
    if (!driver_can_make(texture, problem)) {
        return false;
    }
    if (texture->target == REFRACT_TARGET_BUFFER) {
        glCreateTextures(GL_TEXTURE_BUFFER, 1, &player->textures[index]);
        glTextureBuffer(player->textures[index], scene_formats[texture->format].gl,
                        player->buffers[texture->buffer]);
    } else {
        player->textures[index] = texture_create(texture);
    }
    return gl_check("this texture's size or format", problem);
}

static void set_up_sampler(GLuint name, const SceneSampler *sampler) {
    /* By the filter within a level, and then by that between levels. */
    static const GLint filters[][FILTER_NONE + 1] = {
#define FILTER(filter, word, plain, ...) [filter] = {__VA_ARGS__, [FILTER_NONE] = plain},
        SCENE_FILTERS(FILTER)
#undef FILTER
    };
    static const GLint wraps[] = {SCENE_WRAPS(SCENE_GL_AT)};
    glSamplerParameteri(name, GL_TEXTURE_MIN_FILTER, filters[sampler->min][sampler->mip]);
    glSamplerParameteri(name, GL_TEXTURE_MAG_FILTER, filters[sampler->mag][FILTER_NONE]);
    glSamplerParameteri(name, GL_TEXTURE_WRAP_S, wraps[sampler->wrap[0]]);
    glSamplerParameteri(name, GL_TEXTURE_WRAP_T, wraps[sampler->wrap[1]]);
    glSamplerParameteri(name, GL_TEXTURE_WRAP_R, wraps[sampler->wrap[2]]);
    if (sampler->compare != REFRACT_NONE) {
        glSamplerParameteri(name, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glSamplerParameteri(name, GL_TEXTURE_COMPARE_FUNC, (GLint)gl_compares[sampler->compare]);
    }
}

bool objects_create(Player *player, Problem *problem) {
    const Scene *scene = player->scene;
    player->buffers = ALLOCATE(GLuint, scene->buffers.count);
    player->textures = ALLOCATE(GLuint, scene->textures.count);
    player->samplers = ALLOCATE(GLuint, scene->samplers.count);
    glCreateBuffers((GLsizei)scene->buffers.count, player->buffers);
    for (uint32_t index = 0; index < scene->buffers.count; index++) {
        const size_t bytes = scene->buffers.items[index].bytes;
        uint8_t *zeros = ALLOCATE(uint8_t, bytes);
        glNamedBufferData(player->buffers[index], (GLsizeiptr)bytes, zeros, GL_DYNAMIC_DRAW);
        free(zeros);
    }
    glCreateSamplers((GLsizei)scene->samplers.count, player->samplers);
    for (uint32_t index = 0; index < scene->samplers.count; index++) {
        set_up_sampler(player->samplers[index], &scene->samplers.items[index]);
    }
    if (!gl_check("the scene's buffers and samplers", problem)) {
        return false;
    }
    for (uint32_t index = 0; index < scene->textures.count; index++) {
        if (!create_texture(player, index, problem)) {
            problem_locate(problem, scene->path, scene->textures.items[index].line);
            return false;
        }
    }
    return true;
}

void objects_destroy(Player *player) {
    const Scene *scene = player->scene;
    glDeleteTextures((GLsizei)scene->textures.count, player->textures);
    glDeleteSamplers((GLsizei)scene->samplers.count, player->samplers);
    glDeleteBuffers((GLsizei)scene->buffers.count, player->buffers);
}

void texels_commit(const Player *player, uint32_t texture, uint32_t level, Rectangle area) {
    const FormatId format = player->scene->textures.items[texture].format;
    const GLint previous = gl_integer(GL_TEXTURE_BINDING_2D);
    glBindTexture(GL_TEXTURE_2D, player->textures[texture]);
    glTexPageCommitmentARB(GL_TEXTURE_2D, (GLint)level, (GLint)area.x, (GLint)area.y, 0,
                           (GLsizei)area.width, (GLsizei)area.height, 1, GL_TRUE);
    glBindTexture(GL_TEXTURE_2D, (GLuint)previous);
    glClearTexSubImage(player->textures[texture], (GLint)level, (GLint)area.x, (GLint)area.y, 0,
                       (GLsizei)area.width, (GLsizei)area.height, 1, gl_formats[format].layout,
                       gl_formats[format].type, NULL);
}

static void attach_layer(GLuint framebuffer, const SceneTexture *shape, GLuint name, GLint layer) {
    const GLenum point =
        shape->format == FORMAT_DEPTH_COMPONENT32F ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0;
    if (shape->target == REFRACT_TARGET_2D) {
        glNamedFramebufferTexture(framebuffer, point, name, 0);
    } else {
        glNamedFramebufferTextureLayer(framebuffer, point, name, 0, layer);
    }
}

/* From one sample to all of a texel's, or back. */
static void blit_layers(const SceneTexture *shape, GLuint from, GLuint to) {
    static const GLenum hindrances[] = {GL_SCISSOR_TEST, GL_RASTERIZER_DISCARD,
                                        GL_FRAMEBUFFER_SRGB};
    bool enabled[COUNT_OF(hindrances)];
    for (size_t index = 0; index < COUNT_OF(hindrances); index++) {
        enabled[index] = glIsEnabled(hindrances[index]);
        glDisable(hindrances[index]);
    }
    const GLint width = (GLint)shape->width;
    const GLint height = (GLint)shape->height;
    GLuint framebuffers[2];
    glCreateFramebuffers(2, framebuffers);
    for (GLint layer = 0; layer < (GLint)shape->depth; layer++) {
        attach_layer(framebuffers[0], shape, from, layer);
        attach_layer(framebuffers[1], shape, to, layer);
        glBlitNamedFramebuffer(framebuffers[0], framebuffers[1], 0, 0, width, height, 0, 0, width,
                               height, GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    }
    glDeleteFramebuffers(2, framebuffers);
    for (size_t index = 0; index < COUNT_OF(hindrances); index++) {
        (enabled[index] ? glEnable : glDisable)(hindrances[index]);
    }
}

/* The same shape with one sample to a texel. */
static GLuint create_twin(const SceneTexture *texture) {
    SceneTexture shape = *texture;
    shape.samples = 0;
    return texture_create(&shape);
}

static GLuint resolve(const SceneTexture *texture, GLuint name) {
    const GLuint resolved = create_twin(texture);
    blit_layers(texture, name, resolved);
    return resolved;
}

void texels_write(const Player *player, const Contents *contents) {
    const SceneTexture *texture = &player->scene->textures.items[contents->object];
    const GLuint name =
        texture->samples ? create_twin(texture) : player->textures[contents->object];
    const GLint level = (GLint)contents->level;
    const Extent extent = texture_extent(texture, contents->level);
    const GLsizei size[] = {(GLsizei)extent.width, (GLsizei)extent.height, (GLsizei)extent.depth};
    const GLenum layout = gl_formats[texture->format].layout;
    const GLenum type = gl_formats[texture->format].type;
    const void *data = contents->data.bytes;
    if (gl_targets[texture->target].dimensions == 1) {
        glTextureSubImage1D(name, level, 0, size[0], layout, type, data);
    } else if (gl_targets[texture->target].dimensions == 2) {
        glTextureSubImage2D(name, level, 0, 0, size[0], size[1], layout, type, data);
    } else {
        glTextureSubImage3D(name, level, 0, 0, 0, size[0], size[1], size[2], layout, type, data);
    }
    if (texture->samples) {
        blit_layers(texture, name, player->textures[contents->object]);
        glDeleteTextures(1, &name);
    }
}

void texels_read(const Player *player, uint32_t texture, uint32_t level, void *data) {
    const SceneTexture *source = &player->scene->textures.items[texture];
    const GLuint resolved = source->samples ? resolve(source, player->textures[texture]) : 0;
    glGetTextureImage(resolved ? resolved : player->textures[texture], (GLint)level,
                      gl_formats[source->format].layout, gl_formats[source->format].type,
                      (GLsizei)texture_level_bytes(source, level), data);
    glDeleteTextures(1, &resolved);
}

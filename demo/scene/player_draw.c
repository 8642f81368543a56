/* Targets, vertices, draws and dispatches. */
#include "scene/player_parts.h"

#include "common/clock.h"
#include "common/files.h"

#include <math.h>
#include <stdlib.h>

static const GLenum gl_scalars[SCALAR_COUNT] = {SCENE_VERTEX_SCALARS(SCENE_GL_AT)};
static const GLenum gl_topologies[] = {SCENE_TOPOLOGIES(SCENE_GL_AT)};

static GLuint texture_or_none(const Player *player, uint32_t texture) {
    return texture == REFRACT_NONE ? 0 : player->textures[texture];
}

/* One colour target and a depth buffer of the caller's size stand in for all of the scene's. */
static void set_resized_target(Player *player) {
    static const FormatId formats[] = {FORMAT_RGBA8, FORMAT_DEPTH_COMPONENT32F};
    static const GLenum points[] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT};
    const uint32_t width = player->info.width;
    const uint32_t height = player->info.height;
    for (size_t index = 0; index < COUNT_OF(formats) && !player->resized[index]; index++) {
        player->resized[index] = texture_create(&(SceneTexture){
            "", REFRACT_TARGET_2D, formats[index], width, height, .depth = 1, .levels = 1});
        glNamedFramebufferTexture(player->framebuffer, points[index], player->resized[index], 0);
    }
    glViewport(0, 0, (GLsizei)width, (GLsizei)height);
}

bool target_set(Player *player, const Target *target, Problem *problem) {
    player->target = *target;
    if (player->info.width) {
        set_resized_target(player);
        return true;
    }
    GLenum outputs[REFRACT_MAX_COLORS];
    for (uint32_t index = 0; index < REFRACT_MAX_COLORS; index++) {
        const GLuint texture = texture_or_none(player, target->colors[index]);
        glNamedFramebufferTexture(player->framebuffer, GL_COLOR_ATTACHMENT0 + index, texture, 0);
        outputs[index] = texture ? GL_COLOR_ATTACHMENT0 + index : GL_NONE;
    }
    glNamedFramebufferDrawBuffers(player->framebuffer, REFRACT_MAX_COLORS, outputs);
    glNamedFramebufferTexture(player->framebuffer, GL_DEPTH_ATTACHMENT,
                              texture_or_none(player, target->depth), 0);
    glViewport(0, 0, (GLsizei)target->width, (GLsizei)target->height);
    const GLenum status = glCheckNamedFramebufferStatus(player->framebuffer, GL_FRAMEBUFFER);
    if (status == GL_FRAMEBUFFER_UNSUPPORTED) {
        return problem_lack(problem, "GL_FRAMEBUFFER_RENDERABLE",
                            "the driver cannot draw to these formats");
    }
    return status == GL_FRAMEBUFFER_COMPLETE ||
           problem_raise(problem, "these textures do not make a framebuffer (status %#x)", status);
}

static void clear_color(GLint index, ValueEncoding encoding, const double color[4]) {
    GLfloat floats[4];
    GLuint integers[4];
    for (size_t channel = 0; channel < 4; channel++) {
        floats[channel] = (GLfloat)color[channel];
        integers[channel] = (GLuint)(int64_t)fmin(fmax(color[channel], INT32_MIN), UINT32_MAX);
    }
    if (encoding == ENCODING_SINT) {
        glClearBufferiv(GL_COLOR, index, (const GLint *)integers);
    } else if (encoding == ENCODING_UINT || encoding == ENCODING_PACKED_UINT) {
        glClearBufferuiv(GL_COLOR, index, integers);
    } else {
        glClearBufferfv(GL_COLOR, index, floats);
    }
}

void target_clear(const Player *player, const double color[4]) {
    const bool discarding = glIsEnabled(GL_RASTERIZER_DISCARD);
    glDisable(GL_RASTERIZER_DISCARD);
    for (GLint index = 0; index < REFRACT_MAX_COLORS; index++) {
        const uint32_t texture = player->target.colors[index];
        if (texture != REFRACT_NONE) {
            const FormatId format =
                player->info.width ? FORMAT_RGBA8 : player->scene->textures.items[texture].format;
            clear_color(index, scene_formats[format].encoding, color);
        }
    }
    glClearBufferfv(GL_DEPTH, 0, &(GLfloat){1});
    if (discarding) {
        glEnable(GL_RASTERIZER_DISCARD);
    }
}

/* Otherwise NVIDIA compiles the interpreter again for each set of enabled arrays. */
void attributes_enable_all(Player *player) {
    enum { INTERPRETED_ARRAYS = 16 };
    static const GLfloat vertex[] = {0, 0, 0, 1};
    glCreateBuffers(1, &player->default_vertex);
    glNamedBufferStorage(player->default_vertex, sizeof vertex, vertex, 0);
    for (GLuint index = 0; index < INTERPRETED_ARRAYS; index++) {
        glVertexArrayVertexBuffer(player->vertex_array, index, player->default_vertex, 0, 0);
        glEnableVertexArrayAttrib(player->vertex_array, index);
    }
}

bool attribute_set(const Player *player, const Attribute *attribute, Problem *problem) {
    const GLuint index = attribute->index;
    if (!GL_REQUIRE_AT_LEAST(GL_MAX_VERTEX_ATTRIBS, index + 1, problem)) {
        return false;
    }
    const GLint components = (GLint)attribute->components;
    const GLenum type = attribute->half ? GL_HALF_FLOAT : gl_scalars[attribute->type];
    if (attribute->type == SCALAR_F32 || attribute->half || attribute->normalized ||
        attribute->scaled) {
        glVertexAttribFormat(index, components, type, attribute->normalized, 0);
    } else {
        glVertexAttribIFormat(index, components, type, 0);
    }
    glBindVertexBuffer(index, player->buffers[attribute->buffer], attribute->offset,
                       (GLsizei)attribute->stride);
    glVertexBindingDivisor(index, attribute->divisor);
    glEnableVertexAttribArray(index);
    return true;
}

/* A draw gets its ID from its place in a list, so empty ones go before it. */
static void draw_with_id(const Player *player, const Launch *launch) {
    const Draw *draw = &launch->draw;
    const refract_draw_values *values = launch->values;
    const bool indexed = draw->indices != REFRACT_NONE;
    typedef struct {
        GLuint words[5];
    } Record;
    const GLsizei count = (GLsizei)values->draw_id + 1;
    Record *records = ALLOCATE(Record, (size_t)count);
    records[values->draw_id] = (Record){{
        draw->count,
        draw->instances,
        draw->first,
        indexed ? (GLuint)values->base_vertex : values->base_instance,
        values->base_instance,
    }};
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, player->indirect_draws);
    glBufferData(GL_DRAW_INDIRECT_BUFFER, count * (GLsizeiptr)sizeof(Record), records,
                 GL_STREAM_DRAW);
    free(records);
    const GLenum mode = gl_topologies[draw->topology];
    if (indexed) {
        glMultiDrawElementsIndirect(mode, gl_scalars[draw->index_type], NULL, count,
                                    sizeof(Record));
    } else {
        glMultiDrawArraysIndirect(mode, NULL, count, sizeof(Record));
    }
}

static void draw_vertices(const Player *player, const Launch *launch) {
    const Draw *draw = &launch->draw;
    const GLenum mode = gl_topologies[draw->topology];
    if (launch->values->draw_id) {
        draw_with_id(player, launch);
    } else if (draw->indices == REFRACT_NONE) {
        glDrawArraysInstancedBaseInstance(mode, (GLint)draw->first, (GLsizei)draw->count,
                                          (GLsizei)draw->instances, launch->values->base_instance);
    } else {
        const uintptr_t offset = (uintptr_t)draw->first * scene_scalars[draw->index_type].bytes;
        glDrawElementsInstancedBaseVertexBaseInstance(
            mode, (GLsizei)draw->count, gl_scalars[draw->index_type], (const void *)offset,
            (GLsizei)draw->instances, launch->values->base_vertex, launch->values->base_instance);
    }
}

static void prepare_draw(const Player *player, const Draw *draw) {
    glPatchParameteri(GL_PATCH_VERTICES, (GLint)draw->patch_vertices);
    if (draw->indices != REFRACT_NONE) {
        glVertexArrayElementBuffer(player->vertex_array, player->buffers[draw->indices]);
    }
}

static bool run_draw(const Player *player, const Launch *launch, Problem *problem) {
    const Draw *draw = &launch->draw;
    prepare_draw(player, draw);
    if (draw->capture != REFRACT_NONE) {
        glBeginTransformFeedback(gl_topologies[draw->capture]);
        if (!gl_check("the capture, which needs xfb outputs and a 'feedback' buffer for each,",
                      problem)) {
            return false;
        }
    }
    draw_vertices(player, launch);
    if (draw->capture != REFRACT_NONE) {
        glEndTransformFeedback();
    }
    return true;
}

static bool is_bound(const Player *player, const Launch *launch, refract_status status,
                     Problem *problem) {
    return status == REFRACT_PENDING ? program_raise_pending(player, launch->pipeline, problem)
                                     : status == REFRACT_OK;
}

static bool run_launch(Player *player, const Command *command, Problem *problem) {
    const uint32_t *groups = command->launch.groups;
    const refract_status status = program_use(player, &command->launch, problem);
    if (status == REFRACT_PENDING && player->info.never_waits) {
        player->skipped_launches++;
        return true;
    }
    if (!is_bound(player, &command->launch, status, problem)) {
        return false;
    }
    if (command->kind == COMMAND_DISPATCH) {
        glDispatchCompute(groups[0], groups[1], groups[2]);
    } else if (!run_draw(player, &command->launch, problem)) {
        return false;
    }
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    return true;
}

char *player_capture(Player *player, const Command *command, const refract_pipeline_info *pipeline,
                     Problem *problem) {
    const Launch *launch = &command->launch;
    const Draw *draw = &launch->draw;
    const PlayerProgram *program = &player->programs[launch->pipeline];
    if ((!program->built && !program_build(player, launch->pipeline, problem)) ||
        !is_bound(player, launch, program_use(player, launch, problem), problem)) {
        return NULL;
    }
    char *notes = format_text("Line %u of %s", command->line, path_name(player->scene->path));
    refract_capture_info info = {
        .size = sizeof info,
        .pipeline = pipeline,
        .bindings = program->bindings,
        .binding_count = program->reflection.resource_count,
        .values = launch->values,
        .notes = notes,
        .groups = {launch->groups[0], launch->groups[1], launch->groups[2]},
    };
    if (command->kind == COMMAND_DRAW) {
        prepare_draw(player, draw);
        info.mode = gl_topologies[draw->topology];
        info.index_type = draw->indices == REFRACT_NONE ? 0 : gl_scalars[draw->index_type];
        info.first = draw->first;
        info.count = draw->instances ? draw->count : 0;
        info.instances = draw->instances;
    }
    Plugin *plugin = player->info.plugin;
    refract_blob blob = {0};
    refract_bytes text = {0};
    const bool captured =
        PLUGIN_CALL(plugin, problem, capture, player->info.device, &info, &blob) &&
        PLUGIN_CALL(plugin, problem, blob_bytes, blob, &text);
    char *scene = captured ? format_text("%s", (const char *)text.data) : NULL;
    plugin->api->blob_destroy(plugin->instance, blob);
    free(notes);
    return scene;
}

bool launch(Player *player, const Command *command, Problem *problem) {
    const uint32_t pipeline = command->launch.pipeline;
    if (player->programs[pipeline].built) {
        return run_launch(player, command, problem);
    }
    /* Drivers put off some compiling until the first draw, so the clock runs until that is over. */
    glFinish();
    const double start = clock_milliseconds();
    const bool done =
        program_build(player, pipeline, problem) && run_launch(player, command, problem);
    glFinish();
    player->first_draw_milliseconds += clock_milliseconds() - start;
    return done;
}

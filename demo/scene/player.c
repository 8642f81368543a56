#include "scene/player_parts.h"

#include "common/clock.h"

#include <stdlib.h>

static const GLenum gl_switches[SWITCH_COUNT] = {SCENE_SWITCHES(SCENE_GL_AT)};

static void set_enabled(GLenum name, bool enabled) {
    (enabled ? glEnable : glDisable)(name);
}

static void set_blend(Blend blend) {
    static const GLenum factors[][2] = {
        [BLEND_OFF] = {GL_ONE, GL_ZERO},
        [BLEND_ALPHA] = {GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA},
        [BLEND_ADD] = {GL_ONE, GL_ONE},
    };
    set_enabled(GL_BLEND, blend != BLEND_OFF);
    glBlendFunc(factors[blend][0], factors[blend][1]);
}

/* A scene starts from GL's defaults, but for the few that `playing` changes. */
static void reset_state(bool playing) {
    for (uint32_t which = 0; which < SWITCH_COUNT; which++) {
        glDisable(gl_switches[which]);
    }
    set_blend(BLEND_OFF);
    states_reset();
    glDepthFunc(GL_LESS);
    glPatchParameteri(GL_PATCH_VERTICES, 3);
    bindings_reset();
    set_enabled(GL_PROGRAM_POINT_SIZE, playing);
    set_enabled(GL_TEXTURE_CUBE_MAP_SEAMLESS, playing);
    glPixelStorei(GL_PACK_ALIGNMENT, playing ? 1 : 4);
    glPixelStorei(GL_UNPACK_ALIGNMENT, playing ? 1 : 4);
}

static void set_viewport(const Player *player, uint32_t index, Rectangle area) {
    const float x_scale =
        player->info.width ? (float)player->info.width / (float)player->target.width : 1;
    const float y_scale =
        player->info.width ? (float)player->info.height / (float)player->target.height : 1;
    glViewportIndexedf(index, (float)area.x * x_scale, (float)area.y * y_scale,
                       (float)area.width * x_scale, (float)area.height * y_scale);
}

static bool carry_out(Player *player, const Command *command, Problem *problem) {
    const Contents *contents = &command->contents;
    const Bind *bind = &command->bind;
    switch (command->kind) {
    case COMMAND_WRITE:
        glNamedBufferSubData(player->buffers[contents->object], (GLintptr)contents->offset,
                             (GLsizeiptr)contents->data.size, contents->data.bytes);
        break;
    case COMMAND_TEXELS: texels_write(player, contents); break;
    case COMMAND_COMMIT:
        texels_commit(player, command->commit.texture, command->commit.level,
                      command->commit.rectangle);
        break;
    case COMMAND_UNIFORM: uniform_remember(player, command->uniform); break;
    case COMMAND_BIND: return resource_bind(player, bind, problem);
    case COMMAND_FEEDBACK:
        glBindBufferRange(GL_TRANSFORM_FEEDBACK_BUFFER, bind->slot, player->buffers[bind->object],
                          (GLintptr)bind->offset, (GLsizeiptr)bind->bytes);
        break;
    case COMMAND_ATTRIBUTE: return attribute_set(player, &command->attribute, problem);
    case COMMAND_TARGET: return target_set(player, &command->target, problem);
    case COMMAND_VIEWPORT:
        set_viewport(player, command->viewport.index, command->viewport.rectangle);
        break;
    case COMMAND_ENABLE: glEnable(gl_switches[command->choice]); break;
    case COMMAND_DISABLE: glDisable(gl_switches[command->choice]); break;
    case COMMAND_DEPTH_COMPARE: glDepthFunc(gl_compares[command->choice]); break;
    case COMMAND_BLEND: set_blend(command->choice); break;
    case COMMAND_STATE: state_set(&command->state); break;
    case COMMAND_CLEAR: target_clear(player, command->color); break;
    case COMMAND_DRAW:
    case COMMAND_DISPATCH: return launch(player, command, problem);
    default: return problem_raise(problem, "an expectation is checked, not carried out");
    }
    return true;
}

static bool execute(Executor *executor, const Command *command, Problem *problem) {
    const bool done = carry_out((Player *)executor, command, problem);
    const char *action = command->kind == COMMAND_DRAW
                             ? "this draw, whose topology or textures may not suit its shaders,"
                             : "this command";
    return gl_check(action, problem) && done;
}

static bool read_buffer(Executor *executor, uint32_t buffer, size_t offset, size_t bytes,
                        void *data, Problem *problem) {
    const Player *player = (Player *)executor;
    glGetNamedBufferSubData(player->buffers[buffer], (GLintptr)offset, (GLsizeiptr)bytes, data);
    return gl_check("a read of the buffer", problem);
}

static bool read_texels(Executor *executor, uint32_t texture, uint32_t level, void *data,
                        Problem *problem) {
    texels_read((Player *)executor, texture, level, data);
    return gl_check("a read of the texture", problem);
}

static void destroy(Executor *executor) {
    player_destroy((Player *)executor);
}

static bool parse_modules(Player *player, Problem *problem) {
    if (player->scene->plain_glsl || player->info.pipelines || !player->scene->shaders.count) {
        return true;
    }
    const double start = clock_milliseconds();
    const bool parsed =
        scene_modules_parse(&player->modules, player->info.plugin, player->scene, problem);
    player->first_draw_milliseconds += clock_milliseconds() - start;
    return parsed;
}

void player_resume(Player *player) {
    reset_state(true);
    memset(player->bound, 0, sizeof player->bound);
    player->descriptors.count = 0;
    glBindFramebuffer(GL_FRAMEBUFFER, player->framebuffer);
    glBindVertexArray(player->vertex_array);
    glBindTransformFeedback(GL_TRANSFORM_FEEDBACK, player->feedback);
}

void player_suspend(const Player *player) {
    (void)player;
    reset_state(false);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glBindVertexArray(0);
    glBindTransformFeedback(GL_TRANSFORM_FEEDBACK, 0);
}

Player *player_create(const PlayerInfo *info, Problem *problem) {
    Player *player = ALLOCATE(Player, 1);
    player->executor = (Executor){execute, read_buffer, read_texels, destroy};
    player->info = *info;
    player->scene = info->scene;
    player->programs = ALLOCATE(PlayerProgram, info->scene->pipelines.count);
    /* Bad IR comes first: a scene that the driver cannot run may still be wrong. */
    const bool parsed = parse_modules(player, problem);

    glCreateFramebuffers(1, &player->framebuffer);
    glCreateVertexArrays(1, &player->vertex_array);
    glCreateTransformFeedbacks(1, &player->feedback);
    glCreateBuffers(1, &player->indirect_draws);
    if (info->options.at_once && !info->scene->plain_glsl) {
        attributes_enable_all(player);
    }
    player_resume(player);
    if (!objects_create(player, problem) || !parsed) {
        problem_locate(problem, info->scene->path, 0);
        player_destroy(player);
        return NULL;
    }
    return player;
}

void player_destroy(Player *player) {
    if (!player) {
        return;
    }
    player_suspend(player);
    glDeleteTransformFeedbacks(1, &player->feedback);
    glDeleteVertexArrays(1, &player->vertex_array);
    glDeleteFramebuffers(1, &player->framebuffer);
    glDeleteBuffers(1, &player->indirect_draws);
    glDeleteBuffers(1, &player->default_vertex);
    glDeleteTextures(COUNT_OF(player->resized), player->resized);
    programs_destroy(player);
    objects_destroy(player);
    player_abandon(player);
}

void player_abandon(Player *player) {
    for (uint32_t index = 0; index < player->scene->pipelines.count; index++) {
        free(player->programs[index].bindings);
    }
    free(player->programs);
    free(player->descriptors.items);
    free(player->uniforms.items);
    free(player->textures);
    free(player->samplers);
    free(player->buffers);
    scene_modules_free(&player->modules);
    free(player);
}

Executor *player_executor(Player *player) {
    return &player->executor;
}

double player_first_draw_milliseconds(const Player *player) {
    return player->first_draw_milliseconds;
}

uint32_t player_skipped_launches(const Player *player) {
    return player->skipped_launches;
}

uint32_t player_texture(const Player *player, uint32_t texture) {
    return player->textures[texture];
}

bool player_run(const PlayerInfo *info, Problem *problem) {
    Player *player = player_create(info, problem);
    const bool passed = player && scene_play(info->scene, &player->executor, problem);
    player_destroy(player);
    return passed;
}

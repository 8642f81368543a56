/* A scene's pipelines, and what is bound to them. */
#include "scene/player_parts.h"

#include <stdlib.h>

static const refract_resource *resource_at(const refract_reflection *reflection, uint32_t index) {
    return (const refract_resource *)((const char *)reflection->resources +
                                      (size_t)index * reflection->resource_stride);
}

static bool build_from_modules(Player *player, uint32_t pipeline, Problem *problem) {
    const PlayerInfo *info = &player->info;
    refract_pipeline *made = &player->programs[pipeline].pipeline;
    if (info->pipelines) {
        *made = info->pipelines[pipeline];
        return true;
    }
    const PipelineRequest request = {info->device, &info->options, info->submit,
                                     .waits = !info->never_waits};
    return scene_pipeline_request(&player->modules, pipeline, &request, made, problem);
}

bool program_build(Player *player, uint32_t pipeline, Problem *problem) {
    PlayerProgram *program = &player->programs[pipeline];
    program->built = player->scene->plain_glsl
                         ? glsl_build(player->scene, pipeline, program, problem)
                         : build_from_modules(player, pipeline, problem);
    return program->built;
}

static refract_status reflect_and_bind(const Player *player, PlayerProgram *program,
                                       const refract_draw_values *values) {
    const Plugin *plugin = player->info.plugin;
    refract_reflection *reflection = &program->reflection;
    if (!program->bindings) {
        reflection->size = sizeof *reflection;
        const refract_status status =
            plugin->api->pipeline_reflect(plugin->instance, program->pipeline, reflection);
        if (status != REFRACT_OK) {
            return status;
        }
        program->bindings = ALLOCATE(refract_binding, reflection->resource_count);
    }
    for (uint32_t index = 0; index < reflection->resource_count; index++) {
        const refract_resource *resource = resource_at(reflection, index);
        program->bindings[index] =
            player->scene->spirv ? descriptor_binding(player, resource)
                                 : player->bound[resource->stage][resource->kind][resource->slot];
    }
    return plugin->api->bind(plugin->instance, program->pipeline, program->bindings,
                             reflection->resource_count, values);
}

refract_status program_use(Player *player, const Launch *launch, Problem *problem) {
    PlayerProgram *program = &player->programs[launch->pipeline];
    if (player->scene->plain_glsl) {
        glUseProgram(program->program_pipeline ? 0 : program->programs[0]);
        glBindProgramPipeline(program->program_pipeline);
        return uniforms_apply(player, program, problem) ? REFRACT_OK : REFRACT_ERROR_ARGUMENT;
    }
    const refract_status status = reflect_and_bind(player, program, launch->values);
    if (status != REFRACT_PENDING) {
        plugin_check(player->info.plugin, status, problem);
    }
    return status;
}

bool player_tier(const Player *player, uint32_t pipeline, refract_tier_info *tier,
                 Problem *problem) {
    *tier = (refract_tier_info){sizeof *tier, REFRACT_TIER_COMPILED, .declined = ""};
    return player->scene->plain_glsl || PLUGIN_CALL(player->info.plugin, problem, pipeline_tier,
                                                    player->programs[pipeline].pipeline, tier);
}

bool program_raise_pending(const Player *player, uint32_t pipeline, Problem *problem) {
    refract_tier_info tier;
    if (!player_tier(player, pipeline, &tier, problem)) {
        return false;
    }
    if (tier.tier != REFRACT_TIER_NONE) {
        return problem_lack(problem, "draw size", "the draw is too large to interpret");
    }
    return *tier.declined
               ? problem_lack(problem, tier.declined, "the interpreter declines %s", tier.declined)
               : problem_raise(problem, "the pipeline is not ready");
}

void programs_destroy(Player *player) {
    const Plugin *plugin = player->info.plugin;
    for (uint32_t index = 0; index < player->scene->pipelines.count; index++) {
        PlayerProgram *program = &player->programs[index];
        if (program->pipeline.id && !player->info.pipelines) {
            plugin->api->pipeline_destroy(plugin->instance, program->pipeline);
        }
        glDeleteProgramPipelines(1, &program->program_pipeline);
        for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
            glDeleteProgram(program->programs[stage]);
        }
    }
}

static bool offset_is_aligned(const Bind *bind, Problem *problem) {
    const bool cbuf = bind->kind == REFRACT_RESOURCE_CBUF;
    const GLint alignment = gl_integer(cbuf ? GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT
                                            : GL_SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT);
    return bind->offset % (size_t)alignment == 0 ||
           problem_lack(problem,
                        cbuf ? "GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT"
                             : "GL_SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT",
                        "the driver binds only at multiples of %d, not at %zu", alignment,
                        bind->offset);
}

bool resource_bind(Player *player, const Bind *bind, Problem *problem) {
    if (bind->offset && !offset_is_aligned(bind, problem)) {
        return false;
    }
    refract_binding binding = {0};
    if (bind->kind != REFRACT_RESOURCE_CBUF && bind->kind != REFRACT_RESOURCE_STORAGE) {
        binding.object = bind->object == REFRACT_NONE ? 0 : player->textures[bind->object];
        binding.sampler = bind->sampler == REFRACT_NONE ? 0 : player->samplers[bind->sampler];
    } else if (bind->bytes) {
        binding = (refract_binding){player->buffers[bind->object], 0, bind->offset, bind->bytes};
    }
    if (player->scene->plain_glsl) {
        return glsl_bind(bind, binding, problem);
    }
    if (player->scene->spirv) {
        descriptor_bind(player, bind, binding);
    } else {
        player->bound[bind->stage][bind->kind][bind->slot] = binding;
    }
    return true;
}

void bindings_reset(void) {
    glUseProgram(0);
    glBindProgramPipeline(0);
    glBindBuffersBase(GL_UNIFORM_BUFFER, 0, gl_integer(GL_MAX_UNIFORM_BUFFER_BINDINGS), NULL);
    glBindBuffersBase(GL_SHADER_STORAGE_BUFFER, 0,
                      gl_integer(GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS), NULL);
    glBindBuffersBase(GL_ATOMIC_COUNTER_BUFFER, 0,
                      gl_integer(GL_MAX_ATOMIC_COUNTER_BUFFER_BINDINGS), NULL);
    glBindTextures(0, gl_integer(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS), NULL);
    glBindSamplers(0, gl_integer(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS), NULL);
    glBindImageTextures(0, gl_integer(GL_MAX_IMAGE_UNITS), NULL);
}

#include "scene/modules.h"

#include <stdlib.h>

static bool parse_module(const SceneModules *modules, uint32_t index, refract_bytes text,
                         refract_module *module, Problem *problem) {
    const Scene *scene = modules->scene;
    const SceneShader *shader = &scene->shaders.items[index];
    const refract_parse_info info = {
        .size = sizeof info,
        .stage = shader->stage,
        .name = scene->path,
        .text = text.data,
        .text_bytes = text.count,
        .first_line = shader->first_line,
    };
    if (!PLUGIN_CALL(modules->plugin, problem, module_parse, &info, module)) {
        problem_locate(problem, scene->path, shader->first_line - (shader->first_line > 1));
        return false;
    }
    return true;
}

static bool read_spirv(const SceneModules *modules, uint32_t index, Problem *problem) {
    const SceneShader *shader = &modules->scene->shaders.items[index];
    refract_spirv_info info = shader->spirv;
    info.name = modules->scene->path;
    info.stages = 1U << shader->stage;
    if (!PLUGIN_CALL(modules->plugin, problem, module_from_spirv, &info,
                     &modules->handles[index])) {
        /* Without its GLSL, the module's lines are those of some other file. */
        problem->line = *shader->text ? problem->line : 0;
        problem_locate(problem, info.name, shader->first_line - 1);
        return false;
    }
    return true;
}

/* Adds the slots that a module declares to `slots`, which has a bit for each by kind. */
static void add_declared_slots(const Plugin *plugin, refract_module module, uint64_t *slots) {
    refract_declaration declared = {.size = sizeof declared};
    for (uint32_t index = 0;
         plugin->api->module_declaration(plugin->instance, module, index, &declared) == REFRACT_OK;
         index++) {
        const uint32_t count = declared.count ? declared.count : 1;
        if (declared.kind >= REFRACT_DECLARE_CBUF && declared.kind <= REFRACT_DECLARE_IMAGE) {
            slots[declared.kind - REFRACT_DECLARE_CBUF] |= UINT64_MAX >> (64 - count)
                                                                             << declared.slot;
        }
    }
}

static bool check_binds(const SceneModules *modules, Problem *problem) {
    const Scene *scene = modules->scene;
    uint64_t slots[REFRACT_STAGE_COUNT][SCENE_RESOURCE_KINDS] = {{0}};
    for (uint32_t index = 0; index < scene->shaders.count; index++) {
        add_declared_slots(modules->plugin, modules->handles[index],
                           slots[scene->shaders.items[index].stage]);
    }
    for (uint32_t index = 0; index < scene->commands.count; index++) {
        const Command *command = &scene->commands.items[index];
        const Bind *bind = &command->bind;
        if (command->kind == COMMAND_BIND && !(slots[bind->stage][bind->kind] >> bind->slot & 1)) {
            problem_raise(problem, "no %s shader declares %s %u", scene_stage_names[bind->stage],
                          scene_resource_names[bind->kind], bind->slot);
            problem_locate(problem, scene->path, command->line);
            return false;
        }
    }
    return true;
}

bool scene_modules_parse(SceneModules *modules, Plugin *plugin, const Scene *scene,
                         Problem *problem) {
    *modules = (SceneModules){.plugin = plugin, .scene = scene};
    if (scene->plain_glsl) {
        problem_raise(problem,
                      "the scene holds plain GLSL, which Refract takes only with --import");
        problem_locate(problem, scene->path, scene->shaders.items[0].first_line - 1);
        return false;
    }
    modules->handles = ALLOCATE(refract_module, scene->shaders.count);
    bool parsed = true;
    for (uint32_t index = 0; index < scene->shaders.count && parsed; index++) {
        const char *text = scene->shaders.items[index].text;
        parsed = scene->spirv ? read_spirv(modules, index, problem)
                              : parse_module(modules, index, (refract_bytes){text, strlen(text)},
                                             &modules->handles[index], problem);
    }
    if (!parsed || (!scene->spirv && !check_binds(modules, problem))) {
        scene_modules_free(modules);
        return false;
    }
    return true;
}

static bool reprint(SceneModules *modules, uint32_t index, Problem *problem) {
    Plugin *plugin = modules->plugin;
    refract_blob blob = {0};
    if (!PLUGIN_CALL(plugin, problem, module_print, modules->handles[index], &blob)) {
        return false;
    }
    refract_bytes text = {0};
    refract_module again = {0};
    const bool parsed = PLUGIN_CALL(plugin, problem, blob_bytes, blob, &text) &&
                        parse_module(modules, index, text, &again, problem);
    plugin->api->blob_destroy(plugin->instance, blob);
    if (parsed) {
        plugin->api->module_destroy(plugin->instance, modules->handles[index]);
        modules->handles[index] = again;
    }
    return parsed;
}

bool scene_modules_reprint(SceneModules *modules, Problem *problem) {
    for (uint32_t index = 0; index < modules->scene->shaders.count; index++) {
        if (!reprint(modules, index, problem)) {
            return false;
        }
    }
    return true;
}

void scene_modules_free(SceneModules *modules) {
    for (uint32_t index = 0; modules->handles && index < modules->scene->shaders.count; index++) {
        if (modules->handles[index].id) {
            modules->plugin->api->module_destroy(modules->plugin->instance,
                                                 modules->handles[index]);
        }
    }
    free(modules->handles);
    modules->handles = NULL;
}

refract_pipeline_info scene_pipeline_info(const SceneModules *modules, uint32_t pipeline,
                                          const PipelineOptions *options) {
    const ScenePipeline *source = &modules->scene->pipelines.items[pipeline];
    refract_pipeline_info info = source->state;
    info.flags |= options->flags | modules->scene->flags;
    info.backend = options->backend ? options->backend : modules->scene->backend;
    info.accuracy = info.accuracy ? info.accuracy : options->accuracy;
    info.loop_limit = info.loop_limit ? info.loop_limit : options->loop_limit;
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        if (source->shaders[stage] != REFRACT_NONE) {
            info.modules[stage] = modules->handles[source->shaders[stage]];
        }
    }
    return info;
}

bool scene_pipeline_profile(const SceneModules *modules, uint32_t pipeline, refract_device device,
                            refract_profile *profile, Problem *problem) {
    const ScenePipeline *source = &modules->scene->pipelines.items[pipeline];
    return PLUGIN_CALL(modules->plugin, problem, device_get_profile, device, profile) &&
           (!source->workaround || PLUGIN_CALL(modules->plugin, problem, profile_set, *profile,
                                               source->workaround, source->workaround_state));
}

static bool send_request(const SceneModules *modules, uint32_t pipeline,
                         const PipelineRequest *request, refract_pipeline *made, Problem *problem) {
    Plugin *plugin = modules->plugin;
    const refract_pipeline_info info = scene_pipeline_info(modules, pipeline, request->options);
    refract_submit_info submit = request->submit ? *request->submit : (refract_submit_info){0};
    submit.size = sizeof submit;
    const uint32_t own_stages =
        info.modules[REFRACT_STAGE_COMPUTE].id ? 1U << REFRACT_STAGE_COMPUTE : ~0U;
    submit.interpreted_stages |= request->options->interpreted_stages & own_stages;
    return plugin_check(
        plugin,
        (request->waits ? plugin->api->pipeline_create : plugin->api->pipeline_submit)(
            plugin->instance, request->device, &info, &submit, made),
        problem);
}

bool scene_pipeline_request(const SceneModules *modules, uint32_t pipeline,
                            const PipelineRequest *request, refract_pipeline *made,
                            Problem *problem) {
    if (!modules->scene->pipelines.items[pipeline].workaround) {
        return send_request(modules, pipeline, request, made, problem);
    }
    Plugin *plugin = modules->plugin;
    const refract_device device = request->device;
    refract_profile usual = {0};
    refract_profile changed = {0};
    const bool set = PLUGIN_CALL(plugin, problem, device_get_profile, device, &usual) &&
                     scene_pipeline_profile(modules, pipeline, device, &changed, problem) &&
                     PLUGIN_CALL(plugin, problem, device_set_profile, device, changed);
    const bool sent = set && send_request(modules, pipeline, request, made, problem);
    const bool restored = set && PLUGIN_CALL(plugin, problem, device_set_profile, device, usual);
    plugin->api->profile_destroy(plugin->instance, usual);
    plugin->api->profile_destroy(plugin->instance, changed);
    return sent && restored;
}

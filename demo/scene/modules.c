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

bool scene_modules_parse(SceneModules *modules, Plugin *plugin, const Scene *scene,
                         Problem *problem) {
    *modules = (SceneModules){.plugin = plugin, .scene = scene};
    if (scene->plain_glsl) {
        problem_raise(problem, "the scene holds plain GLSL, not IR");
        problem_locate(problem, scene->path, scene->shaders.items[0].first_line - 1);
        return false;
    }
    modules->handles = ALLOCATE(refract_module, scene->shaders.count);
    for (uint32_t index = 0; index < scene->shaders.count; index++) {
        const char *text = scene->shaders.items[index].text;
        if (!parse_module(modules, index, (refract_bytes){text, strlen(text)},
                          &modules->handles[index], problem)) {
            scene_modules_free(modules);
            return false;
        }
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
    info.flags |= options->flags | (modules->scene->separable ? REFRACT_PIPELINE_SEPARABLE : 0U);
    info.backend = options->backend;
    info.accuracy = info.accuracy ? info.accuracy : options->accuracy;
    info.loop_limit = info.loop_limit ? info.loop_limit : options->loop_limit;
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        if (source->shaders[stage] != REFRACT_NONE) {
            info.modules[stage] = modules->handles[source->shaders[stage]];
        }
    }
    return info;
}

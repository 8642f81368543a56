/* A scene's shaders as the plugin's modules, and its pipelines as the plugin takes them. */
#ifndef REFRACT_SCENE_MODULES_H
#define REFRACT_SCENE_MODULES_H

#include "common/plugin.h"
#include "scene/scene.h"

typedef struct SceneModules {
    Plugin *plugin;
    const Scene *scene;
    refract_module *handles; /* one for each of the scene's shaders */
} SceneModules;

/* After a failure there is nothing to free, though freeing is harmless. */
bool scene_modules_parse(SceneModules *modules, Plugin *plugin, const Scene *scene,
                         Problem *problem);
/* Replaces each module with the result of printing it and parsing that. */
bool scene_modules_reprint(SceneModules *modules, Problem *problem);
void scene_modules_free(SceneModules *modules);

refract_pipeline_info scene_pipeline_info(const SceneModules *modules, uint32_t pipeline,
                                          const PipelineOptions *options);
/* The device's profile with the workaround that the pipeline forces, for the caller to destroy. */
bool scene_pipeline_profile(const SceneModules *modules, uint32_t pipeline, refract_device device,
                            refract_profile *profile, Problem *problem);

typedef struct PipelineRequest {
    refract_device device;
    const PipelineOptions *options;
    const refract_submit_info *submit; /* optional */
    bool waits;                        /* until it is ready; otherwise it is only submitted */
} PipelineRequest;

bool scene_pipeline_request(const SceneModules *modules, uint32_t pipeline,
                            const PipelineRequest *request, refract_pipeline *made,
                            Problem *problem);

#endif

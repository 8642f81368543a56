/* Scenes: parsed, translated, and played on the reference where that is sure to be quick. */
#include "promises.h"
#include "reference/executor.h"

enum { FEW_PASSES = 8, FEW_GROUPS = 2, FEW_BYTES = 1 << 16 };

static bool is_quick(const Scene *scene) {
    uint64_t groups = 0;
    size_t bytes = 0;
    for (uint32_t index = 0; index < scene->commands.count; index++) {
        const Command *command = &scene->commands.items[index];
        if (command->kind == COMMAND_DISPATCH) {
            const uint32_t *size = command->launch.groups;
            const uint32_t passes =
                scene->pipelines.items[command->launch.pipeline].state.loop_limit;
            groups += (uint64_t)size[0] * size[1] * size[2] + (passes > FEW_PASSES ? passes : 0);
        }
    }
    for (uint32_t index = 0; index < scene->buffers.count; index++) {
        bytes += scene->buffers.items[index].bytes;
    }
    for (uint32_t index = 0; index < scene->textures.count; index++) {
        bytes += texture_level_bytes(&scene->textures.items[index], 0);
    }
    return groups <= FEW_GROUPS && bytes <= FEW_BYTES;
}

static void play(const Scene *scene, Problem *problem) {
    const PipelineOptions options = {.loop_limit = FEW_PASSES};
    Executor *reference = reference_create(&plugin, scene, &options, problem);
    if (reference) {
        scene_play(scene, reference, problem);
        reference->destroy(reference);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes) {
    Problem problem = {0};
    SceneModules modules = {0};
    Scene *scene = scene_parse("fuzz.scene", (const char *)data, bytes, &problem);
    EXPECT(scene || (problem.message && problem.line), "a refusal has no message or no line");
    if (scene && !scene->plain_glsl && scene_modules_parse(&modules, &plugin, scene, &problem)) {
        for (uint32_t index = 0; index < scene->pipelines.count; index++) {
            check_variant(scene_pipeline_info(&modules, index, &(PipelineOptions){0}),
                          choices_for(data, bytes));
        }
        if (is_quick(scene)) {
            play(scene, &problem);
        }
    }
    scene_modules_free(&modules);
    scene_free(scene);
    problem_clear(&problem);
    return 0;
}

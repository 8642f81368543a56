#include "cli/reprint.h"

static bool same_code(const Plugin *plugin, const refract_translation pair[2], uint32_t stage) {
    refract_bytes code[2] = {{"", 0}, {"", 0}};
    for (size_t side = 0; side < 2; side++) {
        plugin->api->translation_code(plugin->instance, pair[side], stage, &code[side]);
    }
    return code[0].count == code[1].count &&
           (!code[0].count || memcmp(code[0].data, code[1].data, code[0].count) == 0);
}

static bool compare_pipeline(Session *session, const SceneModules modules[2], uint32_t pipeline,
                             Problem *problem) {
    Plugin *plugin = &session->plugin;
    refract_translation pair[2] = {{0}};
    bool same = true;
    for (size_t side = 0; side < 2 && same; side++) {
        const refract_pipeline_info info =
            scene_pipeline_info(&modules[side], pipeline, &session->options->pipeline);
        same = PLUGIN_CALL(plugin, problem, translate, session->profile, &info, &pair[side]);
    }
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT && same; stage++) {
        same = same_code(plugin, pair, stage) ||
               problem_raise(problem, "the %s stage gives other code once printed and parsed",
                             scene_stage_names[stage]);
    }
    for (size_t side = 0; side < 2 && pair[side].id; side++) {
        plugin->api->translation_destroy(plugin->instance, pair[side]);
    }
    return same;
}

bool check_reprint(Session *session, const Scene *scene, Problem *problem) {
    SceneModules modules[2] = {{0}};
    bool same = scene_modules_parse(&modules[0], &session->plugin, scene, problem) &&
                scene_modules_parse(&modules[1], &session->plugin, scene, problem) &&
                scene_modules_reprint(&modules[1], problem);
    for (uint32_t pipeline = 0; pipeline < scene->pipelines.count && same; pipeline++) {
        same = compare_pipeline(session, modules, pipeline, problem);
    }
    scene_modules_free(&modules[0]);
    scene_modules_free(&modules[1]);
    return same;
}

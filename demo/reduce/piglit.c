#include "reduce/piglit.h"

#include "reduce/piglit_parts.h"

#include <stdlib.h>

bool cannot_export(const Export *export, const char *what) {
    return problem_raise(export->problem, "shader_runner cannot be given %s", what);
}

const refract_resource *resource_at(const Export *export, uint32_t index) {
    return (const refract_resource *)((const char *)export->reflection.resources +
                                      (size_t)index * export->reflection.resource_stride);
}

const Bind *bound_to(const Export *export, const refract_resource *resource) {
    const Bind *found = NULL;
    for (const Command *command = export->scene->commands.items; command < export->launch;
         command++) {
        const Bind *bind = &command->bind;
        if (command->kind == COMMAND_BIND && bind->stage == resource->stage &&
            bind->kind == resource->kind && bind->slot == resource->slot) {
            found = bind->object == REFRACT_NONE ? NULL : bind;
        }
    }
    return found;
}

static bool find_launch(Export *export) {
    const Scene *scene = export->scene;
    uint32_t count = 0;
    for (uint32_t index = 0; index < scene->commands.count; index++) {
        const Command *command = &scene->commands.items[index];
        if (command->kind == COMMAND_DRAW || command->kind == COMMAND_DISPATCH) {
            export->launch = command;
            count++;
        }
    }
    if (count != 1) {
        cannot_export(export, "anything but one draw or dispatch");
    }
    return count == 1;
}

static void put_switch(const Export *export, const Command *command) {
    const char *verb = command->kind == COMMAND_ENABLE ? "enable" : "disable";
    if (command->choice >= SWITCH_CLIP_DISTANCE0) {
        fprintf(export->test.file, "%s GL_CLIP_PLANE%u\n", verb,
                command->choice - SWITCH_CLIP_DISTANCE0);
    } else if (command->choice == SWITCH_DEPTH_TEST || command->choice == SWITCH_DEPTH_CLAMP) {
        fprintf(export->test.file, "%s GL_DEPTH_%s\n", verb,
                command->choice == SWITCH_DEPTH_TEST ? "TEST" : "CLAMP");
    } else if (command->choice != SWITCH_RASTERIZER_DISCARD) {
        cannot_export(export, "the state that the scene enables");
    }
}

static void put_target(const Export *export, const Target *target, FILE *file) {
    const uint32_t first = target->colors[0];
    const SceneTexture *texture =
        first == REFRACT_NONE ? NULL : &export->scene->textures.items[first];
    if (!texture || texture->target != REFRACT_TARGET_2D || texture->format != FORMAT_RGBA8 ||
        texture->samples) {
        cannot_export(export, "a target other than plain RGBA8");
    }
    fprintf(file, "SIZE %u %u\ndepthbuffer\n", target->width, target->height);
}

/* Plays what comes before the launch, and writes the state among it. */
static void put_state(Export *export, FILE *requirements) {
    const double *color = (const double[4]){0};
    const Target *target = NULL;
    for (const Command *command = export->scene->commands.items; command < export->launch;
         command++) {
        switch (command->kind) {
        case COMMAND_WRITE:
        case COMMAND_TEXELS:
            scene_step(export->scene, command, export->executor, export->problem);
            break;
        case COMMAND_TARGET: target = &command->target; break;
        case COMMAND_CLEAR: color = command->color; break;
        case COMMAND_ENABLE:
        case COMMAND_DISABLE: put_switch(export, command); break;
        case COMMAND_BIND:
        case COMMAND_ATTRIBUTE: break;
        default: cannot_export(export, "all of the scene's fixed-function state");
        }
    }
    if (target && export->launch->kind == COMMAND_DRAW) {
        put_target(export, target, requirements);
        fprintf(export->test.file, "clear color %g %g %g %g\nclear depth 1\nclear\n", color[0],
                color[1], color[2], color[3]);
    }
}

static char *describe_launch(Export *export) {
    static const char *const topologies[] = {
#define TOPOLOGY(topology, word, gl) [topology] = #gl,
        SCENE_TOPOLOGIES(TOPOLOGY)
#undef TOPOLOGY
    };
    const Launch *launch = &export->launch->launch;
    const Draw *draw = &launch->draw;
    if (export->launch->kind == COMMAND_DISPATCH) {
        return format_text("compute %u %u %u\n", launch->groups[0], launch->groups[1],
                           launch->groups[2]);
    }
    if (draw->capture != REFRACT_NONE || launch->values->base_instance || launch->values->draw_id) {
        cannot_export(export, "transform feedback, a base instance or a draw ID");
    }
    TextStream stream;
    FILE *file = text_stream_open(&stream);
    if (draw->topology == TOPOLOGY_PATCHES) {
        fprintf(file, "patch parameter vertices %u\n", draw->patch_vertices);
    }
    fprintf(file, "enable GL_PROGRAM_POINT_SIZE\ndraw arrays%s %s %u %u",
            draw->instances == 1 ? "" : " instanced", topologies[draw->topology],
            export_vertices(export), draw->count);
    fprintf(file, draw->instances == 1 ? "\n" : " %u\n", draw->instances);
    return text_stream_close(&stream);
}

/* shader_runner has no command that takes texels, so the first stage stores them in an extra run.
 */
static void put_with_filling(const Export *export, const char *code, FILE *file) {
    const char *entry = strstr(code, "void main(");
    const char *body = strchr(entry, '{') + 1;
    fprintf(file,
            "%.*s%suniform int fill_textures;\n%.*s\nif (fill_textures != 0) {\n%sreturn;\n}%s",
            (int)(entry - code), code, export->images.text, (int)(body - entry), entry,
            export->filling.text, body);
}

static void put_shaders(const Export *export, FILE *file) {
    static const char *const sections[] = {
        "vertex", "tessellation control", "tessellation evaluation", "geometry", "fragment",
        "compute"};
    bool fills = *export->filling.text;
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        if (!export->code[stage]) {
            continue;
        }
        fprintf(file, "\n[%s shader]\n", sections[stage]);
        if (fills) {
            put_with_filling(export, export->code[stage], file);
        } else {
            fputs(export->code[stage], file);
        }
        fills = false;
    }
}

static void put_extensions(const Export *export, FILE *file) {
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        char name[64];
        for (const char *at = export->code[stage]; at && (at = strstr(at, "#extension ")); at++) {
            /* The parts of KHR_shader_subgroup have names of their own only in GLSL. */
            if (sscanf(at, "#extension %63[A-Za-z0-9_]", name) == 1) {
                fprintf(file, "%s\n",
                        strstr(name, "KHR_shader_subgroup") ? "GL_KHR_shader_subgroup" : name);
            }
        }
    }
}

static char *write_test(Export *export) {
    TextStream *const parts[] = {&export->images, &export->filling, &export->vertices,
                                 &export->textures, &export->test};
    for (size_t index = 0; index < COUNT_OF(parts); index++) {
        text_stream_open(parts[index]);
    }
    TextStream whole;
    FILE *file = text_stream_open(&whole);
    fputs("[require]\nGL >= 4.5\nGLSL >= 4.50\n", file);
    put_extensions(export, file);
    put_state(export, file);
    export_resources(export);
    char *launch = describe_launch(export);
    fprintf(export->test.file, "%smemory barrier GL_ALL_BARRIER_BITS\n", launch);
    const Command *end = export->scene->commands.items + export->scene->commands.count;
    for (const Command *command = export->launch + 1; command < end; command++) {
        export_expectation(export, command);
    }
    for (size_t index = 0; index < COUNT_OF(parts); index++) {
        text_stream_close(parts[index]);
    }
    put_shaders(export, file);
    fprintf(file, "%s\n[test]\n%s", export->vertices.text, export->textures.text);
    if (*export->filling.text) {
        fprintf(file,
                "uniform int fill_textures 1\n%smemory barrier GL_ALL_BARRIER_BITS\n"
                "uniform int fill_textures 0\n",
                launch);
    }
    fputs(export->test.text, file);
    for (size_t index = 0; index < COUNT_OF(parts); index++) {
        free(parts[index]->text);
    }
    free(launch);
    return text_stream_close(&whole);
}

static bool translate(Export *export, const SceneModules *modules,
                      refract_translation *translation) {
    Plugin *plugin = export->info->plugin;
    const uint32_t pipeline = export->launch->launch.pipeline;
    export->pipeline = scene_pipeline_info(modules, pipeline, &export->info->options);
    export->pipeline.backend = REFRACT_BACKEND_GLSL;
    export->pipeline.flags &= ~(uint32_t)REFRACT_PIPELINE_SEPARABLE;
    export->reflection.size = sizeof export->reflection;
    refract_profile profile = {0};
    const bool translated =
        scene_pipeline_profile(modules, pipeline, export->info->device, &profile,
                               export->problem) &&
        PLUGIN_CALL(plugin, export->problem, translate, profile, &export->pipeline, translation) &&
        PLUGIN_CALL(plugin, export->problem, translation_reflect, *translation,
                    &export->reflection);
    plugin->api->profile_destroy(plugin->instance, profile);
    for (uint32_t stage = 0; translated && stage < REFRACT_STAGE_COUNT; stage++) {
        refract_bytes code = {0};
        plugin->api->translation_code(plugin->instance, *translation, stage, &code);
        export->code[stage] = code.data;
    }
    return translated;
}

char *piglit_export(const PlayerInfo *info, Problem *problem) {
    Export export = {.info = info, .scene = info->scene, .problem = problem};
    SceneModules modules = {0};
    refract_translation translation = {0};
    Player *player = find_launch(&export) &&
                             scene_modules_parse(&modules, info->plugin, info->scene, problem) &&
                             translate(&export, &modules, &translation)
                         ? player_create(info, problem)
                         : NULL;
    export.executor = player ? player_executor(player) : NULL;
    char *text = player ? write_test(&export) : NULL;
    player_destroy(player);
    info->plugin->api->translation_destroy(info->plugin->instance, translation);
    scene_modules_free(&modules);
    if (problem->message) {
        free(text);
        return NULL;
    }
    return text;
}

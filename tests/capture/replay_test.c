/* usage: replay_test PATH... Captures every draw and dispatch of those scenes, plays each capture
 * alone, and compares all that it can write, byte for byte, with what the original wrote. */
#include "common/context.h"
#include "common/files.h"
#include "scene/player.h"

#include <stdlib.h>
#include <string.h>

typedef struct Trial {
    const Command *command;
    Scene *capture;
    TextStream expected;
} Trial;

static Plugin plugin;
static refract_device device;
static const PipelineOptions options = {.loop_limit = DEFAULT_LOOP_LIMIT};
static unsigned replayed;

static bool is_launch(const Command *command) {
    return command->kind == COMMAND_DRAW || command->kind == COMMAND_DISPATCH;
}

static void put_texture(const Scene *scene, Executor *executor, uint32_t texture, FILE *stream,
                        Problem *problem) {
    const SceneTexture *shape = &scene->textures.items[texture];
    const size_t bytes = texture_level_bytes(shape, 0);
    void *data = allocate_zeroed(bytes, 1);
    if (shape->target == REFRACT_TARGET_BUFFER) {
        executor->read_buffer(executor, shape->buffer, 0, bytes, data, problem);
    } else {
        executor->read_texels(executor, texture, 0, data, problem);
    }
    fwrite(data, 1, bytes, stream);
    free(data);
}

static void put_bound(const Scene *scene, Executor *executor, const Bind *bind, FILE *stream,
                      Problem *problem) {
    if (bind->kind == REFRACT_RESOURCE_IMAGE) {
        put_texture(scene, executor, bind->object, stream, problem);
        return;
    }
    void *data = allocate_zeroed(bind->bytes, 1);
    executor->read_buffer(executor, bind->object, bind->offset, bind->bytes, data, problem);
    fwrite(data, 1, bind->bytes, stream);
    free(data);
}

/* The last command before `launch` that sets what `like` sets. */
static const Command *counterpart(const Command *like, const Command *launch) {
    const Command *command = launch - 1;
    while (command->kind != like->kind ||
           (like->kind == COMMAND_BIND &&
            (command->bind.stage != like->bind.stage || command->bind.kind != like->bind.kind ||
             command->bind.slot != like->bind.slot))) {
        command--;
    }
    return command;
}

/* What `scene` now holds in each place that the capture can write. */
static void put_outcome(const Scene *capture, const Scene *scene, const Command *launch,
                        Executor *executor, FILE *stream, Problem *problem) {
    for (const Command *like = capture->commands.items; !is_launch(like); like++) {
        if (like->kind == COMMAND_BIND && (like->bind.kind == REFRACT_RESOURCE_STORAGE ||
                                           like->bind.kind == REFRACT_RESOURCE_IMAGE)) {
            put_bound(scene, executor, &counterpart(like, launch)->bind, stream, problem);
        } else if (like->kind == COMMAND_TARGET) {
            const Target *target = &counterpart(like, launch)->target;
            for (size_t index = 0; index < REFRACT_MAX_COLORS; index++) {
                if (target->colors[index] != REFRACT_NONE) {
                    put_texture(scene, executor, target->colors[index], stream, problem);
                }
            }
            /* Beside colours the depth buffer may be a larger one, which a capture cuts. */
            if (target->depth != REFRACT_NONE && target->colors[0] == REFRACT_NONE) {
                put_texture(scene, executor, target->depth, stream, problem);
            }
        }
    }
}

static void replay(const SceneModules *modules, const Trial *trial, Problem *problem) {
    /* A scene's `remedy` belongs to the profile, which a capture only names. */
    refract_profile usual = {0};
    refract_profile changed = {0};
    PLUGIN_CALL(&plugin, problem, device_get_profile, device, &usual);
    scene_pipeline_profile(modules, trial->command->launch.pipeline, device, &changed, problem);
    PLUGIN_CALL(&plugin, problem, device_set_profile, device, changed);

    const Scene *capture = trial->capture;
    Player *player =
        player_create(&(PlayerInfo){capture, &plugin, device, .options = options}, problem);
    TextStream actual;
    text_stream_open(&actual);
    if (player && scene_play(capture, player_executor(player), problem)) {
        put_outcome(capture, capture, &capture->commands.items[capture->commands.count - 1],
                    player_executor(player), actual.file, problem);
    }
    text_stream_close(&actual);
    if (actual.bytes != trial->expected.bytes ||
        memcmp(actual.text, trial->expected.text, actual.bytes) != 0) {
        problem_raise(problem, "the capture gives another result");
    }
    replayed++;
    problem_locate(problem, modules->scene->path, trial->command->line);
    free(actual.text);
    player_destroy(player);
    PLUGIN_CALL(&plugin, problem, device_set_profile, device, usual);
    plugin.api->profile_destroy(plugin.instance, usual);
    plugin.api->profile_destroy(plugin.instance, changed);
}

static void take_trial(const SceneModules *modules, Player *player, Trial *trial,
                       Problem *problem) {
    const Scene *scene = modules->scene;
    const refract_pipeline_info info =
        scene_pipeline_info(modules, trial->command->launch.pipeline, &options);
    char *text = player_capture(player, trial->command, &info, problem);
    trial->capture = text ? scene_parse("the capture", text, strlen(text), problem) : NULL;
    free(text);
    text_stream_open(&trial->expected);
    if (trial->capture && scene_step(scene, trial->command, player_executor(player), problem)) {
        put_outcome(trial->capture, scene, trial->command, player_executor(player),
                    trial->expected.file, problem);
    }
    text_stream_close(&trial->expected);
}

/* Only one player is in use at a time, so the captures wait until the scene is over. */
static void try_scene(const SceneModules *modules, Problem *problem) {
    const Scene *scene = modules->scene;
    Trial *trials = ALLOCATE(Trial, scene->commands.count);
    uint32_t count = 0;
    Player *player =
        player_create(&(PlayerInfo){scene, &plugin, device, .options = options}, problem);
    for (uint32_t index = 0; index < scene->commands.count && !problem->message; index++) {
        const Command *command = &scene->commands.items[index];
        if (is_launch(command)) {
            trials[count].command = command;
            take_trial(modules, player, &trials[count++], problem);
        } else {
            scene_step(scene, command, player_executor(player), problem);
        }
    }
    player_destroy(player);
    for (uint32_t index = 0; index < count; index++) {
        if (!problem->message) {
            replay(modules, &trials[index], problem);
        }
        scene_free(trials[index].capture);
        free(trials[index].expected.text);
    }
    free(trials);
}

/* False for a failure; a scene that the driver cannot run is none. */
static bool try_file(const char *path) {
    Problem problem = {0};
    SceneModules modules = {0};
    Scene *scene = scene_load(path, &problem);
    if (scene && scene_modules_parse(&modules, &plugin, scene, &problem)) {
        try_scene(&modules, &problem);
    }
    const bool failed = problem.message && !problem.feature;
    if (problem.message) {
        printf("%s %s: ", failed ? "FAIL" : "SKIP", path);
        problem_print(&problem, stdout);
    }
    problem_clear(&problem);
    scene_modules_free(&modules);
    scene_free(scene);
    return !failed;
}

int main(int argc, char **argv) {
    Problem problem = {0};
    Strings paths = {0};
    for (int index = 1; index < argc; index++) {
        files_find(argv[index], ".scene", &paths, &problem);
    }
    const refract_device_info info = {sizeof info, .get_proc_address = context_get_proc_address};
    Context *context = problem.message ? NULL : context_create(NULL, &problem);
    if (!context || !plugin_open(&plugin, NULL, &problem) ||
        !PLUGIN_CALL(&plugin, &problem, device_create, &info, &device) ||
        !PLUGIN_CALL(&plugin, &problem, device_probe, device)) {
        problem_print(&problem, stderr);
        exit(EXIT_FAILURE);
    }
    plugin.warnings = NULL;
    bool passed = true;
    for (uint32_t index = 0; index < paths.count; index++) {
        passed &= try_file(paths.items[index]);
    }
    printf("%u captures of %u scenes were replayed\n", replayed, paths.count);
    passed &= replayed >= paths.count;
    plugin.api->device_destroy(plugin.instance, device, REFRACT_CONTEXT_CURRENT);
    plugin_close(&plugin);
    context_destroy(context);
    strings_free(&paths);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}

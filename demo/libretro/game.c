#include "libretro/game.h"

#include "common/files.h"
#include "common/hardware.h"
#include "common/places.h"

#include <glad/gl.h>
#include <stdlib.h>

enum { CACHE_BYTES = 64 << 20, PUMP_NANOSECONDS = 2000000, POINT_SPRITE = 0x8861 };

/* The core is installed in a folder below the plugin's. */
static bool open_plugin(Game *game, Problem *problem) {
    static const char in_this_library;
    const char *chosen = getenv("REFRACT_PLUGIN");
    Dl_info core = {0};
    dladdr(&in_this_library, &core);
    char *path = path_near(core.dli_fname, REFRACT_LIBRARY_NAME, FROM_CORE_TO_PLUGIN);
    const bool opened = plugin_open(&game->plugin, chosen && *chosen ? chosen : path, problem);
    free(path);
    return opened;
}

/* One for each scene, as an emulator has one for each game: a warm-up compiles all of a cache. */
static void open_cache(Game *game, const Content *content, Problem *warning) {
    char *folder = format_text("%s/refract/%s", content->save_folder, path_name(content->path));
    const refract_cache_info info = {sizeof info, .folder = folder, .max_bytes = CACHE_BYTES};
    PLUGIN_CALL(&game->plugin, warning, cache_open, &info, &game->cache);
    free(folder);
}

/* So that bad IR is refused with the content, and not once there is a context. */
static bool check_modules(Game *game, Problem *problem) {
    SceneModules modules = {0};
    const bool valid = game->scene->plain_glsl ||
                       scene_modules_parse(&modules, &game->plugin, game->scene, problem);
    scene_modules_free(&modules);
    return valid;
}

bool game_open(Game *game, const Content *content, Problem *problem, Problem *warning) {
    *game = (Game){.options = {.loop_limit = DEFAULT_LOOP_LIMIT}};
    game->scene = scene_parse(content->path, content->text, content->bytes, problem);
    if (!game->scene || !open_plugin(game, problem) || !check_modules(game, problem)) {
        return false;
    }
    if (content->save_folder) {
        open_cache(game, content, warning);
    }
    return true;
}

void game_close(Game *game) {
    game_lose_context(game, REFRACT_CONTEXT_LOST);
    plugin_close(&game->plugin);
    scene_free(game->scene);
    *game = (Game){0};
}

bool game_gain_context(Game *game, GetProcAddress get_proc_address, Problem *problem) {
    /* A front end may replace the context without saying that the old one has gone. */
    game_lose_context(game, REFRACT_CONTEXT_LOST);
    Plugin *plugin = &game->plugin;
    const bool has_gpu = gladLoadGLUserPtr(get_proc_address, NULL) && context_is_hardware();
    game->options.at_once =
        game->at_once == AT_ONCE_ON_A_GPU ? has_gpu : game->at_once == AT_ONCE_ALWAYS;
    const refract_device_info info = {
        .size = sizeof info,
        .flags = game->options.at_once ? REFRACT_DEVICE_DRAW_AT_ONCE : 0U,
        .get_proc_address = get_proc_address,
        .cache = game->cache,
    };
    if (!PLUGIN_CALL(plugin, problem, device_create, &info, &game->device)) {
        return false;
    }
    GLint profile = 0;
    glGetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
    game->is_compatibility = !(profile & GL_CONTEXT_CORE_PROFILE_BIT);
    if (!PLUGIN_CALL(plugin, problem, device_probe, game->device)) {
        return false;
    }
    /* With no workers, its long steps would otherwise fall in the first frames. */
    if (game->options.at_once) {
        playback_await_interpreter(plugin, game->device);
    }
    const refract_warmup_info warmup = {sizeof warmup, .cache = game->cache, .priority = -1};
    return !game->cache.id ||
           PLUGIN_CALL(plugin, problem, warmup_create, game->device, &warmup, &game->warmup);
}

void game_lose_context(Game *game, uint32_t teardown) {
    if (game->device.id) {
        playback_destroy(game->playback, teardown);
        game->plugin.api->device_destroy(game->plugin.instance, game->device, teardown);
    }
    game->device = (refract_device){0};
    game->warmup = (refract_warmup){0};
    game->playback = NULL;
    game->has_failed = false;
}

void game_rebuild(Game *game) {
    playback_destroy(game->playback, REFRACT_CONTEXT_CURRENT);
    game->playback = NULL;
    game->has_failed = false;
}

static bool start_playback(Game *game, Problem *problem) {
    const PlaybackInfo info = {game->scene, &game->plugin,        game->device,    game->options,
                               game->cache, .asynchronous = true, .log = game->log};
    game->playback = playback_create(&info, problem);
    return game->playback && playback_frame(game->playback, 0, problem);
}

static bool play_scene(Game *game, Problem *problem) {
    if (!game->playback && !start_playback(game, problem)) {
        return false;
    }
    /* A scene that does not move has no frames to do this in. */
    if (game->scene->frame_start == REFRACT_NONE) {
        game->plugin.api->device_pump(game->plugin.instance, game->device, PUMP_NANOSECONDS);
    }
    return !game->frame ||
           playback_frame(game->playback, (double)game->frame / FRAMES_A_SECOND, problem);
}

void game_play(Game *game, uint32_t framebuffer, Problem *problem) {
    if (!game->device.id) {
        return;
    }
    /* What the front end has left behind. */
    while (glGetError() != GL_NO_ERROR && glGetGraphicsResetStatus() == GL_NO_ERROR) {
    }
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
    glDisable(GL_SCISSOR_TEST);
    glClearNamedFramebufferfv(framebuffer, GL_COLOR, 0, (GLfloat[]){0, 0, 0, 1});
    /* In a core profile every point is a sprite. */
    if (game->is_compatibility) {
        glEnable(POINT_SPRITE);
    }
    game->has_failed = game->has_failed || !play_scene(game, problem);
    if (game->is_compatibility) {
        glDisable(POINT_SPRITE);
    }
    if (!game->has_failed) {
        playback_copy_picture(game->playback, framebuffer);
    }
    game->frame++;
}

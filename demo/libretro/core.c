/* libretro's side: a core whose content is a scene. The interface has room for only one. */
#include "libretro/game.h"

#include <libretro.h>
#include <stdlib.h>

enum { MESSAGE_FRAMES = 10 * FRAMES_A_SECOND, BLANK_WIDTH = 320, BLANK_HEIGHT = 240 };

static struct {
    retro_environment_t environment;
    retro_video_refresh_t refresh_video;
    retro_input_poll_t poll_input;
    retro_log_printf_t log;
    struct retro_hw_render_callback render;
} front;

static Game game;
static bool owes_rebuild;

static void say(enum retro_log_level level, const char *text) {
    if (front.log) {
        front.log(level, "[Refract] %s\n", text);
    }
}

static void inform(const char *text) {
    say(RETRO_LOG_INFO, text);
}

/* In the log, and on the screen. */
static void report(enum retro_log_level level, const Problem *problem) {
    if (!problem->message) {
        return;
    }
    char *text = problem->line
                     ? format_text("%s:%u: %s", problem->file, problem->line, problem->message)
                     : format_text("%s", problem->message);
    say(level, text);
    if (problem->driver_log) {
        say(level, problem->driver_log);
    }
    front.environment(RETRO_ENVIRONMENT_SET_MESSAGE, &(struct retro_message){text, MESSAGE_FRAMES});
    free(text);
}

static bool option_is(const char *key, const char *value) {
    struct retro_variable variable = {key, NULL};
    return front.environment(RETRO_ENVIRONMENT_GET_VARIABLE, &variable) && variable.value &&
           strcmp(variable.value, value) == 0;
}

static void read_options(void) {
    game.options.backend =
        option_is("refract_emitter", "spirv") ? REFRACT_BACKEND_SPIRV : REFRACT_BACKEND_GLSL;
    game.options.flags = option_is("refract_optimiser", "off") ? REFRACT_PIPELINE_UNOPTIMISED : 0;
    game.options.accuracy =
        option_is("refract_accuracy", "exact") ? REFRACT_ACCURACY_EXACT : REFRACT_ACCURACY_FAST;
    game.at_once = option_is("refract_at_once", "on")    ? AT_ONCE_ALWAYS
                   : option_is("refract_at_once", "off") ? AT_ONCE_NEVER
                                                         : AT_ONCE_ON_A_GPU;
}

static refract_gl_function REFRACT_CALL get_proc_address(void *user, const char *name) {
    (void)user;
    return front.render.get_proc_address(name);
}

static void on_context_reset(void) {
    Problem problem = {0};
    if (game_gain_context(&game, get_proc_address, &problem)) {
        inform("the context is ready");
    }
    report(RETRO_LOG_ERROR, &problem);
    problem_clear(&problem);
}

static void on_context_destroy(void) {
    game_lose_context(&game, REFRACT_CONTEXT_CURRENT);
    inform("the context has gone");
}

static const char *save_folder(void) {
    const char *folder = NULL;
    const bool known = front.environment(RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY, &folder);
    return known && folder && *folder ? folder : NULL;
}

static bool open_game(const struct retro_game_info *info, Problem *problem, Problem *warning) {
    const Content content = {info->path ? info->path : "content", info->data, info->size,
                             save_folder()};
    return game_open(&game, &content, problem, warning);
}

bool retro_load_game(const struct retro_game_info *info) {
    /* With no version, a front end gives the newest compatibility profile that it can. */
    front.render = (struct retro_hw_render_callback){
        .context_type = RETRO_HW_CONTEXT_OPENGL,
        .context_reset = on_context_reset,
        .context_destroy = on_context_destroy,
        .bottom_left_origin = true,
    };
    Problem problem = {0};
    Problem warning = {0};
    if (!info || !info->data) {
        problem_raise(&problem, "the core needs a scene as its content");
    } else if (open_game(info, &problem, &warning)) {
        front.environment(RETRO_ENVIRONMENT_SET_PIXEL_FORMAT,
                          &(enum retro_pixel_format){RETRO_PIXEL_FORMAT_XRGB8888});
        if (!front.environment(RETRO_ENVIRONMENT_SET_HW_RENDER, &front.render)) {
            problem_raise(&problem, "the front end offers no OpenGL context");
        }
        game.log = inform;
        read_options();
    }
    report(RETRO_LOG_WARN, &warning);
    report(RETRO_LOG_ERROR, &problem);
    const bool loaded = !problem.message;
    if (!loaded) {
        game_close(&game);
    }
    problem_clear(&warning);
    problem_clear(&problem);
    return loaded;
}

void retro_unload_game(void) {
    game_close(&game);
}

static void report_start(void) {
    unsigned ready = 0;
    unsigned from_binary = 0;
    for (uint32_t index = 0; index < game.scene->pipelines.count; index++) {
        ready += playback_report(game.playback, index)->ready;
        from_binary += playback_report(game.playback, index)->from_binary;
    }
    const Checks *checks = playback_checks(game.playback);
    char *text = format_text("pipelines: %u, from the cache: %u, checks passed: %u", ready,
                             from_binary, checks->passed);
    inform(text);
    free(text);
    report(RETRO_LOG_WARN, &checks->failure);
}

static struct retro_game_geometry geometry(void) {
    const SceneTexture *picture = scene_picture(game.scene);
    const unsigned width = picture ? picture->width : BLANK_WIDTH;
    const unsigned height = picture ? picture->height : BLANK_HEIGHT;
    return (struct retro_game_geometry){width, height, width, height, (float)width / (float)height};
}

static void apply_options(void) {
    const AtOnce before = game.at_once;
    read_options();
    game_rebuild(&game);
    /* Drawing at once is chosen with the device. */
    if (game.at_once != before && game.device.id) {
        game_lose_context(&game, REFRACT_CONTEXT_CURRENT);
        on_context_reset();
    }
}

void retro_run(void) {
    front.poll_input();
    bool options_changed = false;
    front.environment(RETRO_ENVIRONMENT_GET_VARIABLE_UPDATE, &options_changed);
    if (options_changed || owes_rebuild) {
        apply_options();
        owes_rebuild = false;
    }
    const bool starts = !game.playback;
    Problem problem = {0};
    game_play(&game, (uint32_t)front.render.get_current_framebuffer(), &problem);
    if (starts && game.playback && !problem.message) {
        report_start();
    }
    report(RETRO_LOG_ERROR, &problem);
    problem_clear(&problem);
    const struct retro_game_geometry size = geometry();
    front.refresh_video(RETRO_HW_FRAME_BUFFER_VALID, size.base_width, size.base_height, 0);
}

/* The context need not be current here. */
void retro_reset(void) {
    game.frame = 0;
    owes_rebuild = true;
}

void retro_get_system_av_info(struct retro_system_av_info *info) {
    *info = (struct retro_system_av_info){geometry(), {FRAMES_A_SECOND, .sample_rate = 48000}};
}

void retro_get_system_info(struct retro_system_info *info) {
    *info = (struct retro_system_info){"Refract", REFRACT_RELEASE, .valid_extensions = "scene"};
}

void retro_set_environment(retro_environment_t environment) {
    static const struct retro_variable options[] = {
        {"refract_emitter", "Emitter; glsl|spirv"},
        {"refract_optimiser", "Optimiser; on|off"},
        {"refract_accuracy", "Accuracy; fast|exact"},
        {"refract_at_once", "Draw at once; auto|on|off"},
        {NULL, NULL},
    };
    front.environment = environment;
    environment(RETRO_ENVIRONMENT_SET_VARIABLES, (void *)options);
}

void retro_init(void) {
    struct retro_log_callback logger = {0};
    front.environment(RETRO_ENVIRONMENT_GET_LOG_INTERFACE, &logger);
    front.log = logger.log;
}

void retro_set_video_refresh(retro_video_refresh_t refresh_video) {
    front.refresh_video = refresh_video;
}

void retro_set_input_poll(retro_input_poll_t poll_input) {
    front.poll_input = poll_input;
}

unsigned retro_api_version(void) {
    return RETRO_API_VERSION;
}

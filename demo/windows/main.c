/* A host for Windows: it plays scenes on a WGL context, with a thread that compiles and a cache. */
#include "common/clock.h"
#include "common/files.h"
#include "common/words.h"
#include "scene/playback.h"
#include "windows/wgl.h"

#include <getopt.h>
#include <glad/gl.h>
#include <stdlib.h>

enum { EXIT_USAGE = 2, FRAMES_A_SECOND = 60, LEAST_SIDE = 256 };

static const char usage[] =
    "usage: refract-wgl [OPTION...] SCENE...\n\n"
    "Plays each scene in a window until that is closed, and checks its expectations.\n\n"
    "  --frames N         show N frames of each, a sixtieth of a second apart\n"
    "  --screenshot FILE  save the last of them as a PNG\n"
    "  --cache FOLDER     keep compiled programs there\n"
    "  --spirv            compile from SPIR-V, not GLSL\n";

typedef struct Host {
    uint64_t frames;
    const char *screenshot, *cache_folder;
    WglWindow *window;
    Plugin plugin;
    PlaybackInfo info;
    refract_worker worker;
    pthread_t thread;
    GLuint picture; /* a framebuffer */
} Host;

static void read_options(Host *host, int argc, char **argv) {
    static const struct option options[] = {
        {"frames", required_argument, NULL, 'f'}, {"screenshot", required_argument, NULL, 's'},
        {"cache", required_argument, NULL, 'c'},  {"spirv", no_argument, NULL, 'v'},
        {"help", no_argument, NULL, 'h'},         {0},
    };
    bool valid = true;
    for (int code; (code = getopt_long(argc, argv, "h", options, NULL)) != -1;) {
        switch (code) {
        case 'f': valid &= word_to_unsigned(optarg, &host->frames); break;
        case 's': host->screenshot = optarg; break;
        case 'c': host->cache_folder = optarg; break;
        case 'v': host->info.options.backend = REFRACT_BACKEND_SPIRV; break;
        case 'h': fputs(usage, stdout); exit(EXIT_SUCCESS);
        default: valid = false;
        }
    }
    if (!valid || optind == argc) {
        fputs(usage, stderr);
        exit(EXIT_USAGE);
    }
    host->frames += host->screenshot && !host->frames;
}

static void *compile_in_background(void *argument) {
    const Host *host = argument;
    const Plugin *plugin = &host->plugin;
    if (window_lend_context(host->window, true)) {
        plugin->api->worker_run(plugin->instance, host->worker);
        window_lend_context(host->window, false);
    }
    /* With no context it never ran, and this gives its work back to the main thread. */
    plugin->api->worker_stop(plugin->instance, host->worker);
    return NULL;
}

static bool open_device(Host *host, Problem *problem) {
    Plugin *plugin = host->info.plugin = &host->plugin;
    const refract_device_info device = {sizeof device, .get_proc_address = wgl_get_proc_address};
    const refract_cache_info cache = {sizeof cache, .folder = host->cache_folder};
    gladLoadGLUserPtr(wgl_get_proc_address, NULL);
    printf("%s, %s\n", glGetString(GL_RENDERER), glGetString(GL_VERSION));
    return plugin_open(plugin, NULL, problem) &&
           PLUGIN_CALL(plugin, problem, device_create, &device, &host->info.device) &&
           PLUGIN_CALL(plugin, problem, device_probe, host->info.device) &&
           (!cache.folder || PLUGIN_CALL(plugin, problem, cache_open, &cache, &host->info.cache)) &&
           PLUGIN_CALL(plugin, problem, worker_create, host->info.device, REFRACT_WORKER_CONTEXT,
                       &host->worker) &&
           (pthread_create(&host->thread, NULL, compile_in_background, host) == 0 ||
            problem_raise(problem, "cannot start a thread"));
}

static bool save_window(const Host *host, int width, int height, Problem *problem) {
    uint8_t *pixels = allocate_zeroed((size_t)width * (size_t)height, 4);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    const bool saved =
        file_write_png(host->screenshot, pixels, (uint32_t)width, (uint32_t)height, problem);
    free(pixels);
    return saved;
}

/* Samples cannot be resolved and scaled at once, so the picture goes by way of `host->picture`. */
static bool play_frames(Host *host, Playback *playback, GLint width, GLint height,
                        Problem *problem) {
    const double start = clock_milliseconds();
    bool is_open = true;
    for (uint64_t frame = 0; is_open && (!host->frames || frame < host->frames); frame++) {
        const double seconds =
            host->frames ? (double)frame / FRAMES_A_SECOND : (clock_milliseconds() - start) / 1000;
        if (!playback_frame(playback, seconds, problem)) {
            return false;
        }
        int shown_width = 0;
        int shown_height = 0;
        window_size(host->window, &shown_width, &shown_height);
        playback_copy_picture(playback, host->picture);
        glBlitNamedFramebuffer(host->picture, 0, 0, 0, width, height, 0, 0, shown_width,
                               shown_height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        if (host->screenshot && frame + 1 == host->frames &&
            !save_window(host, shown_width, shown_height, problem)) {
            return false;
        }
        is_open = window_present(host->window);
    }
    return true;
}

static bool show(Host *host, Playback *playback, Problem *problem) {
    const SceneTexture *picture = scene_picture(host->info.scene);
    const GLint width = picture ? (GLint)picture->width : 1;
    const GLint height = picture ? (GLint)picture->height : 1;
    GLuint texture = 0;
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, 1, GL_RGBA8, width, height);
    glClearTexImage(texture, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glCreateFramebuffers(1, &host->picture);
    glNamedFramebufferTexture(host->picture, GL_COLOR_ATTACHMENT0, texture, 0);
    window_show(host->window, host->info.scene->path, width < LEAST_SIDE ? LEAST_SIDE : width,
                height < LEAST_SIDE ? LEAST_SIDE : height);
    const bool played = play_frames(host, playback, width, height, problem);
    glDeleteFramebuffers(1, &host->picture);
    glDeleteTextures(1, &texture);
    return played;
}

/* Prints the verdict. False for a failure. */
static bool play(Host *host, const char *path) {
    Problem problem = {0};
    Scene *scene = scene_load(path, &problem);
    host->info.scene = scene;
    Playback *playback = scene ? playback_create(&host->info, &problem) : NULL;
    const Problem *found =
        playback && show(host, playback, &problem) ? &playback_checks(playback)->failure : &problem;
    const bool failed = found->message && !found->feature;
    if (found->message || !scene) {
        fputs(failed ? "FAIL " : "SKIP ", stdout);
        problem_print(found, stdout);
    } else {
        unsigned from_binary = 0;
        for (uint32_t index = 0; index < scene->pipelines.count; index++) {
            from_binary += playback_report(playback, index)->from_binary;
        }
        printf("PASS %s (%u of %u pipelines from the cache)\n", path, from_binary,
               scene->pipelines.count);
    }
    playback_destroy(playback, REFRACT_CONTEXT_CURRENT);
    scene_free(scene);
    problem_clear(&problem);
    return !failed;
}

int main(int argc, char **argv) {
    Host host = {.info = {.options = {.loop_limit = DEFAULT_LOOP_LIMIT}, .asynchronous = true}};
    read_options(&host, argc, argv);
    Problem problem = {0};
    host.window = window_open(&problem);
    if (!host.window || !open_device(&host, &problem)) {
        fputs("refract-wgl: ", stderr);
        problem_print(&problem, stderr);
        return EXIT_FAILURE;
    }
    bool passed = true;
    for (int index = optind; index < argc; index++) {
        passed &= play(&host, argv[index]);
    }
    host.plugin.api->worker_stop(host.plugin.instance, host.worker);
    pthread_join(host.thread, NULL);
    host.plugin.api->device_destroy(host.plugin.instance, host.info.device,
                                    REFRACT_CONTEXT_CURRENT);
    plugin_close(&host.plugin);
    window_close(host.window);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}

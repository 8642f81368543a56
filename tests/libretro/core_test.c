/* The core under a front end of our own, for what RetroArch cannot be made to do. */
#include "common/context.h"
#include "common/files.h"

#include <dlfcn.h>
#include <glad/gl.h>
#include <libretro.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum { SIDE = 64, UPPER_LEFT = 0x000033, LOWER_RIGHT = 0xffff33 };
/* The black quarter's pipeline is requested in this frame, after the frame's pump. */
enum { ARRIVAL_FRAME = 31 };

static const char *core_path = CORE;

static struct {
    void *core;
    Context *context;
    GLuint framebuffer;
    struct retro_hw_render_callback render;
    const char *save_folder, *emitter, *at_once;
    bool refuses_gl, options_changed, poses_as_gpu;
    char message[512], log[4096];
} front;

#define CORE_CALL(name) ((__typeof__(name) *)dlsym(front.core, #name))

static uintptr_t current_framebuffer(void) {
    return front.framebuffer;
}

/* Only the core is deceived: the plugin needs the driver's name to work around its crashes. */
static const GLubyte *get_gpu_string(GLenum name) {
    Dl_info caller = {0};
    dladdr(__builtin_return_address(0), &caller);
    const bool deceives = name == GL_RENDERER && strcmp(caller.dli_fname, core_path) == 0;
    return deceives ? (const GLubyte *)"A GPU" : glGetString(name);
}

static retro_proc_address_t find_function(const char *name) {
    if (front.poses_as_gpu && strcmp(name, "glGetString") == 0) {
        return (retro_proc_address_t)get_gpu_string;
    }
    return context_get_proc_address(NULL, name);
}

static bool offer_gl(struct retro_hw_render_callback *render) {
    render->get_current_framebuffer = current_framebuffer;
    render->get_proc_address = find_function;
    front.render = *render;
    return !front.refuses_gl;
}

static void append_to_log(enum retro_log_level level, const char *format, ...) {
    (void)level;
    const size_t used = strlen(front.log);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(front.log + used, sizeof front.log - used, format, arguments);
    va_end(arguments);
}

static bool logged(const char *text) {
    return strstr(front.log, text) != NULL;
}

static bool environment(unsigned command, void *data) {
    struct retro_variable *variable = data;
    switch (command) {
    case RETRO_ENVIRONMENT_SET_HW_RENDER: return offer_gl(data);
    case RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY:
        *(const char **)data = front.save_folder;
        return true;
    case RETRO_ENVIRONMENT_GET_VARIABLE_UPDATE:
        *(bool *)data = front.options_changed;
        front.options_changed = false;
        return true;
    case RETRO_ENVIRONMENT_GET_VARIABLE:
        variable->value = strcmp(variable->key, "refract_emitter") == 0   ? front.emitter
                          : strcmp(variable->key, "refract_at_once") == 0 ? front.at_once
                                                                          : NULL;
        return true;
    case RETRO_ENVIRONMENT_GET_LOG_INTERFACE:
        ((struct retro_log_callback *)data)->log = append_to_log;
        return true;
    case RETRO_ENVIRONMENT_SET_MESSAGE:
        snprintf(front.message, sizeof front.message, "%s", ((struct retro_message *)data)->msg);
        return true;
    default: return false;
    }
}

static void refresh_video(const void *data, unsigned width, unsigned height, size_t pitch) {
    (void)pitch;
    assert_ptr_equal(data, RETRO_HW_FRAME_BUFFER_VALID);
    assert_true(width == SIDE && height == SIDE);
}

static void poll_input(void) {
}

static int set_up(void **state) {
    (void)state;
    memset(&front, 0, sizeof front);
    front.core = dlopen(core_path, RTLD_NOW);
    assert_non_null(front.core);
    CORE_CALL(retro_set_environment)(environment);
    CORE_CALL(retro_set_video_refresh)(refresh_video);
    CORE_CALL(retro_set_input_poll)(poll_input);
    CORE_CALL(retro_init)();
    return 0;
}

/* The context goes first, with no word to the core. */
static int tear_down(void **state) {
    (void)state;
    context_destroy(front.context);
    CORE_CALL(retro_unload_game)();
    CORE_CALL(retro_deinit)();
    return dlclose(front.core);
}

static bool load_text(const char *text) {
    return CORE_CALL(retro_load_game)(&(struct retro_game_info){"a.scene", text, strlen(text), ""});
}

static bool load_quarters(void) {
    Problem problem = {0};
    char *text = file_read(SCENE, &(size_t){0}, &problem);
    assert_non_null(text);
    const bool loaded = load_text(text);
    free(text);
    return loaded;
}

/* Its first names go to objects that the core must leave alone. */
static void replace_context(void) {
    context_destroy(front.context);
    Problem problem = {0};
    front.context = context_create(NULL, &problem);
    assert_non_null(front.context);
    GLuint textures[8];
    glCreateTextures(GL_TEXTURE_2D, COUNT_OF(textures), textures);
    glTextureStorage2D(textures[0], 1, GL_RGBA8, SIDE, SIDE);
    glCreateFramebuffers(1, &front.framebuffer);
    glNamedFramebufferTexture(front.framebuffer, GL_COLOR_ATTACHMENT0, textures[0], 0);
    front.render.context_reset();
    for (size_t index = 0; index < COUNT_OF(textures); index++) {
        assert_true(glIsTexture(textures[index]));
    }
}

static uint32_t run_and_read(int frames, GLint x, GLint y) {
    for (int frame = 0; frame < frames; frame++) {
        CORE_CALL(retro_run)();
    }
    uint32_t pixel = 0;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, front.framebuffer);
    glReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixel);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return pixel & 0xffffff;
}

static void survives_a_context_that_vanishes(void **state) {
    (void)state;
    assert_true(load_quarters());
    for (int round = 0; round < 3; round++) {
        replace_context();
        assert_int_equal(run_and_read(2, 5, 60), UPPER_LEFT);
    }
    assert_string_equal(front.message, "");
}

static void keeps_its_time_until_it_is_reset(void **state) {
    (void)state;
    assert_true(load_quarters());
    replace_context();
    assert_int_equal(run_and_read(29, 60, 5), LOWER_RIGHT);
    front.render.context_destroy();
    replace_context();
    assert_int_equal(run_and_read(25, 60, 5), 0);
    CORE_CALL(retro_reset)();
    assert_int_equal(run_and_read(1, 60, 5), LOWER_RIGHT);
    front.emitter = "spirv";
    front.options_changed = true;
    assert_int_equal(run_and_read(1, 60, 5), LOWER_RIGHT);
    assert_string_equal(front.message, "");
}

static void run_until_compiled(void) {
    for (int frame = 0; frame < 1000 && !logged("pipeline 2: compiled"); frame++) {
        CORE_CALL(retro_run)();
    }
    assert_true(logged("pipeline 2: compiled"));
    assert_int_equal(run_and_read(1, 60, 5), 0);
    assert_string_equal(front.message, "");
}

static void expect_the_arrival_interpreted(void) {
    assert_int_equal(run_and_read(ARRIVAL_FRAME - 1, 60, 5), LOWER_RIGHT);
    assert_int_equal(run_and_read(1, 60, 5), 0);
    assert_true(logged("pipeline 2: interpreted 0+"));
    run_until_compiled();
    assert_false(logged("waiting") || logged("too slow"));
}

static void expect_the_arrival_skipped(void) {
    assert_int_equal(run_and_read(ARRIVAL_FRAME, 60, 5), LOWER_RIGHT);
    assert_true(logged("pipeline 2: waiting (0 interpreted, 1 skipped)"));
    run_until_compiled();
}

static void restart_with_at_once(const char *value) {
    front.at_once = value;
    front.options_changed = true;
    front.log[0] = '\0';
    CORE_CALL(retro_reset)();
}

static void draws_at_once_on_a_gpu_unless_told_not_to(void **state) {
    (void)state;
    front.poses_as_gpu = true;
    assert_true(load_quarters());
    replace_context();
    expect_the_arrival_interpreted();
    restart_with_at_once("off");
    expect_the_arrival_skipped();
}

static void interprets_on_a_software_driver_only_if_told_to(void **state) {
    (void)state;
    assert_true(load_quarters());
    replace_context();
    expect_the_arrival_skipped();
    restart_with_at_once("on");
    expect_the_arrival_interpreted();
}

static void plays_without_a_cache(void **state) {
    (void)state;
    front.save_folder = SCENE;
    assert_true(load_quarters());
    assert_non_null(strstr(front.message, SCENE));
    replace_context();
    assert_int_equal(run_and_read(1, 5, 60), UPPER_LEFT);
}

static void says_why_it_refuses(void **state) {
    (void)state;
    assert_false(CORE_CALL(retro_load_game)(NULL));
    assert_non_null(strstr(front.message, "needs a scene"));
    assert_false(load_text("scene 1\nshader compute\nworkgroup 1 1 1\n%a = IAdd33 1, 2\nend\n"));
    assert_non_null(strstr(front.message, "a.scene:4: "));
    front.refuses_gl = true;
    assert_false(load_quarters());
    assert_non_null(strstr(front.message, "no OpenGL"));
}

int main(int argc, char **argv) {
    core_path = argc > 1 ? argv[1] : core_path;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(survives_a_context_that_vanishes, set_up, tear_down),
        cmocka_unit_test_setup_teardown(keeps_its_time_until_it_is_reset, set_up, tear_down),
        cmocka_unit_test_setup_teardown(draws_at_once_on_a_gpu_unless_told_not_to, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(interprets_on_a_software_driver_only_if_told_to, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(plays_without_a_cache, set_up, tear_down),
        cmocka_unit_test_setup_teardown(says_why_it_refuses, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

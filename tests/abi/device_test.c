/* Making devices, on drivers that are old, lacking or known; and what a driver refuses. */
#include "samples.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

static void assert_no_device(refract_status status, const char *words) {
    const refract_device_info info = fixture_device_info();
    refract_device device = {1};
    REFUSES(status, words, device_create, &info, &device);
    assert_int_equal(device.id, 0);
}

TEST(a_driver_older_than_4_5_is_refused_by_name) {
    faulty_driver.version = "4.4 (Core Profile) Mesa 17.0";
    assert_no_device(REFRACT_ERROR_UNSUPPORTED, "'4.4 (Core Profile) Mesa 17.0' [OpenGL 4.5]");
    faulty_driver.version = "OpenGL ES 3.2";
    assert_no_device(REFRACT_ERROR_UNSUPPORTED, "[OpenGL 4.5]");
}

TEST(each_missing_function_is_named) {
    static const char *const names[] = {
#define PROCEDURE(name, ...) "gl" #name,
#define FUNCTION(Result, name, ...) "gl" #name,
#include "calls.inc"
    };
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        faulty_driver.missing_function = names[index];
        assert_no_device(REFRACT_ERROR_UNSUPPORTED, names[index]);
    }
}

TEST(a_device_needs_a_current_context) {
    context_release(fixture.context);
    assert_no_device(REFRACT_ERROR_CONTEXT_LOST, "not current");
    assert_true(context_make_current(fixture.context));
}

TEST(spirv_is_refused_where_the_driver_cannot_take_it) {
    faulty_driver.version = "4.5";
    faulty_driver.missing_function = "glSpecializeShaderARB";
    fixture_new_device();
    assert_string_equal(fixture_setting("GL_ARB_gl_spirv"), "off");
    refract_pipeline_info info = adder(1);
    info.backend = REFRACT_BACKEND_SPIRV;
    refract_pipeline pipeline;
    REFUSES(REFRACT_ERROR_UNSUPPORTED, "[GL_ARB_gl_spirv]", pipeline_create, fixture.device, &info,
            NULL, &pipeline);
    fixture_set("GL_ARB_gl_spirv", "on"); /* as a profile from another machine would */
    REFUSES(REFRACT_ERROR_UNSUPPORTED, "[GL_ARB_gl_spirv]", pipeline_create, fixture.device, &info,
            NULL, &pipeline);
}

/* Each string has the form that the real driver gives. */
TEST(what_cannot_be_probed_comes_from_the_table) {
    static const struct {
        const char *vendor, *renderer, *version;
        const char *forced, *spared;
    } drivers[] = {
        {"NVIDIA Corporation", "NVIDIA GeForce GTX 970/PCIe/SSE2", "4.6.0 NVIDIA 465.31",
         "spirv-strides", "bool-copy"},
        {"NVIDIA Corporation", "NVIDIA GeForce RTX 4090/PCIe/SSE2", "4.6.0 NVIDIA 565.77",
         "bool-copy", "worker-contexts"},
        /* AMD and Intel on Windows. */
        {"ATI Technologies Inc.", "AMD Radeon RX 580 2048SP",
         "4.6.0 Core Profile Context 26.1.1.251211", "pipeline-stages", "shadow-lod-query"},
        {"ATI Technologies Inc.", "Radeon RX 570 Series",
         "4.6.13558 Compatibility Profile Context 26.20.11015.5009", "pipeline-stages",
         "spirv-binary"},
        {"Intel", "Intel(R) Iris(R) Xe Graphics", "4.6.0 - Build 32.0.101.6733", "worker-contexts",
         "unwritten-inputs"},
        {"Intel", "Intel(R) UHD Graphics", "4.6.0 - Build 31.0.101.3413", "emulated-doubles",
         "spirv-binary"},
        /* Mesa. */
        {"AMD", "AMD Radeon RX 6800 (navi21, LLVM 15.0.6, DRM 3.49, 6.2.0-20-generic)",
         "4.6 (Core Profile) Mesa 22.3.6", "spirv-binary", "sparse-shadow"},
        {"AMD", "AMD Radeon RX 6800 (radeonsi, navi21, LLVM 15.0.6, DRM 3.49, 6.2.0-20-generic)",
         "4.6 (Core Profile) Mesa 25.0.7-2~bpo12+1", "sparse-shadow", "pipeline-stages"},
        {"AMD", "AMD Radeon RX 580 Series (radeonsi, polaris10, ACO, DRM 3.49, 6.2.0-20-generic)",
         "4.6 (Core Profile) Mesa 25.0.7-2~bpo12+1", "shadow-lod-query", "sparse-shadow"},
        {"Intel", "Mesa Intel(R) Xe Graphics (TGL GT2)", "4.6 (Core Profile) Mesa 22.3.6",
         "barrier-after-return", "worker-contexts"},
        {"Intel", "Mesa Intel(R) Iris(R) Xe Graphics (TGL GT2)",
         "4.6 (Core Profile) Mesa 25.0.7-2~bpo12+1", "unwritten-inputs", "shadow-lod-query"},
        {"Mesa/X.org", "llvmpipe (LLVM 15.0.6, 256 bits)", "4.5 (Core Profile) Mesa 22.3.6",
         "spirv-fence", "uniform-branch"},
        {"Mesa", "llvmpipe (LLVM 23.1.1, 256 bits)", "4.6 (Core Profile) Mesa 26.2.3",
         "worker-draws", "spirv-fence"},
        {"Collabora Ltd", "zink (llvmpipe (LLVM 15.0.6, 256 bits))",
         "4.6 (Core Profile) Mesa 22.3.6", "uniform-branch", "spirv-fence"},
        {"Mesa", "zink Vulkan 1.3(llvmpipe (LLVM 17.0.6, 256 bits) (MESA_LLVMPIPE))",
         "4.6 (Core Profile) Mesa 24.0.9", "uniform-branch", "worker-draws"},
        {"Mesa", "zink Vulkan 1.3(Turnip Adreno (TM) 660 (MESA_TURNIP))",
         "4.6 (Compatibility Profile) Mesa 23.1.3", "spirv-feedback", "uniform-branch"},
        {"nouveau", "NV117", "4.5 (Core Profile) Mesa 19.1.0", "worker-contexts", "bool-copy"},
        {"Mesa", "NV176", "4.5 (Core Profile) Mesa 24.0.9-0ubuntu0.3", "worker-contexts",
         "spirv-strides"},
    };
    for (size_t index = 0; index < COUNT_OF(drivers); index++) {
        faulty_driver.vendor = drivers[index].vendor;
        faulty_driver.renderer = drivers[index].renderer;
        faulty_driver.version = drivers[index].version;
        fixture_new_device();
        assert_string_equal(fixture_setting(drivers[index].forced), "forced");
        assert_string_equal(fixture_setting(drivers[index].spared), "unknown");
    }
}

TEST(probes_run_once_and_leave_forced_workarounds_alone) {
    fixture_set("negation", "on");
    MUST(device_probe, fixture.device);
    assert_string_equal(fixture_setting("negation"), "forced");
    assert_string_equal(fixture_setting("component-indexing"), "absent");
    assert_string_not_equal(fixture_setting("subgroup-size"), "0");
    const unsigned links = faulty_driver.links;
    MUST(device_probe, fixture.device);
    assert_int_equal(faulty_driver.links, links);
    assert_int_equal(count_objects(100), 0);
}

TEST(a_saved_profile_spares_the_probes_until_the_driver_changes) {
    MUST(device_probe, fixture.device);
    refract_profile probed;
    refract_blob blob;
    refract_bytes text;
    refract_device_info info = fixture_device_info();
    MUST(device_get_profile, fixture.device, &probed);
    MUST(profile_print, probed, &blob);
    MUST(blob_bytes, blob, &text);
    MUST(profile_parse, "saved", text.data, text.count, &info.profile);

    info.flags = REFRACT_DEVICE_PROFILE_IF_SAME_DRIVER;
    faulty_driver.links = 0;
    MUST(device_create, &info, &fixture.device);
    MUST(device_probe, fixture.device);
    assert_int_equal(faulty_driver.links, 0);
    assert_string_equal(fixture_setting("component-indexing"), "absent");

    faulty_driver.version = "4.5 updated";
    MUST(device_create, &info, &fixture.device);
    assert_string_equal(fixture_setting("component-indexing"), "unknown");
    info.flags = 0;
    MUST(device_create, &info, &fixture.device);
    assert_string_equal(fixture_setting("component-indexing"), "absent");
}

TEST(a_fault_that_a_saved_profile_never_heard_of_is_still_forced) {
    faulty_driver.vendor = "ATI Technologies";
    fixture_new_device();
    refract_device_info info = fixture_device_info();
    MUST(device_get_profile, fixture.device, &info.profile);
    MUST(profile_set, info.profile, "pipeline-stages", "unknown");
    MUST(device_create, &info, &fixture.device);
    assert_string_equal(fixture_setting("pipeline-stages"), "forced");

    MUST(profile_set, info.profile, "pipeline-stages", "off");
    MUST(device_create, &info, &fixture.device);
    assert_string_equal(fixture_setting("pipeline-stages"), "absent");
}

static refract_pipeline_info reverser(void) {
    refract_pipeline_info info = {sizeof info, .backend = REFRACT_BACKEND_GLSL};
    info.modules[REFRACT_STAGE_VERTEX] = covering_triangle();
    info.modules[REFRACT_STAGE_FRAGMENT] = module_of(REFRACT_STAGE_FRAGMENT, "%s",
                                                     "%x = GetAttributeU32 PositionX, 0\n"
                                                     "%reversed = BitReverse32 %x\n"
                                                     "%red = ConvertF32U32 %reversed\n"
                                                     "SetFragColor 0, 0, %red\n"
                                                     "return\n");
    return info;
}

TEST(a_refused_shader_comes_back_with_its_log_and_source) {
    faulty_driver.bugs[INJECTED_REFUSE] = true;
    const refract_cache cache = fixture_cache("cache", 0);
    const refract_submit_info how = keyed(cache, "key", 0);
    const refract_pipeline pipeline = submitted(reverser(), &how);
    fixture_drain();
    assert_int_equal(fixture.heard.errors, 0);
    REFUSES(REFRACT_ERROR_DRIVER, "did not compile the fragment shader", pipeline_poll, pipeline);
    assert_int_equal(fixture.heard.last.stage, REFRACT_STAGE_FRAGMENT);
    assert_heard("error");
    assert_heard("bitfieldReverse");
    GIVES(REFRACT_ERROR_DRIVER, bind, pipeline, NULL, 0, NULL);
    assert_int_equal(verified(cache).entries, 0);

    faulty_driver.bugs[INJECTED_REFUSE] = false;
    created(reverser(), NULL); /* the failure is not remembered */
    assert_int_equal(run_painter(created(painter(9), NULL)), 9);
}

TEST(a_refused_link_comes_back_with_every_source) {
    faulty_driver.refuses_links = true;
    refract_pipeline_info info = painter(1);
    info.backend = REFRACT_BACKEND_GLSL;
    refract_pipeline pipeline;
    REFUSES(REFRACT_ERROR_DRIVER, "did not link the pipeline", pipeline_create, fixture.device,
            &info, NULL, &pipeline);
    assert_non_null(strstr(strstr(fixture.heard.text, "#version") + 1, "#version"));
    assert_int_equal(count_objects(100), 0);
}

TEST(linked_and_separable_programs_draw_alike) {
    refract_pipeline_info info = painter(77);
    info.flags = REFRACT_PIPELINE_SEPARABLE;
    const refract_pipeline separable = created(info, NULL);
    const refract_pipeline linked = created(painter(78), NULL);
    const refract_programs parts = programs_of(separable);
    assert_true(!parts.program && glIsProgramPipeline(parts.program_pipeline));
    assert_true(glIsProgram(parts.stage_programs[REFRACT_STAGE_FRAGMENT]));
    assert_int_equal(parts.stage_programs[REFRACT_STAGE_GEOMETRY], 0);
    assert_int_equal(run_painter(linked), 78);
    MUST(bind, linked, NULL, 0, NULL); /* a current program would win over a program pipeline */
    assert_int_equal(run_painter(separable), 77);
}

TEST(two_devices_live_in_one_process) {
    const refract_device first = fixture.device;
    const refract_pipeline_info shared = adder(4);
    const refract_pipeline on_first = created(painter(10), NULL);

    Context *context = context_create(NULL, &(Problem){0});
    const refract_device_info info = fixture_device_info();
    MUST(device_create, &info, &fixture.device);
    fixture_set("ftou", "on");
    refract_pipeline on_second;
    MUST(pipeline_create, fixture.device, &shared, NULL, &on_second);
    assert_int_equal(run_adder(on_second), 4);
    assert_int_equal(run_painter(created(painter(10), NULL)), 10);
    MUST(device_destroy, fixture.device, REFRACT_CONTEXT_CURRENT);
    assert_int_equal(count_objects(100), 0);
    context_destroy(context);

    fixture.device = first;
    assert_true(context_make_current(fixture.context));
    assert_string_equal(fixture_setting("ftou"), "unknown");
    assert_int_equal(run_painter(on_first), 10);
    assert_int_equal(run_adder(created(shared, NULL)), 4);
}

TEST(a_compatibility_context_works) {
    static const EGLint attributes[] = {EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                        EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT,
                                        EGL_CONTEXT_MAJOR_VERSION, 4, EGL_NONE};
    const refract_device core = fixture.device;
    EGLDisplay display = eglGetCurrentDisplay();
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    assert_true(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context));
    fixture.device.id = 0;
    fixture_new_device();

    const GLenum polygon_stipple = 0x0b42;
    GLint modes[2];
    glEnable(polygon_stipple);
    glPolygonMode(GL_BACK, GL_LINE);
    MUST(device_probe, fixture.device);
    assert_string_equal(fixture_setting("front-facing"), "absent");
    glGetIntegerv(GL_POLYGON_MODE, modes);
    assert_true(glIsEnabled(polygon_stipple) && modes[0] == GL_FILL && modes[1] == GL_LINE);
    glDisable(polygon_stipple);

    const refract_pipeline pipeline = submitted(painter(30), NULL);
    fixture_drain();
    assert_int_equal(run_painter(pipeline), 30);
    MUST(device_destroy, fixture.device, REFRACT_CONTEXT_CURRENT);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    assert_true(context_make_current(fixture.context));
    eglDestroyContext(display, context);
    fixture.device = core;
}

/* The device's own, saved with no line for any of `names`. */
static refract_profile saved_without(const char *const *names) {
    refract_profile profile;
    refract_blob blob;
    refract_bytes bytes;
    MUST(device_get_profile, fixture.device, &profile);
    MUST(profile_print, profile, &blob);
    MUST(blob_bytes, blob, &bytes);
    char *text = format_text("%s", (const char *)bytes.data);
    for (; *names; names++) {
        char *line = format_text("\n%s = ", *names);
        strstr(text, line)[1] = '#';
        free(line);
    }
    MUST(profile_parse, NULL, text, strlen(text), &profile);
    free(text);
    /* It still lacks them after it has been saved again. */
    MUST(profile_print, profile, &blob);
    MUST(blob_bytes, blob, &bytes);
    MUST(profile_parse, NULL, bytes.data, bytes.count, &profile);
    return profile;
}

TEST(what_a_saved_profile_lacks_comes_from_its_driver) {
    static const char *const names[] = {"nesting", "images", "GL_ARB_gl_spirv", "textures", NULL};
    char *images = format_text("%s", fixture_setting("images"));
    assert_string_not_equal(images, "8");
    refract_device_info info = fixture_device_info();
    info.profile = saved_without(names);
    MUST(profile_set, info.profile, "textures", "3");
    for (int is_set_later = 0; is_set_later < 2; is_set_later++) {
        if (is_set_later) {
            MUST(device_set_profile, fixture.device, info.profile);
        } else {
            MUST(device_create, &info, &fixture.device);
        }
        assert_string_equal(fixture_setting("nesting"), "80");
        assert_string_equal(fixture_setting("images"), images);
        assert_string_equal(fixture_setting("GL_ARB_gl_spirv"), "on");
        assert_string_equal(fixture_setting("textures"), "3");
    }

    /* Another driver's profile stays plain, but denies no limit that this one has. */
    MUST(profile_set, info.profile, "renderer", "another");
    MUST(device_create, &info, &fixture.device);
    assert_string_equal(fixture_setting("images"), "8");
    assert_string_equal(fixture_setting("GL_ARB_gl_spirv"), "off");
    MUST(profile_parse, NULL, "profile = 1", strlen("profile = 1"), &info.profile);
    MUST(device_create, &info, &fixture.device);
    assert_string_equal(fixture_setting("nesting"), "80");
    free(images);
}

TEST(a_later_releases_setting_is_ignored_with_a_warning) {
    static const char text[] = "profile = 1\nwarp-drive = 9 # new\nnestin = 3\nimages = 5\n";
    refract_profile profile;
    MUST(profile_parse, "later", text, strlen(text), &profile);
    assert_true(fixture.heard.warnings == 2 && fixture.heard.last.line == 3);
    assert_heard("'warp-drive' is ignored");
    assert_heard("did you mean 'nesting'");
    MUST(device_set_profile, fixture.device, profile);
    assert_string_equal(fixture_setting("images"), "5");
    REFUSES(REFRACT_ERROR_SYNTAX, "did you mean", profile_set, profile, "nestin", "3");
}

TEST(a_drivers_name_is_saved_as_utf8) {
    char *vendor = format_text("Caf\xe9 \xc2\xae%151s\xc2\xae", "x");
    faulty_driver.vendor = vendor;
    fixture_new_device();
    MUST(device_set_profile, fixture.device, saved_without((const char *[]){NULL}));
    assert_memory_equal(fixture_setting("vendor"), "Caf? \xc2\xae", 7);
    assert_string_equal(strchr(fixture_setting("vendor"), 'x'), "x?");
    fixture_mend_driver();
    free(vendor);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_driver_older_than_4_5_is_refused_by_name),
        FIXTURE_TEST(each_missing_function_is_named),
        FIXTURE_TEST(a_device_needs_a_current_context),
        FIXTURE_TEST(spirv_is_refused_where_the_driver_cannot_take_it),
        FIXTURE_TEST(what_cannot_be_probed_comes_from_the_table),
        FIXTURE_TEST(probes_run_once_and_leave_forced_workarounds_alone),
        FIXTURE_TEST(a_saved_profile_spares_the_probes_until_the_driver_changes),
        FIXTURE_TEST(a_fault_that_a_saved_profile_never_heard_of_is_still_forced),
        FIXTURE_TEST(a_refused_shader_comes_back_with_its_log_and_source),
        FIXTURE_TEST(a_refused_link_comes_back_with_every_source),
        FIXTURE_TEST(linked_and_separable_programs_draw_alike),
        FIXTURE_TEST(two_devices_live_in_one_process),
        FIXTURE_TEST(a_compatibility_context_works),
        FIXTURE_TEST(what_a_saved_profile_lacks_comes_from_its_driver),
        FIXTURE_TEST(a_later_releases_setting_is_ignored_with_a_warning),
        FIXTURE_TEST(a_drivers_name_is_saved_as_utf8),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

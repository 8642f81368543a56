/* Which emitter a pipeline gets. */
#include "plugin_fixture.h"

static const char plain[] = "workgroup 1 1 1\nstorage 0 write\nWriteStorage32 0, 0, 7\n";
static const char shuffling[] = "workgroup 32 1 1\nstorage 0 write\n%lane = LaneId\n"
                                "%other = ShuffleButterfly %lane, 1, 31, 0\n"
                                "WriteStorage32 0, 0, %other\n";
static const char adding[] = "workgroup 1 1 1\nstorage 0 write\n%1 = StorageAtomicIAdd64 0, 0, 1\n";
static const char capturing[] = "output 0 xfb=0:0:16\nSetAttribute Generic0X, 1.0, 0\n"
                                "SetAttribute PointSize, 4.0, 0\n";

static refract_profile preferring_spirv(void) {
    refract_profile profile;
    assert_ok(CALL(profile_create, &profile));
    assert_ok(CALL(profile_set, profile, "extensions", "on"));
    assert_ok(CALL(profile_set, profile, "prefer-spirv", "1"));
    return profile;
}

static refract_status translate_as(uint32_t backend, refract_profile profile, uint32_t stage,
                                   const char *text, refract_translation *translation) {
    refract_pipeline_info info = {.size = sizeof info, .backend = backend};
    assert_ok(parse_text(&plugin, stage, "module", text, &info.modules[stage]));
    return CALL(translate, profile, &info, translation);
}

/* What the reflection says, which the code must bear out. Nothing may have been logged. */
static uint32_t chosen(uint32_t backend, refract_profile profile, uint32_t stage,
                       const char *text) {
    static const uint32_t magic_number = 0x07230203;
    refract_translation translation;
    refract_reflection reflection = {.size = sizeof reflection};
    refract_bytes code;
    assert_ok(translate_as(backend, profile, stage, text, &translation));
    assert_null(plugin.logged.message);
    assert_ok(CALL(translation_reflect, translation, &reflection));
    assert_ok(CALL(translation_code, translation, stage, &code));
    if (reflection.backend == REFRACT_BACKEND_SPIRV) {
        assert_memory_equal(code.data, &magic_number, sizeof magic_number);
    } else {
        assert_memory_equal(code.data, "#version", strlen("#version"));
    }
    return reflection.backend;
}

static uint32_t automatic(refract_profile profile, const char *text) {
    return chosen(REFRACT_BACKEND_AUTO, profile, REFRACT_STAGE_COMPUTE, text);
}

static void assert_only_glsl(refract_profile profile, uint32_t stage, const char *text,
                             const char *cause) {
    refract_translation translation;
    assert_refused(translate_as(REFRACT_BACKEND_SPIRV, profile, stage, text, &translation),
                   REFRACT_ERROR_UNSUPPORTED, cause);
    assert_int_equal(chosen(REFRACT_BACKEND_AUTO, profile, stage, text), REFRACT_BACKEND_GLSL);
}

static void test_auto_follows_the_profile(void **state) {
    (void)state;
    const refract_profile profile = preferring_spirv();
    assert_int_equal(automatic(profile, plain), REFRACT_BACKEND_SPIRV);
    assert_int_equal(chosen(REFRACT_BACKEND_GLSL, profile, REFRACT_STAGE_COMPUTE, plain),
                     REFRACT_BACKEND_GLSL);
    assert_ok(CALL(profile_set, profile, "prefer-spirv", "0"));
    assert_int_equal(automatic(profile, plain), REFRACT_BACKEND_GLSL);
    assert_int_equal(chosen(REFRACT_BACKEND_SPIRV, profile, REFRACT_STAGE_COMPUTE, plain),
                     REFRACT_BACKEND_SPIRV);
}

static void test_a_driver_without_spirv_gets_glsl(void **state) {
    (void)state;
    const refract_profile profile = preferring_spirv();
    assert_ok(CALL(profile_set, profile, "GL_ARB_gl_spirv", "off"));
    assert_only_glsl(profile, REFRACT_STAGE_COMPUTE, plain, "GL_ARB_gl_spirv");
}

static void test_what_glsl_does_in_one_operation_gets_glsl(void **state) {
    (void)state;
    const refract_profile profile = preferring_spirv();
    assert_int_equal(automatic(profile, shuffling), REFRACT_BACKEND_GLSL);
    assert_ok(CALL(profile_set, profile, "GL_KHR_shader_subgroup", "off"));
    assert_int_equal(automatic(profile, shuffling), REFRACT_BACKEND_SPIRV);
    assert_int_equal(automatic(profile, adding), REFRACT_BACKEND_GLSL);
    assert_ok(CALL(profile_set, profile, "GL_NV_shader_atomic_int64", "off"));
    assert_int_equal(automatic(profile, adding), REFRACT_BACKEND_SPIRV);
}

static void test_what_only_glsl_can_express_gets_glsl(void **state) {
    (void)state;
    const refract_profile profile = preferring_spirv();
    assert_ok(CALL(profile_set, profile, "spirv-feedback", "on"));
    assert_only_glsl(profile, REFRACT_STAGE_VERTEX, capturing, "spirv-feedback");
    assert_ok(CALL(profile_set, profile, "GL_ARB_shader_ballot", "off"));
    assert_only_glsl(profile, REFRACT_STAGE_VERTEX,
                     "storage 0 write\n%1 = LaneId\nWriteStorage32 0, 0, %1\n",
                     "GL_ARB_shader_ballot");
}

static void test_a_wrong_request_is_reported_under_auto(void **state) {
    (void)state;
    refract_translation translation;
    assert_refused(translate_as(REFRACT_BACKEND_AUTO, preferring_spirv(), REFRACT_STAGE_FRAGMENT,
                                "return\n", &translation),
                   REFRACT_ERROR_ARGUMENT, "needs a vertex");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_auto_follows_the_profile),
        cmocka_unit_test(test_a_driver_without_spirv_gets_glsl),
        cmocka_unit_test(test_what_glsl_does_in_one_operation_gets_glsl),
        cmocka_unit_test(test_what_only_glsl_can_express_gets_glsl),
        cmocka_unit_test(test_a_wrong_request_is_reported_under_auto),
    };
    return cmocka_run_group_tests(tests, open_plugin, close_plugin);
}

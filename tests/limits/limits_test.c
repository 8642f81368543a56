/* Each limit that docs/limits.md states for the plugin: what reaches it works, and what passes it
 * is refused by name. All of it runs under a 2 GB cap. */
#include "plugin_fixture.h"

enum { INSTRUCTIONS = 1200000, OPERANDS = 6000000, NESTING = 1024, NAME_BYTES = 4096 };

/* Takes over the text. */
static refract_status try_text(uint32_t stage, char *text) {
    refract_module module = {0};
    const refract_status status = parse_text(&plugin, stage, NULL, text, &module);
    CALL(module_destroy, module);
    free(text);
    return status;
}

static void translate_text(char *text, uint32_t backend) {
    refract_pipeline_info info = {.size = sizeof info, .backend = backend, .loop_limit = 100};
    refract_module *module = &info.modules[REFRACT_STAGE_COMPUTE];
    refract_profile profile;
    refract_translation translation;
    refract_bytes code;
    assert_ok(parse_text(&plugin, REFRACT_STAGE_COMPUTE, NULL, text, module));
    free(text);
    assert_ok(CALL(profile_create, &profile));
    assert_ok(CALL(profile_set, profile, "GL_ARB_gl_spirv", "on"));
    assert_ok(CALL(translate, profile, &info, &translation));
    assert_ok(CALL(translation_code, translation, REFRACT_STAGE_COMPUTE, &code));
    assert_true(code.count > 10000);
    CALL(translation_destroy, translation);
    CALL(profile_destroy, profile);
    CALL(module_destroy, *module);
}

static void test_a_million_instructions_translate(void **state) {
    (void)state;
    translate_text(module_text(&shapes[SHAPE_CHAIN], 1000000), REFRACT_BACKEND_GLSL);
}

/* Large enough that recursion as deep as the input would overflow a small stack. */
static void *translate_each_shape(void *unused) {
    for (size_t shape = 0; shape < SHAPE_COUNT; shape++) {
        translate_text(module_text(&shapes[shape], 20000), REFRACT_BACKEND_GLSL);
        translate_text(module_text(&shapes[shape], 20000), REFRACT_BACKEND_SPIRV);
    }
    return unused;
}

static void test_each_shape_translates_on_a_small_stack(void **state) {
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    assert_int_equal(pthread_attr_setstacksize(&attributes, 128 << 10), 0);
    assert_int_equal(pthread_create(&thread, &attributes, translate_each_shape, state), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
}

static void test_instructions(void **state) {
    (void)state;
    assert_ok(try_text(REFRACT_STAGE_VERTEX, repeated("", "LaneId\n", INSTRUCTIONS, "")));
    assert_refused(try_text(REFRACT_STAGE_VERTEX, repeated("", "LaneId\n", INSTRUCTIONS + 1, "")),
                   REFRACT_ERROR_LIMIT, "at most 1200000 instructions");
}

static void test_operands(void **state) {
    (void)state;
    assert_refused(
        try_text(REFRACT_STAGE_VERTEX, repeated("Phi U1 [_,$a]", ",[_,$a]", OPERANDS / 2, "")),
        REFRACT_ERROR_LIMIT, "6000000 operands");
    refract_builder builder;
    const refract_instruction phi = {.size = sizeof phi,
                                     .opcode = REFRACT_OP_Phi,
                                     .operand_count = UINT32_MAX - 1,
                                     .operands = &(refract_operand){0}};
    assert_ok(CALL(builder_create, REFRACT_STAGE_VERTEX, NULL, &builder));
    assert_refused(CALL(builder_add, builder, &phi), REFRACT_ERROR_LIMIT, "6000000 operands");
    CALL(builder_destroy, builder);
}

static char *nest(const char *opener, const char *closer, size_t depth) {
    char *closers = repeated("", closer, depth, "");
    char *text = repeated("", opener, depth, closers);
    free(closers);
    return text;
}

static void test_nesting(void **state) {
    (void)state;
    assert_ok(try_text(REFRACT_STAGE_VERTEX, nest("if true\n", "endif\n", NESTING)));
    assert_refused(try_text(REFRACT_STAGE_VERTEX, nest("if true\n", "endif\n", NESTING + 1)),
                   REFRACT_ERROR_LIMIT, "at most 1024 deep");
    assert_refused(try_text(REFRACT_STAGE_VERTEX, nest("loop\n", "repeat true\n", 500000)),
                   REFRACT_ERROR_LIMIT, "at most 1024 deep");
}

static void test_names(void **state) {
    (void)state;
    refract_module module;
    char *name = repeated("", "n", NAME_BYTES + 1, "");
    assert_ok(parse_text(&plugin, REFRACT_STAGE_VERTEX, name + 1, "", &module));
    assert_refused(parse_text(&plugin, REFRACT_STAGE_VERTEX, name, "", &module),
                   REFRACT_ERROR_LIMIT, "at most 4096 bytes");
    free(name);
    assert_ok(try_text(REFRACT_STAGE_VERTEX, repeated("%", "n", 1 << 20, " = LaneId")));
}

static void test_declarations(void **state) {
    (void)state;
    assert_ok(try_text(REFRACT_STAGE_VERTEX, repeated("", "output 0\n", 1024, "")));
    assert_refused(try_text(REFRACT_STAGE_VERTEX, repeated("", "output 0\n", 1025, "")),
                   REFRACT_ERROR_LIMIT, "at most 1024 declarations");
}

static void test_resources(void **state) {
    (void)state;
    static const struct {
        const char *format;
        uint32_t most;
    } limits[] = {
        {"cbuf %u size=16", 17},  {"cbuf 0 size=%u", 65536},     {"storage %u", 31},
        {"texture %u 2d", 63},    {"texture 0 2d count=%u", 64}, {"image %u 2d rgba8", 63},
        {"local %u", 512U << 10}, {"shared %u", 1U << 20},
    };
    for (size_t row = 0; row < COUNT_OF(limits); row++) {
        char *format = format_text("workgroup 1 1 1\n%s", limits[row].format);
        char *cause = format_text("to %u", limits[row].most);
        assert_ok(try_text(REFRACT_STAGE_COMPUTE, format_text(format, limits[row].most)));
        assert_refused(try_text(REFRACT_STAGE_COMPUTE, format_text(format, limits[row].most + 1)),
                       REFRACT_ERROR_INVALID, cause);
        free(cause);
        free(format);
    }
    assert_ok(try_text(REFRACT_STAGE_COMPUTE, format_text("workgroup 1024 2 1")));
    assert_refused(try_text(REFRACT_STAGE_COMPUTE, format_text("workgroup 683 3 1")),
                   REFRACT_ERROR_INVALID, "the most is 2048");
}

static void test_texts(void **state) {
    (void)state;
    enum { MODULE_BYTES = 256 << 20, PROFILE_BYTES = 256 << 10 };
    char *text = memset(allocate_zeroed(MODULE_BYTES + 2, 1), '#', MODULE_BYTES + 1);
    refract_module module;
    refract_profile profile;
    assert_ok(parse_text(&plugin, REFRACT_STAGE_VERTEX, NULL, text + 1, &module));
    assert_refused(parse_text(&plugin, REFRACT_STAGE_VERTEX, NULL, text, &module),
                   REFRACT_ERROR_LIMIT, "at most 256 MiB");
    *stpcpy(text, "profile = 1") = '\n';
    assert_ok(CALL(profile_parse, NULL, text, PROFILE_BYTES, &profile));
    assert_refused(CALL(profile_parse, NULL, text, PROFILE_BYTES + 1, &profile),
                   REFRACT_ERROR_LIMIT, "at most 256 KiB");
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_million_instructions_translate),
        cmocka_unit_test(test_each_shape_translates_on_a_small_stack),
        cmocka_unit_test(test_instructions),
        cmocka_unit_test(test_operands),
        cmocka_unit_test(test_nesting),
        cmocka_unit_test(test_names),
        cmocka_unit_test(test_declarations),
        cmocka_unit_test(test_resources),
        cmocka_unit_test(test_texts),
    };
    cap_memory();
    return cmocka_run_group_tests(tests, open_plugin, close_plugin);
}

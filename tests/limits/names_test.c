/* Whatever a host calls its modules, values, labels, resources or driver, the code is the same. */
#include "plugin_fixture.h"

#include <inttypes.h>

typedef struct Naming {
    const char *module, *value, *label, *driver;
    uint64_t tag;
} Naming;

static refract_translation translate_named(Naming naming, uint32_t backend, uint32_t flags) {
    char *text =
        format_text("workgroup 1 1 1\nstorage 0 write tag=%1$" PRIu64 "\n"
                    "$entry:\nloop\n$%2$s:\n%%%3$s = Phi U32 [0, $entry], [%%next, $%2$s]\n"
                    "%%next = StorageAtomicIAdd32 0, 0, %%%3$s\n"
                    "%%again = ULessThan %%next, 9\nrepeat %%again\n",
                    naming.tag, naming.label, naming.value);
    refract_pipeline_info info = {.size = sizeof info, .flags = flags, .backend = backend};
    refract_profile profile;
    refract_translation translation;
    assert_ok(parse_text(&plugin, REFRACT_STAGE_COMPUTE, naming.module, text,
                         &info.modules[REFRACT_STAGE_COMPUTE]));
    assert_ok(CALL(profile_create, &profile));
    assert_ok(CALL(profile_set, profile, "GL_ARB_gl_spirv", "on"));
    assert_ok(CALL(profile_set, profile, "vendor", naming.driver));
    assert_ok(CALL(profile_set, profile, "renderer", naming.driver));
    assert_ok(CALL(profile_set, profile, "version", naming.driver));
    assert_ok(CALL(translate, profile, &info, &translation));
    free(text);
    return translation;
}

static void assert_same_code(uint32_t backend, uint32_t flags) {
    static const Naming plain = {"shader", "sum", "body", "driver", 1};
    static const Naming awkward[] = {
        {"*/ void main() {} /*", "gl_Position", "main", "*/ #error", UINT64_MAX},
        {"a\n#define uint int\n", "float", "for", "a\n#error", 0x0a2f2a},
        {"ends with \\", "__LINE__", "0", "%s%n", 0},
    };
    refract_bytes expected;
    assert_ok(CALL(translation_code, translate_named(plain, backend, flags), REFRACT_STAGE_COMPUTE,
                   &expected));
    for (size_t row = 0; row < COUNT_OF(awkward); row++) {
        const refract_translation translation = translate_named(awkward[row], backend, flags);
        refract_reflection reflection = {.size = sizeof reflection};
        refract_bytes code;
        assert_ok(CALL(translation_code, translation, REFRACT_STAGE_COMPUTE, &code));
        assert_int_equal(code.count, expected.count);
        assert_memory_equal(code.data, expected.data, code.count);
        assert_ok(CALL(translation_reflect, translation, &reflection));
        assert_int_equal(reflection.resources[0].tag, awkward[row].tag);
    }
}

static void test_names_stay_out_of_glsl(void **state) {
    (void)state;
    assert_same_code(REFRACT_BACKEND_GLSL, 0);
    assert_same_code(REFRACT_BACKEND_GLSL,
                     REFRACT_PIPELINE_ANNOTATE | REFRACT_PIPELINE_UNOPTIMISED);
}

static void test_names_stay_out_of_spirv(void **state) {
    (void)state;
    assert_same_code(REFRACT_BACKEND_SPIRV, 0);
    assert_same_code(REFRACT_BACKEND_SPIRV,
                     REFRACT_PIPELINE_ANNOTATE | REFRACT_PIPELINE_UNOPTIMISED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_names_stay_out_of_glsl),
        cmocka_unit_test(test_names_stay_out_of_spirv),
    };
    return cmocka_run_group_tests(tests, open_plugin, close_plugin);
}

/* The scene parser: what it makes of good text, and what it says about bad. */
#include "scene/scene.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static Scene *parse_good(const char *text) {
    Problem problem = {0};
    Scene *scene = scene_parse("good.scene", text, strlen(text), &problem);
    if (!scene) {
        problem_print(&problem, stderr);
        abort();
    }
    return scene;
}

static void data_keeps_its_bits(void **state) {
    (void)state;
    Scene *scene = parse_good("scene 1\nbuffer b 32\n"
                              "write b 0x2 u8 010 i8 -128 i16 0xfffe f32 0x10 -0 nan:0x7fa00001 "
                              "i64 -9223372036854775808 hex 0 1fF\n");
    static const uint8_t expected[] = {10, 0x80, 0xfe, 0xff, 0, 0,    0x80, 0x41, 0,
                                       0,  0,    0x80, 1,    0, 0xa0, 0x7f, 0,    0,
                                       0,  0,    0,    0,    0, 0x80, 1,    0xff};
    const Contents *contents = &scene->commands.items[0].contents;
    assert_int_equal(contents->offset, 2);
    assert_int_equal(contents->data.size, sizeof expected);
    assert_memory_equal(contents->data.bytes, expected, sizeof expected);
    scene_free(scene);
}

static void untidy_text_means_the_same(void **state) {
    (void)state;
    Scene *scene =
        parse_good("\xef\xbb\xbfSCENE\t1\r\n\r\n Shader COMPUTE # why\r\nreturn\r\n END \r\n"
                   "Sampler s WRAP=Mirror\tmin=LINEAR\r\nDispatch 1 0X2 3");
    assert_string_equal(scene->shaders.items[0].text, "return\n");
    assert_int_equal(scene->shaders.items[0].first_line, 4);
    assert_int_equal(scene->samplers.items[0].wrap[2], WRAP_MIRROR);
    assert_int_equal(scene->samplers.items[0].min, FILTER_LINEAR);
    assert_int_equal(scene->commands.items[0].line, 7);
    assert_int_equal(scene->commands.items[0].launch.groups[1], 2);
    scene_free(scene);
}

static void equal_state_is_one_pipeline(void **state) {
    (void)state;
    Scene *scene = parse_good("scene 1\nsize 1 1\ndraw points 0 1\n"
                              "alpha_test less 0.5\ndraw points 0 1\n"
                              "alpha_test always 0\ndraw points 0 1\n"
                              "shader vertex\nend\n");
    assert_int_equal(scene->pipelines.count, 2);
    assert_int_equal(scene->commands.items[2].launch.pipeline, 1);
    assert_int_equal(scene->commands.items[3].launch.pipeline, 0);
    assert_int_equal(scene->pipelines.items[0].shaders[REFRACT_STAGE_VERTEX], 0);
    assert_int_equal(scene->pipelines.items[0].shaders[REFRACT_STAGE_FRAGMENT], REFRACT_NONE);
    scene_free(scene);
}

#define HEAD "scene 1\nsize 4 4\nbuffer b 8\ntexture t 2d rgba8 2 2 1 1\n"

static const struct {
    const char *text;
    uint32_t line;
    const char *cause;
} mistakes[] = {
    {"", 1, "starts with 'scene 1'"},
    {"# hello\nsize 4 4", 2, "starts with 'scene 1'"},
    {"scene 2", 1, "version 2"},
    {"scene 1\nclear 0 0 0 0", 2, "needs a target"},
    {HEAD "dispach 1 1 1", 5, "did you mean 'dispatch'"},
    {HEAD "sampler s wrapp=clamp", 5, "did you mean 'wrap'"},
    {HEAD "sampler s min=cubic", 5, "choose from nearest, linear"},
    {HEAD "sampler s min=linear min=linear", 5, "given twice"},
    {HEAD "sampler s min = linear", 5, "no spaces"},
    {HEAD "cull sideways", 5, "choose from back, front, both"},
    {HEAD "blend_function one one", 5, "missing its setting"},
    {HEAD "time b 0", 5, "belongs after 'frame'"},
    {HEAD "frame\ntime b 4", 6, "do not fit"},
    {HEAD "frame\nframe", 6, "only one 'frame'"},
    {HEAD "frame\nafter 2\nafter 1", 7, "never go down"},
    {HEAD "size 4", 5, "missing its height"},
    {HEAD "size 4 4 4", 5, "unexpected '4'"},
    {HEAD "size 4\xc2\xa0"
          "4",
     5, "no-break space"},
    {HEAD "size 0 4", 5, "from 1 to 16384"},
    {HEAD "size 16384 16384", 5, "1 GiB"},
    {HEAD "clear 0,5 0 0 1", 5, "decimal point"},
    {HEAD "buffer b 4", 5, "already a buffer"},
    {HEAD "write c 0 u8 1", 5, "unknown buffer 'c'"},
    {HEAD "write b 4 u32 1 2", 5, "do not fit"},
    {HEAD "write b 0 u8 256", 5, "does not fit in u8"},
    {HEAD "write b 0 u32 -1", 5, "does not fit in u32"},
    {HEAD "write b 0 f32 1e39", 5, "does not fit in f32"},
    {HEAD "write b 0 f32 nan:0x1", 5, "not the bit pattern"},
    {HEAD "write b 0 u32 1.5", 5, "expected an integer"},
    {HEAD "write b 0 u32 *", 5, "expected an integer"},
    {HEAD "write b 0 hex abc", 5, "odd number"},
    {HEAD "texels t 0 u8 1 2 3 4", 5, "has 16 bytes"},
    {HEAD "texels t 1 u8 1 2 3 4", 5, "from 0 to 0"},
    {HEAD "texture c cube rgba8 2 2 1 1", 5, "depth of 6"},
    {HEAD "texture c 2d rgba8 4 1 1 4", 5, "from 1 to 3"},
    {HEAD "bind vertex cbuf 18 b", 5, "from 0 to 17"},
    {HEAD "bind vertex cbuf 0 b offset=4 size=8", 5, "from 0 to 4"},
    {HEAD "bind all cbuf 0 b", 5, "GLSL or SPIR-V"},
    {HEAD "spirv vertex 00\nglsl fragment\nend", 6, "cannot mix 'spirv' and 'glsl'"},
    {HEAD "uniform x f32 1", 5, "no 'glsl' block has the name 'x'"},
    {HEAD "uniform x seconds", 5, "belongs after 'frame'"},
    {HEAD "bind all cbuf 0 b set=61", 5, "from 0 to 60"},
    {HEAD "attribute 0 b f32x5 0 0", 5, "vertex format"},
    {HEAD "expect color 2 2 3 1 0 0 0 0", 5, "reaches outside 4x4"},
    {HEAD "expect pixels 0 0 1 1 u8 1", 5, "have 4 bytes"},
    {HEAD "draw points 0 3 indices=b", 5, "only 2 indices"},
    {HEAD "draw points 0 1\n\n", 5, "no vertex shader"},
    {HEAD "shader vertex\nreturn\nshader fragment\nend", 5, "no 'end'"},
    {HEAD "shader vertex\nend\nshader vertex\nend", 7, "line 5 already has"},
    {HEAD "shader vertex\nend\nglsl fragment\nend", 7, "cannot mix"},
    {HEAD "shader vertex\nend\ndraw patches 0 3", 7, "need a tess_eval"},
};

static void mistakes_are_named(void **state) {
    (void)state;
    for (size_t index = 0; index < COUNT_OF(mistakes); index++) {
        const char *text = mistakes[index].text;
        Problem problem = {0};
        assert_null(scene_parse("bad.scene", text, strlen(text), &problem));
        if (problem.line != mistakes[index].line ||
            !strstr(problem.message, mistakes[index].cause)) {
            fail_msg("wanted '%s', got line %u: %s", mistakes[index].cause, problem.line,
                     problem.message);
        }
        assert_string_equal(problem.file, "bad.scene");
        problem_clear(&problem);
    }
}

static void utf16_is_refused(void **state) {
    (void)state;
    Problem problem = {0};
    assert_null(scene_parse("wide.scene", "s\0c\0", 4, &problem));
    assert_non_null(strstr(problem.message, "not UTF-8"));
    problem_clear(&problem);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(data_keeps_its_bits),
        cmocka_unit_test(untidy_text_means_the_same),
        cmocka_unit_test(equal_state_is_one_pipeline),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(utf16_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

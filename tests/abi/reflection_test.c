/* Requests that translation refuses, and the bindings that it gives. */
#include "samples.h"

#include <math.h>

static refract_pipeline_info with_overrides(refract_pipeline_info info,
                                            const refract_override *overrides, uint32_t count) {
    info.overrides = overrides;
    info.override_count = count;
    info.override_stride = sizeof *overrides;
    return info;
}

static refract_override binding_of(uint32_t kind, uint32_t slot, uint32_t binding) {
    return (refract_override){sizeof(refract_override), REFRACT_STAGE_COMPUTE, kind, slot,
                              REFRACT_OVERRIDE_BINDING, .binding = binding};
}

static void refuses(refract_status status, const char *words, refract_pipeline_info info) {
    refract_pipeline pipeline;
    REFUSES(status, words, pipeline_create, fixture.device, &info, NULL, &pipeline);
}

#define REFUSES_WITH(info, change, words)                \
    do {                                                 \
        refract_pipeline_info changed = info;            \
        changed.change;                                  \
        refuses(REFRACT_ERROR_ARGUMENT, words, changed); \
    } while (0)

TEST(bad_state_is_named) {
    const refract_pipeline_info info = painter(1);
    const refract_pipeline_info compute = adder(1);
    REFUSES_WITH(info, flags = 1U << 30, "unknown flags");
    REFUSES_WITH(info, accuracy = 2, "accuracy");
    REFUSES_WITH(info, alpha_test = 8, "alpha_test");
    REFUSES_WITH(info, primitive = 6, "primitive");
    REFUSES_WITH(info, point_size = NAN, "point_size");
    REFUSES_WITH(info, color_numbers[7] = 4, "color_numbers[7]");
    REFUSES_WITH(info, modules[REFRACT_STAGE_VERTEX] = (refract_module){0}, "needs a vertex");
    REFUSES_WITH(info, modules[REFRACT_STAGE_GEOMETRY] = info.modules[0], "given as the geometry");
    REFUSES_WITH(info, modules[REFRACT_STAGE_COMPUTE] = compute.modules[REFRACT_STAGE_COMPUTE],
                 "can have no other");
    modules_destroy(&info);
    modules_destroy(&compute);
}

TEST(bad_overrides_are_named) {
    refract_pipeline_info info = adder(1);
    refract_override overrides[] = {binding_of(REFRACT_RESOURCE_CBUF, 2, 0),
                                    binding_of(REFRACT_RESOURCE_CBUF, 3, 5)};
    refuses(REFRACT_ERROR_ARGUMENT, "override 0 names no resource",
            with_overrides(info, overrides, 1));
    overrides[0].slot = 3;
    refuses(REFRACT_ERROR_ARGUMENT, "same resource", with_overrides(info, overrides, 2));
    overrides[0].binding = 100000;
    refuses(REFRACT_ERROR_UNSUPPORTED, "uniform-bindings", with_overrides(info, overrides, 1));
    info.reserved_uniform_first = 5;
    info.reserved_uniform_count = 1;
    refuses(REFRACT_ERROR_ARGUMENT, "reserved", with_overrides(info, overrides + 1, 1));
    modules_destroy(&info);
}

static refract_pipeline_info with_own_buffer(void) {
    refract_pipeline_info info = {.size = sizeof info};
    info.modules[REFRACT_STAGE_COMPUTE] = module_of(
        REFRACT_STAGE_COMPUTE, "%s",
        "workgroup 1 1 1\ncbuf 0 size=64\ncbuf 1 size=64\ncbuf 2 size=64\nstorage 0 write\n"
        "%1 = GetCbufF32 1, 20\n%2 = YDirection\n%3 = FPMul32 %1, %2\n"
        "%4 = BitCastU32F32 %3\nWriteStorage32 0, 0, %4\n");
    return info;
}

TEST(free_bindings_go_round_those_that_are_taken) {
    const refract_override override = binding_of(REFRACT_RESOURCE_CBUF, 2, 0);
    refract_pipeline_info info = with_overrides(with_own_buffer(), &override, 1);
    info.reserved_uniform_first = 2;
    info.reserved_uniform_count = 2;
    const refract_pipeline pipeline = created(info, NULL);
    const refract_reflection reflection = reflection_of(pipeline);
    const refract_resource *resources = reflection.resources;
    assert_int_equal(reflection.resource_count, 4);
    assert_int_equal(reflection.private_count, 1);
    const uint32_t bindings[] = {1, 4, 0, 0, 2};
    const uint32_t flags[] = {0, REFRACT_RESOURCE_USED, 0,
                              REFRACT_RESOURCE_USED | REFRACT_RESOURCE_WRITTEN,
                              REFRACT_RESOURCE_USED};
    for (uint32_t index = 0; index < 5; index++) {
        assert_int_equal(resources[index].binding, bindings[index]);
        assert_int_equal(resources[index].flags, flags[index]);
    }
    assert_int_equal(resources[1].used_bytes, 32);
    assert_int_equal(resources[4].kind, REFRACT_RESOURCE_DRAW_VALUES);
    MUST(pipeline_destroy, pipeline);
}

TEST(what_is_not_used_goes_without_where_bindings_are_short) {
    fixture_set("uniform-bindings", "2");
    const refract_pipeline pipeline = created(with_own_buffer(), NULL);
    const refract_resource *resources = reflection_of(pipeline).resources;
    assert_int_equal(resources[0].binding, REFRACT_NONE);
    assert_int_equal(resources[1].binding, 0);
    assert_int_equal(resources[4].binding, 1);
    MUST(pipeline_destroy, pipeline);

    fixture_set("uniform-bindings", "1");
    const refract_pipeline_info info = with_own_buffer();
    refuses(REFRACT_ERROR_UNSUPPORTED, "uniform-bindings", info);
    modules_destroy(&info);
}

TEST(a_constant_buffer_past_the_last_block_is_read_as_storage) {
    fixture_set("uniform-blocks", "0");
    const refract_pipeline pipeline = created(adder(6), NULL);
    assert_int_equal(reflection_of(pipeline).resources[0].space, REFRACT_SPACE_STORAGE);
    assert_int_equal(run_adder(pipeline), 6);
    MUST(pipeline_destroy, pipeline);
}

/* Adds up three cbufs and a draw value. */
static refract_pipeline_info with_three_cbufs(const refract_override *overrides, uint32_t count) {
    refract_pipeline_info info = {.size = sizeof info};
    info.modules[REFRACT_STAGE_COMPUTE] = module_of(
        REFRACT_STAGE_COMPUTE, "%s",
        "workgroup 1 1 1\ncbuf 0 size=16\ncbuf 1 size=16\ncbuf 2 size=16\nstorage 0 write\n"
        "%0 = GetCbufU32 0, 0\n%1 = GetCbufU32 1, 0\n%2 = GetCbufU32 2, 0\n"
        "%3 = ResolutionDownFactor\n%4 = ConvertU32F32 %3\n"
        "%5 = IAdd32 %0, %1\n%6 = IAdd32 %5, %2\n%7 = IAdd32 %6, %4\nWriteStorage32 0, 0, %7\n");
    return with_overrides(info, overrides, count);
}

static void assert_overrides_hold(const refract_override *overrides, uint32_t count) {
    const refract_pipeline pipeline = created(with_three_cbufs(overrides, count), NULL);
    const refract_resource *resources = reflection_of(pipeline).resources;
    for (uint32_t index = 0; index < count; index++) {
        assert_int_equal(resources[overrides[index].slot].space, REFRACT_SPACE_UNIFORM);
        assert_int_equal(resources[overrides[index].slot].binding, overrides[index].binding);
    }
    const refract_binding bindings[] = {{.object = buffer_of((uint32_t[4]){1}, 16)},
                                        {.object = buffer_of((uint32_t[4]){20}, 16)},
                                        {.object = buffer_of((uint32_t[4]){300}, 16)},
                                        {.object = buffer_of(NULL, 4)}};
    const refract_draw_values values = {sizeof values, .resolution_down_factor = 4000};
    MUST(bind, pipeline, bindings, COUNT_OF(bindings), &values);
    glDispatchCompute(1, 1, 1);
    assert_int_equal(word_in(bindings[3].object, 0), 4321);
    MUST(pipeline_destroy, pipeline);
}

TEST(an_override_is_honoured_or_refused_where_blocks_are_short) {
    const refract_override overrides[] = {binding_of(REFRACT_RESOURCE_CBUF, 2, 2),
                                          binding_of(REFRACT_RESOURCE_CBUF, 1, 1),
                                          binding_of(REFRACT_RESOURCE_CBUF, 0, 0)};
    fixture_set("uniform-blocks", "3");
    assert_overrides_hold(overrides, 3);
    fixture_set("uniform-blocks", "2");
    assert_overrides_hold(overrides, 2);
    const refract_pipeline_info info = with_three_cbufs(overrides, 3);
    refuses(REFRACT_ERROR_UNSUPPORTED, "uniform-blocks", info);
    modules_destroy(&info);
}

TEST(stages_share_a_unit_only_if_they_agree_on_it) {
    static const char writer[] = "image 0 1d %s write\n"
                                 "%%1 = CompositeConstructU32x4 0, 0, 0, 0\n"
                                 "ImageWrite 0, 0, %%1\n";
    refract_override overrides[] = {binding_of(REFRACT_RESOURCE_IMAGE, 0, 3),
                                    binding_of(REFRACT_RESOURCE_IMAGE, 0, 3)};
    overrides[0].stage = REFRACT_STAGE_VERTEX;
    overrides[1].stage = REFRACT_STAGE_FRAGMENT;
    refract_pipeline_info info = {.size = sizeof info};
    info.modules[REFRACT_STAGE_VERTEX] = module_of(REFRACT_STAGE_VERTEX, writer, "rgba8");
    info.modules[REFRACT_STAGE_FRAGMENT] = module_of(REFRACT_STAGE_FRAGMENT, writer, "r32f");
    refuses(REFRACT_ERROR_ARGUMENT, "unit 3", with_overrides(info, overrides, 2));
    modules_destroy(&info);
}

static refract_pipeline_info with_image(const char *format, const refract_override *override) {
    refract_pipeline_info info = {.size = sizeof info};
    info.modules[REFRACT_STAGE_COMPUTE] =
        module_of(REFRACT_STAGE_COMPUTE,
                  "workgroup 1 1 1\nimage 0 1d %s\n%%1 = ImageAtomicIAdd32 0, 0, 1\n", format);
    return with_overrides(info, override, 1);
}

TEST(an_image_takes_a_format_from_the_pipeline_and_the_cache_keeps_it) {
    refract_override override = {sizeof override, REFRACT_STAGE_COMPUTE, REFRACT_RESOURCE_IMAGE,
                                 .format = GL_R32I};
    const refract_cache cache = fixture_cache("cache", 0);
    const refract_submit_info how = keyed(cache, "key", 0);
    MUST(pipeline_destroy, created(with_image("uint", &override), &how));
    const refract_pipeline pipeline = stored(cache, "key", 0);
    assert_int_equal(reflection_of(pipeline).resources[0].format, GL_R32I);
    MUST(pipeline_destroy, pipeline);

    static const struct {
        const char *declared;
        GLenum format;
        const char *words;
    } refusals[] = {{"r32ui", GL_R32I, "declared without"},
                    {"uint", GL_RGB8, "no image can have"},
                    {"uint", GL_RGBA8UI, "atomics"}};
    for (size_t index = 0; index < COUNT_OF(refusals); index++) {
        override.format = refusals[index].format;
        const refract_pipeline_info info = with_image(refusals[index].declared, &override);
        refuses(REFRACT_ERROR_ARGUMENT, refusals[index].words, info);
        modules_destroy(&info);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(bad_state_is_named),
        FIXTURE_TEST(bad_overrides_are_named),
        FIXTURE_TEST(free_bindings_go_round_those_that_are_taken),
        FIXTURE_TEST(what_is_not_used_goes_without_where_bindings_are_short),
        FIXTURE_TEST(a_constant_buffer_past_the_last_block_is_read_as_storage),
        FIXTURE_TEST(an_override_is_honoured_or_refused_where_blocks_are_short),
        FIXTURE_TEST(stages_share_a_unit_only_if_they_agree_on_it),
        FIXTURE_TEST(an_image_takes_a_format_from_the_pipeline_and_the_cache_keeps_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

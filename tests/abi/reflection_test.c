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
    return (refract_override){sizeof(refract_override),
                              REFRACT_STAGE_COMPUTE,
                              kind,
                              slot,
                              REFRACT_OVERRIDE_BINDING,
                              binding,
                              0};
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

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(bad_state_is_named),
        FIXTURE_TEST(bad_overrides_are_named),
        FIXTURE_TEST(free_bindings_go_round_those_that_are_taken),
        FIXTURE_TEST(what_is_not_used_goes_without_where_bindings_are_short),
        FIXTURE_TEST(a_constant_buffer_past_the_last_block_is_read_as_storage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

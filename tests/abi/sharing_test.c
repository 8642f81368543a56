/* Pipelines that share their stages, and stored ones that share a warm-up's programs. */
#include "caches.h"

enum { MODULES = 20 };

/* Each has its own count of buffers, and its own set of varyings. Generic 2 is its number. */
static refract_module numbered_vertex(uint32_t number) {
    return module_of(REFRACT_STAGE_VERTEX,
                     "%s%s%s"
                     "SetAttribute Generic2X, %u.0, 0\n"
                     "SetAttribute Generic%uY, 1.0, 0\n",
                     number % 2 ? "cbuf 0 size=16\n" : "", number % 3 ? "cbuf 5 size=16\n" : "",
                     triangle_text, number, number);
}

/* Red is the vertex shader's number, green its own, and blue its buffer's first word. */
static refract_module numbered_fragment(uint32_t number) {
    return module_of(REFRACT_STAGE_FRAGMENT,
                     "cbuf 1 size=16\n%s"
                     "%%number = GetAttribute Generic2X, 0\n"
                     "%%red = FPMul32 %%number, 0.003921569\n"
                     "%%green = FPMul32 %u.0, 0.003921569\n"
                     "%%blue = GetCbufF32 1, 0\n"
                     "SetFragColor 0, 0, %%red\n"
                     "SetFragColor 0, 1, %%green\n"
                     "SetFragColor 0, 2, %%blue\n",
                     number % 2 ? "input 2 flat\n" : "", number);
}

static refract_pipeline_info paired(refract_module vertex, refract_module fragment) {
    refract_pipeline_info info = {sizeof info, .flags = REFRACT_PIPELINE_SEPARABLE};
    info.modules[REFRACT_STAGE_VERTEX] = vertex;
    info.modules[REFRACT_STAGE_FRAGMENT] = fragment;
    return info;
}

static uint32_t drawn(refract_pipeline pipeline, GLuint buffer) {
    const refract_binding bindings[] = {{.object = buffer}, {.object = buffer}, {.object = buffer}};
    MUST(bind, pipeline, bindings, reflection_of(pipeline).resource_count, NULL);
    return dot_draw(GL_TRIANGLES);
}

TEST(four_hundred_pairings_take_forty_compiles) {
    const GLuint one = buffer_of((float[4]){1}, 16);
    const Dot dot = dot_open();
    for (uint32_t vertex = 0; vertex < MODULES; vertex++) {
        for (uint32_t fragment = 0; fragment < MODULES; fragment++) {
            const refract_pipeline pipeline =
                submitted(paired(numbered_vertex(vertex), numbered_fragment(fragment)), NULL);
            GIVES(vertex && fragment ? REFRACT_OK : REFRACT_PENDING, pipeline_poll, pipeline);
            MUST(pipeline_wait, pipeline);
            assert_int_equal(drawn(pipeline, one), 0xffff0000 | fragment << 8 | vertex);
        }
    }
    assert_int_equal(faulty_driver.links, 2 * MODULES);
    dot_close(&dot);
}

TEST(a_varying_that_nothing_writes_is_another_compile_of_its_reader) {
    const Dot dot = dot_open();
    const refract_pipeline written =
        created(paired(numbered_vertex(9), numbered_fragment(4)), NULL);
    const refract_pipeline bare = created(paired(covering_triangle(), numbered_fragment(4)), NULL);
    assert_int_equal(faulty_driver.links, 4);
    assert_int_equal(drawn(written, 0), 0xff000409);
    assert_int_equal(drawn(bare, 0), 0xff000400);
    dot_close(&dot);
}

TEST(one_stages_state_and_overrides_leave_the_other_shared) {
    const refract_override point = {
        sizeof point, REFRACT_STAGE_FRAGMENT, REFRACT_RESOURCE_CBUF, 1, REFRACT_OVERRIDE_BINDING,
        .binding = 3};
    refract_pipeline_info other = paired(numbered_vertex(1), numbered_fragment(1));
    other.alpha_test = REFRACT_COMPARE_GREATER;
    other.override_count = 1;
    other.override_stride = sizeof point;
    other.overrides = &point;
    const refract_pipeline first = created(paired(numbered_vertex(1), numbered_fragment(1)), NULL);
    const refract_pipeline second = created(other, NULL);
    assert_int_equal(faulty_driver.links, 3);
    assert_int_equal(programs_of(first).stage_programs[REFRACT_STAGE_VERTEX],
                     programs_of(second).stage_programs[REFRACT_STAGE_VERTEX]);
    assert_int_equal(reflection_of(second).resources[2].binding, 3);
}

TEST(a_stage_outlasts_the_pipeline_that_first_asked_for_it) {
    const refract_pipeline first =
        submitted(paired(numbered_vertex(3), numbered_fragment(1)), NULL);
    const refract_pipeline second =
        submitted(paired(numbered_vertex(3), numbered_fragment(2)), NULL);
    MUST(pipeline_destroy, first);
    fixture_drain();
    assert_int_equal(faulty_driver.links, 2);
    const Dot dot = dot_open();
    assert_int_equal(drawn(second, 0), 0xff000203);
    dot_close(&dot);
}

TEST(a_stage_that_fails_fails_only_its_own_pipelines) {
    const refract_pipeline sound = created(paired(numbered_vertex(3), numbered_fragment(1)), NULL);
    faulty_driver.refuses_links = true;
    const refract_pipeline refused =
        submitted(paired(numbered_vertex(3), numbered_fragment(2)), NULL);
    REFUSES(REFRACT_ERROR_DRIVER, "fragment", pipeline_wait, refused);
    MUST(pipeline_poll, sound);
}

static refract_warmup warmed_up(refract_cache cache, uint32_t flags, uint64_t version) {
    const refract_warmup warmup = warming(cache, flags, version);
    pump_warm_up(warmup, UINT32_MAX);
    return warmup;
}

TEST(after_a_warm_up_a_stored_pipeline_is_ready_at_once) {
    const refract_cache cache = fixture_cache("cache", 0);
    const refract_submit_info how = keyed(cache, "pair", 7);
    store_adder(cache, "adder", 7, 5);
    created(paired(numbered_vertex(3), numbered_fragment(1)), &how);
    for (uint32_t flags = 0; flags <= REFRACT_WARMUP_ANY_VERSION; flags++) {
        fixture_new_device();
        const refract_warmup warmup = warmed_up(cache, flags, flags ? 0 : 7);
        const refract_pipeline adding = stored(fixture_cache("cache", 0), "adder", 7);
        const refract_pipeline painting = stored(cache, "pair", 7);
        MUST(warmup_destroy, warmup);
        assert_int_equal(run_adder(adding), 5);
        const Dot dot = dot_open();
        assert_int_equal(drawn(painting, 0), 0xff000103);
        dot_close(&dot);
        assert_int_equal(run_stored(cache, "adder", 0), UINT32_MAX);
    }
}

TEST(a_warm_up_stands_in_for_no_other_entry) {
    const refract_cache cache = fixture_cache("cache", 0);
    store_adder(cache, "key", 0, 5);
    store_adder(fixture_cache("other", 0), "key", 0, 6);
    warmed_up(cache, 0, 0);
    assert_int_equal(run_stored(fixture_cache("other", 0), "key", 0), 6);
    const refract_device warm = fixture.device;
    const refract_device_info info = fixture_device_info();
    MUST(device_create, &info, &fixture.device);
    store_adder(cache, "key", 0, 7);
    MUST(device_destroy, fixture.device, REFRACT_CONTEXT_CURRENT);
    fixture.device = warm;
    assert_int_equal(run_stored(cache, "key", 0), 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(four_hundred_pairings_take_forty_compiles),
        FIXTURE_TEST(a_varying_that_nothing_writes_is_another_compile_of_its_reader),
        FIXTURE_TEST(one_stages_state_and_overrides_leave_the_other_shared),
        FIXTURE_TEST(a_stage_outlasts_the_pipeline_that_first_asked_for_it),
        FIXTURE_TEST(a_stage_that_fails_fails_only_its_own_pipelines),
        FIXTURE_TEST(after_a_warm_up_a_stored_pipeline_is_ready_at_once),
        FIXTURE_TEST(a_warm_up_stands_in_for_no_other_entry),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

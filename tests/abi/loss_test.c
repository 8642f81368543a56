/* A context that is lost, or destroyed, at any point. */
#include "samples.h"

static void abandon_device(void) {
    const unsigned long long calls = faulty_driver.calls;
    MUST(device_destroy, fixture.device, REFRACT_CONTEXT_LOST);
    assert_int_equal(faulty_driver.calls, calls);
    fixture.device.id = 0;
}

static void lose_context_after(unsigned long long calls) {
    fixture_forget();
    faulty_driver.lost_from_call = faulty_driver.calls + calls + 1;
}

/* Ends a round, and says whether the loss came in time to matter. */
static bool was_lost(refract_status status) {
    const bool lost = faulty_driver.calls >= faulty_driver.lost_from_call;
    if (status != REFRACT_OK) {
        assert_true(lost);
        assert_int_equal(status, REFRACT_ERROR_CONTEXT_LOST);
        assert_heard("lost");
    }
    abandon_device();
    fixture_mend_driver();
    return lost;
}

TEST(while_a_device_is_made) {
    const refract_device_info info = fixture_device_info();
    abandon_device();
    for (unsigned long long calls = 0;; calls++) {
        lose_context_after(calls);
        const refract_status status = CALL(device_create, &info, &fixture.device);
        if (!was_lost(status)) {
            break;
        }
        assert_int_not_equal(status, REFRACT_OK);
    }
}

TEST(while_it_is_probed) {
    for (unsigned long long calls = 0;; calls++) {
        lose_context_after(calls);
        const refract_status status = CALL(device_probe, fixture.device);
        assert_string_equal(fixture_setting("component-indexing"),
                            status == REFRACT_OK ? "absent" : "unknown");
        if (!was_lost(status)) {
            break;
        }
        glUseProgram(0);
        glGetError(); /* the real context has had half of a sequence of calls */
        fixture_new_device();
    }
}

static refract_status compile_and_bind(refract_pipeline pipeline) {
    fixture_drain();
    return CALL(bind, pipeline, (refract_binding[2]){0}, 2, NULL);
}

static void lose_at_each_call(bool from_binary) {
    const refract_cache cache = fixture_cache("cache", 0);
    const refract_submit_info how = keyed(cache, "new", 0);
    store_adder(cache, "old", 0, 5);
    for (uint32_t calls = 0;; calls++) {
        lose_context_after(calls);
        const refract_status status = compile_and_bind(
            from_binary ? stored(cache, "old", 0) : submitted(adder(100 + calls), &how));
        if (!was_lost(status)) {
            break;
        }
        fixture_new_context();
        fixture_new_device();
        assert_int_equal(run_stored(cache, "old", 0), 5);
        assert_true(from_binary || status != REFRACT_OK ||
                    run_stored(cache, "new", 0) == 100 + calls);
    }
    assert_int_equal(verified(cache).damaged, 0);
}

TEST(while_it_compiles) {
    lose_at_each_call(false);
}

TEST(while_it_loads_a_binary) {
    lose_at_each_call(true);
}

TEST(while_workers_compile) {
    const refract_cache cache = fixture_cache("cache", 0);
    store_adder(cache, "old", 0, 5);
    for (uint32_t calls = 0; calls < 150; calls += 13) {
        Lent threads[2];
        refract_pipeline pipelines[4];
        lend(threads, 2, REFRACT_WORKER_CONTEXT);
        lose_context_after(calls);
        for (uint32_t index = 0; index < COUNT_OF(pipelines); index++) {
            const refract_submit_info how = keyed(cache, "", 0);
            pipelines[index] = submitted(adder(10 * calls + index), &how);
        }
        for (uint32_t index = 0; index < COUNT_OF(pipelines); index++) {
            const refract_status status = CALL(pipeline_wait, pipelines[index]);
            assert_true(status == REFRACT_OK || status == REFRACT_ERROR_CONTEXT_LOST);
        }
        MUST(device_destroy, fixture.device, REFRACT_CONTEXT_LOST);
        fixture.device.id = 0;
        take_back(threads, 2);
        fixture_new_context();
        fixture_new_device();
        assert_int_equal(run_stored(cache, "old", 0), 5);
    }
}

TEST(a_context_destroyed_between_any_two_steps) {
    const refract_cache cache = fixture_cache("cache", 0);
    const refract_pipeline_info info = painter(40);
    store_adder(cache, "old", 0, 5);
    for (uint32_t steps = 0; steps < 10; steps++) {
        refract_pipeline pipeline;
        MUST(pipeline_submit, fixture.device, &info, NULL, &pipeline);
        for (uint32_t step = 0; step < steps; step++) {
            CALL(device_pump, fixture.device, 0);
        }
        context_destroy(fixture.context);
        fixture.context = NULL;
        abandon_device();
        GIVES(REFRACT_ERROR_HANDLE, pipeline_poll, pipeline);
        fixture_new_context();
        fixture_new_device();
        assert_int_equal(run_stored(cache, "old", 0), 5);
        assert_int_equal(faulty_driver.links, 0);
    }
    assert_int_equal(run_painter(created(info, NULL)), 40); /* the modules outlived them all */
}

TEST(an_instance_ends_with_no_gl_call) {
    created(painter(1), NULL);
    submitted(painter(2), NULL);
    CALL(device_pump, fixture.device, 0);
    CALL(device_pump, fixture.device, 0);
    const unsigned long long calls = faulty_driver.calls;
    fixture.device.id = 0;
    fixture_unload();
    assert_int_equal(faulty_driver.calls, calls);
    fixture_load();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(while_a_device_is_made),
        FIXTURE_TEST(while_it_is_probed),
        FIXTURE_TEST(while_it_compiles),
        FIXTURE_TEST(while_it_loads_a_binary),
        FIXTURE_TEST(while_workers_compile),
        FIXTURE_TEST(a_context_destroyed_between_any_two_steps),
        FIXTURE_TEST(an_instance_ends_with_no_gl_call),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Submitting, pumping, waiting, cancelling and workers. */
#include "samples.h"

#include <sched.h>

static refract_pipeline ranked(uint32_t number, int32_t priority) {
    return submitted(adder(number),
                     &(refract_submit_info){sizeof(refract_submit_info), .priority = priority});
}

static bool is_ready(refract_pipeline pipeline) {
    return CALL(pipeline_poll, pipeline) == REFRACT_OK;
}

static void poll_until_ended(refract_pipeline pipeline) {
    while (CALL(pipeline_poll, pipeline) == REFRACT_PENDING) {
        sched_yield();
    }
}

TEST(submitting_polling_and_reflecting_make_no_gl_call) {
    const unsigned long long calls = faulty_driver.calls;
    const refract_pipeline pipeline = submitted(adder(5), NULL);
    GIVES(REFRACT_PENDING, pipeline_poll, pipeline);
    assert_int_equal(reflection_of(pipeline).resources[0].tag, 33);
    GIVES(REFRACT_PENDING, pipeline_poll, pipeline);
    assert_int_equal(faulty_driver.calls, calls);
    MUST(pipeline_wait, pipeline);
    assert_int_equal(run_adder(pipeline), 5);
}

TEST(a_pump_with_no_budget_takes_one_step) {
    fixture_set("GL_KHR_parallel_shader_compile", "off");
    const refract_pipeline pipeline = submitted(painter(6), NULL);
    uint32_t pumps = 1;
    for (; CALL(device_pump, fixture.device, 0) == REFRACT_PENDING; pumps++) {
        assert_false(is_ready(pipeline));
    }
    assert_int_equal(pumps, 6); /* translate, two compiles, link, check, finish */
    assert_int_equal(run_painter(pipeline), 6);
}

TEST(the_most_urgent_goes_first_and_then_the_oldest) {
    enum { COUNT = 40 };
    faulty_driver.skips_compiling = true;
    refract_pipeline pipelines[COUNT];
    int32_t priorities[COUNT];
    for (uint32_t index = 0; index < COUNT; index++) {
        priorities[index] = (int32_t)(index * 7 % 5) - 2;
        pipelines[index] = ranked(index, index % 2 ? priorities[index] : 9);
    }
    for (uint32_t index = 0; index < COUNT; index += 2) {
        MUST(pipeline_set_priority, pipelines[index], priorities[index]);
    }
    while (CALL(device_pump, fixture.device, 0) == REFRACT_PENDING) {
        for (uint32_t one = 0; one < COUNT; one++) {
            for (uint32_t later = one + 1; later < COUNT; later++) {
                const bool overtakes = priorities[later] > priorities[one];
                assert_true(is_ready(pipelines[overtakes ? later : one]) ||
                            !is_ready(pipelines[overtakes ? one : later]));
            }
        }
    }
    assert_int_equal(faulty_driver.links, COUNT);
}

TEST(waiting_does_only_the_one_that_is_needed) {
    const refract_pipeline urgent = ranked(1, 100);
    const refract_pipeline needed = ranked(2, 0);
    MUST(pipeline_wait, needed);
    assert_false(is_ready(urgent));
    assert_int_equal(run_adder(needed), 2);
}

TEST(equal_requests_compile_once_at_the_highest_priority) {
    const refract_pipeline other = ranked(2, 5);
    const refract_pipeline first = ranked(1, 0);
    const refract_pipeline second = ranked(1, 9);
    while (!is_ready(first)) {
        CALL(device_pump, fixture.device, 0);
    }
    assert_false(is_ready(other));
    assert_true(is_ready(ranked(1, 0)));
    assert_int_equal(faulty_driver.links, 1);
    assert_int_equal(programs_of(first).program, programs_of(second).program);
    MUST(pipeline_destroy, first);
    assert_int_equal(run_adder(second), 1);
}

TEST(other_state_or_another_profile_is_another_request) {
    refract_pipeline_info limited = adder(1);
    limited.loop_limit = 5;
    created(adder(1), NULL);
    created(limited, NULL);
    fixture_set("negation", "on");
    created(adder(1), NULL);
    assert_int_equal(faulty_driver.links, 3);
}

TEST(cancelling_spares_the_compile_unless_another_wants_it) {
    const refract_pipeline alone = ranked(1, 0);
    const refract_pipeline sharing = ranked(2, 0);
    const refract_pipeline keeping = ranked(2, 0);
    MUST(pipeline_cancel, alone);
    MUST(pipeline_cancel, sharing);
    fixture_drain();
    assert_int_equal(faulty_driver.links, 1);
    REFUSES(REFRACT_ERROR_CANCELLED, "cancelled", pipeline_poll, alone);
    GIVES(REFRACT_ERROR_CANCELLED, pipeline_wait, sharing);
    MUST(pipeline_cancel, keeping); /* too late */
    assert_int_equal(run_adder(keeping), 2);
    assert_int_equal(run_adder(created(adder(1), NULL)), 1);
}

TEST(destroying_at_any_step_leaves_no_object) {
    refract_pipeline_info first = painter(11);
    first.flags = REFRACT_PIPELINE_SEPARABLE;
    const refract_pipeline warmed = submitted(first, NULL);
    MUST(pipeline_wait, warmed); /* the device makes its own */
    MUST(pipeline_destroy, warmed);
    const uint32_t objects = count_objects(200);
    for (uint32_t steps = 0; steps <= 12; steps++) {
        refract_pipeline_info info = painter(steps);
        info.flags = REFRACT_PIPELINE_SEPARABLE;
        const refract_pipeline pipeline = submitted(info, NULL);
        for (uint32_t step = 0; step < steps; step++) {
            CALL(device_pump, fixture.device, 0);
        }
        is_ready(pipeline);
        MUST(pipeline_destroy, pipeline);
        MUST(device_pump, fixture.device, 0);
        assert_int_equal(count_objects(200), objects);
    }
}

TEST(the_pump_never_waits_for_the_drivers_threads) {
    if (strcmp(fixture_setting("GL_KHR_parallel_shader_compile"), "on") != 0) {
        skip();
    }
    faulty_driver.is_compiling = true;
    const refract_pipeline pipelines[] = {ranked(1, 0), ranked(2, 0), ranked(3, 0)};
    GIVES(REFRACT_PENDING, device_pump, fixture.device, UINT64_MAX);
    GIVES(REFRACT_PENDING, device_pump, fixture.device, UINT64_MAX);
    assert_int_equal(count_objects(100), 3); /* each has its shader with the driver */
    assert_int_equal(faulty_driver.links, 0);
    MUST(pipeline_wait, pipelines[1]);
    faulty_driver.is_compiling = false;
    fixture_drain();
    for (uint32_t index = 0; index < COUNT_OF(pipelines); index++) {
        assert_int_equal(run_adder(pipelines[index]), index + 1);
    }
}

TEST(only_the_queue_makes_a_warm_up_draw) {
    created(painter(1), NULL);
    assert_int_equal(faulty_driver.indirect_launches, 0);
    MUST(pipeline_wait, submitted(painter(2), NULL));
    assert_int_equal(faulty_driver.indirect_launches, 1);
}

/* workaround worker-draws */
TEST(workers_make_no_warm_up_draw_where_it_does_harm) {
    Lent thread;
    fixture_set("worker-draws", "on");
    lend(&thread, 1, REFRACT_WORKER_CONTEXT);
    const refract_pipeline pipeline = submitted(painter(7), NULL);
    poll_until_ended(pipeline);
    assert_int_equal(faulty_driver.indirect_launches, 0);
    assert_int_equal(run_painter(pipeline), 7);
    take_back(&thread, 1);
}

TEST(a_fence_that_never_signals_does_not_hold_a_worker) {
    Lent thread;
    faulty_driver.never_signals = true;
    lend(&thread, 1, REFRACT_WORKER_CONTEXT);
    const refract_pipeline pipeline = submitted(painter(7), NULL);
    poll_until_ended(pipeline);
    assert_int_equal(run_painter(pipeline), 7);
    take_back(&thread, 1);
}

TEST(workers_with_contexts_need_no_pump_and_finish_what_they_publish) {
    Lent threads[3];
    fixture_set("worker-draws", "off");
    lend(threads, 3, REFRACT_WORKER_CONTEXT);
    for (uint32_t number = 1, builds = 0; number <= 6; number++) {
        refract_pipeline_info info = painter(number);
        info.flags = number % 2 ? REFRACT_PIPELINE_SEPARABLE : 0;
        builds += 1 + number % 2;
        const refract_pipeline pipeline = submitted(info, NULL);
        poll_until_ended(pipeline);
        assert_int_equal(faulty_driver.fences_awaited, builds);
        assert_int_equal(faulty_driver.indirect_launches, builds);
        assert_int_equal(run_painter(pipeline), number);
        MUST(pipeline_destroy, pipeline);
    }
    take_back(threads, 3);
    fixture_new_device();
    assert_int_equal(count_objects(200), 0);
}

TEST(a_worker_with_no_context_leaves_gl_to_the_pump) {
    faulty_driver.bugs[INJECTED_WORKER_CONTEXTS] = true;
    Lent thread;
    lend(&thread, 1, 0);
    const refract_pipeline pipeline = submitted(painter(7), NULL);
    fixture_drain();
    assert_int_equal(run_painter(pipeline), 7);
    take_back(&thread, 1);
}

static refract_status compile_with_worker(void) {
    Lent thread;
    refract_pipeline_info info = adder(1);
    info.backend = REFRACT_BACKEND_GLSL;
    lend(&thread, 1, REFRACT_WORKER_CONTEXT);
    const refract_pipeline pipeline = submitted(info, NULL);
    fixture_drain();
    take_back(&thread, 1);
    return CALL(pipeline_poll, pipeline);
}

/* workaround worker-contexts */
TEST(where_worker_contexts_fail_the_host_compiles) {
    faulty_driver.bugs[INJECTED_WORKER_CONTEXTS] = true;
    assert_int_equal(compile_with_worker(), REFRACT_ERROR_DRIVER);
    faulty_driver.vendor = "nouveau";
    fixture_new_device();
    assert_int_equal(compile_with_worker(), REFRACT_OK);
}

TEST(a_stopped_workers_share_goes_back_to_the_pump) {
    refract_worker worker;
    MUST(worker_create, fixture.device, REFRACT_WORKER_CONTEXT, &worker);
    const refract_pipeline pipeline = ranked(4, 0);
    GIVES(REFRACT_PENDING, device_pump, fixture.device, UINT64_MAX);
    assert_int_equal(faulty_driver.links, 0);
    MUST(worker_stop, worker);
    MUST(worker_run, worker);
    fixture_drain();
    assert_int_equal(run_adder(pipeline), 4);
}

TEST(a_running_worker_is_neither_run_again_nor_destroyed) {
    Lent thread;
    lend(&thread, 1, REFRACT_WORKER_CONTEXT);
    poll_until_ended(ranked(1, 0));
    REFUSES(REFRACT_ERROR_ARGUMENT, "still running", worker_run, thread.worker);
    REFUSES(REFRACT_ERROR_ARGUMENT, "still running", worker_destroy, thread.worker);
    take_back(&thread, 1);
}

TEST(a_workers_failure_is_told_to_whoever_polls) {
    Lent thread;
    lend(&thread, 1, REFRACT_WORKER_CONTEXT);
    refract_pipeline_info mixed = painter(1);
    mixed.modules[REFRACT_STAGE_COMPUTE] = adder(1).modules[REFRACT_STAGE_COMPUTE];
    const refract_pipeline pipeline = submitted(mixed, NULL);
    fixture_drain();
    assert_int_equal(fixture.heard.errors, 0);
    REFUSES(REFRACT_ERROR_ARGUMENT, "compute", pipeline_poll, pipeline);
    REFUSES(REFRACT_ERROR_ARGUMENT, "compute", pipeline_reflect, pipeline,
            &(refract_reflection){.size = sizeof(refract_reflection)});
    take_back(&thread, 1);
}

TEST(destroying_a_device_stops_its_workers_in_mid_compile) {
    Lent threads[2];
    lend(threads, 2, REFRACT_WORKER_CONTEXT);
    const refract_pipeline first = ranked(0, 0);
    for (uint32_t number = 1; number < 50; number++) {
        ranked(number, 0);
    }
    poll_until_ended(first);
    fixture_new_device();
    take_back(threads, 2);
    assert_int_equal(count_objects(200), 0);
}

TEST(a_shared_compile_falls_back_to_the_next_priority) {
    const refract_pipeline other = ranked(2, 5);
    const refract_pipeline low = ranked(1, 0);
    MUST(pipeline_destroy, ranked(1, 9));
    MUST(pipeline_cancel, ranked(1, 8));
    MUST(pipeline_set_priority, ranked(1, 7), 4);
    while (!is_ready(other)) {
        CALL(device_pump, fixture.device, 0);
    }
    assert_false(is_ready(low));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(submitting_polling_and_reflecting_make_no_gl_call),
        FIXTURE_TEST(a_pump_with_no_budget_takes_one_step),
        FIXTURE_TEST(the_most_urgent_goes_first_and_then_the_oldest),
        FIXTURE_TEST(waiting_does_only_the_one_that_is_needed),
        FIXTURE_TEST(equal_requests_compile_once_at_the_highest_priority),
        FIXTURE_TEST(other_state_or_another_profile_is_another_request),
        FIXTURE_TEST(cancelling_spares_the_compile_unless_another_wants_it),
        FIXTURE_TEST(destroying_at_any_step_leaves_no_object),
        FIXTURE_TEST(the_pump_never_waits_for_the_drivers_threads),
        FIXTURE_TEST(only_the_queue_makes_a_warm_up_draw),
        FIXTURE_TEST(workers_make_no_warm_up_draw_where_it_does_harm),
        FIXTURE_TEST(a_fence_that_never_signals_does_not_hold_a_worker),
        FIXTURE_TEST(workers_with_contexts_need_no_pump_and_finish_what_they_publish),
        FIXTURE_TEST(a_worker_with_no_context_leaves_gl_to_the_pump),
        FIXTURE_TEST(where_worker_contexts_fail_the_host_compiles),
        FIXTURE_TEST(a_stopped_workers_share_goes_back_to_the_pump),
        FIXTURE_TEST(a_running_worker_is_neither_run_again_nor_destroyed),
        FIXTURE_TEST(a_workers_failure_is_told_to_whoever_polls),
        FIXTURE_TEST(destroying_a_device_stops_its_workers_in_mid_compile),
        FIXTURE_TEST(a_shared_compile_falls_back_to_the_next_priority),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* When a paced device compiles. The frames' times are told to it, so nothing here is timed. */
#include "samples.h"

enum { MILLISECOND = 1000000, SECOND = 1000 * MILLISECOND, MANY_FRAMES = 40 };

/* The painter's vertex shader is compiled, so a new painter needs one link. */
static void start(const char *link_lock) {
    new_device_at_once((refract_cache){0});
    fixture_set("link-lock", link_lock);
    created(painter(1), NULL);
    fixture_drain();
    CALL(device_pace, fixture.device, 0);
    faulty_driver.links = 0;
}

static void end_frames(int64_t spare_nanoseconds) {
    for (uint32_t frame = 0; frame < MANY_FRAMES; frame++) {
        CALL(device_pace, fixture.device, spare_nanoseconds);
    }
}

static refract_pipeline held_painter(uint32_t red) {
    const refract_pipeline pipeline = submitted(painter(red), NULL);
    assert_int_equal(run_painter(pipeline), red);
    end_frames(MILLISECOND);
    assert_int_equal(tier_of(pipeline).tier, REFRACT_TIER_INTERPRETED);
    return pipeline;
}

static refract_pipeline with_fragment(const char *text) {
    refract_pipeline_info info = painter(1);
    MUST(module_destroy, info.modules[REFRACT_STAGE_FRAGMENT]);
    info.modules[REFRACT_STAGE_FRAGMENT] = module_of(REFRACT_STAGE_FRAGMENT, "%s", text);
    return submitted(info, NULL);
}

/* workaround link-lock */
TEST(a_link_waits_for_a_frame_with_time_for_it) {
    start("on");
    const refract_pipeline pipeline = held_painter(2);
    GIVES(REFRACT_PENDING, device_pace, fixture.device, MILLISECOND);
    assert_int_equal(faulty_driver.links, 0);
    end_frames(SECOND);
    assert_int_equal(tier_of(pipeline).tier, REFRACT_TIER_COMPILED);
    assert_int_equal(run_painter(pipeline), 2);
}

TEST(other_drivers_are_not_held_back) {
    start("off");
    const refract_pipeline pipeline = submitted(painter(2), NULL);
    end_frames(0);
    MUST(pipeline_poll, pipeline);
}

TEST(late_frames_pay_for_the_stage_that_is_being_drawn) {
    start("on");
    const refract_pipeline idle = held_painter(2);
    const refract_pipeline drawn = held_painter(3);
    uint32_t frames = 0;
    for (; tier_of(drawn).tier == REFRACT_TIER_INTERPRETED && frames < MANY_FRAMES; frames++) {
        assert_int_equal(run_painter(drawn), 3);
        CALL(device_pace, fixture.device, -MILLISECOND / 4);
    }
    assert_in_range(frames, 10, MANY_FRAMES - 1);
    end_frames(-SECOND);
    assert_int_equal(tier_of(idle).tier, REFRACT_TIER_INTERPRETED);
    assert_int_equal(faulty_driver.links, 1);
}

TEST(a_link_does_not_pay_for_the_next_with_the_frame_that_it_made_late) {
    start("on");
    const refract_pipeline drawn = held_painter(2);
    created(painter(3), NULL);
    assert_int_equal(run_painter(drawn), 2);
    end_frames(-SECOND);
    assert_int_equal(tier_of(drawn).tier, REFRACT_TIER_INTERPRETED);
}

TEST(what_cannot_be_drawn_is_not_held_back) {
    start("on");
    const refract_pipeline declined = with_fragment("color 0 uint\nSetFragColor 0, 0, 1.0\n");
    const refract_pipeline compute = submitted(adder(1), NULL);
    const refract_pipeline too_large = with_fragment(
        "%x = GetAttribute PositionX, 0\n%y = FPSin %x\n%z = FPSin %y\nSetFragColor 0, 0, %z\n");
    const refract_draw_values values = {sizeof values, .fragment_count = UINT32_MAX};
    end_frames(0);
    MUST(pipeline_poll, compute);
    GIVES(REFRACT_PENDING, pipeline_poll, too_large);
    GIVES(REFRACT_PENDING, bind, declined, NULL, 0, NULL);
    GIVES(REFRACT_PENDING, bind, too_large, NULL, 0, &values);
    end_frames(0);
    MUST(pipeline_poll, declined);
    MUST(pipeline_poll, too_large);
}

TEST(a_wait_or_a_pump_ends_the_holding) {
    start("on");
    const refract_pipeline awaited = held_painter(2);
    const refract_pipeline pumped = held_painter(3);
    MUST(pipeline_wait, awaited);
    GIVES(REFRACT_PENDING, pipeline_poll, pumped);
    fixture_drain();
    MUST(pipeline_poll, pumped);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_link_waits_for_a_frame_with_time_for_it),
        FIXTURE_TEST(other_drivers_are_not_held_back),
        FIXTURE_TEST(late_frames_pay_for_the_stage_that_is_being_drawn),
        FIXTURE_TEST(a_link_does_not_pay_for_the_next_with_the_frame_that_it_made_late),
        FIXTURE_TEST(what_cannot_be_drawn_is_not_held_back),
        FIXTURE_TEST(a_wait_or_a_pump_ends_the_holding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

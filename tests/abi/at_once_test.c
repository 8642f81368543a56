/* Devices that draw at once: the tiers, and what the interpreter declines. */
#include "samples.h"

enum {
    VERTEX_BIT = 1 << REFRACT_STAGE_VERTEX,
    FRAGMENT_BIT = 1 << REFRACT_STAGE_FRAGMENT,
    BOTH_BITS = VERTEX_BIT | FRAGMENT_BIT,
};

static void start(void) {
    new_device_at_once((refract_cache){0});
    fixture_drain();
    MUST(interpreter_poll, fixture.device);
    faulty_driver.links = 0;
}

/* The vertex shader is `declarations`, the triangle, and `more`. */
static refract_pipeline_info pipeline_of(const char *declarations, const char *more,
                                         const char *fragment) {
    refract_pipeline_info info = {.size = sizeof info};
    info.modules[REFRACT_STAGE_VERTEX] =
        module_of(REFRACT_STAGE_VERTEX, "%s%s%s", declarations, triangle_text, more);
    info.modules[REFRACT_STAGE_FRAGMENT] = module_of(REFRACT_STAGE_FRAGMENT, "%s", fragment);
    return info;
}

static refract_pipeline_info with_fragment(const char *fragment) {
    return pipeline_of("", "", fragment);
}

static void assert_interpreted(refract_pipeline pipeline, uint32_t stages) {
    const refract_tier_info tier = tier_of(pipeline);
    assert_int_equal(tier.tier, stages ? REFRACT_TIER_INTERPRETED : REFRACT_TIER_COMPILED);
    assert_int_equal(tier.interpreted_stages, stages);
    assert_int_equal(tier.vertex_steps > 0, (stages & VERTEX_BIT) != 0);
    assert_true(stages & FRAGMENT_BIT || tier.fragment_steps == 0);
}

TEST(a_pipeline_moves_up_by_itself) {
    new_device_at_once((refract_cache){0});
    GIVES(REFRACT_PENDING, interpreter_poll, fixture.device);
    const refract_pipeline early = submitted(painter(4), NULL);
    GIVES(REFRACT_PENDING, bind, early, NULL, 0, NULL);
    assert_int_equal(tier_of(early).tier, REFRACT_TIER_NONE);
    assert_string_equal(tier_of(early).declined, "");
    MUST(pipeline_destroy, early);
    fixture_drain();

    faulty_driver.links = 0;
    const refract_pipeline pipeline = submitted(painter(5), NULL);
    assert_int_equal(run_painter(pipeline), 5);
    assert_interpreted(pipeline, BOTH_BITS);
    assert_int_equal(faulty_driver.links, 0);
    GIVES(REFRACT_PENDING, pipeline_poll, pipeline);
    while (tier_of(pipeline).interpreted_stages == BOTH_BITS) {
        CALL(device_pump, fixture.device, 0);
    }
    assert_int_equal(tier_of(pipeline).tier, REFRACT_TIER_INTERPRETED);
    assert_int_equal(run_painter(pipeline), 5);
    fixture_drain();
    assert_int_equal(run_painter(pipeline), 5);
    assert_interpreted(pipeline, 0);
    assert_int_equal(faulty_driver.links, 2);
}

TEST(a_known_stage_runs_beside_a_new_one) {
    start();
    created(painter(1), NULL);
    const refract_pipeline new_fragment = submitted(painter(2), NULL);
    refract_pipeline_info info = painter(1);
    MUST(module_destroy, info.modules[REFRACT_STAGE_VERTEX]);
    info.modules[REFRACT_STAGE_VERTEX] =
        module_of(REFRACT_STAGE_VERTEX, "%sSetAttribute PositionZ, 0.5, 0\n", triangle_text);
    const refract_pipeline new_vertex = submitted(info, NULL);
    assert_interpreted(new_fragment, FRAGMENT_BIT);
    assert_interpreted(new_vertex, VERTEX_BIT);
    assert_int_equal(run_painter(new_fragment), 2);
    assert_int_equal(run_painter(new_vertex), 1);
    assert_int_equal(run_painter(new_fragment), 2);
}

TEST(a_flat_input_needs_the_vertex_shader_interpreted_too) {
    static const char varying[] = "SetAttribute Generic3X, 0.2, 0\n";
    start();
    created(pipeline_of("", varying, "return\n"), NULL);
    const refract_pipeline pipeline = submitted(pipeline_of("", varying,
                                                            "input 3 flat\n"
                                                            "%red = GetAttribute Generic3X, 0\n"
                                                            "SetFragColor 0, 0, %red\n"),
                                                NULL);
    assert_interpreted(pipeline, BOTH_BITS);
    assert_int_equal(run_painter(pipeline), 51);
    fixture_drain();
    assert_int_equal(run_painter(pipeline), 51);
}

TEST(what_is_being_interpreted_compiles_first) {
    start();
    const refract_pipeline urgent =
        submitted(adder(1), &(refract_submit_info){sizeof(refract_submit_info), .priority = 1000});
    const refract_pipeline drawn = submitted(painter(3), NULL);
    assert_int_equal(run_painter(drawn), 3);
    while (CALL(pipeline_poll, drawn) == REFRACT_PENDING) {
        CALL(device_pump, fixture.device, 0);
    }
    GIVES(REFRACT_PENDING, pipeline_poll, urgent);
}

TEST(an_alpha_reference_makes_no_new_program) {
    start();
    for (uint32_t round = 0; round < 4; round++) {
        refract_pipeline_info info =
            with_fragment("SetFragColor 0, 0, 1.0\nSetFragColor 0, 3, 0.5\n");
        info.alpha_test = REFRACT_COMPARE_GREATER;
        info.alpha_reference = round % 2 ? 0.6F + (float)round : 0.1F * (float)round;
        const refract_pipeline pipeline = submitted(info, NULL);
        assert_int_equal(run_painter(pipeline), round % 2 ? 0 : 255);
        assert_interpreted(pipeline, round < 2 ? BOTH_BITS : 0);
        if (round == 1) {
            fixture_drain();
        }
    }
    assert_int_equal(faulty_driver.links, 2);
}

TEST(a_point_size_makes_no_new_program) {
    start();
    const Dot dot = dot_open();
    glEnable(GL_PROGRAM_POINT_SIZE);
    /* The point is a pixel and a half from the dot's centre. */
    glViewport(0, 0, 4, 1);
    for (uint32_t round = 0; round < 4; round++) {
        refract_pipeline_info info =
            pipeline_of("", "SetAttribute PositionX, 0.0, 0\nSetAttribute PositionY, 0.0, 0\n",
                        "SetFragColor 0, 0, 1.0\n");
        info.point_size = round % 2 ? 4 + (float)round : 1 + 0.25F * (float)round;
        MUST(bind, submitted(info, NULL), NULL, 0, NULL);
        assert_int_equal(dot_draw(GL_POINTS) & 0xff, round % 2 ? 255 : 0);
        if (round == 1) {
            fixture_drain();
        }
    }
    assert_int_equal(faulty_driver.links, 2);
    dot_close(&dot);
}

TEST(an_equal_depth_test_holds_across_the_change) {
    enum { DRAWS = 16 };
    start();
    const refract_pipeline pipeline = submitted(pipeline_of("cbuf 0 size=16\n",
                                                            "%seed = GetCbufF32 0, 0\n"
                                                            "%angle = FPFma32 %x, %seed, %y\n"
                                                            "%sine = FPSin %angle\n"
                                                            "%power = FPExp2 %sine\n"
                                                            "%sum = FPAdd32 %power, %seed\n"
                                                            "%root = FPRecipSqrt32 %sum\n"
                                                            "%z = FPMul32 %root, 0.37\n"
                                                            "SetAttribute PositionZ, %z, 0\n",
                                                            "SetFragColor 0, 0, 1.0\n"),
                                                NULL);
    Dot dots[DRAWS];
    glEnable(GL_DEPTH_TEST);
    for (uint32_t draw = 0; draw < 2 * DRAWS; draw++) {
        if (draw < DRAWS) {
            dots[draw] = dot_open();
        } else {
            fixture_drain();
            glBindFramebuffer(GL_FRAMEBUFFER, dots[draw - DRAWS].framebuffer);
        }
        const float seed[4] = {0.3F + 0.731F * (float)(draw % DRAWS)};
        glDepthFunc(draw < DRAWS ? GL_ALWAYS : GL_EQUAL);
        MUST(bind, pipeline, &(refract_binding){.object = buffer_of(seed, sizeof seed)}, 1, NULL);
        assert_int_equal(dot_draw(GL_TRIANGLES) & 0xff, 255);
        assert_interpreted(pipeline, draw < DRAWS ? BOTH_BITS : 0);
    }
}

/* workaround sampler-indexing */
TEST(a_host_that_binds_by_itself_binds_the_same_for_every_tier) {
    static const refract_override points[] = {
        {sizeof *points, REFRACT_STAGE_FRAGMENT, REFRACT_RESOURCE_CBUF, 2, REFRACT_OVERRIDE_BINDING,
         .binding = 9},
        {sizeof *points, REFRACT_STAGE_FRAGMENT, REFRACT_RESOURCE_TEXTURE, 1,
         REFRACT_OVERRIDE_BINDING, .binding = 5}};
    refract_pipeline_info info = with_fragment("cbuf 2 size=16\n"
                                               "texture 1 2d\n"
                                               "%red = GetCbufF32 2, 4\n"
                                               "%at = CompositeConstructF32x2 0.5, 0.5\n"
                                               "%texel = ImageSampleImplicitLod 1, %at, _, _\n"
                                               "%green = CompositeExtractF32x4 %texel, 1\n"
                                               "SetFragColor 0, 0, %red\n"
                                               "SetFragColor 0, 1, %green\n");
    info.override_count = COUNT_OF(points);
    info.override_stride = sizeof *points;
    info.overrides = points;
    info.reserved_uniform_first = 20;
    info.reserved_uniform_count = 4;
    start();
    const refract_pipeline pipeline = submitted(info, NULL);
    const refract_reflection reflection = reflection_of(pipeline);
    assert_int_equal(reflection.private_count, 4);
    for (uint32_t index = 0; index < reflection.private_count; index++) {
        assert_int_equal(reflection.resources[reflection.resource_count + index].binding,
                         20 + index);
    }
    const Dot dot = dot_open();
    GLuint texture;
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, 1, GL_RGBA8, 1, 1);
    glClearTexImage(texture, 0, GL_RGBA, GL_UNSIGNED_BYTE, (uint8_t[4]){0, 77});
    glBindTextureUnit(5, texture);
    glBindBufferBase(GL_UNIFORM_BUFFER, 9, buffer_of((float[4]){0, 0.2F}, 16));
    for (uint32_t stages = BOTH_BITS, round = 0; round < 2; round++, stages = 0) {
        MUST(bind_private, pipeline, NULL);
        assert_int_equal(dot_draw(GL_TRIANGLES), 0xff004d33);
        assert_interpreted(pipeline, stages);
        fixture_drain();
    }
    dot_close(&dot);
}

static const char counting[] = "cbuf 0 size=16\n"
                               "%count = GetCbufU32 0, 0\n"
                               "loop\n"
                               "%before = GetRegister 0\n"
                               "%after = IAdd32 %before, 1\n"
                               "SetRegister 0, %after\n"
                               "%more = ULessThan %after, %count\n"
                               "repeat %more\n"
                               "%total = GetRegister 0\n"
                               "%red = ConvertF32U32 %total\n"
                               "SetFragColor 0, 0, %red\n";

static void assert_declined(refract_pipeline_info info, const char *name) {
    const refract_submit_info insisting = {sizeof insisting, .interpreted_stages = BOTH_BITS};
    REFUSES(REFRACT_ERROR_UNSUPPORTED, name, pipeline_create, fixture.device, &info, &insisting,
            &(refract_pipeline){0});
    fixture_forget();
    const refract_pipeline pipeline = submitted(info, NULL);
    const uint32_t count = reflection_of(pipeline).resource_count;
    GIVES(REFRACT_PENDING, bind, pipeline, (refract_binding[2]){0}, count, NULL);
    assert_string_equal(tier_of(pipeline).declined, name);
    assert_int_equal(fixture.heard.errors + fixture.heard.warnings, 0);
    fixture_drain();
    MUST(bind, pipeline, (refract_binding[2]){0}, count, NULL);
}

/* workaround unwritten-inputs */
TEST(the_interpreter_may_have_to_write_all_of_its_own_inputs) {
    faulty_driver.renderer = "Mesa Intel(R) Iris(R) Xe Graphics (TGL GT2) on llvmpipe";
    faulty_driver.version = "4.6 (Core Profile) Mesa 25.0.7";
    start();
    created(painter(1), NULL);
    const refract_pipeline pipeline = submitted(painter(2), NULL);
    assert_interpreted(pipeline, BOTH_BITS);
    assert_int_equal(run_painter(pipeline), 2);
    assert_declined(with_fragment("%s = GetAttribute PointSpriteS, 0\nSetFragColor 0, 0, %s\n"),
                    "unwritten-inputs");
}

TEST(a_workaround_stays_as_it_was_when_the_interpreter_was_made) {
    faulty_driver.vendor = "AMD";
    faulty_driver.version = "4.6 (Core Profile) Mesa 25.0.7";
    start();
    fixture_set("shadow-lod-query", "off");
    assert_declined(with_fragment("texture 0 2d shadow\n"
                                  "%x = GetAttribute PositionX, 0\n"
                                  "%at = CompositeConstructF32x2 %x, %x\n"
                                  "%levels = ImageQueryLod 0, %at\n"
                                  "%level = CompositeExtractF32x4 %levels, 1\n"
                                  "SetFragColor 0, 0, %level\n"),
                    "shadow-lod-query");
}

TEST(what_it_declines_is_named_and_waits_for_the_compiler) {
    start();
    assert_declined(adder(1), "stages");
    assert_declined(with_fragment("storage 0 write\nWriteStorage32 0, 0, 1\n"), "storage");
    assert_declined(with_fragment("color 0 uint\nSetFragColor 0, 0, 1.0\n"), "integer-targets");
    assert_declined(with_fragment(counting), "loops");
    assert_declined(pipeline_of("", "SetAttribute ClipDistance0, %x, 0\n", "return\n"),
                    "clip-distances");
}

TEST(a_draw_that_is_too_large_waits_for_the_compiler) {
    start();
    refract_pipeline_info info = with_fragment(counting);
    info.loop_limit = 1000;
    const refract_pipeline pipeline = submitted(info, NULL);
    assert_in_range(tier_of(pipeline).fragment_steps, 3000, 20000);
    const refract_binding unbound = {0};
    refract_draw_values values = {sizeof values, .vertex_count = 3};
    glViewport(0, 0, 1920, 1080);
    GIVES(REFRACT_PENDING, bind, pipeline, &unbound, 1, &values);
    GIVES(REFRACT_PENDING, bind_private, pipeline, NULL);
    values.fragment_count = 100;
    MUST(bind, pipeline, &unbound, 1, &values);
    values.vertex_count = UINT32_MAX;
    GIVES(REFRACT_PENDING, bind, pipeline, &unbound, 1, &values);
    glViewport(0, 0, 64, 64);
    MUST(bind, pipeline, &unbound, 1, NULL);
    fixture_drain();
    MUST(bind, pipeline, &unbound, 1, &values);
}

TEST(the_cache_keeps_the_interpreter_and_a_stored_pipeline_draws_at_once) {
    const refract_cache cache = fixture_cache("cache", 0);
    const refract_submit_info how = keyed(cache, "key", 0);
    new_device_at_once(cache);
    fixture_drain();
    const uint32_t programs = faulty_driver.links;
    assert_int_equal(verified(cache).binaries, programs);
    assert_int_equal(verified(cache).entries, 0);
    created(painter(8), &how);
    faulty_driver.links = 0;
    new_device_at_once(cache);
    fixture_drain();
    assert_int_equal(faulty_driver.binary_loads, programs);
    const refract_pipeline pipeline = stored(cache, "key", 0);
    assert_int_equal(run_painter(pipeline), 8);
    assert_interpreted(pipeline, BOTH_BITS);
    assert_int_equal(faulty_driver.links, 0);
    GIVES(REFRACT_ERROR_NOT_FOUND, bind, stored(cache, "other", 0), NULL, 0, NULL);
}

TEST(where_the_interpreter_cannot_run_pipelines_still_compile) {
    faulty_driver.vendor = "ATI Technologies Inc.";
    new_device_at_once((refract_cache){0});
    REFUSES(REFRACT_ERROR_UNSUPPORTED, "pipeline-stages", interpreter_poll, fixture.device);
    assert_declined(painter(1), "pipeline-stages");

    faulty_driver.vendor = NULL;
    faulty_driver.refuses_links = true;
    new_device_at_once((refract_cache){0});
    fixture_drain();
    faulty_driver.refuses_links = false;
    REFUSES(REFRACT_ERROR_DRIVER, "did not link", interpreter_poll, fixture.device);
    const refract_pipeline pipeline = submitted(painter(2), NULL);
    assert_string_equal(tier_of(pipeline).declined, "driver");
    MUST(pipeline_wait, pipeline);
    assert_int_equal(run_painter(pipeline), 2);
}

TEST(a_device_that_has_not_opted_in_interprets_nothing) {
    const refract_submit_info insisting = {sizeof insisting, .interpreted_stages = BOTH_BITS};
    const refract_pipeline_info info = painter(1);
    REFUSES(REFRACT_ERROR_ARGUMENT, "DRAW_AT_ONCE", interpreter_poll, fixture.device);
    REFUSES(REFRACT_ERROR_ARGUMENT, "DRAW_AT_ONCE", pipeline_submit, fixture.device, &info,
            &insisting, &(refract_pipeline){0});
    const refract_pipeline pipeline = submitted(info, NULL);
    GIVES(REFRACT_PENDING, bind, pipeline, NULL, 0, NULL);
    assert_int_equal(tier_of(pipeline).tier, REFRACT_TIER_NONE);
    fixture_drain();
    assert_interpreted(pipeline, 0);
    assert_int_equal(faulty_driver.links, 1);
}

TEST(no_object_is_left_whatever_the_tier) {
    start();
    const refract_pipeline first = submitted(painter(1), NULL);
    run_painter(first); /* the device makes its own */
    MUST(pipeline_destroy, first);
    const uint32_t objects = count_objects(300);
    for (uint32_t steps = 0; steps <= 12; steps += 3) {
        const refract_pipeline pipeline = submitted(painter(steps), NULL);
        for (uint32_t step = 0; step <= steps; step++) {
            assert_int_equal(run_painter(pipeline), steps);
            CALL(device_pump, fixture.device, 0);
        }
        MUST(pipeline_destroy, pipeline);
        assert_int_equal(count_objects(300), objects);
    }
    run_painter(submitted(painter(99), NULL));
    fixture_new_device();
    assert_int_equal(count_objects(300), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_pipeline_moves_up_by_itself),
        FIXTURE_TEST(a_known_stage_runs_beside_a_new_one),
        FIXTURE_TEST(a_flat_input_needs_the_vertex_shader_interpreted_too),
        FIXTURE_TEST(what_is_being_interpreted_compiles_first),
        FIXTURE_TEST(an_alpha_reference_makes_no_new_program),
        FIXTURE_TEST(a_point_size_makes_no_new_program),
        FIXTURE_TEST(an_equal_depth_test_holds_across_the_change),
        FIXTURE_TEST(a_host_that_binds_by_itself_binds_the_same_for_every_tier),
        FIXTURE_TEST(the_interpreter_may_have_to_write_all_of_its_own_inputs),
        FIXTURE_TEST(a_workaround_stays_as_it_was_when_the_interpreter_was_made),
        FIXTURE_TEST(what_it_declines_is_named_and_waits_for_the_compiler),
        FIXTURE_TEST(a_draw_that_is_too_large_waits_for_the_compiler),
        FIXTURE_TEST(the_cache_keeps_the_interpreter_and_a_stored_pipeline_draws_at_once),
        FIXTURE_TEST(where_the_interpreter_cannot_run_pipelines_still_compile),
        FIXTURE_TEST(a_device_that_has_not_opted_in_interprets_nothing),
        FIXTURE_TEST(no_object_is_left_whatever_the_tier),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

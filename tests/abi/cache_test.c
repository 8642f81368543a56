/* The two layers of the cache, warming it up, and its upkeep. */
#include "caches.h"

#include "common/files.h"

static void assert_blob(refract_blob blob, const void *data, size_t count) {
    refract_bytes bytes;
    MUST(blob_bytes, blob, &bytes);
    assert_int_equal(bytes.count, count);
    assert_memory_equal(bytes.data, data, count);
    MUST(blob_destroy, blob);
}

TEST(an_entry_keeps_the_hosts_key_version_and_bytes) {
    static const char key[] = "../../a\0b";
    static const char data[2000] = {1, 0, 2, [1999] = 3};
    const refract_cache cache = fixture_cache("new/földer with spaces", 0);
    const refract_submit_info how = {sizeof how, .cache = cache, .key = {key, sizeof key},
                                     .user_data = {data, sizeof data}, .version = UINT64_MAX - 1};
    created(painter(1), &how);

    refract_cache_entry entry = {.size = sizeof entry};
    uint32_t count = 0;
    MUST(cache_find, cache, how.key, &entry);
    assert_int_equal(entry.version, UINT64_MAX - 1);
    assert_int_equal(entry.stages, 1 << REFRACT_STAGE_VERTEX | 1 << REFRACT_STAGE_FRAGMENT);
    assert_blob(entry.user_data, data, sizeof data);
    MUST(cache_list, cache, &count);
    assert_int_equal(count, 1);
    MUST(cache_entry, cache, 0, &entry);
    assert_blob(entry.key, key, sizeof key);
    GIVES(REFRACT_ERROR_NOT_FOUND, cache_entry, cache, 1, &entry);
    assert_false(has_entry(cache, key));
    assert_int_equal(fixture.heard.errors + fixture.heard.warnings, 0);
}

TEST(too_large_a_label_is_refused) {
    char *data = ALLOCATE(char, REFRACT_MAX_LABEL_BYTES);
    refract_submit_info how = keyed(fixture_cache("cache", 0), "k", 0);
    how.user_data = (refract_bytes){data, REFRACT_MAX_LABEL_BYTES};
    const refract_pipeline_info info = adder(1);
    REFUSES(REFRACT_ERROR_LIMIT, "limited to", pipeline_submit, fixture.device, &info, &how,
            &(refract_pipeline){0});
    free(data);
}

TEST(a_key_alone_gives_the_pipeline_without_a_compile) {
    const refract_cache cache = fixture_cache("cache", 0);
    const refract_override point = {
        sizeof point, REFRACT_STAGE_COMPUTE, REFRACT_RESOURCE_CBUF, 3, REFRACT_OVERRIDE_BINDING,
        .binding = 9};
    refract_pipeline_info info = adder(21);
    info.backend = REFRACT_BACKEND_GLSL;
    info.overrides = &point;
    info.override_count = 1;
    info.override_stride = sizeof point;
    const refract_submit_info how = keyed(cache, "key", 4);
    assert_false(programs_of(created(info, &how)).from_binary);

    fixture_new_device();
    const refract_pipeline pipeline = stored(cache, "key", 4);
    MUST(cache_destroy, cache);
    const refract_resource cbuf = reflection_of(pipeline).resources[0];
    assert_true(cbuf.tag == 33 && cbuf.binding == 9);
    MUST(pipeline_wait, pipeline);
    assert_true(programs_of(pipeline).from_binary);
    assert_int_equal(faulty_driver.links, 1);
    assert_int_equal(run_adder(pipeline), 21);
}

TEST(both_emitters_and_both_kinds_of_program_come_back) {
    const refract_cache cache = fixture_cache("cache", 0);
    for (uint32_t way = 0; way < 4; way++) {
        refract_pipeline_info info = painter(way + 1);
        info.flags = way % 2 ? REFRACT_PIPELINE_SEPARABLE : 0;
        info.backend = way / 2 ? REFRACT_BACKEND_SPIRV : REFRACT_BACKEND_GLSL;
        const refract_submit_info how = keyed(cache, "key", 0);
        created(info, &how);
        fixture_new_device();
        const refract_pipeline pipeline = stored(cache, "key", 0);
        MUST(pipeline_wait, pipeline);
        assert_int_equal(reflection_of(pipeline).backend, info.backend);
        assert_int_equal(programs_of(pipeline).program_pipeline != 0, way % 2);
        assert_int_equal(run_painter(pipeline), way + 1);
    }
}

/* A painter that picks a layer, and that a clip distance would hide. */
static refract_pipeline_info layered_painter(uint32_t number) {
    refract_pipeline_info info = painter(number);
    MUST(module_destroy, info.modules[REFRACT_STAGE_VERTEX]);
    info.modules[REFRACT_STAGE_VERTEX] = module_of(REFRACT_STAGE_VERTEX,
                                                   "%s"
                                                   "SetAttribute Layer, 0.0, 0\n"
                                                   "SetAttribute ClipDistance2, -1.0, 0\n",
                                                   triangle_text);
    info.primitive = REFRACT_PRIMITIVE_TRIANGLES;
    info.disabled_clip_distances = 1 << 2;
    return info;
}

TEST(the_draws_state_and_an_added_stage_come_back) {
    const refract_cache cache = fixture_cache("cache", 0);
    const refract_submit_info how = keyed(cache, "key", 0);
    fixture_set("GL_ARB_shader_viewport_layer_array", "off");
    created(layered_painter(7), &how);
    fixture_new_device();
    fixture_set("GL_ARB_shader_viewport_layer_array", "off");
    const refract_pipeline pipeline = stored(cache, "key", 0);
    MUST(pipeline_wait, pipeline);
    assert_true(programs_of(pipeline).from_binary);
    assert_true(reflection_of(pipeline).stages >> REFRACT_STAGE_GEOMETRY & 1);
    assert_int_equal(run_painter(pipeline), 7);
}

TEST(draw_state_that_the_shaders_ignore_makes_no_new_entry) {
    const refract_cache cache = fixture_cache("cache", 0);
    const refract_submit_info how = keyed(cache, "", 0);
    refract_pipeline_info info = painter(1);
    info.primitive = REFRACT_PRIMITIVE_TRIANGLES;
    created(info, &how);
    info = painter(1);
    info.primitive = REFRACT_PRIMITIVE_LINES;
    info.disabled_clip_distances = 0xff;
    created(info, &how);
    assert_int_equal(verified(cache).entries, 1);
}

TEST(another_key_or_version_is_not_found_and_storing_replaces) {
    const refract_cache cache = fixture_cache("cache", 0);
    store_adder(cache, "key", 1, 10);
    assert_int_equal(run_stored(cache, "other", 1), UINT32_MAX);
    assert_int_equal(run_stored(cache, "key", 2), UINT32_MAX);
    store_adder(cache, "key", 2, 20);
    assert_int_equal(run_stored(cache, "key", 2), 20);
    store_adder(cache, "", 0, 30);
    store_adder(cache, "", 0, 30);
    store_adder(cache, "", 0, 31);
    assert_int_equal(verified(cache).entries, 3);
    assert_int_equal(fixture.heard.errors, 0);
}

static bool comes_from_binary(refract_cache cache) {
    const refract_pipeline pipeline = stored(cache, "key", 0);
    MUST(pipeline_wait, pipeline);
    assert_int_equal(run_adder(pipeline), 5);
    const bool from_binary = programs_of(pipeline).from_binary;
    MUST(pipeline_destroy, pipeline);
    return from_binary;
}

TEST(a_binary_serves_only_its_own_driver_and_profile) {
    const refract_cache cache = fixture_cache("cache", 0);
    store_adder(cache, "key", 0, 5);
    fixture_set("negation", "on");
    assert_false(comes_from_binary(cache));
    assert_true(comes_from_binary(cache));

    /* They differ only past what a profile keeps of them. */
    for (int build = 0; build < 2; build++) {
        char *version = format_text("4.5 %200d", build);
        faulty_driver.version = version;
        faulty_driver.binary_loads = 0;
        fixture_new_device();
        assert_false(comes_from_binary(cache));
        assert_int_equal(faulty_driver.binary_loads, 0);
        free(version);
    }
}

TEST(a_refused_binary_is_a_miss) {
    const refract_cache cache = fixture_cache("cache", 0);
    store_adder(cache, "key", 0, 5);
    faulty_driver.refuses_binaries = true;
    assert_false(comes_from_binary(cache));
    assert_int_equal(faulty_driver.binary_loads, 1);
    assert_int_equal(fixture.heard.errors, 0);
    faulty_driver.refuses_binaries = false;
    assert_true(comes_from_binary(cache));
}

/* workaround binary-bindings */
TEST(a_binary_gets_back_the_bindings_that_it_lost) {
    const refract_cache cache = fixture_cache("cache", 0);
    faulty_driver.bugs[INJECTED_BINARY_BINDINGS] = true;
    const refract_override moved = {
        sizeof moved, REFRACT_STAGE_COMPUTE, REFRACT_RESOURCE_CBUF, 3, REFRACT_OVERRIDE_BINDING,
        .binding = 2};
    const refract_submit_info how = keyed(cache, "key", 0);
    for (unsigned is_on = 0; is_on < 2; is_on++) {
        fixture_set("binary-bindings", is_on ? "on" : "off");
        refract_pipeline_info info = adder(5);
        info.overrides = &moved;
        info.override_count = 1;
        info.override_stride = sizeof moved;
        MUST(pipeline_destroy, created(info, &how));
        fixture_drain();
        const refract_pipeline pipeline = stored(cache, "key", 0);
        MUST(pipeline_wait, pipeline);
        assert_true(programs_of(pipeline).from_binary);
        GLint binding;
        glGetActiveUniformBlockiv(programs_of(pipeline).program, 0, GL_UNIFORM_BLOCK_BINDING,
                                  &binding);
        assert_int_equal(binding, is_on ? moved.binding : 0);
        assert_true(!is_on || run_adder(pipeline) == 5);
        MUST(pipeline_destroy, pipeline);
    }
}

/* workaround spirv-binary */
TEST(a_spirv_binary_is_never_asked_of_a_driver_that_it_would_kill) {
    faulty_driver.bugs[INJECTED_SPIRV_BINARY] = true;
    const refract_submit_info how = keyed(fixture_cache("cache", 0), "key", 0);
    for (unsigned known = 2; known-- > 0;) {
        faulty_driver.version = known ? "4.5 Mesa 22.3.6" : "4.5 of nobody's";
        fixture_new_device();
        fixture_set("spirv-binary", "off");
        refract_pipeline_info info = adder(5);
        info.backend = REFRACT_BACKEND_SPIRV;
        assert_int_equal(run_adder(created(info, &how)), 5);
        assert_int_equal(faulty_driver.spirv_binary_queries, !known);
    }
}

TEST(what_is_due_is_written_when_the_device_goes) {
    const refract_cache cache = fixture_cache("cache", 0);
    const refract_submit_info how = keyed(cache, "key", 0);
    const refract_pipeline pipeline = submitted(adder(5), &how);
    while (CALL(pipeline_poll, pipeline) == REFRACT_PENDING) {
        CALL(device_pump, fixture.device, 0);
    }
    assert_false(has_entry(cache, "key"));
    fixture_new_device();
    assert_true(comes_from_binary(cache));
}

TEST(a_warm_up_compiles_its_version_for_later_requests) {
    const refract_cache cache = fixture_cache("cache", 0);
    store_many(cache, 0, 5, 1);
    store_many(cache, 5, 7, 2);
    Lent threads[2];
    lend(threads, 2, REFRACT_WORKER_CONTEXT);
    const refract_warmup warmup = warming(cache, 0, 1);
    const refract_progress progress = pump_warm_up(warmup, UINT32_MAX);
    assert_memory_equal(&progress, (&(refract_progress){sizeof progress, 7, 5, 0, 2, 5}),
                        sizeof progress);
    const refract_pipeline pipeline = submitted(adder(3), NULL);
    MUST(pipeline_poll, pipeline);
    MUST(warmup_destroy, warmup);
    assert_int_equal(run_adder(pipeline), 3);
    take_back(threads, 2);
}

TEST(a_warm_up_rebuilds_the_binaries_from_the_portable_layer) {
    const refract_cache cache = fixture_cache("cache", 0);
    store_many(cache, 0, 2, 1);
    store_many(cache, 2, 4, 2);
    MUST(cache_prune, cache,
         &(refract_prune_info){sizeof(refract_prune_info), .flags = REFRACT_PRUNE_BINARIES}, NULL);
    assert_int_equal(verified(cache).binaries, 0);
    const refract_progress progress = pump_warm_up(
        warming(cache, REFRACT_WARMUP_ANY_VERSION | REFRACT_WARMUP_BINARIES_ONLY, 0), UINT32_MAX);
    fixture_drain();
    MUST(device_pump, fixture.device, 0);
    assert_true(progress.ready == 4 && progress.from_binary == 0);
    assert_int_equal(verified(cache).binaries, 4);
    assert_int_equal(count_objects(100), 0);
}

TEST(a_warm_up_can_be_cancelled) {
    faulty_driver.skips_compiling = true;
    const refract_cache cache = fixture_cache("cache", 0);
    store_many(cache, 0, 100, 0);
    const refract_warmup warmup = warming(cache, REFRACT_WARMUP_BINARIES_ONLY, 0);
    pump_warm_up(warmup, 2);
    MUST(warmup_cancel, warmup);
    refract_progress progress = {.size = sizeof progress};
    MUST(warmup_poll, warmup, &progress);
    assert_true(progress.ready == 2 && progress.skipped == 98);
    MUST(device_pump, fixture.device, 0);
}

TEST(a_warm_up_names_what_this_driver_cannot_run) {
    const refract_cache cache = fixture_cache("cache", 0);
    store_many(cache, 0, 2, 0);
    fixture_set("storage-blocks", "0");
    assert_int_equal(pump_warm_up(warming(cache, 0, 0), UINT32_MAX).failed, 2);
    assert_true(fixture.heard.warnings == 2 && fixture.heard.errors == 0);
    assert_heard("/entries/");
}

TEST(merging_takes_newer_entries_and_no_binaries) {
    const refract_cache ours = fixture_cache("ours", 0);
    const refract_cache theirs = fixture_cache("theirs", 0);
    store_adder(ours, "older", 1, 1);
    store_adder(ours, "newer", 3, 2);
    store_adder(theirs, "older", 2, 3);
    store_adder(theirs, "newer", 2, 4);
    store_adder(theirs, "new", 0, 5);
    refract_cache_report report = {.size = sizeof report};
    MUST(cache_merge, ours, theirs, &report);
    assert_true(report.entries == 3 && report.changed == 2);
    assert_int_equal(verified(ours).binaries, 2);
    assert_int_equal(run_stored(ours, "older", 2), 3);
    assert_int_equal(run_stored(ours, "newer", 3), 2);
    assert_int_equal(run_stored(ours, "new", 0), 5);
    MUST(cache_merge, ours, ours, &report);
    assert_int_equal(report.changed, 0);
}

TEST(pruning_goes_by_version_and_by_last_use) {
    const refract_cache cache = fixture_cache("cache", 0);
    store_adder(cache, "old", 1, 1);
    store_adder(cache, "idle", 2, 2);
    store_adder(cache, "used", 2, 3);
    assert_int_equal(pruned(cache, (refract_prune_info){0}).changed, 0);
    assert_int_equal(pruned(cache, (refract_prune_info){.least_version = 2}).changed, 1);
    age_files("cache", 1000);
    assert_int_equal(run_stored(cache, "used", 2), 3);
    const refract_cache_report report = pruned(cache, (refract_prune_info){.unused_seconds = 500});
    assert_true(report.changed == 3 && report.entries == 1 && report.binaries == 1);
    assert_true(has_entry(cache, "used"));

    pruned(cache, (refract_prune_info){.max_bytes = report.bytes - 1});
    assert_true(has_entry(cache, "used") && verified(cache).binaries == 0);
}

TEST(a_warm_up_is_no_use_but_a_request_after_it_is) {
    const refract_cache cache = fixture_cache("cache", 0);
    const refract_prune_info unused = {.unused_seconds = 500};
    for (uint32_t flags = 0; flags <= REFRACT_PRUNE_BINARIES; flags++) {
        store_many(cache, 0, 4, 0);
        age_files("cache", 1000);
        pruned(cache, (refract_prune_info){.flags = flags});
        const refract_warmup warmup = warming(cache, 0, 0);
        assert_int_equal(pump_warm_up(warmup, UINT32_MAX).from_binary, flags ? 0 : 4);
        fixture_drain();
        assert_int_equal(run_stored(cache, "1", 0), 1);
        store_many(cache, 2, 3, 0);
        MUST(warmup_destroy, warmup);
        const refract_cache_report report = pruned(cache, unused);
        assert_true(report.changed == 4 && report.entries == 2 && report.binaries == 2);
        assert_true(has_entry(cache, "1") && has_entry(cache, "2"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(an_entry_keeps_the_hosts_key_version_and_bytes),
        FIXTURE_TEST(too_large_a_label_is_refused),
        FIXTURE_TEST(a_key_alone_gives_the_pipeline_without_a_compile),
        FIXTURE_TEST(both_emitters_and_both_kinds_of_program_come_back),
        FIXTURE_TEST(the_draws_state_and_an_added_stage_come_back),
        FIXTURE_TEST(draw_state_that_the_shaders_ignore_makes_no_new_entry),
        FIXTURE_TEST(another_key_or_version_is_not_found_and_storing_replaces),
        FIXTURE_TEST(a_binary_serves_only_its_own_driver_and_profile),
        FIXTURE_TEST(a_refused_binary_is_a_miss),
        FIXTURE_TEST(a_binary_gets_back_the_bindings_that_it_lost),
        FIXTURE_TEST(a_spirv_binary_is_never_asked_of_a_driver_that_it_would_kill),
        FIXTURE_TEST(what_is_due_is_written_when_the_device_goes),
        FIXTURE_TEST(a_warm_up_compiles_its_version_for_later_requests),
        FIXTURE_TEST(a_warm_up_rebuilds_the_binaries_from_the_portable_layer),
        FIXTURE_TEST(a_warm_up_can_be_cancelled),
        FIXTURE_TEST(a_warm_up_names_what_this_driver_cannot_run),
        FIXTURE_TEST(merging_takes_newer_entries_and_no_binaries),
        FIXTURE_TEST(pruning_goes_by_version_and_by_last_use),
        FIXTURE_TEST(a_warm_up_is_no_use_but_a_request_after_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

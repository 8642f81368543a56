/* Memory that runs out, and memory that must not grow. */
#include "samples.h"

#include "common/files.h"

#include <malloc.h>

/* Goes on until a step fails, as a host would. */
#define STEP(function, ...)                                        \
    do {                                                           \
        const refract_status status = CALL(function, __VA_ARGS__); \
        if (status != REFRACT_OK) {                                \
            return status;                                         \
        }                                                          \
    } while (0)

static const char looping[] = "workgroup 1 1 1\n"
                              "cbuf 3 size=16\n"
                              "storage 1 write\n"
                              "$entry:\n"
                              "%start = GetCbufU32 3, 0\n"
                              "loop\n"
                              "$body:\n"
                              "%sum = Phi U32 [%start, $entry], [%next, $body]\n"
                              "%next = IAdd32 %sum, 1\n"
                              "%more = ULessThan %next, 1007\n"
                              "repeat %more\n"
                              "WriteStorage32 1, 0, %next\n"
                              "return\n";

static refract_status copy_by_builder(refract_module from, refract_module *copy) {
    refract_builder builder;
    refract_declaration declaration = {.size = sizeof declaration};
    refract_instruction instruction = {.size = sizeof instruction};
    STEP(builder_create, REFRACT_STAGE_COMPUTE, "copy", &builder);
    for (uint32_t at = 0; CALL(module_declaration, from, at, &declaration) == REFRACT_OK; at++) {
        CALL(builder_declare, builder, &declaration);
    }
    for (uint32_t at = 0; CALL(module_instruction, from, at, &instruction) == REFRACT_OK; at++) {
        CALL(builder_add, builder, &instruction);
    }
    return CALL(builder_finish, builder, copy);
}

static refract_status make_request(refract_pipeline_info *info) {
    static const refract_override point = {
        sizeof point, REFRACT_STAGE_COMPUTE, REFRACT_RESOURCE_CBUF, 3, REFRACT_OVERRIDE_BINDING,
        .binding = 2};
    const refract_parse_info source = {sizeof source, REFRACT_STAGE_COMPUTE, .text = looping,
                                       .text_bytes = sizeof looping - 1};
    refract_module parsed;
    *info = (refract_pipeline_info){sizeof *info, .loop_limit = 100, .override_count = 1,
                                    .override_stride = sizeof point, .overrides = &point};
    STEP(module_parse, &source, &parsed);
    STEP(module_print, parsed, &(refract_blob){0});
    return copy_by_builder(parsed, &info->modules[REFRACT_STAGE_COMPUTE]);
}

static refract_status translate_both_ways(void) {
    refract_pipeline_info info;
    refract_profile profile;
    refract_blob blob;
    refract_bytes text;
    STEP(device_get_profile, fixture.device, &profile);
    STEP(profile_set, profile, "faults", "on");
    STEP(profile_print, profile, &blob);
    STEP(blob_bytes, blob, &text);
    STEP(profile_parse, NULL, text.data, text.count, &profile);
    STEP(device_set_profile, fixture.device, profile);
    refract_status made = make_request(&info);
    for (info.backend = REFRACT_BACKEND_GLSL;
         info.backend <= REFRACT_BACKEND_SPIRV && made == REFRACT_OK; info.backend++) {
        made = CALL(translate, profile, &info, &(refract_translation){0});
    }
    return made;
}

static refract_status make_and_probe_device(void) {
    const refract_device_info info = fixture_device_info();
    refract_device device;
    STEP(device_create, &info, &device);
    STEP(worker_create, device, 0, &(refract_worker){0});
    return CALL(device_probe, device);
}

static refract_status open_cache(const char *name, refract_cache *cache) {
    const refract_cache_info info = {sizeof info, .folder = fixture_path(name),
                                     .max_bytes = 1 << 20};
    return CALL(cache_open, &info, cache);
}

static refract_status compile_into_cache(void) {
    refract_submit_info how = keyed((refract_cache){0}, "loop", 0);
    refract_pipeline_info info;
    refract_pipeline pipeline;
    folder_remove(fixture_path("fresh"));
    refract_status made = open_cache("fresh", &how.cache);
    made = made == REFRACT_OK ? make_request(&info) : made;
    if (made != REFRACT_OK) {
        return made;
    }
    STEP(pipeline_submit, fixture.device, &info, &how, &pipeline);
    STEP(pipeline_wait, pipeline);
    assert_int_equal(run_adder(pipeline), 7);
    return REFRACT_OK;
}

static refract_status use_full_cache(void) {
    refract_submit_info how = keyed((refract_cache){0}, "key", 0);
    refract_cache copy;
    refract_pipeline pipeline;
    refract_warmup warmup;
    folder_remove(fixture_path("copy"));
    refract_status opened = open_cache("full", &how.cache);
    opened = opened == REFRACT_OK ? open_cache("copy", &copy) : opened;
    if (opened != REFRACT_OK) {
        return opened;
    }
    STEP(cache_list, how.cache, &(uint32_t){0});
    STEP(cache_entry, how.cache, 0, &(refract_cache_entry){.size = sizeof(refract_cache_entry)});
    STEP(cache_merge, copy, how.cache, NULL);
    STEP(cache_prune, how.cache, NULL, NULL);
    STEP(warmup_create, fixture.device,
         &(refract_warmup_info){sizeof(refract_warmup_info), .cache = how.cache}, &warmup);
    fixture_drain();
    STEP(warmup_poll, warmup, NULL);
    STEP(pipeline_submit_stored, fixture.device, &how, &pipeline);
    STEP(pipeline_wait, pipeline);
    assert_int_equal(run_adder(pipeline), 5);
    return REFRACT_OK;
}

/* Where memory for bytecode runs out, the interpreter declines. */
static refract_status draw_at_once(void) {
    refract_device_info device_info = fixture_device_info();
    refract_pipeline_info info = {.size = sizeof info};
    refract_device device;
    refract_pipeline pipeline;
    for (uint32_t stage = 0; stage <= REFRACT_STAGE_FRAGMENT; stage += REFRACT_STAGE_FRAGMENT) {
        STEP(module_parse,
             &(refract_parse_info){sizeof(refract_parse_info), stage, .text = "return",
                                   .text_bytes = 6},
             &info.modules[stage]);
    }
    device_info.flags = REFRACT_DEVICE_DRAW_AT_ONCE;
    STEP(device_create, &device_info, &device);
    STEP(pipeline_submit, device, &info, NULL, &pipeline);
    STEP(pipeline_reflect, pipeline, &(refract_reflection){.size = sizeof(refract_reflection)});
    STEP(pipeline_tier, pipeline, &(refract_tier_info){.size = sizeof(refract_tier_info)});
    return CALL(pipeline_wait, pipeline);
}

static refract_status meet_refusal(void) {
    refract_pipeline_info info;
    refract_status status = make_request(&info);
    if (status == REFRACT_OK) {
        faulty_driver.refuses_links = true;
        status = CALL(pipeline_create, fixture.device, &info, NULL, &(refract_pipeline){0});
        faulty_driver.refuses_links = false;
    }
    return status == REFRACT_ERROR_DRIVER ? REFRACT_OK : status;
}

/* Each round has an instance of its own, whose end shows any leak. Work that the cache does on the
 * side may fail with just a warning. */
static void fail_each_allocation_in(refract_status (*work)(void)) {
    uint32_t failures = 0;
    bool was_reached = true;
    for (unsigned long long doomed = 1; was_reached; doomed++) {
        fixture_unload();
        fixture_load();
        fixture_new_device();
        fixture_forget();
        fixture.allocations = 0;
        fixture.failing_allocation = doomed;
        const refract_status status = work();
        fixture.failing_allocation = 0;
        was_reached = fixture.allocations >= doomed;
        if (status != REFRACT_OK) {
            failures++;
            assert_true(was_reached);
            assert_int_equal(status, REFRACT_ERROR_MEMORY);
            assert_true(fixture.heard.errors > 0);
            assert_heard("memory");
        }
        assert_int_equal(run_adder(created(adder(3), NULL)), 3);
    }
    assert_true(failures > 3);
}

TEST(no_memory_for_an_instance) {
    const refract_instance_info info = fixture_instance_info();
    refract_instance *instance;
    fixture.failing_allocation = fixture.allocations + 1;
    assert_int_equal(fixture.api->instance_create(&info, &instance), REFRACT_ERROR_MEMORY);
    assert_null(instance);
}

TEST(no_memory_for_a_handle) {
    refract_status status = REFRACT_OK;
    for (uint32_t count = 0; status == REFRACT_OK; count++) {
        assert_true(count < 100000);
        fixture.failing_allocation = fixture.allocations + 2; /* the first is the profile's own */
        status = CALL(profile_create, &(refract_profile){0});
    }
    assert_int_equal(status, REFRACT_ERROR_MEMORY);
    MUST(profile_create, &(refract_profile){0});
}

TEST(no_memory_while_translating) {
    fail_each_allocation_in(translate_both_ways);
}

TEST(no_memory_while_probing) {
    fail_each_allocation_in(make_and_probe_device);
}

TEST(no_memory_while_drawing_at_once) {
    fail_each_allocation_in(draw_at_once);
}

TEST(no_memory_while_compiling) {
    fail_each_allocation_in(compile_into_cache);
}

TEST(no_memory_while_reporting_a_refusal) {
    fail_each_allocation_in(meet_refusal);
}

TEST(no_memory_while_reading_a_cache) {
    store_adder(fixture_cache("full", 0), "key", 0, 5);
    fail_each_allocation_in(use_full_cache);
}

static long long heap_bytes(void) {
    const struct mallinfo2 heap = mallinfo2();
    return (long long)heap.uordblks + (long long)heap.hblkhd;
}

/* For what the driver keeps. The plugin's own memory is counted to the byte. */
enum { HEAP_SLACK = 1 << 20 };

TEST(loading_drawing_and_unloading_1000_times_leaves_nothing) {
    long long settled = 0;
    for (uint32_t round = 0; round < 1000; round++) {
        assert_int_equal(run_painter(created(painter(9), NULL)), 9);
        fixture_unload();
        assert_null(dlopen(PLUGIN, RTLD_NOW | RTLD_NOLOAD));
        settled = round == 100 ? heap_bytes() : settled;
        fixture_load();
        fixture_new_device();
    }
    assert_true(heap_bytes() - settled < HEAP_SLACK);
    assert_int_equal(count_objects(10000), 0);
}

/* The driver makes and deletes real objects, but is spared the compiles. */
TEST(making_and_freeing_100000_pipelines_leaves_nothing) {
    faulty_driver.skips_compiling = true;
    long long live = 0;
    long long settled = 0;
    for (uint32_t number = 0; number < 100000; number++) {
        refract_pipeline_info info = adder(number);
        info.backend = REFRACT_BACKEND_GLSL;
        MUST(pipeline_destroy, created(info, NULL));
        if (number == 1000) {
            live = fixture.live_bytes;
            settled = heap_bytes();
        }
    }
    assert_int_equal(faulty_driver.links, 100000);
    assert_int_equal(fixture.live_bytes, live);
    assert_true(heap_bytes() - settled < HEAP_SLACK);
    assert_int_equal(count_objects(200010), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(no_memory_for_an_instance),
        FIXTURE_TEST(no_memory_for_a_handle),
        FIXTURE_TEST(no_memory_while_translating),
        FIXTURE_TEST(no_memory_while_probing),
        FIXTURE_TEST(no_memory_while_compiling),
        FIXTURE_TEST(no_memory_while_drawing_at_once),
        FIXTURE_TEST(no_memory_while_reporting_a_refusal),
        FIXTURE_TEST(no_memory_while_reading_a_cache),
        FIXTURE_TEST(loading_drawing_and_unloading_1000_times_leaves_nothing),
        FIXTURE_TEST(making_and_freeing_100000_pipelines_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

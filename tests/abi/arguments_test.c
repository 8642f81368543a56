/* Null pointers, stale handles, and structs of other sizes. */
#include "samples.h"

static void assert_all(const refract_status *statuses, size_t count, refract_status expected) {
    for (size_t index = 0; index < count; index++) {
        if (statuses[index] != expected) {
            fail_msg("call %zu gave status %d, not %d", index, statuses[index], expected);
        }
    }
}
#define ALL_GIVE(expected, ...)                             \
    do {                                                    \
        const refract_status statuses[] = {__VA_ARGS__};    \
        assert_all(statuses, COUNT_OF(statuses), expected); \
    } while (0)

/* A zeroed struct with its size, or a place for a result. */
#define SIZED(Type) (&(refract_##Type){.size = sizeof(refract_##Type)})
#define OUT(Type) (&(refract_##Type){0})
#define AS(Type) ((refract_##Type){id})

/* Every function that takes a handle, but for those of blobs. */
static void use_everywhere(uint64_t id, refract_status expected) {
    ALL_GIVE(
        expected, CALL(builder_declare, AS(builder), SIZED(declaration)),
        CALL(builder_add, AS(builder), SIZED(instruction)),
        CALL(builder_finish, AS(builder), OUT(module)), CALL(builder_destroy, AS(builder)),
        CALL(module_print, AS(module), OUT(blob)),
        CALL(module_info, AS(module), SIZED(module_info)),
        CALL(module_declaration, AS(module), 0, SIZED(declaration)),
        CALL(module_instruction, AS(module), 0, SIZED(instruction)),
        CALL(module_destroy, AS(module)), CALL(profile_print, AS(profile), OUT(blob)),
        CALL(profile_set, AS(profile), "ftou", "on"),
        CALL(profile_setting, AS(profile), 0, SIZED(setting)), CALL(profile_destroy, AS(profile)),
        CALL(translate, AS(profile), SIZED(pipeline_info), OUT(translation)),
        CALL(translate_to_core, AS(profile), SIZED(pipeline_info), "lower", OUT(translation)),
        CALL(translation_code, AS(translation), 0, OUT(bytes)),
        CALL(translation_reflect, AS(translation), SIZED(reflection)),
        CALL(translation_destroy, AS(translation)), CALL(device_probe, AS(device)),
        CALL(device_get_profile, AS(device), OUT(profile)),
        CALL(device_set_profile, fixture.device, AS(profile)),
        CALL(device_destroy, AS(device), REFRACT_CONTEXT_LOST), CALL(device_pump, AS(device), 0),
        CALL(pipeline_create, AS(device), SIZED(pipeline_info), NULL, OUT(pipeline)),
        CALL(pipeline_submit, AS(device), SIZED(pipeline_info), NULL, OUT(pipeline)),
        CALL(pipeline_submit, fixture.device,
             &(refract_pipeline_info){sizeof(refract_pipeline_info), .modules = {{id}}}, NULL,
             OUT(pipeline)),
        CALL(pipeline_submit_stored, fixture.device,
             &(refract_submit_info){sizeof(refract_submit_info), .cache = {id}}, OUT(pipeline)),
        CALL(pipeline_reflect, AS(pipeline), SIZED(reflection)),
        CALL(pipeline_programs, AS(pipeline), SIZED(programs)), CALL(pipeline_poll, AS(pipeline)),
        CALL(pipeline_wait, AS(pipeline)), CALL(pipeline_cancel, AS(pipeline)),
        CALL(pipeline_set_priority, AS(pipeline), 1), CALL(pipeline_destroy, AS(pipeline)),
        CALL(bind, AS(pipeline), NULL, 0, NULL), CALL(bind_private, AS(pipeline), NULL),
        CALL(unbound_binding, AS(pipeline), 0, OUT(binding)),
        CALL(worker_create, AS(device), 0, OUT(worker)), CALL(worker_run, AS(worker)),
        CALL(worker_stop, AS(worker)), CALL(worker_destroy, AS(worker)),
        CALL(cache_find, AS(cache), (refract_bytes){0}, SIZED(cache_entry)),
        CALL(cache_list, AS(cache), &(uint32_t){0}),
        CALL(cache_entry, AS(cache), 0, SIZED(cache_entry)), CALL(cache_verify, AS(cache), NULL),
        CALL(cache_merge, AS(cache), AS(cache), NULL), CALL(cache_prune, AS(cache), NULL, NULL),
        CALL(cache_destroy, AS(cache)),
        CALL(warmup_create, AS(device), SIZED(warmup_info), OUT(warmup)),
        CALL(warmup_poll, AS(warmup), NULL), CALL(warmup_cancel, AS(warmup)),
        CALL(warmup_destroy, AS(warmup)), CALL(capture, AS(device), SIZED(capture_info), OUT(blob)),
        CALL(interpreter_poll, AS(device)), CALL(device_pace, AS(device), 0),
        CALL(pipeline_tier, AS(pipeline), SIZED(tier_info)));
}

/* One of each kind, all live. */
typedef struct Handles {
    refract_blob blob;
    refract_builder builder;
    refract_pipeline_info info;
    refract_module module;
    refract_profile profile;
    refract_translation translation;
    refract_pipeline pipeline;
    refract_cache cache;
    refract_worker worker;
    refract_warmup warmup;
} Handles;

static Handles make_handles(void) {
    Handles made = {.info = adder(1), .cache = fixture_cache("cache", 0)};
    made.module = made.info.modules[REFRACT_STAGE_COMPUTE];
    MUST(module_print, made.module, &made.blob);
    MUST(builder_create, REFRACT_STAGE_VERTEX, NULL, &made.builder);
    MUST(profile_create, &made.profile);
    MUST(translate, made.profile, &made.info, &made.translation);
    const refract_submit_info how = keyed(made.cache, "key", 0);
    MUST(pipeline_create, fixture.device, &made.info, &how, &made.pipeline);
    MUST(worker_create, fixture.device, 0, &made.worker);
    MUST(warmup_create, fixture.device,
         &(refract_warmup_info){sizeof(refract_warmup_info), .cache = made.cache}, &made.warmup);
    return made;
}

TEST(stale_handles_stay_stale_when_their_slots_are_reused) {
    const Handles old = make_handles();
    const refract_device device = fixture.device;
    ALL_GIVE(REFRACT_OK, CALL(blob_destroy, old.blob), CALL(builder_destroy, old.builder),
             CALL(module_destroy, old.module), CALL(profile_destroy, old.profile),
             CALL(translation_destroy, old.translation), CALL(cache_destroy, old.cache));
    fixture_new_device();
    const Handles fresh = make_handles();
    const uint64_t ids[] = {old.builder.id,  old.module.id, old.profile.id, old.translation.id,
                            old.pipeline.id, old.cache.id,  old.worker.id,  old.warmup.id,
                            device.id,       UINT64_MAX,    12345};
    for (size_t index = 0; index < COUNT_OF(ids); index++) {
        use_everywhere(ids[index], REFRACT_ERROR_HANDLE);
    }
    REFUSES(REFRACT_ERROR_HANDLE, "stale", blob_bytes, old.blob, OUT(bytes));
    REFUSES(REFRACT_ERROR_HANDLE, "stale", blob_destroy, old.blob);
    assert_int_equal(run_adder(fresh.pipeline), 1);
}

TEST(a_handle_of_another_kind_or_instance_is_refused) {
    const Handles handles = make_handles();
    use_everywhere(handles.blob.id, REFRACT_ERROR_HANDLE);
    assert_heard("another kind");

    refract_instance *other;
    refract_profile foreign;
    assert_int_equal(fixture.api->instance_create(NULL, &other), REFRACT_OK);
    assert_int_equal(fixture.api->profile_create(other, &foreign), REFRACT_OK);
    use_everywhere(foreign.id, REFRACT_ERROR_HANDLE);
    assert_int_equal(fixture.api->device_probe(other, fixture.device), REFRACT_ERROR_HANDLE);
    fixture.api->instance_destroy(other);
}

TEST(destroying_no_handle_does_nothing) {
    const uint64_t id = 0;
    ALL_GIVE(REFRACT_OK, CALL(blob_destroy, AS(blob)), CALL(builder_destroy, AS(builder)),
             CALL(module_destroy, AS(module)), CALL(profile_destroy, AS(profile)),
             CALL(translation_destroy, AS(translation)), CALL(device_destroy, AS(device), 0),
             CALL(pipeline_destroy, AS(pipeline)), CALL(worker_destroy, AS(worker)),
             CALL(cache_destroy, AS(cache)), CALL(warmup_destroy, AS(warmup)));
    REFUSES(REFRACT_ERROR_HANDLE, "is 0", pipeline_poll, AS(pipeline));
}

TEST(a_null_instance_is_an_error) {
    refract_instance *const instance = fixture.instance;
    const refract_device_info device = fixture_device_info();
    fixture.instance = NULL;
    use_everywhere(fixture.device.id, REFRACT_ERROR_ARGUMENT);
    ALL_GIVE(REFRACT_ERROR_ARGUMENT, CALL(name_find, 0, "ok", &(uint32_t){0}),
             CALL(opcode_info, 1, SIZED(opcode_info)), CALL(builder_create, 0, "", OUT(builder)),
             CALL(module_parse, SIZED(parse_info), OUT(module)), CALL(profile_create, OUT(profile)),
             CALL(profile_parse, "", "", 0, OUT(profile)),
             CALL(device_create, &device, OUT(device)),
             CALL(cache_open, SIZED(cache_info), OUT(cache)),
             CALL(blob_bytes, (refract_blob){1}, OUT(bytes)), CALL(blob_destroy, (refract_blob){1}),
             fixture.api->instance_create(NULL, NULL));
    fixture.api->instance_destroy(NULL);
    fixture.instance = instance;
}

TEST(null_pointers_are_errors) {
    const Handles live = make_handles();
    const refract_bytes null_bytes = {NULL, 4};
    const refract_device_info device = fixture_device_info();
    refract_pipeline_info no_overrides = live.info;
    no_overrides.override_count = 1;
    ALL_GIVE(
        REFRACT_ERROR_ARGUMENT, CALL(blob_bytes, live.blob, NULL),
        CALL(name_find, 0, NULL, &(uint32_t){0}), CALL(name_find, 0, "ok", NULL),
        CALL(opcode_info, 1, NULL), CALL(builder_create, 0, NULL, NULL),
        CALL(builder_declare, live.builder, NULL), CALL(builder_add, live.builder, NULL),
        CALL(builder_add, live.builder,
             &(refract_instruction){sizeof(refract_instruction), .operand_count = 1}),
        CALL(module_parse, NULL, OUT(module)), CALL(module_parse, SIZED(parse_info), NULL),
        CALL(module_parse, &(refract_parse_info){sizeof(refract_parse_info), .text_bytes = 1},
             OUT(module)),
        CALL(module_print, live.module, NULL), CALL(module_info, live.module, NULL),
        CALL(module_declaration, live.module, 0, NULL),
        CALL(module_instruction, live.module, 0, NULL), CALL(profile_create, NULL),
        CALL(profile_parse, NULL, NULL, 1, OUT(profile)), CALL(profile_parse, NULL, "", 0, NULL),
        CALL(profile_print, live.profile, NULL), CALL(profile_set, live.profile, NULL, "on"),
        CALL(profile_set, live.profile, "ftou", NULL), CALL(profile_setting, live.profile, 0, NULL),
        CALL(translate, live.profile, NULL, OUT(translation)),
        CALL(translate, live.profile, &live.info, NULL),
        CALL(translate, live.profile, &no_overrides, OUT(translation)),
        CALL(translate_to_core, live.profile, &live.info, NULL, OUT(translation)),
        CALL(translate_to_core, live.profile, &live.info, "lower", NULL),
        CALL(translation_code, live.translation, 0, NULL),
        CALL(translation_reflect, live.translation, NULL), CALL(device_create, NULL, OUT(device)),
        CALL(device_create, SIZED(device_info), OUT(device)), CALL(device_create, &device, NULL),
        CALL(device_get_profile, fixture.device, NULL),
        CALL(pipeline_create, fixture.device, NULL, NULL, OUT(pipeline)),
        CALL(pipeline_create, fixture.device, &live.info, NULL, NULL),
        CALL(pipeline_submit, fixture.device, &live.info,
             &(refract_submit_info){sizeof(refract_submit_info), .key = null_bytes}, OUT(pipeline)),
        CALL(pipeline_submit, fixture.device, &live.info,
             &(refract_submit_info){sizeof(refract_submit_info), .user_data = null_bytes},
             OUT(pipeline)),
        CALL(pipeline_submit_stored, fixture.device, NULL, OUT(pipeline)),
        CALL(pipeline_reflect, live.pipeline, NULL), CALL(pipeline_programs, live.pipeline, NULL),
        CALL(bind, live.pipeline, NULL, 2, NULL), CALL(unbound_binding, live.pipeline, 0, NULL),
        CALL(worker_create, fixture.device, 0, NULL), CALL(cache_open, NULL, OUT(cache)),
        CALL(cache_open, SIZED(cache_info), OUT(cache)),
        CALL(cache_find, live.cache, null_bytes, SIZED(cache_entry)),
        CALL(cache_find, live.cache, (refract_bytes){0}, NULL), CALL(cache_list, live.cache, NULL),
        CALL(warmup_create, fixture.device, NULL, OUT(warmup)),
        CALL(warmup_create, fixture.device, SIZED(warmup_info), NULL));
    GIVES(REFRACT_ERROR_ARGUMENT, builder_finish, live.builder, NULL);
    GIVES(REFRACT_ERROR_HANDLE, builder_destroy, live.builder);
}

TEST(unknown_values_are_refused) {
    const Handles live = make_handles();
    const uint32_t bit = 1U << 30;
    refract_device_info device = fixture_device_info();
    device.flags = bit;
    refract_pipeline_info flagged = live.info;
    flagged.flags = bit;
    refract_pipeline_info reserved = live.info;
    reserved.reserved = 1;
    refract_instance *instance;
    ALL_GIVE(REFRACT_ERROR_ARGUMENT, CALL(device_create, &device, OUT(device)),
             CALL(device_destroy, fixture.device, 2), CALL(name_find, 99, "ok", &(uint32_t){0}),
             CALL(builder_create, REFRACT_STAGE_COUNT, NULL, OUT(builder)),
             CALL(translation_code, live.translation, REFRACT_STAGE_COUNT, OUT(bytes)),
             CALL(pipeline_create, fixture.device, &flagged, NULL, OUT(pipeline)),
             CALL(pipeline_create, fixture.device, &reserved, NULL, OUT(pipeline)),
             CALL(worker_create, fixture.device, bit, OUT(worker)),
             CALL(bind, live.pipeline, OUT(binding), 1, NULL),
             CALL(unbound_binding, live.pipeline, 2, OUT(binding)),
             CALL(cache_open,
                  &(refract_cache_info){sizeof(refract_cache_info), bit, fixture.folder, 0},
                  OUT(cache)),
             CALL(cache_prune, live.cache,
                  &(refract_prune_info){sizeof(refract_prune_info), .flags = bit}, NULL),
             CALL(warmup_create, fixture.device,
                  &(refract_warmup_info){sizeof(refract_warmup_info), bit, .cache = live.cache},
                  OUT(warmup)),
             fixture.api->instance_create(
                 &(refract_instance_info){sizeof(refract_instance_info), .flags = bit}, &instance),
             fixture.api->instance_create(
                 &(refract_instance_info){sizeof(refract_instance_info),
                                          .allocate = fixture_instance_info().allocate},
                 &instance));
    assert_null(CALL(name_of, 99, 0));
}

TEST(a_smaller_input_has_defaults_for_the_rest) {
    refract_pipeline_info info = adder(7);
    const uint32_t size = offsetof(refract_pipeline_info, backend);
    memset((char *)&info + size, 0xff, sizeof info - size);
    info.size = size;
    assert_int_equal(run_adder(created(info, NULL)), 7);
}

TEST(a_larger_input_is_taken_unless_it_uses_what_is_unknown) {
    struct {
        refract_pipeline_info info;
        uint64_t later;
    } larger = {adder(8), 0};
    larger.info.size = sizeof larger;
    refract_pipeline pipeline;
    MUST(pipeline_create, fixture.device, &larger.info, NULL, &pipeline);
    assert_int_equal(run_adder(pipeline), 8);
    larger.later = 1;
    REFUSES(REFRACT_ERROR_ARGUMENT, "this release lacks", pipeline_create, fixture.device,
            &larger.info, NULL, &pipeline);
    assert_int_equal(pipeline.id, 0);
}

TEST(a_size_that_was_never_set_is_named) {
    static const uint32_t sizes[] = {0, 3, 0xa5a5a5a0};
    refract_pipeline_info info = adder(1);
    for (size_t index = 0; index < COUNT_OF(sizes); index++) {
        info.size = sizes[index];
        REFUSES(REFRACT_ERROR_ARGUMENT, "refract_pipeline_info.size", pipeline_submit,
                fixture.device, &info, NULL, OUT(pipeline));
    }
}

TEST(an_output_fills_just_its_size) {
    const refract_pipeline pipeline = created(adder(1), NULL);
    struct {
        refract_programs programs;
        uint32_t later, beyond;
    } room;
    memset(&room, 0xff, sizeof room);
    room.programs.size = offsetof(refract_programs, program_pipeline);
    MUST(pipeline_programs, pipeline, &room.programs);
    assert_true(glIsProgram(room.programs.program));
    assert_int_equal(room.programs.program_pipeline, UINT32_MAX);

    room.programs.size = sizeof room.programs + sizeof room.later;
    MUST(pipeline_programs, pipeline, &room.programs);
    assert_int_equal(room.programs.size, sizeof room.programs + sizeof room.later);
    assert_int_equal(room.later, 0);
    assert_int_equal(room.beyond, UINT32_MAX);
}

TEST(an_entry_too_small_for_its_blobs_gets_none) {
    const refract_cache cache = fixture_cache("cache", 0);
    store_adder(cache, "key", 5, 1);
    const long long before = fixture.live_bytes;
    refract_cache_entry entry = {.size = offsetof(refract_cache_entry, key)};
    MUST(cache_find, cache, (refract_bytes){"key", 3}, &entry);
    assert_int_equal(entry.version, 5);
    assert_int_equal(fixture.live_bytes, before);
}

TEST(arrays_follow_their_stride) {
    const refract_override assigned = {sizeof assigned, REFRACT_STAGE_COMPUTE,
                                       .flags = REFRACT_OVERRIDE_BINDING};
    struct {
        refract_override override;
        char hosts_own[12];
    } rows[2] = {{assigned, "not zeros"}, {assigned, "not zeros"}};
    rows[0].override.slot = 3;
    rows[0].override.binding = 9;
    rows[1].override.kind = REFRACT_RESOURCE_STORAGE;
    rows[1].override.slot = 1;
    rows[1].override.binding = 6;
    refract_pipeline_info info = adder(2);
    info.overrides = &rows[0].override;
    info.override_count = 2;
    REFUSES(REFRACT_ERROR_ARGUMENT, "override_stride", pipeline_create, fixture.device, &info, NULL,
            OUT(pipeline));
    info.override_stride = sizeof *rows;
    const refract_pipeline pipeline = submitted(info, NULL);
    memset(rows, 0xff, sizeof rows); /* they have been copied */
    assert_int_equal(reflection_of(pipeline).resources[0].binding, 9);
    assert_int_equal(reflection_of(pipeline).resources[1].binding, 6);
    MUST(pipeline_wait, pipeline);
    assert_int_equal(run_adder(pipeline), 2);
}

TEST(only_versions_that_it_has_are_offered) {
    refract_get_api_function get_api;
    void *symbol = dlsym(fixture.library.handle, REFRACT_GET_API_SYMBOL);
    memcpy(&get_api, &symbol, sizeof get_api);
    assert_ptr_equal(get_api(REFRACT_VERSION_MAJOR << 16), fixture.api);
    assert_null(get_api(REFRACT_VERSION + 1));
    assert_null(get_api(REFRACT_VERSION + (1U << 16)));
    assert_null(get_api(0));
    assert_int_equal(fixture.api->size, sizeof *fixture.api);

    refract_library library;
    assert_null(refract_load(&library, fixture_path("missing.so")));
    assert_non_null(strstr(library.error, "missing.so"));
    assert_null(refract_load(&library, "libm.so.6"));
    assert_non_null(strstr(library.error, "does not offer"));
}

TEST(names_and_opcodes_can_be_looked_up) {
    uint32_t number = 0;
    refract_opcode_info info = {.size = sizeof info};
    MUST(name_find, REFRACT_NAMES_OPCODE, "iadd32", &number);
    MUST(opcode_info, number, &info);
    assert_string_equal(info.name, "IAdd32");
    assert_string_equal(CALL(name_of, REFRACT_NAMES_OPCODE, number), "IAdd32");
    assert_int_equal(info.operand_count, 2);
    GIVES(REFRACT_ERROR_NOT_FOUND, name_find, REFRACT_NAMES_OPCODE, "IAdd33", &number);
    GIVES(REFRACT_ERROR_NOT_FOUND, opcode_info, 100000, &info);
    assert_int_equal(fixture.heard.errors, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(stale_handles_stay_stale_when_their_slots_are_reused),
        FIXTURE_TEST(a_handle_of_another_kind_or_instance_is_refused),
        FIXTURE_TEST(destroying_no_handle_does_nothing),
        FIXTURE_TEST(a_null_instance_is_an_error),
        FIXTURE_TEST(null_pointers_are_errors),
        FIXTURE_TEST(unknown_values_are_refused),
        FIXTURE_TEST(a_smaller_input_has_defaults_for_the_rest),
        FIXTURE_TEST(a_larger_input_is_taken_unless_it_uses_what_is_unknown),
        FIXTURE_TEST(a_size_that_was_never_set_is_named),
        FIXTURE_TEST(an_output_fills_just_its_size),
        FIXTURE_TEST(an_entry_too_small_for_its_blobs_gets_none),
        FIXTURE_TEST(arrays_follow_their_stride),
        FIXTURE_TEST(only_versions_that_it_has_are_offered),
        FIXTURE_TEST(names_and_opcodes_can_be_looked_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

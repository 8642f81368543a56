/* Entries that share modules: the room that they take, repair, and when a module goes. */
#include "caches.h"

#include "common/files.h"

#include <sys/wait.h>
#include <unistd.h>

/* One module, under as many keys and states as there are `variant`s. */
static void store_variant(refract_cache cache, uint32_t number, uint32_t variant) {
    char key[32];
    snprintf(key, sizeof key, "%u.%u", number, variant);
    refract_pipeline_info info = adder(number);
    info.loop_limit = variant + 1;
    const refract_submit_info how = keyed(cache, key, variant);
    MUST(pipeline_destroy, created(info, &how));
}

static char *only_module(void) {
    Strings found = files_in("cache/modules");
    assert_int_equal(found.count, 1);
    char *path = found.items[0];
    free(found.items);
    return path;
}

TEST(pairings_share_their_modules) {
    const refract_cache cache = fixture_cache("cache", 0);
    for (uint32_t number = 1; number <= 3; number++) {
        const refract_submit_info how = keyed(cache, "", 0);
        created(painter(number), &how);
    }
    assert_true(count_files("cache/entries") == 3 && count_files("cache/modules") == 4);
    assert_int_equal(verified(cache).bytes, bytes_in("cache"));

    const refract_cache copy = fixture_cache("copy", 0);
    MUST(cache_merge, copy, cache, NULL);
    assert_true(count_files("copy/modules") == 4 && warmed(copy).ready == 3);
}

TEST(one_text_serves_two_stages) {
    const refract_cache cache = fixture_cache("cache", 0);
    refract_pipeline_info info = {.size = sizeof info};
    info.modules[REFRACT_STAGE_VERTEX] = module_of(REFRACT_STAGE_VERTEX, "return\n");
    info.modules[REFRACT_STAGE_FRAGMENT] = module_of(REFRACT_STAGE_FRAGMENT, "return\n");
    const refract_submit_info how = keyed(cache, "key", 0);
    created(info, &how);
    assert_int_equal(count_files("cache/modules"), 1);
    fixture_new_device();
    MUST(pipeline_wait, stored(cache, "key", 0));
}

TEST(storing_one_pipeline_repairs_a_module_for_all) {
    const refract_cache cache = fixture_cache("cache", 0);
    for (uint32_t variant = 0; variant < 3; variant++) {
        store_variant(cache, 5, variant);
    }
    char *module = only_module();
    for (uint32_t is_there = 0; is_there < 2; is_there++) {
        assert_true(is_there ? truncate(module, 100) == 0 : unlink(module) == 0);
        fixture_forget();
        assert_int_equal(verified(cache).damaged, 3 + is_there);
        assert_heard(module);
        assert_false(has_entry(cache, "5.1"));
        assert_int_equal(run_stored(cache, "5.2", 2), UINT32_MAX);
        assert_int_equal(warmed(cache).skipped, 3);

        store_variant(cache, 5, 0);
        assert_true(verified(cache).damaged == 0 && has_entry(cache, "5.1"));
        assert_int_equal(run_stored(cache, "5.2", 2), 5);
    }
    assert_int_equal(truncate(module, 100), 0);
    assert_int_equal(pruned(cache, (refract_prune_info){0}).changed, 3);
    assert_int_equal(count_files("cache/modules"), 0);
    free(module);
}

TEST(a_module_goes_with_its_last_entry_however_old_it_is) {
    const refract_cache cache = fixture_cache("cache", 0);
    for (uint32_t variant = 0; variant < 3; variant++) {
        store_variant(cache, 5, variant);
    }
    age_files("cache/modules", 1000);
    pruned(cache, (refract_prune_info){.least_version = 2, .unused_seconds = 500});
    assert_int_equal(run_stored(cache, "5.2", 2), 5);
    store_adder(cache, "5.2", 2, 6);
    assert_int_equal(count_files("cache/modules"), 2);
    const uint64_t left = pruned(cache, (refract_prune_info){0}).bytes;
    assert_int_equal(left, bytes_in("cache"));
    assert_int_equal(count_files("cache/modules"), 1);
    assert_int_equal(run_stored(cache, "5.2", 2), 6);
}

TEST(a_killed_writers_lease_runs_out) {
    const refract_cache cache = fixture_cache("cache", 0);
    store_variant(cache, 5, 0);
    folder_remove(fixture_path("cache/entries"));
    age_files("cache/modules", -600);
    pruned(cache, (refract_prune_info){.max_bytes = 1});
    assert_int_equal(count_files("cache/modules"), 1);
    age_files("cache/modules", 601);
    assert_int_equal(pruned(cache, (refract_prune_info){0}).bytes, 0);
    assert_int_equal(count_files("cache"), 0);
}

TEST(a_module_that_a_killed_prune_had_moved_aside_comes_back) {
    const refract_cache cache = fixture_cache("cache", 0);
    store_variant(cache, 5, 0);
    char *module = only_module();
    char *aside =
        format_text("%s/%.16s%016d", fixture_path("cache/unfinished"), path_name(module), 0);
    assert_int_equal(rename(module, aside), 0);
    assert_int_equal(pruned(cache, (refract_prune_info){0}).entries, 1);
    assert_int_equal(run_stored(cache, "5.0", 0), 5);
    free(aside);
    free(module);
}

TEST(the_cap_counts_modules_and_leaves_every_entry_whole) {
    enum { CAP = 6000 };
    faulty_driver.skips_compiling = true;
    const refract_cache cache = fixture_cache("cache", CAP);
    for (uint32_t round = 0; round < 200; round++) {
        store_variant(cache, round / 4 + round % 3, round % 5);
        store_adder(cache, "replaced", 0, 1000 + round);
        assert_in_range(bytes_in("cache"), 1, CAP);
        assert_int_equal(verified(cache).damaged, 0);
        assert_true(has_entry(cache, "replaced"));
    }
    assert_in_range(count_files("cache/modules"), 2, count_files("cache/entries") + 3);
    assert_int_equal(fixture.heard.warnings, 0);
}

TEST(the_cap_spares_a_module_that_another_process_has_named_since) {
    faulty_driver.skips_compiling = true;
    store_variant(fixture_cache("cache", 0), 5, 0);
    age_files("cache", 1000);
    store_many(fixture_cache("cache", 0), 100, 200, 0);
    const refract_cache cache = fixture_cache("cache", bytes_in("cache") + 600);
    store_many(cache, 200, 201, 0);
    store_variant(fixture_cache("cache", 0), 5, 1);
    store_many(cache, 201, 203, 0);
    assert_true(!has_entry(cache, "5.0") && has_entry(cache, "5.1"));
}

/* Each entry replaces the last, whose module is an orphan until it is wanted again. */
TEST(pruning_never_takes_a_module_from_under_a_writer) {
    const refract_cache cache = fixture_cache("cache", 0);
    const pid_t writer = fork();
    if (!writer) {
        faulty_driver.skips_compiling = true;
        bool is_whole = true;
        for (uint32_t round = 0; round < 3000 && is_whole; round++) {
            store_adder(cache, "key", 0, round % 3);
            is_whole = has_entry(cache, "key");
        }
        _exit(is_whole ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    int status = 0;
    while (waitpid(writer, &status, WNOHANG) == 0) {
        pruned(cache, (refract_prune_info){0});
    }
    assert_int_equal(status, 0);
}

static refract_pipeline_info long_pipeline(uint32_t number, uint32_t instructions) {
    char *text = NULL;
    size_t bytes = 0;
    FILE *file = open_memstream(&text, &bytes);
    for (uint32_t index = 0; index < instructions; index++) {
        fprintf(file, "%%v%u = IAdd32 %u, %u\n", index, number, index);
    }
    fclose(file);
    refract_pipeline_info info = {.size = sizeof info};
    info.modules[REFRACT_STAGE_COMPUTE] =
        module_of(REFRACT_STAGE_COMPUTE, "workgroup 1 1 1\n%sreturn\n", text);
    free(text);
    return info;
}

static unsigned long long allocations_to_verify(refract_cache cache) {
    const unsigned long long before = fixture.allocations;
    verified(cache);
    return fixture.allocations - before;
}

static unsigned long long allocations_to_store(refract_cache cache, const char *key,
                                               const refract_pipeline_info *info) {
    const refract_submit_info how = keyed(cache, key, 0);
    const unsigned long long before = fixture.allocations;
    MUST(pipeline_create, fixture.device, info, &how, &(refract_pipeline){0});
    fixture_drain();
    return fixture.allocations - before;
}

/* Either takes allocations, as its arrays grow. */
TEST(a_module_is_printed_once_and_parsed_once) {
    faulty_driver.skips_compiling = true;
    const refract_pipeline_info info = long_pipeline(0, 5000);
    allocations_to_store(fixture_cache("cache", 0), "a", &info);
    const refract_cache cache = fixture_cache("cache", 0);
    const unsigned long long printing = allocations_to_store(cache, "b", &info);
    assert_true(allocations_to_store(cache, "c", &info) + 5 < printing);
    const unsigned long long parsing = allocations_to_verify(cache);
    assert_true(allocations_to_verify(cache) + 5 < parsing);
}

TEST(parsed_modules_take_bounded_memory) {
    enum { BOUND = 32 << 20 };
    faulty_driver.skips_compiling = true;
    const refract_cache cache = fixture_cache("cache", 0);
    const refract_submit_info how = keyed(cache, "", 0);
    for (uint32_t number = 0; number < 16; number++) {
        MUST(pipeline_destroy, created(long_pipeline(number, 60000), &how));
    }
    const long long before = fixture.live_bytes;
    assert_int_equal(verified(cache).entries, 16);
    assert_in_range(fixture.live_bytes - before, BOUND / 2, BOUND);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(pairings_share_their_modules),
        FIXTURE_TEST(one_text_serves_two_stages),
        FIXTURE_TEST(storing_one_pipeline_repairs_a_module_for_all),
        FIXTURE_TEST(a_module_goes_with_its_last_entry_however_old_it_is),
        FIXTURE_TEST(a_killed_writers_lease_runs_out),
        FIXTURE_TEST(a_module_that_a_killed_prune_had_moved_aside_comes_back),
        FIXTURE_TEST(the_cap_counts_modules_and_leaves_every_entry_whole),
        FIXTURE_TEST(the_cap_spares_a_module_that_another_process_has_named_since),
        FIXTURE_TEST(pruning_never_takes_a_module_from_under_a_writer),
        FIXTURE_TEST(a_module_is_printed_once_and_parsed_once),
        FIXTURE_TEST(parsed_modules_take_bounded_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

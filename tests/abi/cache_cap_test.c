/* The size cap: what it evicts, what a warm-up may evict, and the steps of its upkeep. */
#include "caches.h"

enum { PIPELINES = 40 };

TEST(the_cap_holds_and_the_least_recently_used_go) {
    enum { CAP = 8000 };
    faulty_driver.skips_compiling = true;
    const refract_cache cache = fixture_cache("cache", CAP);
    for (uint32_t number = 0; number < 100; number++) {
        store_many(cache, number, number + 1, 0);
        store_adder(cache, "favourite", 0, 0);
        assert_in_range(verified(cache).bytes, 1, CAP);
        age_files("cache", 10);
    }
    assert_true(has_entry(cache, "favourite") && has_entry(cache, "99") && !has_entry(cache, "0"));
    assert_in_range(verified(cache).bytes, CAP * 3 / 4, CAP);

    static const char data[CAP] = {0};
    refract_submit_info how = keyed(cache, "too large", 0);
    how.user_data = (refract_bytes){data, sizeof data};
    created(adder(1), &how);
    assert_heard("cannot write");
    assert_true(has_entry(cache, "favourite"));
}

/* What the adders from 0 to PIPELINES take with no cap, in the folder "whole". */
static uint64_t needed_bytes(void) {
    const refract_cache cache = fixture_cache("whole", 0);
    store_many(cache, 0, PIPELINES, 0);
    return verified(cache).bytes;
}

static void assert_warm_ups_find_most(const char *folder, uint64_t cap) {
    for (int start = 0; start < 3; start++) {
        const refract_cache cache = fixture_cache(folder, cap);
        assert_in_range(warmed(cache).from_binary, PIPELINES * 4 / 5, PIPELINES - 1);
        assert_int_equal(verified(cache).entries, PIPELINES);
        assert_in_range(verified(cache).bytes, 1, cap);
    }
}

TEST(warm_ups_under_a_tight_cap_keep_their_binaries) {
    const uint64_t cap = needed_bytes() * 95 / 100;
    store_many(fixture_cache("cache", cap), 0, PIPELINES, 0);
    assert_warm_ups_find_most("cache", cap);

    /* From no binaries, and with workers that all store at once. */
    pruned(fixture_cache("cache", 0), (refract_prune_info){.flags = REFRACT_PRUNE_BINARIES});
    Lent threads[3];
    lend(threads, COUNT_OF(threads), REFRACT_WORKER_CONTEXT);
    assert_int_equal(warmed(fixture_cache("cache", cap)).from_binary, 0);
    assert_warm_ups_find_most("cache", cap);
    take_back(threads, COUNT_OF(threads));
}

TEST(a_warm_up_replaces_the_binaries_of_an_earlier_driver) {
    const uint64_t cap = needed_bytes() * 95 / 100;
    const refract_cache cache = fixture_cache("cache", cap);
    store_many(cache, 0, PIPELINES, 0);
    faulty_driver.version = "4.5 updated";
    fixture_new_device();
    assert_int_equal(warmed(cache).from_binary, 0);
    assert_warm_ups_find_most("cache", cap);
}

TEST(a_warm_up_evicts_no_entry_even_from_a_cache_that_is_too_large) {
    needed_bytes();
    const refract_cache whole = fixture_cache("whole", 0);
    const uint64_t cap = pruned(whole, (refract_prune_info){.flags = REFRACT_PRUNE_BINARIES}).bytes;
    assert_int_equal(warmed(fixture_cache("whole", cap / 2)).ready, PIPELINES);
    assert_true(verified(whole).entries == PIPELINES && verified(whole).binaries == 0);
    assert_int_equal(fixture.heard.warnings, 0);
}

static uint32_t count_entries(refract_cache cache) {
    uint32_t count = 0;
    MUST(cache_list, cache, &count);
    return count;
}

enum { MANY = 400 };

/* Gives the size of MANY entries with no binaries. */
static uint64_t fill_with_many(void) {
    faulty_driver.skips_compiling = true;
    const refract_cache cache = fixture_cache("cache", 0);
    store_many(cache, 0, MANY, 0);
    age_files("cache", 10);
    return verified(cache).bytes;
}

/* With no budget, a pump takes one step. */
TEST(a_step_of_upkeep_touches_a_few_files) {
    const uint64_t cap = fill_with_many() / 2;
    const refract_cache cache = fixture_cache("cache", cap);
    const refract_submit_info how = keyed(cache, "new", 0);
    submitted(adder(MANY), &how);
    uint32_t steps_to_measure = 0;
    uint32_t count = MANY;
    while (CALL(device_pump, fixture.device, 0) == REFRACT_PENDING) {
        assert_true(count_entries(cache) + 1 >= count);
        count = count_entries(cache);
        steps_to_measure += count > MANY;
    }
    assert_true(steps_to_measure >= MANY / 8);
    assert_in_range(verified(cache).bytes, cap * 98 / 100, cap);
    assert_true(has_entry(cache, "new"));
}

TEST(upkeep_delays_no_pipeline_and_ends_with_the_device) {
    const uint64_t cap = fill_with_many() / 2;
    const refract_cache cache = fixture_cache("cache", cap);
    const refract_submit_info how = keyed(cache, "new", 0);
    MUST(device_pump, fixture.device, 0);
    created(adder(MANY), &how);
    const refract_pipeline later = submitted(
        adder(MANY + 1), &(refract_submit_info){sizeof(refract_submit_info), .priority = -1});
    while (CALL(pipeline_poll, later) == REFRACT_PENDING) {
        CALL(device_pump, fixture.device, 0);
    }
    assert_int_equal(count_entries(cache), MANY + 1);
    fixture_new_device();
    assert_in_range(verified(cache).bytes, cap * 98 / 100, cap);
}

TEST(what_others_write_is_noticed) {
    enum { CAP = 16000 };
    faulty_driver.skips_compiling = true;
    const refract_cache cache = fixture_cache("cache", CAP);
    store_many(cache, 0, 1, 0);
    store_many(fixture_cache("cache", 0), 1, 100, 0);
    assert_true(verified(cache).bytes > CAP);
    store_many(cache, 100, 110, 0);
    assert_in_range(verified(cache).bytes, CAP * 9 / 10, CAP);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(the_cap_holds_and_the_least_recently_used_go),
        FIXTURE_TEST(warm_ups_under_a_tight_cap_keep_their_binaries),
        FIXTURE_TEST(a_warm_up_replaces_the_binaries_of_an_earlier_driver),
        FIXTURE_TEST(a_warm_up_evicts_no_entry_even_from_a_cache_that_is_too_large),
        FIXTURE_TEST(a_step_of_upkeep_touches_a_few_files),
        FIXTURE_TEST(upkeep_delays_no_pipeline_and_ends_with_the_device),
        FIXTURE_TEST(what_others_write_is_noticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Caches of format 1. tests/release/stored.sh migrates the one that release 1.0 wrote. */
#include "caches.h"

#include "cli/old_entry.h"
#include "common/files.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ENTRIES = 24, MODULES = 3 };

static void write_old_adder(const char *folder, const char *key, uint32_t number) {
    OldEntry entry = {.key = {key, strlen(key)}, .state = adder(number)};
    refract_blob blob;
    MUST(module_print, entry.state.modules[REFRACT_STAGE_COMPUTE], &blob);
    MUST(blob_bytes, blob, &entry.texts[REFRACT_STAGE_COMPUTE]);
    assert_true(old_entry_write(&entry, fixture_path(folder), &(Problem){0}));
    MUST(blob_destroy, blob);
    modules_destroy(&entry.state);
}

static const char *key_of(uint32_t index) {
    static char key[16];
    snprintf(key, sizeof key, "%u", index);
    return key;
}

static refract_cache old_cache(const char *folder) {
    folder_remove(fixture_path(folder));
    for (uint32_t index = 0; index < ENTRIES; index++) {
        write_old_adder(folder, key_of(index), index % MODULES);
    }
    return fixture_cache(folder, 0);
}

static uint32_t count_old(const char *folder) {
    enum { FORMAT = 24 };
    Strings files = files_in(folder);
    uint32_t count = 0;
    for (uint32_t index = 0; index < files.count; index++) {
        size_t length;
        char *bytes = file_read(files.items[index], &length, &(Problem){0});
        count += bytes[FORMAT] == 1;
        free(bytes);
    }
    strings_free(&files);
    return count;
}

static void assert_whole(refract_cache cache) {
    const refract_cache_report report = verified(cache);
    assert_true(report.entries == ENTRIES && report.damaged == 0);
}

static void assert_all_run(refract_cache cache) {
    for (uint32_t index = 0; index < ENTRIES; index++) {
        assert_int_equal(run_stored(cache, key_of(index), 0), index % MODULES);
    }
    assert_whole(cache);
}

TEST(looking_changes_nothing_and_loading_migrates) {
    const refract_cache cache = old_cache("cache");
    const uint64_t old_bytes = verified(cache).bytes;
    assert_true(has_entry(cache, "7"));
    assert_int_equal(count_old("cache/entries"), ENTRIES);
    assert_int_equal(run_stored(cache, "7", 0), 7 % MODULES);
    assert_int_equal(count_old("cache/entries"), ENTRIES - 1);
    assert_int_equal(warmed(cache).ready, ENTRIES);
    assert_true(count_old("cache/entries") == 0 && count_files("cache/modules") == MODULES);
    assert_true(bytes_in("cache/entries") + bytes_in("cache/modules") < old_bytes * 3 / 4);
    assert_all_run(fixture_cache("cache", 0));
    assert_true(count_files("cache/unfinished") == 0 && fixture.heard.warnings == 0);
}

TEST(the_warm_up_that_migrates_an_entry_has_it_ready_at_once) {
    const refract_cache cache = old_cache("cache");
    assert_int_equal(pump_warm_up(warming(cache, 0, 0), UINT32_MAX).ready, ENTRIES);
    assert_int_equal(run_adder(stored(cache, "7", 0)), 7 % MODULES);
}

TEST(a_capture_reads_an_old_entry) {
    const refract_binding bindings[] = {{.object = buffer_of(&(uint32_t[4]){0}, 16)},
                                        {.object = buffer_of(&(uint32_t[4]){0}, 16)}};
    const refract_capture_info info = {sizeof info, .cache = old_cache("cache"), .key = {"2", 1},
                                       .bindings = bindings, .binding_count = 2};
    refract_blob scene;
    refract_bytes text;
    MUST(capture, fixture.device, &info, &scene);
    MUST(blob_bytes, scene, &text);
    assert_non_null(memmem(text.data, text.count, "IAdd32", 6));
}

TEST(migrating_is_no_use) {
    for (int warms = 0; warms < 2; warms++) {
        const refract_cache cache = old_cache("cache");
        age_files("cache", 1000);
        assert_int_equal(
            warms ? warmed(cache).ready : pruned(cache, (refract_prune_info){0}).entries, ENTRIES);
        assert_int_equal(count_old("cache/entries"), 0);
        assert_int_equal(pruned(cache, (refract_prune_info){.unused_seconds = 1100}).entries,
                         ENTRIES);
        assert_int_equal(pruned(cache, (refract_prune_info){.unused_seconds = 900}).bytes, 0);
    }
}

TEST(a_prune_migrates_before_it_evicts) {
    const refract_cache cache = old_cache("cache");
    pruned(cache, (refract_prune_info){.max_bytes = verified(cache).bytes * 3 / 4});
    assert_all_run(cache);
}

TEST(merges_go_both_ways_and_leave_the_source_alone) {
    const refract_cache old = old_cache("old");
    const refract_cache fresh = fixture_cache("fresh", 0);
    MUST(cache_merge, fresh, old, NULL);
    assert_true(count_old("old/entries") == ENTRIES && count_old("fresh/entries") == 0);
    assert_all_run(fresh);

    store_adder(fresh, "0", 1, 9);
    refract_cache_report report = {.size = sizeof report};
    MUST(cache_merge, old, fresh, &report);
    assert_true(report.changed == 1 && run_stored(old, "0", 1) == 9);
    assert_whole(old);
}

TEST(an_entry_with_no_key_keeps_its_name) {
    write_old_adder("cache", "", 5);
    const refract_cache cache = fixture_cache("cache", 0);
    store_adder(cache, "", 0, 5);
    assert_true(count_files("cache/entries") == 1 && count_old("cache/entries") == 0);
}

TEST(a_read_only_cache_serves_without_complaint) {
    static const char *const folders[] = {"cache", "cache/entries"};
    for (size_t index = 0; index < COUNT_OF(folders); index++) {
        const refract_cache cache = old_cache("cache");
        faulty_driver.skips_compiling = true;
        heed_permissions(true);
        assert_int_equal(chmod(fixture_path(folders[index]), 0500), 0);
        fixture_forget();
        assert_int_equal(warmed(cache).ready, ENTRIES);
        assert_int_equal(fixture.heard.warnings, 0);
        assert_int_equal(pruned(cache, (refract_prune_info){0}).entries, ENTRIES);
        assert_int_equal(fixture.heard.warnings, 1);
        assert_true(count_old("cache/entries") == ENTRIES && count_files("cache") == ENTRIES);
        assert_int_equal(chmod(fixture_path(folders[index]), 0700), 0);
        heed_permissions(false);
    }
}

TEST(a_full_disk_loses_nothing) {
    const refract_cache cache = old_cache("cache");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, usual.rlim_max});
    const refract_status status = CALL(cache_prune, cache, NULL, NULL);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_int_equal(status, REFRACT_OK);
    assert_heard("cannot write");
    assert_int_equal(count_files("cache"), ENTRIES);
    assert_all_run(cache);
}

static pid_t start_migration(refract_cache cache) {
    const pid_t child = fork();
    if (!child) {
        _exit(CALL(cache_prune, cache, NULL, NULL) || fixture.heard.warnings);
    }
    return child;
}

static void await_success(pid_t child) {
    int status;
    assert_true(waitpid(child, &status, 0) == child && status == 0);
}

TEST(a_kill_loses_nothing) {
    for (uint32_t interruptions = 0, round = 0; interruptions < 30; round++) {
        assert_true(round < 3000);
        const refract_cache cache = old_cache("cache");
        const pid_t child = start_migration(cache);
        while (access(fixture_path("cache/modules"), F_OK) != 0) {
            usleep(20);
        }
        usleep(round % 20 * 40);
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
        interruptions += count_old("cache/entries") != 0;
        assert_whole(cache);
        assert_int_equal(pruned(cache, (refract_prune_info){0}).entries, ENTRIES);
        assert_int_equal(count_old("cache/entries"), 0);
        MUST(cache_destroy, cache);
    }
}

TEST(two_processes_migrate_while_a_third_stores) {
    const refract_cache newer = fixture_cache("newer", 0);
    faulty_driver.skips_compiling = true;
    store_many(newer, 0, ENTRIES, 1);
    for (uint32_t round = 0; round < 100; round++) {
        const refract_cache cache = old_cache("cache");
        const pid_t children[] = {start_migration(cache), start_migration(cache)};
        MUST(cache_merge, cache, newer, NULL);
        await_success(children[0]);
        await_success(children[1]);
        assert_int_equal(pruned(cache, (refract_prune_info){.least_version = 1}).entries, ENTRIES);
        MUST(cache_destroy, cache);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(looking_changes_nothing_and_loading_migrates),
        FIXTURE_TEST(the_warm_up_that_migrates_an_entry_has_it_ready_at_once),
        FIXTURE_TEST(a_capture_reads_an_old_entry),
        FIXTURE_TEST(migrating_is_no_use),
        FIXTURE_TEST(a_prune_migrates_before_it_evicts),
        FIXTURE_TEST(merges_go_both_ways_and_leave_the_source_alone),
        FIXTURE_TEST(an_entry_with_no_key_keeps_its_name),
        FIXTURE_TEST(a_read_only_cache_serves_without_complaint),
        FIXTURE_TEST(a_full_disk_loses_nothing),
        FIXTURE_TEST(a_kill_loses_nothing),
        FIXTURE_TEST(two_processes_migrate_while_a_third_stores),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Kills, full disks, damaged files, strangers' folders, and processes that write at once. */
#include "caches.h"

#include "common/files.h"

#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utime.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* Where things are in a file, as docs/compiling.md has it. */
enum { CHECKSUM = 8, FORMAT = 24, HEAD_BYTES = 28, NAME = 36, BODY_CHECKSUM = 52, HEAD = 68 };
enum { FIRST_MODULE = HEAD + 4, HASH_BYTES = 16 };

typedef struct File {
    char *path, *bytes;
    size_t count;
} File;

static File only_file(const char *folder) {
    Strings found = {0};
    assert_true(files_find(fixture_path(folder), "", &found, &(Problem){0}));
    assert_int_equal(found.count, 1);
    char *path = found.items[0];
    size_t count = 0;
    char *bytes = file_read(path, &count, &(Problem){0});
    free(found.items);
    return (File){path, bytes, count};
}

static void put_back(const File *file, size_t count) {
    assert_true(file_write(file->path, file->bytes, count, &(Problem){0}));
}

static void file_free(File *file) {
    free(file->path);
    free(file->bytes);
}

static void put_checksum(char *place, const char *begin, const char *end) {
    XXH128_canonical_t sum;
    XXH128_canonicalFromHash(&sum, XXH3_128bits(begin, (size_t)(end - begin)));
    memcpy(place, &sum, sizeof sum);
}

/* With checksums that fit, as a later release or a stranger would write it. */
static void put_back_sealed(const File *file) {
    char *bytes = file->bytes;
    const char *body = bytes + HEAD + (uint8_t)bytes[HEAD_BYTES];
    put_checksum(bytes + BODY_CHECKSUM, body, bytes + file->count);
    put_checksum(bytes + CHECKSUM, bytes + FORMAT, body);
    put_back(file, file->count);
}

/* Has the entry name a new module, whose hashes fit but which does not parse. */
static void give_bad_ir(File *entry) {
    File module = only_file("cache/modules");
    *(char *)memmem(module.bytes, module.count, "IAdd32", 6) = 'X';
    put_checksum(module.bytes + NAME, module.bytes + HEAD, module.bytes + module.count);
    memcpy(entry->bytes + FIRST_MODULE, module.bytes + NAME, HASH_BYTES);
    assert_int_equal(unlink(module.path), 0);
    char *digits = strrchr(module.path, '/') + 1;
    for (size_t index = 0; index < HASH_BYTES; index++) {
        snprintf(digits + 2 * index, 3, "%02x", (uint8_t)module.bytes[NAME + index]);
    }
    put_back_sealed(&module);
    file_free(&module);
}

TEST(an_entry_with_any_byte_changed_or_cut_is_a_miss) {
    const refract_cache cache = fixture_cache("cache", 0);
    store_adder(cache, "key", 0, 5);
    File file = only_file("cache/entries");
    for (size_t at = 0; at < file.count; at++) {
        file.bytes[at] ^= 1;
        put_back(&file, file.count);
        assert_int_equal(verified(cache).damaged, 1);
        assert_int_equal(run_stored(cache, "key", 0), UINT32_MAX);
        put_back(&file, file.count);
        assert_false(has_entry(cache, "key"));
        file.bytes[at] ^= 1;
        put_back(&file, at);
        assert_int_equal(run_stored(cache, "key", 0), UINT32_MAX);
    }
    assert_heard(file.path);
    assert_int_equal(fixture.heard.errors, 0);
    store_adder(cache, "key", 0, 5);
    assert_int_equal(run_stored(cache, "key", 0), 5);
    file_free(&file);
}

TEST(a_damaged_binary_never_reaches_the_driver) {
    const refract_cache cache = fixture_cache("cache", 0);
    store_adder(cache, "key", 0, 5);
    File file = only_file("cache/binaries");
    file.bytes[file.count / 2] ^= 1;
    put_back(&file, file.count);
    assert_int_equal(run_stored(cache, "key", 0), 5);
    assert_int_equal(verified(cache).damaged, 0); /* it has been made again */

    /* Sound files, with a format or a length that the driver would raise an error for. */
    file.bytes[file.count / 2] ^= 1;
    for (size_t at = HEAD; at < HEAD + 8; at += 4) {
        file.bytes[at] ^= 1;
        put_back_sealed(&file);
        assert_int_equal(run_stored(cache, "key", 0), 5);
        file.bytes[at] ^= 1;
    }
    assert_int_equal(faulty_driver.binary_loads, 0);
    file_free(&file);
}

TEST(a_file_under_anothers_name_gives_no_wrong_program) {
    const refract_cache cache = fixture_cache("cache", 0);
    store_adder(cache, "one", 0, 1);
    store_adder(fixture_cache("other", 0), "two", 0, 2);
    for (int layer = 0; layer < 2; layer++) {
        File ours = only_file(layer ? "cache/entries" : "cache/binaries");
        File theirs = only_file(layer ? "other/entries" : "other/binaries");
        assert_int_equal(rename(theirs.path, ours.path), 0);
        assert_int_equal(run_stored(cache, "one", 0), layer ? UINT32_MAX : 1);
        file_free(&ours);
        file_free(&theirs);
    }
}

TEST(a_sound_file_with_bad_ir_is_neither_merged_nor_kept) {
    const refract_cache cache = fixture_cache("cache", 0);
    store_adder(cache, "key", 0, 5);
    File file = only_file("cache/entries");
    give_bad_ir(&file);
    put_back_sealed(&file);
    assert_int_equal(run_stored(cache, "key", 0), UINT32_MAX);
    assert_heard("XAdd32");
    put_back_sealed(&file);
    refract_cache_report report = {.size = sizeof report};
    MUST(cache_merge, fixture_cache("other", 0), cache, &report);
    assert_true(report.damaged == 1 && report.changed == 0);
    MUST(cache_prune, cache, NULL, &report);
    assert_true(report.changed == 1 && report.entries == 0);
    file_free(&file);
}

TEST(a_later_releases_files_and_other_peoples_are_left_alone) {
    const refract_cache cache = fixture_cache("cache", 0);
    const refract_cache other = fixture_cache("other", 0);
    store_adder(cache, "key", 0, 5);
    store_adder(other, "key", 9, 6);
    File file = only_file("cache/entries");
    file.bytes[FORMAT]++;
    put_back_sealed(&file);
    assert_true(file_write(fixture_path("cache/entries/notes.txt"), "mine", 4, &(Problem){0}));
    assert_int_equal(run_stored(cache, "key", 0), UINT32_MAX);
    MUST(cache_prune, cache, NULL, NULL);
    MUST(cache_merge, cache, other, NULL);
    const refract_cache_report report = verified(cache);
    assert_true(report.newer == 1 && report.damaged == 0 && report.entries == 0);
    assert_int_equal(count_files("cache/modules"), 1);
    assert_int_equal(access(fixture_path("cache/entries/notes.txt"), F_OK), 0);
    file_free(&file);
}

TEST(links_and_pipes_lead_nowhere) {
    const refract_cache cache = fixture_cache("cache", 0);
    store_adder(cache, "key", 0, 5);
    File file = only_file("cache/entries");
    assert_int_equal(rename(file.path, fixture_path("outside")), 0);
    assert_int_equal(symlink(fixture_path("outside"), file.path), 0);
    assert_int_equal(run_stored(cache, "key", 0), UINT32_MAX);
    store_adder(cache, "key", 0, 1234);
    File outside = only_file("outside");
    assert_memory_equal(outside.bytes, file.bytes, file.count);

    assert_true(unlink(file.path) == 0 && mkfifo(file.path, 0600) == 0);
    assert_int_equal(run_stored(cache, "key", 0), UINT32_MAX);

    const refract_cache linked = fixture_cache("linked", 0);
    assert_int_equal(mkdir(fixture_path("elsewhere"), 0700), 0);
    assert_int_equal(symlink(fixture_path("elsewhere"), fixture_path("linked/entries")), 0);
    store_adder(linked, "key", 0, 5);
    REFUSES(REFRACT_ERROR_FILE, "linked/entries", cache_prune, linked, NULL, NULL);
    char *stranger = format_text("%s/%s", fixture_path("elsewhere"), path_name(file.path));
    assert_true(file_write(stranger, "mine", 4, &(Problem){0}));
    assert_false(has_entry(linked, "key"));
    assert_int_equal(unlink(stranger), 0);
    free(stranger);
    assert_int_equal(rmdir(fixture_path("elsewhere")), 0); /* nothing else is there */
    file_free(&outside);
    file_free(&file);
}

TEST(a_folder_that_cannot_be_made_is_named) {
    assert_true(file_write(fixture_path("file"), "", 0, &(Problem){0}));
    const refract_cache_info info = {sizeof info, .folder = fixture_path("file")};
    REFUSES(REFRACT_ERROR_FILE, info.folder, cache_open, &info, &(refract_cache){0});
}

TEST(a_full_disk_loses_nothing_and_fails_no_pipeline) {
    const refract_cache cache = fixture_cache("cache", 0);
    const refract_cache other = fixture_cache("other", 0);
    store_adder(cache, "key", 0, 5);
    store_adder(other, "more", 0, 6);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, usual.rlim_max});
    const refract_submit_info how = keyed(cache, "key", 0);
    const refract_pipeline pipeline = created(adder(6), &how);
    const Heard heard = fixture.heard;
    const refract_status merged = CALL(cache_merge, cache, other, NULL);
    setrlimit(RLIMIT_FSIZE, &usual);

    assert_true(heard.errors == 0 && strstr(heard.text, "cannot write"));
    assert_int_equal(merged, REFRACT_ERROR_FILE);
    assert_int_equal(run_adder(pipeline), 6);
    assert_int_equal(run_stored(cache, "key", 0), 5);
    assert_int_equal(rmdir(fixture_path("cache/unfinished")), 0); /* it is empty */
}

enum { KEYS = 16, LABEL_WORDS = 1 << 14 };

/* Writes entries for `rounds`, each with its version as its number and throughout its bytes, and
 * publishes the versions that it has finished. A forked driver has no threads, so none compiles. */
static pid_t start_writer(refract_cache cache, uint32_t first, uint32_t rounds,
                          atomic_uint *finished) {
    const pid_t child = fork();
    if (child) {
        return child;
    }
    faulty_driver.skips_compiling = true;
    static uint32_t label[LABEL_WORDS];
    for (uint32_t version = first; version - first < rounds; version++) {
        const char key[] = {(char)('a' + version % KEYS), 0};
        refract_submit_info how = keyed(cache, key, version);
        how.user_data = (refract_bytes){label, sizeof label};
        label[0] = label[LABEL_WORDS - 1] = version;
        MUST(pipeline_destroy, created(adder(version), &how));
        *finished = version;
    }
    _exit(fixture.heard.warnings ? EXIT_FAILURE : EXIT_SUCCESS);
}

/* The version of the entry that `version` was written to, which must be whole. */
static uint32_t version_in_place_of(refract_cache cache, uint32_t version, bool runs) {
    const char key[] = {(char)('a' + version % KEYS), 0};
    refract_cache_entry entry = {.size = sizeof entry};
    refract_bytes label;
    MUST(cache_find, cache, (refract_bytes){key, 1}, &entry);
    MUST(blob_bytes, entry.user_data, &label);
    assert_int_equal(((const uint32_t *)label.data)[LABEL_WORDS - 1], entry.version);
    MUST(blob_destroy, entry.user_data);
    assert_true(!runs || run_stored(cache, key, entry.version) == entry.version);
    return (uint32_t)entry.version;
}

static atomic_uint *shared_counter(void) {
    return mmap(NULL, sizeof(atomic_uint), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1,
                0);
}

TEST(a_writer_killed_200_times_loses_no_finished_entry) {
    const refract_cache cache = fixture_cache("cache", 0);
    atomic_uint *finished = shared_counter();
    unsigned seed = 1;
    for (uint32_t kills = 0; kills < 200; kills++) {
        const uint32_t last = *finished;
        const pid_t writer = start_writer(cache, last + 1, UINT32_MAX, finished);
        while (*finished == last) {
            assert_int_equal(waitpid(writer, NULL, WNOHANG), 0);
            usleep(50);
        }
        usleep((useconds_t)(rand_r(&seed) % 1000));
        kill(writer, SIGKILL);
        waitpid(writer, NULL, 0);
        for (uint32_t version = *finished; version && version + KEYS > *finished; version--) {
            assert_true(version_in_place_of(cache, version, false) >= version);
        }
        assert_int_equal(verified(cache).damaged, 0);
    }
    version_in_place_of(cache, *finished, true);
}

TEST(what_a_killed_writer_left_goes_once_it_is_old) {
    const refract_cache cache = fixture_cache("cache", 0);
    store_adder(cache, "key", 0, 1);
    const char *left = fixture_path("cache/unfinished/0123456789abcdef0123456789abcdef");
    assert_true(file_write(left, "half", 4, &(Problem){0}));
    MUST(cache_prune, cache, NULL, NULL);
    assert_int_equal(utime(left, &(struct utimbuf){1, 1}), 0);
    MUST(cache_prune, cache, NULL, NULL);
    assert_int_not_equal(access(left, F_OK), 0);
}

TEST(two_processes_write_the_same_keys_while_a_third_prunes) {
    const refract_cache cache = fixture_cache("cache", 0);
    atomic_uint *finished = shared_counter();
    start_writer(cache, 0, 400, finished);
    start_writer(cache, 1600, 400, finished);
    for (int running = 2; running;) {
        refract_cache_report report = {.size = sizeof report};
        MUST(cache_prune, cache, NULL, &report);
        assert_true(report.damaged == 0 && report.changed == 0);
        int status = 0;
        running -= waitpid(-1, &status, WNOHANG) > 0;
        assert_int_equal(status, 0);
    }
    for (uint32_t key = 0; key < KEYS; key++) {
        assert_int_equal(version_in_place_of(cache, key, true) % 1600, 400 - KEYS + key);
    }
}

typedef enum Damage {
    ZEROED_TAIL,
    ZEROED,
    EMPTIED,
    CUT,
    LENGTHENED,
    A_LINK,
    A_FOLDER,
    /* These have checksums that fit. */
    BAD_IR,
    BAD_STATE,
    BAD_STAGES,
    DAMAGE_COUNT
} Damage;

static void do_damage(const char *folder, Damage damage) {
    File file = only_file(folder);
    char *body = file.bytes + HEAD + (uint8_t)file.bytes[HEAD_BYTES];
    switch (damage) {
    case ZEROED_TAIL: memset(file.bytes + HEAD, 0, file.count - HEAD); break;
    case ZEROED: memset(file.bytes, 0, file.count); break;
    case EMPTIED: file.count = 0; break;
    case CUT: file.count--; break;
    case LENGTHENED: file.count++; break;
    case BAD_IR: give_bad_ir(&file); break;
    case BAD_STATE: body[4] = 99; break;
    case BAD_STAGES: file.bytes[HEAD] = 1 << REFRACT_STAGE_GEOMETRY; break;
    default: break;
    }
    if (damage >= BAD_IR) {
        put_back_sealed(&file);
    } else if (damage == A_LINK || damage == A_FOLDER) {
        assert_int_equal(unlink(file.path), 0);
        assert_int_equal(damage == A_LINK ? symlink("nowhere", file.path) : mkdir(file.path, 0700),
                         0);
    } else {
        put_back(&file, file.count);
    }
    file_free(&file);
}

/* A start of a host that believes cache_find, and has no other way. True if it gets its pipeline.
 */
static bool trusting_start(refract_cache cache) {
    if (has_entry(cache, "key")) {
        return run_stored(cache, "key", 0) == 5;
    }
    store_adder(cache, "key", 0, 5);
    return true;
}

static void assert_whole(refract_cache cache) {
    const refract_cache_report report = verified(cache);
    assert_true(report.damaged == 0 && report.entries == 1 && report.binaries == 1);
    assert_int_equal(run_stored(cache, "key", 0), 5);
    assert_int_equal(fixture.heard.errors, 0);
}

TEST(damage_heals_for_a_host_that_looks_keys_up) {
    const refract_cache cache = fixture_cache("cache", 0);
    store_adder(cache, "key", 0, 5);
    for (Damage damage = 0; damage < DAMAGE_COUNT; damage++) {
        do_damage("cache/entries", damage);
        uint32_t count = 0;
        refract_cache_entry entry = {.size = offsetof(refract_cache_entry, key)};
        MUST(cache_list, cache, &count);
        GIVES(damage >= BAD_IR ? REFRACT_OK : REFRACT_ERROR_NOT_FOUND, cache_entry, cache, 0,
              &entry);
        assert_int_equal(verified(cache).damaged, 1);
        /* What passes its checksums shows only when it is loaded. */
        assert_true(trusting_start(cache) || (damage >= BAD_IR && trusting_start(cache)));
        assert_whole(cache);
    }
}

TEST(damage_goes_at_a_warm_up_and_yields_to_a_merge) {
    const refract_cache cache = fixture_cache("cache", 0);
    const refract_cache other = fixture_cache("other", 0);
    store_adder(cache, "key", 0, 5);
    store_adder(other, "key", 0, 5);
    for (Damage damage = 0; damage < DAMAGE_COUNT; damage++) {
        do_damage("cache/entries", damage);
        MUST(cache_merge, cache, other, NULL);
        assert_whole(cache);
        pruned(cache, (refract_prune_info){0});

        do_damage("cache/entries", damage);
        fixture_forget();
        assert_int_equal(warmed(cache).skipped, 1);
        assert_heard("is damaged, and has been removed");
        assert_true(verified(cache).damaged == 0 && trusting_start(cache));
        assert_whole(cache);
    }
}

TEST(a_damaged_module_heals_for_a_host_that_looks_keys_up_and_yields_to_a_merge) {
    const refract_cache cache = fixture_cache("cache", 0);
    const refract_cache other = fixture_cache("other", 0);
    store_adder(cache, "key", 0, 5);
    store_adder(other, "key", 0, 5);
    for (Damage damage = 0; damage < BAD_IR; damage++) {
        do_damage("cache/modules", damage);
        assert_true(verified(cache).damaged == 2 && trusting_start(cache));
        assert_whole(cache);
        do_damage("cache/modules", damage);
        MUST(cache_merge, cache, other, NULL);
        assert_whole(cache);
    }
    /* Valid IR with checksums that fit, but not what the name stands for. */
    File module = only_file("cache/modules");
    ((char *)memmem(module.bytes, module.count, ", 5", 3))[2] = '6';
    put_back_sealed(&module);
    assert_int_equal(run_stored(fixture_cache("cache", 0), "key", 0), UINT32_MAX);
    file_free(&module);
}

TEST(a_linked_folder_of_modules_is_not_followed) {
    const refract_cache cache = fixture_cache("cache", 0);
    store_adder(cache, "key", 0, 5);
    assert_int_equal(rename(fixture_path("cache/modules"), fixture_path("elsewhere")), 0);
    assert_int_equal(symlink(fixture_path("elsewhere"), fixture_path("cache/modules")), 0);
    assert_false(has_entry(cache, "key"));
    store_adder(cache, "key", 0, 6);
    REFUSES(REFRACT_ERROR_FILE, "cache/modules", cache_prune, cache, NULL, NULL);
    assert_int_equal(count_files("elsewhere"), 1);
}

TEST(a_damaged_binary_is_made_again_by_a_request_or_a_warm_up) {
    const refract_cache cache = fixture_cache("cache", 1 << 20);
    store_adder(cache, "key", 0, 5);
    for (Damage damage = ZEROED; damage < BAD_IR; damage++) {
        do_damage("cache/binaries", damage);
        assert_true(trusting_start(cache));
        assert_whole(cache);
        do_damage("cache/binaries", damage);
        assert_int_equal(warmed(cache).ready, 1);
        assert_whole(cache);
    }
}

static void set_mode(const char *path, mode_t mode) {
    assert_int_equal(chmod(path, mode), 0);
}

TEST(an_unreadable_file_fails_upkeep_but_no_pipeline) {
    const refract_cache cache = fixture_cache("cache", 0);
    const refract_cache other = fixture_cache("other", 0);
    store_adder(cache, "key", 0, 5);
    File file = only_file("cache/entries");
    store_adder(cache, "more", 0, 6);
    heed_permissions(true);
    set_mode(file.path, 0);
    REFUSES(REFRACT_ERROR_FILE, "Permission denied", cache_verify, cache, NULL);
    REFUSES(REFRACT_ERROR_FILE, file.path, cache_prune, cache, NULL, NULL);
    REFUSES(REFRACT_ERROR_FILE, file.path, cache_merge, other, cache, NULL);
    assert_true(has_entry(other, "more") && access(file.path, F_OK) == 0);
    assert_int_equal(count_files("cache/modules"), 2);
    assert_true(trusting_start(cache));
    assert_int_equal(verified(cache).entries, 2);

    /* A folder that cannot be listed, and one whose files cannot be reached. */
    for (mode_t mode = 0; mode <= 0400; mode += 0400) {
        set_mode(fixture_path("cache/binaries"), mode);
        REFUSES(REFRACT_ERROR_FILE, "cache/binaries", cache_verify, cache, NULL);
        REFUSES(REFRACT_ERROR_FILE, "cache/binaries", cache_prune, cache, NULL, NULL);
    }
    set_mode(fixture_path("cache/binaries"), 0700);
    heed_permissions(false);
    file_free(&file);
}

TEST(a_read_only_cache_serves_but_cannot_be_pruned) {
    const refract_cache cache = fixture_cache("cache", 0);
    store_adder(cache, "key", 0, 5);
    age_files("cache", 1000);
    heed_permissions(true);
    set_mode(fixture_path("cache/binaries"), 0500);
    const refract_prune_info a_little_less = {sizeof a_little_less,
                                              .max_bytes = verified(cache).bytes - 1};
    REFUSES(REFRACT_ERROR_FILE, "cannot remove", cache_prune, cache, &a_little_less, NULL);
    assert_true(has_entry(cache, "key"));

    set_mode(fixture_path("cache/entries"), 0500);
    const refract_prune_info ways[] = {
        {sizeof *ways, .flags = REFRACT_PRUNE_BINARIES},
        {sizeof *ways, .least_version = 1},
        {sizeof *ways, .unused_seconds = 500},
        {sizeof *ways, .max_bytes = 1},
    };
    for (size_t way = 0; way < COUNT_OF(ways); way++) {
        REFUSES(REFRACT_ERROR_FILE, "cannot remove", cache_prune, cache, &ways[way], NULL);
    }
    assert_int_equal(pruned(cache, (refract_prune_info){0}).entries, 1);
    assert_int_equal(run_stored(cache, "key", 0), 5);
    do_damage("cache/entries", ZEROED_TAIL);
    assert_true(trusting_start(cache) && trusting_start(cache));
    set_mode(fixture_path("cache/binaries"), 0700);
    set_mode(fixture_path("cache/entries"), 0700);
    heed_permissions(false);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(an_entry_with_any_byte_changed_or_cut_is_a_miss),
        FIXTURE_TEST(a_damaged_binary_never_reaches_the_driver),
        FIXTURE_TEST(a_file_under_anothers_name_gives_no_wrong_program),
        FIXTURE_TEST(a_sound_file_with_bad_ir_is_neither_merged_nor_kept),
        FIXTURE_TEST(a_later_releases_files_and_other_peoples_are_left_alone),
        FIXTURE_TEST(links_and_pipes_lead_nowhere),
        FIXTURE_TEST(a_folder_that_cannot_be_made_is_named),
        FIXTURE_TEST(a_full_disk_loses_nothing_and_fails_no_pipeline),
        FIXTURE_TEST(a_writer_killed_200_times_loses_no_finished_entry),
        FIXTURE_TEST(what_a_killed_writer_left_goes_once_it_is_old),
        FIXTURE_TEST(two_processes_write_the_same_keys_while_a_third_prunes),
        FIXTURE_TEST(damage_heals_for_a_host_that_looks_keys_up),
        FIXTURE_TEST(damage_goes_at_a_warm_up_and_yields_to_a_merge),
        FIXTURE_TEST(a_damaged_module_heals_for_a_host_that_looks_keys_up_and_yields_to_a_merge),
        FIXTURE_TEST(a_linked_folder_of_modules_is_not_followed),
        FIXTURE_TEST(a_damaged_binary_is_made_again_by_a_request_or_a_warm_up),
        FIXTURE_TEST(an_unreadable_file_fails_upkeep_but_no_pipeline),
        FIXTURE_TEST(a_read_only_cache_serves_but_cannot_be_pruned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Kills, full disks, damaged files, strangers' folders, and processes that write at once. */
#include "samples.h"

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
enum { CHECKSUM = 8, FORMAT = 24, HEAD_BYTES = 28, BODY_CHECKSUM = 52, HEAD = 68 };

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

TEST(an_entry_with_any_byte_changed_or_cut_is_a_miss) {
    const refract_cache cache = fixture_cache("cache", 0);
    store_adder(cache, "key", 0, 5);
    File file = only_file("cache/entries");
    for (size_t at = 0; at < file.count; at++) {
        file.bytes[at] ^= 1;
        put_back(&file, file.count);
        assert_int_equal(run_stored(cache, "key", 0), UINT32_MAX);
        assert_int_equal(verified(cache).damaged, 1);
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
    *(char *)memmem(file.bytes, file.count, "IAdd32", 6) = 'X';
    put_back_sealed(&file);
    assert_int_equal(run_stored(cache, "key", 0), UINT32_MAX);
    assert_heard("XAdd32");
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
    assert_int_equal(rmdir(fixture_path("elsewhere")), 0); /* it is still empty */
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
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

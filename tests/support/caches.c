#include "caches.h"

#include "common/files.h"

#include <linux/capability.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <utime.h>

bool has_entry(refract_cache cache, const char *key) {
    refract_cache_entry entry = {.size = offsetof(refract_cache_entry, key)};
    return CALL(cache_find, cache, (refract_bytes){key, strlen(key)}, &entry) == REFRACT_OK;
}

void store_many(refract_cache cache, uint32_t first, uint32_t end, uint64_t version) {
    for (uint32_t number = first; number < end; number++) {
        char key[16];
        snprintf(key, sizeof key, "%u", number);
        store_adder(cache, key, version, number);
    }
}

refract_warmup warming(refract_cache cache, uint32_t flags, uint64_t version) {
    refract_warmup warmup;
    MUST(warmup_create, fixture.device,
         &(refract_warmup_info){sizeof(refract_warmup_info), flags, cache, .version = version},
         &warmup);
    return warmup;
}

refract_progress pump_warm_up(refract_warmup warmup, uint32_t enough) {
    refract_progress progress = {.size = sizeof progress};
    for (uint32_t last = 0;
         CALL(warmup_poll, warmup, &progress) == REFRACT_PENDING && progress.ready < enough;
         last = progress.ready) {
        assert_true(progress.ready >= last);
        CALL(device_pump, fixture.device, 0);
    }
    return progress;
}

Strings files_in(const char *folder) {
    Strings files = {0};
    Problem none_found = {0};
    files_find(fixture_path(folder), "", &files, &none_found);
    problem_clear(&none_found);
    return files;
}

uint32_t count_files(const char *folder) {
    Strings files = files_in(folder);
    const uint32_t count = files.count;
    strings_free(&files);
    return count;
}

uint64_t bytes_in(const char *folder) {
    Strings files = files_in(folder);
    uint64_t bytes = 0;
    for (uint32_t index = 0; index < files.count; index++) {
        struct stat status;
        assert_int_equal(stat(files.items[index], &status), 0);
        bytes += (uint64_t)status.st_size;
    }
    strings_free(&files);
    return bytes;
}

void heed_permissions(bool heeds) {
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct rights[_LINUX_CAPABILITY_U32S_3];
    assert_int_equal(syscall(SYS_capget, &header, rights), 0);
    rights[0].effective = heeds ? 0 : rights[0].permitted;
    assert_int_equal(syscall(SYS_capset, &header, rights), 0);
}

void age_files(const char *folder, time_t seconds) {
    Strings files = files_in(folder);
    assert_true(files.count > 0);
    for (uint32_t index = 0; index < files.count; index++) {
        struct stat status;
        assert_int_equal(stat(files.items[index], &status), 0);
        utime(files.items[index], &(struct utimbuf){0, status.st_mtime - seconds});
    }
    strings_free(&files);
}

refract_cache_report pruned(refract_cache cache, refract_prune_info info) {
    refract_cache_report report = {.size = sizeof report};
    info.size = sizeof info;
    MUST(cache_prune, cache, &info, &report);
    return report;
}

refract_progress warmed(refract_cache cache) {
    const refract_warmup warmup = warming(cache, REFRACT_WARMUP_BINARIES_ONLY, 0);
    const refract_progress progress = pump_warm_up(warmup, UINT32_MAX);
    fixture_drain();
    MUST(warmup_destroy, warmup);
    return progress;
}

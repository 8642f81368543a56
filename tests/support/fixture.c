#include "fixture.h"

#include "common/files.h"

#include <sched.h>
#include <stdalign.h>

Fixture fixture;
static pthread_mutex_t log_lock = PTHREAD_MUTEX_INITIALIZER;

typedef struct Allocation {
    alignas(max_align_t) size_t bytes;
} Allocation;

static void *REFRACT_CALL allocate(void *user, size_t bytes) {
    (void)user;
    /* Relaxed, lest the counting order threads and so hide their races. */
    if (atomic_fetch_add_explicit(&fixture.allocations, 1, memory_order_relaxed) + 1 ==
        atomic_load_explicit(&fixture.failing_allocation, memory_order_relaxed)) {
        return NULL;
    }
    atomic_fetch_add_explicit(&fixture.live_bytes, (long long)bytes, memory_order_relaxed);
    Allocation *allocation = reallocate(NULL, 1, sizeof *allocation + bytes);
    allocation->bytes = bytes;
    return memset(allocation + 1, 0xa5, bytes);
}

static void REFRACT_CALL release(void *user, void *memory, size_t bytes) {
    (void)user;
    Allocation *allocation = (Allocation *)memory - 1;
    assert_int_equal(allocation->bytes, bytes);
    atomic_fetch_sub_explicit(&fixture.live_bytes, (long long)bytes, memory_order_relaxed);
    free(allocation);
}

static void REFRACT_CALL hear(void *user, const refract_diagnostic *diagnostic) {
    Heard *heard = user;
    pthread_mutex_lock(&log_lock);
    ++*(diagnostic->severity == REFRACT_SEVERITY_ERROR ? &heard->errors : &heard->warnings);
    heard->last = *diagnostic;
    const size_t used = strlen(heard->text);
    snprintf(heard->text + used, sizeof heard->text - used, "%s: %s [%s] %s %s\n%s",
             diagnostic->name, diagnostic->message, diagnostic->feature, diagnostic->driver_log,
             diagnostic->source, diagnostic->excerpt);
    pthread_mutex_unlock(&log_lock);
}

void fixture_forget(void) {
    pthread_mutex_lock(&log_lock);
    fixture.heard = (Heard){0};
    pthread_mutex_unlock(&log_lock);
}

void fixture_check(refract_status status, refract_status expected, const char *words,
                   const char *file, int line) {
    if (status != expected || (*words && !strstr(fixture.heard.text, words))) {
        print_error("status %d, expected %d and '%s'; the log:\n%s", status, expected, words,
                    fixture.heard.text);
        _fail(file, line);
    }
}

refract_instance_info fixture_instance_info(void) {
    return (refract_instance_info){
        sizeof(refract_instance_info), REFRACT_INSTANCE_VALIDATE, .user = &fixture.heard,
        .allocate = allocate,          .release = release,        .log = hear};
}

refract_device_info fixture_device_info(void) {
    return (refract_device_info){sizeof(refract_device_info),
                                 .get_proc_address = faulty_get_proc_address};
}

void fixture_load(void) {
    fixture.api = refract_load(&fixture.library, PLUGIN);
    assert_string_equal(fixture.library.error, "");
    const refract_instance_info info = fixture_instance_info();
    assert_int_equal(fixture.api->instance_create(&info, &fixture.instance), REFRACT_OK);
}

void fixture_unload(void) {
    MUST(device_destroy, fixture.device, REFRACT_CONTEXT_CURRENT);
    fixture.device.id = 0;
    fixture.api->instance_destroy(fixture.instance);
    refract_unload(&fixture.library);
    assert_int_equal(fixture.live_bytes, 0);
}

void fixture_mend_driver(void) {
    faulty_reset(&(refract_device_info){.get_proc_address = context_get_proc_address});
}

void fixture_new_context(void) {
    Problem problem = {0};
    context_destroy(fixture.context);
    fixture.context = context_create(NULL, &problem);
    if (!fixture.context) {
        fail_msg("%s", problem.message);
    }
    fixture_mend_driver();
}

void fixture_new_device(void) {
    const refract_device_info info = fixture_device_info();
    MUST(device_destroy, fixture.device, REFRACT_CONTEXT_CURRENT);
    MUST(device_create, &info, &fixture.device);
}

int fixture_set_up(void **state) {
    (void)state;
    fixture = (Fixture){.folder = P_tmpdir "/refract-test-XXXXXX"};
    assert_non_null(mkdtemp(fixture.folder));
    fixture_new_context();
    fixture_load();
    fixture_new_device();
    return 0;
}

int fixture_tear_down(void **state) {
    (void)state;
    fixture_unload();
    folder_remove(fixture.folder);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    context_destroy(fixture.context);
    return 0;
}

const char *fixture_setting(const char *name) {
    static char text[256];
    refract_profile profile;
    refract_setting setting = {sizeof setting, .name = ""};
    MUST(device_get_profile, fixture.device, &profile);
    for (uint32_t index = 0; strcmp(setting.name, name) != 0; index++) {
        MUST(profile_setting, profile, index, &setting);
    }
    snprintf(text, sizeof text, "%s", setting.text);
    MUST(profile_destroy, profile);
    return text;
}

void fixture_set(const char *name, const char *value) {
    refract_profile profile;
    MUST(device_get_profile, fixture.device, &profile);
    MUST(profile_set, profile, name, value);
    MUST(device_set_profile, fixture.device, profile);
    MUST(profile_destroy, profile);
}

const char *fixture_path(const char *name) {
    static char paths[4][512];
    static size_t turn;
    char *path = paths[turn++ % COUNT_OF(paths)];
    snprintf(path, sizeof *paths, "%s/%s", fixture.folder, name);
    return path;
}

refract_cache fixture_cache(const char *name, uint64_t max_bytes) {
    const refract_cache_info info = {sizeof info, .folder = fixture_path(name),
                                     .max_bytes = max_bytes};
    refract_cache cache;
    MUST(cache_open, &info, &cache);
    return cache;
}

void fixture_drain(void) {
    while (CALL(device_pump, fixture.device, UINT64_MAX) == REFRACT_PENDING) {
        sched_yield();
    }
}

static void *work(void *argument) {
    Lent *lent = argument;
    assert_true(!lent->context || context_make_current(lent->context));
    lent->status = CALL(worker_run, lent->worker);
    if (lent->context) {
        assert_int_equal(glGetError(), GL_NO_ERROR);
        context_release(lent->context);
    }
    return NULL;
}

void lend(Lent *threads, uint32_t count, uint32_t flags) {
    for (Lent *lent = threads; lent < threads + count; lent++) {
        *lent = (Lent){0};
        if (flags & REFRACT_WORKER_CONTEXT) {
            lent->context = context_create_shared(fixture.context, &(Problem){0});
            assert_non_null(lent->context);
        }
        MUST(worker_create, fixture.device, flags, &lent->worker);
        assert_int_equal(pthread_create(&lent->thread, NULL, work, lent), 0);
    }
}

void take_back(Lent *threads, uint32_t count) {
    for (Lent *lent = threads; lent < threads + count; lent++) {
        const refract_status stopped = CALL(worker_stop, lent->worker);
        pthread_join(lent->thread, NULL);
        GIVES(stopped, worker_destroy, lent->worker);
        assert_true(lent->status == REFRACT_OK || lent->status == stopped);
        context_destroy(lent->context);
    }
}

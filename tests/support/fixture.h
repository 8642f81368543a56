/* A host that watches the plugin's memory and log, on the faulty driver. */
#ifndef REFRACT_TESTS_SUPPORT_FIXTURE_H
#define REFRACT_TESTS_SUPPORT_FIXTURE_H

#include "common/context.h"
#include "faulty_gl.h"

#include <glad/gl.h>
#include <pthread.h>
#include <refract/loader.h>
#include <setjmp.h>
#include <stdlib.h>

#include <cmocka.h>

typedef struct Heard {
    uint32_t errors, warnings;
    refract_diagnostic last; /* without its strings */
    char text[1 << 14];      /* every string of every diagnostic, as far as they fit */
} Heard;

typedef struct Fixture {
    refract_library library;
    const refract_api *api;
    refract_instance *instance;
    Context *context;
    refract_device device;
    char folder[64]; /* empty at first, and removed afterwards */

    atomic_llong live_bytes;
    atomic_ullong allocations;
    atomic_ullong failing_allocation; /* counting from 1; 0 is none */
    Heard heard;
} Fixture;

extern Fixture fixture;

/* A test between these has an instance and a device that is not probed. It fails if the plugin
 * leaks memory or raises a GL error. */
int fixture_set_up(void **state);
int fixture_tear_down(void **state);
#define FIXTURE_TEST(name) cmocka_unit_test_setup_teardown(name, fixture_set_up, fixture_tear_down)
#define TEST(name) static void name(void **state __attribute__((unused)))

/* The parts of a set-up, for tests that go through them again. */
void fixture_load(void);
void fixture_unload(void);
void fixture_new_context(void);
void fixture_mend_driver(void);
refract_instance_info fixture_instance_info(void);
refract_device_info fixture_device_info(void);
/* In place of the last, so that nothing compiled is left. */
void fixture_new_device(void);

#define CALL(function, ...) fixture.api->function(fixture.instance, __VA_ARGS__)
#define GIVES(status, function, ...) \
    fixture_check(CALL(function, __VA_ARGS__), status, "", __FILE__, __LINE__)
#define MUST(function, ...) GIVES(REFRACT_OK, function, __VA_ARGS__)
/* The call must also log an error that holds `words`. */
#define REFUSES(status, words, function, ...) \
    (fixture_forget(),                        \
     fixture_check(CALL(function, __VA_ARGS__), status, words, __FILE__, __LINE__))
void fixture_check(refract_status status, refract_status expected, const char *words,
                   const char *file, int line);
void fixture_forget(void);
#define assert_heard(words) fixture_check(0, 0, words, __FILE__, __LINE__)

/* Of the device's profile. The text lasts until the next call. */
const char *fixture_setting(const char *name);
void fixture_set(const char *name, const char *value);

/* Within the fixture's folder. The text lasts for a few calls. */
const char *fixture_path(const char *name);
refract_cache fixture_cache(const char *name, uint64_t max_bytes);
/* Until the queue is empty. */
void fixture_drain(void);

typedef struct Lent {
    refract_worker worker;
    Context *context; /* or null */
    pthread_t thread;
    refract_status status;
} Lent;

void lend(Lent *threads, uint32_t count, uint32_t flags);
/* Also after the device has gone. */
void take_back(Lent *threads, uint32_t count);

#endif

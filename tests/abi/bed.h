/* The test bed: a host that watches the plugin's memory and log, on the faulty driver. */
#ifndef REFRACT_TESTS_BED_H
#define REFRACT_TESTS_BED_H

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

typedef struct Bed {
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
} Bed;

extern Bed bed;

/* A test between these has an instance and a device that is not probed. It fails if the plugin
 * leaks memory or raises a GL error. */
int bed_set_up(void **state);
int bed_tear_down(void **state);
#define BED_TEST(name) cmocka_unit_test_setup_teardown(name, bed_set_up, bed_tear_down)
#define TEST(name) static void name(void **state __attribute__((unused)))

/* The parts of a set-up, for tests that go through them again. */
void bed_load(void);
void bed_unload(void);
void bed_new_context(void);
void bed_mend_driver(void);
refract_instance_info bed_instance_info(void);
refract_device_info bed_device_info(void);
/* In place of the last, so that nothing compiled is left. */
void bed_new_device(void);

#define CALL(function, ...) bed.api->function(bed.instance, __VA_ARGS__)
#define GIVES(status, function, ...) \
    bed_check(CALL(function, __VA_ARGS__), status, "", __FILE__, __LINE__)
#define MUST(function, ...) GIVES(REFRACT_OK, function, __VA_ARGS__)
/* The call must also log an error that holds `words`. */
#define REFUSES(status, words, function, ...) \
    (bed_forget(), bed_check(CALL(function, __VA_ARGS__), status, words, __FILE__, __LINE__))
void bed_check(refract_status status, refract_status expected, const char *words, const char *file,
               int line);
void bed_forget(void);
#define assert_heard(words) bed_check(0, 0, words, __FILE__, __LINE__)

/* Of the device's profile. The text lasts until the next call. */
const char *bed_setting(const char *name);
void bed_set(const char *name, const char *value);

/* Within the bed's folder. The text lasts for a few calls. */
const char *bed_path(const char *name);
refract_cache bed_cache(const char *name, uint64_t max_bytes);
/* Until the queue is empty. */
void bed_drain(void);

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
